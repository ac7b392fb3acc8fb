// What has happened lately, newest first.
import { ownWords } from '../link/words.js';
import { h } from '../ui/dom.js';
import { clock, date } from '../ui/format.js';
import { mark } from '../ui/marks.js';
import { panel, quiet } from '../ui/widgets.js';

/** @type {Map<string, import('../ui/marks.js').Tone>} */
const TONES = new Map([
  ['trip', 'trip'],
  ['veto', 'veto'],
  ['alarm', 'warn'],
  ['hold', 'warn'],
  ['dose', 'dose'],
]);

/** @param {import('../link/types.js').News[]} news oldest first */
export function events(news) {
  const items = [...news].reverse().map(({ seq, time_s: timeS, at, kind, text }) => {
    const tone = TONES.get(kind);
    return h(
      'li',
      { key: seq },
      h('time', { datetime: at, title: date(at) }, clock(timeS)),
      h('span', {}, tone && mark(tone)),
      h('p', {}, kind === 'note' ? ownWords(text) : text),
    );
  });
  return panel(
    'events data',
    'Events',
    null,
    items.length ? h('ol', { tabindex: 0, 'aria-label': 'Events' }, items) : quiet('Nothing yet.'),
  );
}
