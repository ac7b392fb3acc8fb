// Each kind of trouble has a shape and a word as well as a colour.
import { h, svg } from './dom.js';

/** @typedef {'trip' | 'warn' | 'ask' | 'lost' | 'ok' | 'dose' | 'veto'} Tone */

/** Outline and glyph, on a 20 by 20 grid. @type {Record<Tone, [string, string]>} */
export const SHAPES = {
  trip: ['M6.3 1h7.4L19 6.3v7.4L13.7 19H6.3L1 13.7V6.3z', 'M7 7l6 6M13 7l-6 6'],
  warn: ['M10 1l9.5 17.5H.5z', 'M10 7.5v4.5M10 15.2v.1'],
  veto: ['M10 1l9.5 17.5H.5z', 'M7 13.5h6'],
  ask: [
    'M1 10a9 9 0 1 0 18 0a9 9 0 1 0-18 0',
    'M7.5 7.7a2.5 2.5 0 1 1 3.6 2.2q-1.1.6-1.1 1.6M10 14.6v.1',
  ],
  lost: ['M10 0l10 10l-10 10L0 10z', 'M6 10h1.8M12.2 10H14'],
  ok: ['', 'M4 10.5l4 4l8-9'],
  dose: ['M10 2q6 7.5 6 11a6 6 0 0 1-12 0q0-3.5 6-11', ''],
};

/** @param {Tone} tone */
export function mark(tone) {
  const [outline, glyph] = SHAPES[tone];
  return svg(
    'svg',
    { class: `mark ${tone}`, viewBox: '0 0 20 20', width: 20, height: 20, 'aria-hidden': 'true' },
    svg('path', { class: 'outline', d: outline }),
    svg('path', { class: 'glyph', d: glyph }),
  );
}

/** @param {Tone | null} tone null for plain words @param {string} words */
export function tag(tone, words) {
  return h('span', { class: `tag ${tone ?? ''}` }, tone && mark(tone), words);
}
