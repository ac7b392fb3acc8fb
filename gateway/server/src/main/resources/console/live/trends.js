// The bench's numbers, each beside its plot.
import { h, patch } from '../ui/dom.js';
import { learn } from '../ui/format.js';
import { legend, Plot } from '../ui/plot.js';
import { button, panel } from '../ui/widgets.js';
import { concerns } from './health.js';
import { readout } from './readout.js';

/** @typedef {import('../link/types.js').Moment} Moment */

/** @type {[string, number][]} */
const WINDOWS = [
  ['10 min', 600],
  ['1 h', 3600],
  ['12 h', 43200],
];
const POINTS = 600;
const FETCH_EVERY_MS = 900;

/** @param {string} key */
function trend(key) {
  const plot = new Plot(key);
  const number = h('div', { class: 'readout' });
  return { key, plot, number, element: h('div', { class: `trend ${key}` }, number, plot.element) };
}

/** A mark for each stretch of points that were held. @param {import('../link/types.js').Point[]} points */
function holds(points) {
  /** @type {import('../link/types.js').Mark[]} */
  const marks = [];
  points.forEach(({ time_s: timeS, held }, i) => {
    const wasHeld = i > 0 && points[i - 1].held;
    if (held && !wasHeld) marks.push({ kind: 'hold', time_s: timeS, source: '', text: '' });
    if (!held && wasHeld) marks[marks.length - 1].until_s = timeS;
  });
  return marks;
}

export class Trends {
  /** @type {import('../link/types.js').Course} */
  #course = { points: [], marks: [] };
  /** @type {Moment | undefined} */
  #moment;
  #windowS = WINDOWS[0][1];
  #fetchedWindowS = 0;
  #fetching = false;
  #fetchedAt = -Infinity;
  #tools = h('div', { class: 'buttons', role: 'group', 'aria-label': 'Time shown' });
  /** @type {ReturnType<typeof trend>[]} */
  #rows = [];
  #legend = legend();
  element = panel('trends data', 'Process', this.#tools, this.#legend);

  /** @param {Moment} moment */
  show(moment) {
    // A clock that ran back belongs to a gateway that has restarted.
    if (this.#moment && moment.bench.time_s < this.#moment.bench.time_s) this.#fetchedWindowS = 0;
    if (!moment.live) this.#fetchedWindowS = 0;
    this.#moment = moment;
    const { bench, live } = moment;
    for (const key of learn(bench.quantities)) {
      if (this.#rows.some((row) => row.key === key)) continue;
      const row = trend(key);
      this.#rows.push(row);
      this.#legend.before(row.element);
    }
    patch(
      this.#tools,
      WINDOWS.map(([label, seconds]) =>
        button(label, () => this.#choose(seconds), { pressed: seconds === this.#windowS }),
      ),
    );
    for (const { key, number, element } of this.#rows) {
      element.hidden = !concerns(bench, key);
      patch(number, readout(key, moment));
    }
    this.element.classList.toggle('many', this.#rows.filter((row) => !row.element.hidden).length > 3);
    if (live) void this.#fetch(moment);
  }

  close() {
    this.#moment = undefined;
    this.#rows.forEach(({ plot }) => plot.close());
  }

  /** @param {number} seconds */
  #choose(seconds) {
    this.#windowS = seconds;
    this.#fetchedAt = -Infinity;
    if (this.#moment) this.show(this.#moment);
  }

  /** Only what is new, until there is so much that the gateway should thin it again. @param {Moment} moment */
  async #fetch({ api, bench }) {
    if (this.#fetching || performance.now() - this.#fetchedAt < FETCH_EVERY_MS) return;
    this.#fetching = true;
    this.#fetchedAt = performance.now();
    const windowS = this.#windowS;
    const whole = this.#fetchedWindowS !== windowS || this.#course.points.length > 3 * POINTS;
    const kept = whole ? { points: [], marks: [] } : this.#course;
    const afterS = kept.points.at(-1)?.time_s ?? bench.time_s - windowS;
    try {
      const more = await api.recent(Math.max(0, afterS), POINTS);
      this.#course = {
        points: [...kept.points, ...more.points.filter((point) => point.time_s > afterS)],
        marks: [
          ...kept.marks.filter((mark) => mark.time_s <= afterS),
          ...more.marks.filter((mark) => mark.time_s > afterS),
        ],
      };
      this.#fetchedWindowS = windowS;
    } catch {
      // The plot's line then ends short of the present, and the next moment tries again.
    } finally {
      this.#fetching = false;
    }
    this.#draw();
  }

  #draw() {
    if (!this.#moment) return;
    const { bench } = this.#moment;
    const to = Math.max(bench.time_s, this.#course.points.at(-1)?.time_s ?? 0, 60);
    const from = Math.max(0, to - this.#windowS);
    const { points, marks } = this.#course;
    const course = { points, marks: [...marks, ...holds(points)] };
    this.#rows.forEach(({ key, plot }) =>
      plot.show({ course, limits: bench.envelope[key], from, to }),
    );
  }
}
