// One number, large, over a scale that shows where it stands in its envelope.
import { h, svg } from '../ui/dom.js';
import { amount, digits, quantity, targetText } from '../ui/format.js';
import { tag } from '../ui/marks.js';

/** @param {string} key @param {import('../link/types.js').Moment} moment */
export function readout(key, { bench, live }) {
  const [value, target, band] = [bench.state[key], bench.target[key], bench.bands[key]];
  const limits = bench.envelope[key] ?? {};
  const { name, unit } = quantity(key);
  const outside =
    value != null && (value < (limits.min ?? -Infinity) || value > (limits.max ?? Infinity));
  return [
    h('h3', { class: 'quantity' }, name),
    h('p', { class: 'number' }, h('b', {}, live ? digits(key, value) : '?'), ' ', unit),
    h(
      'p',
      { class: 'aim' },
      !live
        ? tag('lost', value == null ? 'Not live' : `Was ${amount(key, value)}`)
        : value == null
          ? tag('warn', 'No good reading')
          : outside
            ? tag('trip', 'Outside limits')
            : target == null
              ? 'No target'
              : `${bench.floors.includes(key) ? 'At least' : 'Target'} ${targetText(key, target, band)}`,
    ),
    limits.min != null &&
      limits.max != null &&
      scale(limits.min, limits.max, live ? value : null, live ? target : null, band),
  ];
}

/** @param {number} min @param {number} max @param {number | null | undefined} value @param {number | null | undefined} target @param {number} [band] */
function scale(min, max, value, target, band = 0) {
  const at = (/** @type {number} */ x) =>
    Math.min(156, Math.max(4, 14 + (132 * (x - min)) / (max - min || 1)));
  return svg(
    'svg',
    {
      class: 'scale',
      viewBox: '0 0 160 34',
      role: 'img',
      'aria-label': `The envelope is ${min} to ${max}`,
    },
    svg('rect', { class: 'beyond', x: 0, y: 10, width: 160, height: 9, rx: 2 }),
    svg('rect', { class: 'within', x: 14, y: 10, width: 132, height: 9 }),
    target != null &&
      svg('rect', {
        class: 'wanted',
        x: at(target - band) - 1,
        y: 10,
        width: at(target + band) - at(target - band) + 2,
        height: 13,
      }),
    value != null && svg('path', { class: 'pointer', d: `M${at(value).toFixed(1)} 13l-6-12h12z` }),
    svg('text', { x: 14, y: 33 }, min),
    svg('text', { x: 146, y: 33 }, max),
  );
}
