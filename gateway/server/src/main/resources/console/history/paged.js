// A table that the gateway gives a page at a time.
import { h, patch } from '../ui/dom.js';
import { tag } from '../ui/marks.js';
import { button, panel, quiet, table } from '../ui/widgets.js';

/**
 * @template T
 * @param {object} list
 * @param {string} list.title
 * @param {string[]} list.headings
 * @param {string} list.empty what to say when there is nothing
 * @param {(next: string | null) => Promise<import('../link/types.js').Page<T>>} list.fetch
 * @param {(item: T) => HTMLElement} list.row
 */
export function pagedTable({ title, headings, empty, fetch, row }) {
  const element = h('div', {}, quiet('Loading…'));
  /** @param {T[]} earlier @param {string | null} from */
  const load = async (earlier, from) => {
    const { items, next } = await fetch(from);
    const all = [...earlier, ...items];
    const more = next != null && button('Show older', () => load(all, next));
    patch(
      element,
      panel(
        'listing',
        title,
        button('Refresh', () => load([], null)),
        all.length ? table(headings, all.map(row)) : quiet(empty),
        more,
      ),
    );
  };
  load([], null).catch((error) =>
    patch(
      element,
      failure(title, error, () => load([], null)),
    ),
  );
  return element;
}

/** @param {string} title @param {Error} error @param {() => unknown} again */
export function failure(title, error, again) {
  return panel(
    'failure',
    title,
    button('Try again', again),
    h('p', { role: 'alert' }, tag('warn', error.message)),
  );
}
