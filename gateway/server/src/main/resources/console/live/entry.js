// One entry of the queue in full, and the forms that decide on it.
import { h } from '../ui/dom.js';
import { date, parseNumber, sentence } from '../ui/format.js';
import { closeSheet, field, form, numberInput, openBenchSheet } from '../ui/sheet.js';
import { facts, quiet } from '../ui/widgets.js';
import { realBenchWarning } from './start.js';

/** @import { Entry, Moment, Snapshot } from '../link/types.js' */

/** What shows as nothing, turns text around, or ends a line for a parser but not for the eye. */
const UNSEEN = /(?!\r?\n|\t)[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

/** @param {Entry} entry @param {Snapshot} bench */
export function needsApproval(entry, bench) {
  return entry.status === 'queued' && entry.approved_by == null && bench.stage !== 'simulation';
}

/** The only place where an entry can be approved, below all that it holds. @param {Moment} moment @param {Entry} entry */
export function openEntry({ api, bench, operator }, entry) {
  const place = numberInput();
  const approve = async () => {
    await api.changeEntry(entry.id, 'approve');
    closeSheet();
  };
  const move = async () => {
    await api.moveEntry(entry.id, parseNumber(place.value, 'Place'));
    closeSheet();
  };
  const effect = quiet('It starts in your name when its turn comes.');
  const decision = needsApproval(entry, bench)
    ? form('Approve the entry', approve, effect, realBenchWarning(bench))
    : entry.status === 'queued' && form('Move', move, field('Place in the queue (1 is next)', place));
  openBenchSheet(api, `Entry ${entry.id}`, whole(entry), operator && decision);
}

/** @param {Moment} moment @param {Entry} entry */
export function confirmRemoval({ api }, entry) {
  const send = async () => {
    await api.changeEntry(entry.id, 'remove');
    closeSheet();
  };
  const { task, order } = entry;
  const which = facts([
    ['Task', task],
    ['Sample', order.sample],
  ]);
  openBenchSheet(api, `Remove entry ${entry.id}?`, form('Remove the entry', send, which));
}

/** Every key of its order, also one that this page does not know. @param {Entry} entry */
function whole({ task, order: { recipe_text: recipe, ...order }, ...entry }) {
  /** @type {[string, HTMLElement[] | false][]} */
  const asked = Object.entries(order).map(([key, value]) => {
    const parts = lines(value).map((line) => h('p', {}, visible(line)));
    return [key === 'max_time' ? 'Time limit' : sentence(key), parts.length > 0 && parts];
  });
  return h(
    'div',
    { class: 'stack whole' },
    facts([
      ['Task', visible(task)],
      ...asked,
      ['Added by', `${entry.added_by}, ${date(entry.added_at)}`],
      ['Approved by', entry.approved_by !== entry.added_by && entry.approved_by],
      ['Ended', entry.detail],
    ]),
    recipe && [h('h3', {}, 'The recipe that came with it'), h('pre', {}, visible(recipe))],
  );
}

/** @param {unknown} value @returns {string[]} */
function lines(value) {
  if (value == null) return [];
  return typeof value === 'object'
    ? Object.entries(value).map(([name, part]) => `${name}=${part}`)
    : [String(value)];
}

/** @param {string} text */
function visible(text) {
  return text.replace(UNSEEN, (sign) => {
    const code = (sign.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    return `<U+${code}>${/[\r\x85\u2028\u2029]/.test(sign) ? '\n' : ''}`;
  });
}
