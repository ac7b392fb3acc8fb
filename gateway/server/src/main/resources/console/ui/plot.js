// One quantity against time, with its target, its envelope and what happened.
import { clock, quantity } from './format.js';
import { h } from './dom.js';
import { SHAPES, tag } from './marks.js';
// @ts-ignore: the gateway serves it from the webjar.
import uPlot from '../vendor/uPlot.esm.js';

/** @typedef {import('../link/types.js').Course} Course */
/** @typedef {import('../link/types.js').Limits} Limits */
/** @typedef {{course: Course, limits?: Limits, from: number, to: number, cursor?: number, other?: Course}} Scene */

const TIME_STEPS_S = [
  1, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400, 43200, 86400, 604800,
];
const FONT = '12px Inter, system-ui, sans-serif';
const MARK_PX = 14;
const MARK_ROW_PX = MARK_PX + 4;
/** The margin in which the limits are named, clear of every line. */
const LIMITS_PX = 44;

/** @param {string} name */
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** Doses are marked on the pH alone; vetoes, holds and trips on every plot. */
export class Plot {
  /** @type {Scene} */
  #scene = { course: { points: [], marks: [] }, from: 0, to: 1 };
  #key;
  #chart;
  #sizer;

  /**
   * @param {string} key
   * @param {(timeS: number) => void} [pick] called with the time that is tapped
   */
  constructor(key, pick) {
    this.#key = key;
    this.element = h('div', {
      class: 'plot',
      role: 'img',
      'aria-label': `${quantity(key).name} against time`,
    });
    const axis = {
      font: FONT,
      stroke: () => colour('dim'),
      ticks: { show: false },
      grid: { stroke: () => colour('grid'), width: 1 },
    };
    const line = { points: { show: false }, spanGaps: false, pxAlign: 0 };
    this.#chart = new uPlot(
      {
        width: 300,
        height: 120,
        padding: [() => (this.#scene.other ? 2 : 1) * MARK_ROW_PX, LIMITS_PX, 0, 0],
        legend: { show: false },
        cursor: { show: false },
        scales: {
          x: { time: false, range: () => [this.#scene.from, this.#scene.to] },
          y: {
            range: (
              /** @type {unknown} */ _,
              /** @type {number} */ low,
              /** @type {number} */ high,
            ) => this.#range(low, high),
          },
        },
        axes: [
          {
            ...axis,
            size: 24,
            space: 70,
            incrs: TIME_STEPS_S,
            values: (/** @type {unknown} */ _, /** @type {number[]} */ ticks) => ticks.map(clock),
          },
          {
            ...axis,
            size: 46,
            space: 26,
            values: (/** @type {unknown} */ _, /** @type {number[]} */ ticks) => ticks.map(String),
          },
        ],
        series: [
          {},
          {
            ...line,
            stroke: () => colour('dim'),
            width: 1.5,
            dash: [7, 5],
            paths: uPlot.paths.stepped({ align: 1 }),
          },
          { ...line, stroke: () => colour('ink'), width: 2 },
          { ...line, stroke: () => colour('other'), width: 2.5, dash: [2, 3] },
        ],
        hooks: {
          drawAxes: [() => this.#drawEnvelope(), () => this.#drawBand(), () => this.#drawHolds()],
          draw: [() => this.#drawMarks()],
        },
      },
      [[], [], [], []],
      this.element,
    );
    if (pick)
      this.#chart.over.onclick = (/** @type {MouseEvent} */ event) =>
        pick(this.#chart.posToVal(event.offsetX, 'x'));
    this.#sizer = new ResizeObserver(
      ([
        {
          contentRect: { width, height },
        },
      ]) => {
        if (width > 0) this.#chart.setSize({ width, height });
      },
    );
    this.#sizer.observe(this.element);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    const key = this.#key;
    const points = scene.course.points.filter((point) => point.time_s >= scene.from);
    const others = scene.other?.points ?? [];
    const own = [
      points.map((p) => p.time_s),
      points.map((p) => p[`target_${key}`]),
      points.map((p) => p[key]),
    ];
    const other = [others.map((p) => p.time_s), others.map((p) => p[key])];
    this.#chart.setData(
      others.length ? uPlot.join([own, other]) : [...own, points.map(() => null)],
    );
  }

  close() {
    this.#sizer.disconnect();
    this.#chart.destroy();
  }

  /** Close on the data, and widened to a limit that is near. @param {number | null} low @param {number | null} high */
  #range(low, high) {
    const { min, max } = this.#scene.limits ?? {};
    if (low == null || high == null) return [min ?? 0, max ?? (min ?? 0) + 1];
    const reach = Math.max(high - low, quantity(this.#key).leastSpan);
    const bottom = min != null && low - min < reach / 2 ? Math.min(low, min) : low;
    const top = max != null && max - high < reach / 2 ? Math.max(high, max) : high;
    const margin = (Math.max(top - bottom, reach) * 1.3 - (top - bottom)) / 2;
    // A vessel at rest sits on a limit, and should not give half its plot to what lies beyond.
    const lift =
      min != null && low >= min ? Math.max(0, min - 0.15 * reach - (bottom - margin)) : 0;
    return [bottom - margin + lift, top + margin + lift];
  }

  /** Shades what is outside the envelope, and names at the edge a limit that is off the scale. */
  #drawEnvelope() {
    const { ctx, bbox } = this.#chart;
    const px = devicePixelRatio;
    ctx.save();
    ctx.font = FONT.replace('12', String(11 * px));
    ctx.textAlign = 'left';
    ctx.textBaseline = 'top';
    ctx.setLineDash([]);
    for (const side of /** @type {const} */ (['min', 'max'])) {
      const limit = this.#scene.limits?.[side];
      if (limit == null) continue;
      const edge = side === 'max' ? bbox.top : bbox.top + bbox.height;
      const exact = this.#chart.valToPos(limit, 'y', true);
      const y = Math.min(bbox.top + bbox.height, Math.max(bbox.top, exact));
      ctx.fillStyle = colour('beyond');
      ctx.fillRect(bbox.left, edge, bbox.width, y - edge);
      ctx.fillStyle = colour('dim');
      if (y === exact) ctx.fillRect(bbox.left, y, bbox.width, px);
      const arrow = y === exact ? '' : exact < y ? ' ↑' : ' ↓';
      const x = bbox.left + bbox.width + 6 * px;
      const top = Math.min(Math.max(y - 12 * px, bbox.top), bbox.top + bbox.height - 26 * px);
      ctx.fillText(side + arrow, x, top);
      ctx.fillText(String(limit), x, top + 13 * px);
    }
    ctx.restore();
  }

  /** Shades how near to the target counts, from each point to the next. */
  #drawBand() {
    const { ctx, bbox } = this.#chart;
    const { points } = this.#scene.course;
    const band = new Path2D();
    for (const [i, point] of points.slice(0, -1).entries()) {
      const [target, within] = [point[`target_${this.#key}`], point[`band_${this.#key}`]];
      if (target == null || within == null) continue;
      const [left, right] = [point, points[i + 1]].map(({ time_s: timeS }) => this.#x(timeS));
      const [top, bottom] = [within, -within].map((by) =>
        this.#chart.valToPos(target + by, 'y', true),
      );
      band.rect(left, top, right - left, bottom - top);
    }
    ctx.save();
    ctx.beginPath();
    ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
    ctx.clip();
    ctx.fillStyle = colour('band');
    ctx.fill(band);
    ctx.restore();
  }

  #drawHolds() {
    const { ctx, bbox } = this.#chart;
    ctx.save();
    ctx.fillStyle = colour('held');
    for (const { marks, points } of this.#courses()) {
      for (const hold of marks.filter((mark) => mark.kind === 'hold')) {
        const left = this.#x(hold.time_s);
        const right = this.#x(hold.until_s ?? points.at(-1)?.time_s ?? hold.time_s);
        ctx.fillRect(left, bbox.top, right - left, bbox.height);
      }
    }
    ctx.restore();
  }

  /** A time's place on the canvas, kept inside the plot. @param {number} timeS @returns {number} */
  #x(timeS) {
    const { from, to } = this.#scene;
    return this.#chart.valToPos(Math.min(to, Math.max(from, timeS)), 'x', true);
  }

  #courses() {
    const { course, other } = this.#scene;
    return other ? [course, other] : [course];
  }

  /** Each run's marks have a row above the plot. @param {Course} course @param {number} row */
  #drawRow({ marks }, row) {
    const { ctx, bbox } = this.#chart;
    const { from, to, other } = this.#scene;
    const px = devicePixelRatio;
    const top = (1 + row * MARK_ROW_PX) * px;
    if (other) {
      ctx.font = FONT.replace('12', String(11 * px));
      ctx.textAlign = 'right';
      ctx.textBaseline = 'top';
      ctx.fillStyle = colour(row ? 'other' : 'ink');
      ctx.fillText(row ? '2nd' : '1st', bbox.left - 12 * px, top + 2 * px);
    }
    // The gravest last, so that nothing hides it.
    for (const [kind, shape, fill] of /** @type {const} */ ([
      ['dose', 'dose', 'dim'],
      ['veto', 'veto', 'warn'],
      ['hold', 'warn', 'warn'],
      ['trip', 'trip', 'trip'],
    ])) {
      let lastX = -Infinity;
      for (const mark of marks) {
        const here = mark.kind === kind && (kind !== 'dose' || this.#key === 'ph');
        if (!here || mark.time_s < from || mark.time_s > to) continue;
        const x = this.#x(mark.time_s);
        if (x - lastX < (MARK_PX / 2) * px) continue;
        lastX = x;
        ctx.fillStyle = colour(fill);
        if (kind === 'trip') ctx.fillRect(x - px, top, 2 * px, bbox.top + bbox.height - top);
        const scale = (MARK_PX / 20) * px;
        ctx.setTransform(scale, 0, 0, scale, x - (MARK_PX / 2) * px, top);
        ctx.fill(new Path2D(SHAPES[shape][0]));
        ctx.strokeStyle = kind === 'trip' ? '#fff' : '#000';
        ctx.lineWidth = 2;
        ctx.lineCap = 'round';
        ctx.stroke(new Path2D(SHAPES[shape][1]));
        ctx.resetTransform();
      }
    }
  }

  #drawMarks() {
    const { ctx, bbox } = this.#chart;
    const { cursor } = this.#scene;
    const px = devicePixelRatio;
    ctx.save();
    ctx.setLineDash([]);
    this.#courses().forEach((course, row) => this.#drawRow(course, row));
    if (cursor != null) {
      ctx.fillStyle = colour('solid');
      ctx.fillRect(this.#chart.valToPos(cursor, 'x', true) - px, bbox.top, 2 * px, bbox.height);
    }
    ctx.restore();
  }
}

/** @param {boolean} [two] whether a second run is drawn */
export function legend(two = false) {
  const line = (/** @type {string} */ kind, /** @type {string} */ words) =>
    h('span', { class: `key ${kind}` }, words);
  return h(
    'p',
    { class: 'legend' },
    line('value', two ? 'first run' : 'measured'),
    two && line('other', 'second run'),
    line('target', 'target'),
    line('band', 'in band'),
    line('held', 'on hold'),
    line('beyond', 'outside the envelope'),
    tag('dose', 'dose'),
    tag('veto', 'veto'),
    tag('trip', 'trip'),
  );
}
