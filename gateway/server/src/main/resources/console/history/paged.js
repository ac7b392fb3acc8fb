// A table that the gateway gives a page at a time.
import { h, patch } from '../ui/dom.js';
import { tag } from '../ui/marks.js';
import { button, panel, quiet, table } from '../ui/widgets.js';
import { place } from './place.js';

/**
 * @template T
 * @typedef {object} Listing
 * @property {string} title
 * @property {string[]} headings
 * @property {() => string} empty what to say when there is nothing
 * @property {(next: string | null) => Promise<import('./types.js').Page<T>>} fetch
 * @property {(item: T) => HTMLElement} row
 * @property {string} [more] the button for the next page
 * @property {boolean} [keepsPlace] whether Back returns to the rows that were in view
 */

/** @template T */
export class PagedTable {
  element = h('div', {}, quiet('Loading…'));
  #listing;
  /** @type {import('./types.js').Page<T>} */
  #shown = { items: [], next: null };
  #requests = 0;

  /** @param {Listing<T>} listing */
  constructor(listing) {
    this.#listing = listing;
    const { rows = 0, scrollTop = 0 } = listing.keepsPlace ? place.get() : {};
    void this.reload(rows).then(
      () => scrollTop && this.element.closest('main')?.scroll(0, scrollTop),
    );
    if (listing.keepsPlace) this.element.addEventListener('click', () => this.#keepPlace());
  }

  /** @param {number} [least] how many rows to fetch, if there are so many */
  async reload(least = 0) {
    try {
      await this.#load({ items: [], next: null }, least);
    } catch (error) {
      const again = () => this.reload(least);
      patch(this.element, failure(this.#listing.title, /** @type {Error} */ (error), again));
    }
  }

  draw() {
    const { title, headings, empty, row, more = 'Show older' } = this.#listing;
    const { items, next } = this.#shown;
    patch(
      this.element,
      panel(
        'listing',
        title,
        button('Refresh', () => this.reload(items.length)),
        items.length ? table(headings, items.map(row)) : quiet(empty()),
        next != null && button(more, () => this.#load(this.#shown, 0)),
      ),
    );
  }

  /** @param {import('./types.js').Page<T>} earlier @param {number} least */
  async #load(earlier, least) {
    const request = ++this.#requests;
    let shown = earlier;
    do {
      const { items, next } = await this.#listing.fetch(shown.next);
      // The answer to an earlier search may come after that to a later one.
      if (request !== this.#requests) return;
      shown = { items: [...shown.items, ...items], next };
    } while (shown.next != null && shown.items.length < least);
    this.#shown = shown;
    this.draw();
  }

  #keepPlace() {
    place.set({
      rows: this.#shown.items.length,
      scrollTop: this.element.closest('main')?.scrollTop,
    });
  }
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
