// The form that starts a run.
import { api } from '../link/api.js';
import { h } from '../ui/dom.js';
import { tag } from '../ui/marks.js';
import { closeSheet, form, openSheet } from '../ui/sheet.js';
import { orderFields } from './order.js';

/** @param {import('../link/types.js').Snapshot} bench */
export async function openStart(bench) {
  const order = orderFields(bench, await api.menu());
  const send = async () => {
    await api.start(order.read());
    closeSheet();
  };
  const real = bench.stage !== 'simulation' && bench.stage !== 'shadow';
  const warning =
    real && h('p', {}, tag('ask', `This drives the real bench, in the ${bench.stage} stage.`));
  openSheet('Start a run', form('Start', send, order.fields, warning));
}
