// One number against another: a titration's curve, or two columns of the table.
import { h, svg } from '../ui/dom.js';

/** @typedef {{x: number, y: number, title: string, href?: string, hollow?: boolean}} Dot */

const TICKS = 5;

/** An axis with round ticks that spans the values. @param {number[]} values */
function axis(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const reach = most - least || Math.abs(most) || 1;
  const power = 10 ** Math.floor(Math.log10(reach / TICKS));
  const step = power * ([1, 2, 5].find((factor) => factor * power * TICKS >= reach) ?? 10);
  const [low, high] = [(least + most) / 2 - 0.55 * reach, (least + most) / 2 + 0.55 * reach];
  const first = Math.ceil(low / step);
  return {
    ticks: Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) =>
      Number(((first + i) * step).toPrecision(12)),
    ),
    percent: (/** @type {number} */ value) => (100 * (value - low)) / (high - low),
  };
}

/**
 * It is laid out in percent, so it follows its box with no script, and its text keeps its size.
 * @param {object} chart
 * @param {string} chart.across the name of the horizontal axis
 * @param {string} chart.up
 * @param {Dot[]} chart.dots at least one
 * @param {boolean} [chart.joined] whether a line runs through the dots
 * @param {number[]} [chart.rules] places on the horizontal axis to mark
 */
export function chart({ across, up, dots, joined = false, rules = [] }) {
  const [xs, ys] = [axis(dots.map((dot) => dot.x)), axis(dots.map((dot) => dot.y))];
  const x = (/** @type {number} */ value) => `${xs.percent(value).toFixed(2)}%`;
  const y = (/** @type {number} */ value) => `${(100 - ys.percent(value)).toFixed(2)}%`;
  const upright = (/** @type {string} */ kind, /** @type {number} */ at) =>
    svg('line', { class: kind, x1: x(at), x2: x(at), y1: 0, y2: '100%' });
  const drawn = (/** @type {Dot} */ dot) => {
    const circle = svg(
      'circle',
      { class: dot.hollow && 'hollow', cx: x(dot.x), cy: y(dot.y), r: joined ? 2.5 : 6 },
      svg('title', {}, dot.title),
    );
    return dot.href ? svg('a', { href: dot.href, 'aria-label': dot.title }, circle) : circle;
  };
  const line = svg(
    'svg',
    { viewBox: '0 0 100 100', preserveAspectRatio: 'none' },
    svg('polyline', {
      points: dots.map((dot) => `${xs.percent(dot.x)},${100 - ys.percent(dot.y)}`).join(' '),
    }),
  );
  return h(
    'figure',
    { class: 'chart', 'aria-label': `${up} against ${across}` },
    h('p', {}, up),
    svg(
      'svg',
      {},
      xs.ticks.flatMap((tick) => [
        upright('grid', tick),
        svg('text', { class: 'across', x: x(tick), y: '100%', dy: 16 }, tick),
      ]),
      ys.ticks.flatMap((tick) => [
        svg('line', { class: 'grid', x1: 0, x2: '100%', y1: y(tick), y2: y(tick) }),
        svg('text', { class: 'up', x: -6, y: y(tick), dy: 4 }, tick),
      ]),
      rules.map((at) => upright('rule', at)),
      joined && line,
      dots.map(drawn),
    ),
    h('p', { class: 'across' }, across),
  );
}
