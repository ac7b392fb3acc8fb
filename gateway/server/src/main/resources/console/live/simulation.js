// What only a simulation has: its speed, faults on demand and a new beginning.
import { h } from '../ui/dom.js';
import { closeSheet, field, form, openBenchSheet, options, select } from '../ui/sheet.js';
import { button, facts, panel, quiet, toast } from '../ui/widgets.js';
import { underWay } from './run.js';

/** @import { Api } from '../link/api.js' */

const SPEEDS = [1, 10, 60];

/** @param {import('../link/types.js').Moment} moment */
export function simulation({ bench, api, live, operator }) {
  if (bench.speed == null) return null;
  const speeds = SPEEDS.map((speed) =>
    button(`×${speed}`, () => api.setSpeed(speed), {
      pressed: speed === bench.speed,
      off: !live,
      name: `Speed ×${speed}`,
    }),
  );
  return panel(
    'simulation',
    'Simulation',
    operator && h('div', { class: 'buttons', role: 'group', 'aria-label': 'Speed' }, speeds),
    operator &&
      h(
        'div',
        { class: 'buttons fill' },
        button('Inject a fault…', () => openFault(api), { off: !live }),
        button('Start afresh…', () => confirmRenewal(api), { off: !live || underWay(bench.run) }),
      ),
    (bench.faults.length > 0 || !operator) &&
      facts([['Faults', bench.faults.join(', ') || 'none']]),
  );
}

/** @param {Api} api */
function confirmRenewal(api) {
  const send = async () => {
    await api.renew();
    closeSheet();
  };
  const effect = h('p', {}, 'A fresh vessel and full bottles, with no fault and no trip.');
  openBenchSheet(api, 'Start the simulation afresh?', form('Start afresh', send, effect));
}

/** @param {Api} api */
async function openFault(api) {
  const { faults } = await api.menu();
  const device = select([...new Set(faults.flatMap((fault) => fault.devices))]);
  const kind = select([]);
  const size = h('input', { maxlength: 16, autocomplete: 'off' });
  const effect = quiet();
  const describe = () =>
    (effect.textContent = faults.find((fault) => fault.kind === kind.value)?.description ?? '');
  const offer = () => {
    kind.replaceChildren(
      ...options(
        faults.filter((fault) => fault.devices.includes(device.value)).map((fault) => fault.kind),
      ),
    );
    describe();
  };
  device.onchange = offer;
  kind.onchange = describe;
  offer();
  const send = async () => {
    const fault = `${kind.value}:${device.value}@0s${size.value.trim() && `=${size.value.trim()}`}`;
    await api.inject(fault);
    closeSheet();
    toast('ok', `Injected ${kind.value} into ${device.value}.`);
  };
  openBenchSheet(
    api,
    'Inject a fault',
    form(
      'Inject',
      send,
      field('Device', device),
      field('Fault', kind),
      effect,
      field('Size (optional)', size),
    ),
  );
}
