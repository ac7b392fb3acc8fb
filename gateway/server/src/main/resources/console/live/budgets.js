// What each pump has been charged, every dose in full, and what that leaves in its bottle.
import { h } from '../ui/dom.js';
import { parseNumber, sentence } from '../ui/format.js';
import { mark, tag } from '../ui/marks.js';
import { closeSheet, field, form, numberInput, openBenchSheet, select } from '../ui/sheet.js';
import { bar, button, panel, quiet, row, table, toast } from '../ui/widgets.js';
import { underWay } from './run.js';

/** @import { Api } from '../link/api.js' */

const NEARLY_SPENT = 0.9;

/** @param {import('../link/types.js').Moment} moment */
export function budgets({ bench, api, live, operator }) {
  const off = !live || underWay(bench.run);
  const pumps = bench.budgets.map((budget) => budget.pump);
  const rows = bench.budgets.map(({ pump, run, hour, bottle }) =>
    row(pump, pump, ...(live ? [meter(run), meter(hour), left(bottle)] : ['?', '?', '?'])),
  );
  if (!rows.length && !operator) return null;
  return panel(
    'budgets data',
    rows.length ? 'Budgets' : 'Vessel',
    null,
    rows.length > 0 && table(['mL', 'This run', 'Past hour', 'Left in bottle'], rows),
    operator &&
      h(
        'div',
        { class: 'buttons fill' },
        rows.length > 0 && button('Fresh bottle…', () => refill(api, pumps), { off }),
        button('Fresh vessel…', () => freshVessel(api, bench), { off }),
      ),
  );
}

/** @param {Api} api @param {import('../link/types.js').Snapshot} bench */
export function freshVessel(api, { speed, queue }) {
  const send = async () => {
    await api.freshVessel();
    closeSheet();
    toast('ok', 'The vessel is recorded as fresh.');
  };
  const simulated = speed != null;
  const effect = simulated
    ? 'The vessel is replaced by one as the bench file describes it.'
    : 'Only if the vessel is as the bench file describes it. Earlier doses will no longer count toward overflow.';
  const rest = quiet('The bench goes to its safe state. The bottles stay as they are.');
  const next =
    queue.needs === 'fresh_vessel' &&
    h('p', {}, tag('ask', `${sentence(queue.why)}. It starts as soon as you record this.`));
  openBenchSheet(api, 'Record a fresh vessel', form('Record', send, h('p', {}, effect), rest, next));
}

/** @param {import('../link/types.js').Use} bottle */
function left(bottle) {
  return bottle.limit_ml == null
    ? quiet(`${bottle.used_ml.toFixed(1)} used`)
    : meter(bottle, Math.max(0, bottle.limit_ml - bottle.used_ml));
}

/** @param {import('../link/types.js').Use} use @param {number} [shownMl] */
function meter({ used_ml: used, limit_ml: limit }, shownMl = used) {
  if (limit == null) return used.toFixed(1);
  const low = used >= NEARLY_SPENT * limit;
  const words = h(
    'span',
    { class: 'used', title: low && 'Nearly spent' },
    low && mark('warn'),
    shownMl.toFixed(1),
    h('small', { class: 'quiet' }, `/${Number(limit.toFixed(1))}`),
  );
  return [words, bar(shownMl / limit, low ? 'warn' : '')];
}

/** @param {Api} api @param {string[]} pumps */
function refill(api, pumps) {
  const pump = select(pumps);
  const ml = numberInput();
  ml.placeholder = 'a full one';
  const send = async () => {
    await api.refill(pump.value, ml.value.trim() ? parseNumber(ml.value, 'Volume') : undefined);
    closeSheet();
    toast('ok', `${pump.value} has a fresh bottle.`);
  };
  openBenchSheet(
    api,
    'Record a fresh bottle',
    form(
      'Record',
      send,
      field('Pump', pump),
      field('Volume in it (optional)', ml, 'mL'),
      quiet('That pump is stopped. Everything else goes on.'),
    ),
  );
}
