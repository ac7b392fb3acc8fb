// The Live view: its panels, and where each goes.
import { h, patch } from '../ui/dom.js';
import { button } from '../ui/widgets.js';
import { alarms } from './alarms.js';
import { budgets } from './budgets.js';
import { devices } from './devices.js';
import { drawing } from './drawing.js';
import { events } from './events.js';
import { openManual } from './manual.js';
import { run } from './run.js';
import { simulation } from './simulation.js';
import { Trends } from './trends.js';

/** @returns {import('../main.js').View} */
export function liveView() {
  const trends = new Trends();
  const [plant, supervision, below] = ['plant', 'supervision', 'below'].map((name) =>
    h('div', { class: name }),
  );
  return {
    element: h('div', { class: 'live' }, supervision, trends.element, plant, below),
    show(moment, news) {
      const manual =
        moment.operator &&
        button('Manual commands…', () => openManual(moment.bench), { off: !moment.live });
      patch(supervision, run(moment), alarms(moment), simulation(moment));
      patch(plant, drawing(moment, manual), budgets(moment));
      patch(below, devices(moment), events(news));
      trends.show(moment);
    },
    close: () => trends.close(),
  };
}
