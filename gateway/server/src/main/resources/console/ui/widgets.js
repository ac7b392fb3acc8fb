// The small parts that every view is made of.
import { byId, h, svg } from './dom.js';
import { tag } from './marks.js';
import { isOff, once } from './taps.js';

/** @typedef {import('./dom.js').Children} Children */

/** @param {string} name its class @param {string} title @param {Children} tools @param {...Children} content */
export function panel(name, title, tools, ...content) {
  return h(
    'section',
    { class: `panel ${name}`, 'aria-label': title, key: name },
    h('header', {}, h('h2', {}, title), tools),
    ...content,
  );
}

/**
 * A button that acts once for a double tap, and whose failure is shown.
 * @param {string} label
 * @param {() => unknown} act
 * @param {{off?: boolean, kind?: string, pressed?: boolean, key?: string, name?: string}} [how]
 */
export function button(label, act, { off = false, kind, pressed, key = label, name } = {}) {
  const onclick = async (/** @type {{currentTarget: Element}} */ { currentTarget }) => {
    if (isOff(currentTarget)) return;
    clearToast();
    try {
      await once(currentTarget, act);
    } catch (error) {
      toast('warn', `${label}: ${/** @type {Error} */ (error).message}`, currentTarget);
    }
  };
  const state = {
    'data-off': off,
    'aria-disabled': off && 'true',
    'aria-pressed': pressed?.toString(),
    'aria-label': name,
  };
  return h('button', { type: 'button', class: kind, key, onclick, ...state }, label);
}

const TOAST_MS = 6000;
/** @type {number | undefined} */
let toastTimer;

/**
 * Good news goes by itself. Bad news stays until the next action, or until its button has gone.
 * @param {'ok' | 'warn'} tone
 * @param {string} words
 * @param {Element} [about] the button that failed
 */
export function toast(tone, words, about) {
  clearToast();
  byId('toast').append(
    h('div', { class: tone }, tag(tone, words), tone === 'warn' && button('Dismiss', clearToast)),
  );
  toastTimer = setInterval(() => {
    if (tone === 'ok' || about?.isConnected === false) clearToast();
  }, TOAST_MS);
}

export function clearToast() {
  clearInterval(toastTimer);
  byId('toast').replaceChildren();
}

/** @param {string[]} headings @param {HTMLElement[]} rows */
export function table(headings, rows) {
  const head = h(
    'thead',
    {},
    h(
      'tr',
      {},
      headings.map((words) => h('th', { scope: 'col' }, words)),
    ),
  );
  return h('div', { class: 'scroll' }, h('table', {}, head, h('tbody', {}, rows)));
}

/** @param {string} key @param {...Children} cells */
export function row(key, ...cells) {
  return h(
    'tr',
    { key },
    cells.map((cell) => h('td', {}, cell)),
  );
}

/** Names and values; a pair with no value is left out. @param {[string, Children][]} pairs */
export function facts(pairs) {
  const given = pairs.filter(([, value]) => value != null && value !== false && value !== '');
  return h(
    'dl',
    { class: 'facts' },
    given.map(([name, value]) => [h('dt', {}, name), h('dd', {}, value)]),
  );
}

/** @param {number} share from 0 to 1 @param {string} [kind] */
export function bar(share, kind = '') {
  return svg(
    'svg',
    { class: `bar ${kind}`, 'aria-hidden': 'true' },
    svg('rect', { class: 'track', width: '100%', height: '100%' }),
    svg('rect', {
      class: 'level',
      width: `${100 * Math.min(1, Math.max(0, share))}%`,
      height: '100%',
    }),
  );
}

/** @param {...Children} words */
export function quiet(...words) {
  return h('p', { class: 'quiet' }, ...words);
}
