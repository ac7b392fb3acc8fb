// The Live view: its panels, and where each goes.
import { results } from '../history/results.js';
import { h, patch } from '../ui/dom.js';
import { button } from '../ui/widgets.js';
import { alarms } from './alarms.js';
import { assessment } from './assessment.js';
import { budgets } from './budgets.js';
import { devices } from './devices.js';
import { drawing } from './drawing.js';
import { events } from './events.js';
import { openManual } from './manual.js';
import { QueuePanel } from './queue.js';
import { recipe } from './recipe.js';
import { run, underWay } from './run.js';
import { simulation } from './simulation.js';
import { Trends } from './trends.js';

/** @returns {import('../main.js').View} */
export function liveView() {
  const trends = new Trends();
  const queue = new QueuePanel();
  const [found, plant, supervision, below] = ['found', 'plant', 'supervision', 'below'].map(
    (name) => h('div', { class: name }),
  );
  const live = h('div', { class: 'live' }, supervision, trends.element, plant, queue.element, below);
  const element = h('div', { class: 'stack' }, found, live);
  let resultsOf = '';
  /** @type {HTMLElement | undefined} */
  let protection;
  return {
    element,
    show({ moment, news }) {
      if (!moment) return;
      const last = moment.bench.run;
      const ended = last && !underWay(last) && last.status !== 'interrupted' ? last.id : '';
      if (ended !== resultsOf) found.replaceChildren(ended && results(ended, moment.operator));
      resultsOf = ended;
      const manual =
        moment.operator &&
        button('Manual commands…', () => openManual(moment), { off: !moment.live });
      patch(supervision, run(moment), recipe(moment), alarms(moment), simulation(moment));
      patch(plant, drawing(moment, manual), budgets(moment));
      patch(below, devices(moment), events(news));
      trends.show(moment);
      queue.show(moment);
      // Only now are the names of the bench's quantities known.
      if (!protection) element.append((protection = assessment(moment.api)));
    },
    close: () => trends.close(),
  };
}
