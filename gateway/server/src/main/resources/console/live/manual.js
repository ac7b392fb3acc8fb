// Commands by hand. Each goes through the interlock, whose answer is shown.
import { h } from '../ui/dom.js';
import { actionText, parseNumber, quantity, sentence } from '../ui/format.js';
import { tag } from '../ui/marks.js';
import { field, form, numberInput, openBenchSheet } from '../ui/sheet.js';
import { button, quiet } from '../ui/widgets.js';

/** @import { Api } from '../link/api.js' */
/** @typedef {import('../link/types.js').Action} Action */

/** @param {import('../link/types.js').Moment} moment */
export function openManual({ api, bench }) {
  const controls = bench.devices.flatMap((device) => control(api, device) ?? []);
  openBenchSheet(
    api,
    'Manual commands',
    quiet(
      controls.length
        ? 'The interlock judges each one. A run must be paused first.'
        : 'This bench has only sensors.',
    ),
    controls,
  );
}

/** @param {Api} api @param {import('../link/types.js').Device} device */
function control(api, { name, role, serves }) {
  switch (role) {
    case 'thermostat':
      return h(
        'div',
        { class: 'stack' },
        amountForm(api, 'Set', name, '°C', (c) => ({ do: 'set_temperature', c })),
        switches(api, [[`Switch ${name} off`, { do: 'thermostat_off' }]]),
      );
    case 'stirrer':
      return amountForm(api, 'Set', name, 'rpm', (rpm) => ({ do: 'set_stir', rpm }));
    case 'pump':
      return amountForm(api, 'Dose', name.includes(serves) ? name : `${name} (${serves})`, 'mL', (ml) => ({
        do: 'dose',
        reagent: ['acid', 'base'].includes(serves) ? serves : name,
        device: name,
        ml,
      }));
    case 'output':
      return amountForm(api, 'Set', name, quantity(serves).unit, (value) => ({
        do: 'set_output',
        output: name,
        value,
      }));
    case 'valve':
      return switches(api, [
        [`Open ${name}`, { do: 'set_valve', device: name, open: true }],
        [`Close ${name}`, { do: 'set_valve', device: name, open: false }],
      ]);
    default:
      return null;
  }
}

/** @param {Api} api @param {string} verb @param {string} label @param {string} unit @param {(amount: number) => Action} action */
function amountForm(api, verb, label, unit, action) {
  const input = numberInput();
  // The browser then refuses an empty one, and the last result stays in view.
  input.required = true;
  const send = async () => {
    const wanted = action(parseNumber(input.value, label));
    // Emptied first, so that a second tap cannot dose again.
    input.value = '';
    return command(api, wanted);
  };
  const element = form(verb, send, field(label, input, unit));
  element.classList.add('inline');
  return element;
}

/** @param {Api} api @param {[string, Action][]} choices */
function switches(api, choices) {
  const result = h('div', { class: 'result', role: 'status' });
  const buttons = choices.map(([label, action]) =>
    button(label, async () => result.replaceChildren(await command(api, action))),
  );
  return h('div', { class: 'stack' }, h('div', { class: 'buttons fill' }, buttons), result);
}

/** @param {Api} api @param {Action} action */
async function command(api, action) {
  const { result, rule, reason, largest } = await api.command(action);
  const tone =
    result === 'confirmed'
      ? 'ok'
      : result === 'vetoed'
        ? 'veto'
        : ['pending', 'waiting'].includes(result)
          ? null
          : 'warn';
  return h(
    'div',
    {},
    tag(tone, `${sentence(result)}: ${actionText(action, true)}`),
    reason && quiet(rule ? `${reason} (${rule})` : reason),
    largest && quiet(`This would pass: ${actionText(largest, true)}`),
  );
}
