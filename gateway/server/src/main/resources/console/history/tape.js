// One recorded run. Its steps are fetched a page at a time, since a night has thousands.
import { api } from '../link/api.js';

/** @import { Recorded, Series, Step } from '../link/types.js' */

const PAGE = 50;

export class Tape {
  /** @type {Map<number, Promise<Step[]>>} */
  #pages = new Map();

  /** @param {Recorded} record @param {Series} series */
  constructor(record, series) {
    this.record = record;
    this.series = series;
    this.id = record.run_id;
    this.endS = Math.max(
      series.points.at(-1)?.time_s ?? 0,
      ...series.marks.map((mark) => mark.time_s),
    );
  }

  /** @param {string} id */
  static async load(id) {
    // In this order, a run that is said to have ended has all its steps.
    const record = await api.record(id);
    return new Tape(record, await api.series(record.run_id));
  }

  /** @param {number} number @returns {Promise<Step | undefined>} */
  async step(number) {
    const first = number - (number % PAGE);
    const page =
      this.#pages.get(first) ?? api.steps(this.id, first, PAGE).then(({ items }) => items);
    this.#pages.set(first, page);
    page.catch(() => this.#pages.delete(first));
    return (await page).find((step) => step.step === number);
  }

  /** The step nearest to a time. The points are thinned, so those between are estimated. @param {number} timeS */
  stepAt(timeS) {
    const { points, steps } = this.series;
    const next = points.findIndex((point) => point.time_s >= timeS);
    if (next <= 0) return next === 0 ? 0 : Math.max(0, steps - 1);
    const [a, b] = [points[next - 1], points[next]];
    return Math.round(a.step + ((b.step - a.step) * (timeS - a.time_s)) / (b.time_s - a.time_s));
  }
}
