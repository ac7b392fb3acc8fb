// The plots of one run or two, with a slider that picks the step shown beside them.
import { h, patch } from '../ui/dom.js';
import { clock, quantity } from '../ui/format.js';
import { legend, Plot } from '../ui/plot.js';
import { button, panel, quiet } from '../ui/widgets.js';
import { failure } from './paged.js';
import { stepPanel } from './step.js';

/** @typedef {import('./tape.js').Tape} Tape */

export class Scrubber {
  #tapes;
  /** The longer run, whose steps the slider counts. */
  #lead;
  #operator;
  #plots;
  #slider;
  #loading = false;
  #closed = false;
  #buttons = h('div', { class: 'buttons' });
  #steps = h('div', { class: 'sides steps' });

  /** @param {Tape[]} tapes @param {boolean} operator */
  constructor(tapes, operator) {
    this.#tapes = tapes;
    this.#operator = operator;
    const lead = (this.#lead = tapes.reduce((a, b) => (b.endS > a.endS ? b : a)));
    const keys = [...new Set(tapes.flatMap((tape) => tape.keys))];
    this.#plots = keys.map((key) => ({
      key,
      plot: new Plot(key, (timeS) => this.go(lead.stepAt(timeS))),
    }));
    this.#slider = h('input', {
      type: 'range',
      min: 0,
      max: Math.max(0, lead.series.steps - 1),
      value: 0,
      'aria-label': 'Step',
      oninput: () => this.#show(),
    });
    const plots = this.#plots.map(({ key, plot }) => {
      const { name, unit } = quantity(key);
      return h(
        'div',
        { class: `course ${key}` },
        h('h3', { class: 'quantity' }, unit ? `${name}, ${unit}` : name),
        plot.element,
      );
    });
    const slider = panel('slider', 'Scrub', this.#buttons, this.#slider);
    const course = panel(
      'courses',
      'Course',
      null,
      h('div', { class: 'plots' }, plots),
      legend(tapes.length > 1),
    );
    this.element = h('div', { class: 'scrubber' }, slider, course, this.#steps);
    if (lead.series.steps) void this.#show();
    else
      this.element.replaceChildren(
        panel('courses', 'Course', null, quiet('This run has no decisions.')),
      );
  }

  /** @param {number} step */
  go(step) {
    this.#slider.valueAsNumber = step;
    void this.#show();
  }

  /** Moves to a step of either run, and into view. @param {Tape} tape @param {number} number */
  async goIn(tape, number) {
    const timeS = (await tape.step(number))?.time_s ?? 0;
    this.go(tape === this.#lead ? number : this.#lead.stepAt(timeS));
    this.element.scrollIntoView();
  }

  close() {
    this.#closed = true;
    this.#plots.forEach(({ plot }) => plot.close());
  }

  /** One fetch at a time, and then wherever the slider has got to. */
  async #show() {
    this.#showButtons();
    if (this.#loading) return;
    this.#loading = true;
    const number = this.#slider.valueAsNumber;
    try {
      const step = await this.#lead.step(number);
      const timeS = step?.time_s ?? 0;
      const steps = await Promise.all(
        this.#tapes.map((tape) => (tape === this.#lead ? step : tape.step(tape.stepAt(timeS)))),
      );
      if (!this.#closed) this.#draw(timeS, steps);
    } catch (error) {
      patch(
        this.#steps,
        failure(`Step ${number}`, /** @type {Error} */ (error), () => this.#show()),
      );
    }
    this.#loading = false;
    if (number !== this.#slider.valueAsNumber) await this.#show();
  }

  #showButtons() {
    const number = this.#slider.valueAsNumber;
    const lead = this.#lead;
    const { steps } = lead.series;
    const troubles = this.#tapes.flatMap((tape) =>
      tape.troubles().map((mark) => (tape === lead ? (mark.step ?? 0) : lead.stepAt(mark.time_s))),
    );
    const next = Math.min(...troubles.filter((step) => step > number));
    patch(
      this.#buttons,
      button('◀ Back', () => this.go(number - 1), { off: number === 0, name: 'Previous step' }),
      button('Next ▶', () => this.go(number + 1), { off: number >= steps - 1, name: 'Next step' }),
      button('Next trouble', () => this.go(next), { off: next === Infinity }),
    );
  }

  /** @param {number} timeS @param {(import('./types.js').Step | undefined)[]} steps */
  #draw(timeS, steps) {
    const [first, second] = this.#tapes;
    const from = first.series.points[0]?.time_s ?? 0;
    const scene = {
      course: first.series,
      other: second?.series,
      from,
      to: Math.max(this.#lead.endS, from + 1),
      cursor: timeS,
    };
    this.#plots.forEach(({ key, plot }) =>
      plot.show({ ...scene, limits: first.series.envelope[key] }),
    );
    this.#slider.setAttribute('aria-valuetext', `Step ${this.#slider.value}, at ${clock(timeS)}`);
    const panels = this.#tapes.map((tape, i) => {
      const step = steps[i];
      const side = second ? `${['First', 'Second'][i]} run · ` : '';
      return (
        step &&
        stepPanel(tape, step, { side, operator: this.#operator, redraw: () => this.#show() })
      );
    });
    patch(this.#steps, panels);
  }
}
