// The forms that start a run, now or in its turn.
import { h } from '../ui/dom.js';
import { tag } from '../ui/marks.js';
import { closeSheet, form, openBenchSheet } from '../ui/sheet.js';
import { toast } from '../ui/widgets.js';
import { orderFields } from './order.js';

/** @import { Moment } from '../link/types.js' */

/** @param {Moment} moment */
export function openStart(moment) {
  return openOrder(moment, 'Start a run', 'Start', moment.api.start);
}

/** @param {Moment} moment */
export function openEnqueue(moment) {
  return openOrder(moment, 'Add to the queue', 'Add', async (order) => {
    const { id } = await moment.api.enqueue(order);
    toast('ok', moment.api.titled(`Entry ${id} is in the queue.`));
  });
}

/** @param {import('../link/types.js').Snapshot} bench */
export function realBenchWarning({ stage }) {
  const real = stage !== 'simulation' && stage !== 'shadow';
  return real && h('p', {}, tag('ask', `This drives the real bench, in the ${stage} stage.`));
}

/** @param {Moment} moment @param {string} title @param {string} verb @param {(order: object) => Promise<unknown>} submit */
async function openOrder({ api, bench }, title, verb, submit) {
  const order = orderFields(api, bench, await api.menu());
  const send = async () => {
    await submit(order.read());
    closeSheet();
  };
  openBenchSheet(api, title, form(verb, send, order.fields, realBenchWarning(bench)));
}
