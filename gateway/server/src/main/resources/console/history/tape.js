// One recorded run. Its steps are fetched a page at a time, since a night has thousands.
import { learn } from '../ui/format.js';
import { journal } from './requests.js';

/** @import { Recorded, Series, Setup, Step } from './types.js' */

const PAGE = 50;

export class Tape {
  /** @type {Map<number, Promise<Step[]>>} */
  #pages = new Map();

  /** @param {Recorded} record @param {Series} series @param {Setup} setup */
  constructor(record, series, setup) {
    this.record = record;
    this.series = series;
    this.setup = setup;
    this.id = record.run_id;
    /** The quantities that it has readings of. */
    this.keys = learn(series.quantities).filter((key) =>
      series.points.some((point) => point[key] != null),
    );
    this.endS = Math.max(
      series.points.at(-1)?.time_s ?? 0,
      ...series.marks.map((mark) => mark.time_s),
    );
  }

  /** The record is fetched first, so that a run which is said to have ended has all its steps. @param {Recorded} record */
  static async load(record) {
    const id = record.run_id;
    return new Tape(record, ...(await Promise.all([journal.series(id), journal.setup(id)])));
  }

  /** @param {number} number @returns {Promise<Step | undefined>} */
  async step(number) {
    const first = number - (number % PAGE);
    const page =
      this.#pages.get(first) ?? journal.steps(this.id, first, PAGE).then(({ items }) => items);
    this.#pages.set(first, page);
    page.catch(() => this.#pages.delete(first));
    return (await page).find((step) => step.step === number);
  }

  /** Its vetoes, alarms, holds and trips. */
  troubles() {
    return this.series.marks.filter((mark) => mark.kind !== 'dose');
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
