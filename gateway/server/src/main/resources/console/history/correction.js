// The form that says what an agent should have done at a step.
import { h } from '../ui/dom.js';
import { actionText, parseNumber, quantity } from '../ui/format.js';
import { closeSheet, field, form, numberInput, openSheet, select } from '../ui/sheet.js';
import { button } from '../ui/widgets.js';

/** @import { Action } from '../link/types.js' */
/** @import { Labelling, Setup, Step } from './types.js' */

/**
 * @typedef {object} Choice
 * @property {string} words
 * @property {Action} action without its amount
 * @property {'c' | 'rpm' | 'ml' | 'value'} [amount] the key that takes it
 */

/** All that this bench can be told. @param {Setup} bench @returns {Choice[]} */
function choicesOf({ thermostat, stirrer, pumps, outputs, valves }) {
  /** @type {(words: string, action: Action, amount?: Choice['amount']) => Choice} */
  const choice = (words, action, amount) => ({ words, action, amount });
  return [
    choice('Wait', { do: 'wait' }),
    thermostat && choice('Set the thermostat (°C)', { do: 'set_temperature' }, 'c'),
    thermostat && choice('Switch the thermostat off', { do: 'thermostat_off' }),
    stirrer && choice('Stir (rpm)', { do: 'set_stir' }, 'rpm'),
    ...pumps.map(({ name, reagent }) =>
      choice(
        `Dose from ${name} (mL)`,
        { do: 'dose', reagent: reagent || name, device: name },
        'ml',
      ),
    ),
    ...outputs.map((output) => {
      const { name, unit } = quantity(output);
      return choice(`Set ${name}${unit && ` (${unit})`}`, { do: 'set_output', output }, 'value');
    }),
    ...valves.flatMap((device) => [
      choice(`Open ${device}`, { do: 'set_valve', open: true, device }),
      choice(`Close ${device}`, { do: 'set_valve', open: false, device }),
    ]),
  ].filter((each) => each !== false);
}

/** One action's fields. One that no choice describes, as the API may have given, is kept as it is. @param {Choice[]} usual @param {Action} given */
function actionFields(usual, given) {
  const describes = (/** @type {Choice} */ { action, amount }) =>
    Object.entries(given).every(
      ([key, value]) => key === amount || action[/** @type {keyof Action} */ (key)] === value,
    );
  const choices = usual.some(describes)
    ? usual
    : [...usual, { words: actionText(given), action: given }];
  const what = select(choices.map(({ words }) => words));
  what.selectedIndex = choices.findIndex(describes);
  const chosen = () => choices[what.selectedIndex];
  const key = chosen().amount;
  const size = numberInput(key && given[key]);
  const sizeField = field('Amount', size);
  const follow = () => (sizeField.hidden = !chosen().amount);
  what.onchange = follow;
  follow();
  const read = () => {
    const { action, amount } = chosen();
    return amount ? { ...action, [amount]: parseNumber(size.value, 'Amount') } : action;
  };
  return { what, sizeField, read };
}

/** It opens with the step's correction, if there is one. @param {Step} step @param {Setup} bench @param {(label: Labelling) => Promise<void>} put */
export function openCorrection({ step, label }, bench, put) {
  const choices = choicesOf(bench);
  const list = h('div', { class: 'stack' });
  /** @type {Set<() => Action>} */
  const readers = new Set();
  const add = (/** @type {Action} */ action) => {
    const { what, sizeField, read } = actionFields(choices, action);
    const remove = () => {
      readers.delete(read);
      fields.remove();
    };
    const fields = h(
      'div',
      { class: 'stack' },
      field(readers.size ? 'And' : 'It should have done', what),
      sizeField,
      readers.size > 0 && button('Remove this action', remove),
    );
    readers.add(read);
    list.append(fields);
  };
  const known = label?.set_aside ?? label;
  (known?.expected.length ? known.expected : [choices[0].action]).forEach(add);
  const note = h('textarea', { rows: 3, maxlength: 2000 }, known?.note);
  const send = async () => {
    await put({
      good: false,
      expected: [...readers].map((read) => read()),
      note: note.value.trim(),
    });
    closeSheet();
  };
  openSheet(
    `Correct step ${step}`,
    form(
      'Save the label',
      send,
      list,
      button('Add an action', () => add(choices[0].action)),
      field('Note (optional)', note),
    ),
  );
}
