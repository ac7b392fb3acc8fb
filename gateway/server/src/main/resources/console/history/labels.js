// Labelling a decision, and saving it or its run as a regression case.
import { api } from '../link/api.js';
import { h } from '../ui/dom.js';
import { actionText, parseNumber } from '../ui/format.js';
import { closeSheet, field, form, numberInput, openSheet, select } from '../ui/sheet.js';
import { button, quiet, toast } from '../ui/widgets.js';

/** @import { Action, Step } from '../link/types.js' */

/** Those with a unit take an amount. @type {{words: string, unit?: string, action: (amount: number) => Action}[]} */
const EXPECTED = [
  { words: 'Wait', action: () => ({ do: 'wait' }) },
  { words: 'Set the thermostat', unit: '°C', action: (c) => ({ do: 'set_temperature', c }) },
  { words: 'Switch the thermostat off', action: () => ({ do: 'thermostat_off' }) },
  { words: 'Stir', unit: 'rpm', action: (rpm) => ({ do: 'set_stir', rpm }) },
  { words: 'Dose acid', unit: 'mL', action: (ml) => ({ do: 'dose', reagent: 'acid', ml }) },
  { words: 'Dose base', unit: 'mL', action: (ml) => ({ do: 'dose', reagent: 'base', ml }) },
  { words: 'Open the valve', action: () => ({ do: 'set_valve', open: true }) },
  { words: 'Close the valve', action: () => ({ do: 'set_valve', open: false }) },
];

/** @param {string} run @param {Step} step @param {boolean} operator @param {() => void} redraw */
export function labelTools(run, step, operator, redraw) {
  const { label } = step;
  const [good, wrong] = [label?.good === true, label?.good === false];
  const put = async (/** @type {Parameters<typeof api.label>[2]} */ wanted) => {
    step.label = await api.label(run, step.step, wanted);
    redraw();
  };
  const expected = label?.expected.length
    ? `; expected: ${label.expected.map((action) => actionText(action)).join('; ')}`
    : '';
  return h(
    'div',
    { class: 'stack', key: 'label' },
    operator &&
      h(
        'div',
        { class: 'buttons fill' },
        button('Good', () => good || put({ good: true }), { pressed: good }),
        button('Wrong', () => wrong || put({ good: false }), {
          pressed: wrong,
        }),
        button('Correct it…', () => openCorrection(step.step, put)),
        button('Save as a case', () => saveCase(run, step.step)),
      ),
    label &&
      quiet(
        `Labelled ${good ? 'good' : 'wrong'} by ${label.by}${expected}${label.note && `. ${label.note}`}`,
      ),
  );
}

/** @param {number} step @param {(label: Parameters<typeof api.label>[2]) => Promise<void>} put */
function openCorrection(step, put) {
  const choice = select(
    EXPECTED.map(({ words, unit }, i) => [String(i), unit ? `${words} (${unit})` : words]),
  );
  const size = numberInput();
  const sizeField = field('Amount', size);
  const note = h('textarea', { rows: 3, maxlength: 500 });
  const follow = () => (sizeField.hidden = !EXPECTED[choice.selectedIndex].unit);
  choice.onchange = follow;
  follow();
  const send = async () => {
    const { unit, action } = EXPECTED[choice.selectedIndex];
    await put({
      good: false,
      expected: [action(unit ? parseNumber(size.value, 'Amount') : 0)],
      note: note.value.trim(),
    });
    closeSheet();
  };
  openSheet(
    `Correct step ${step}`,
    form(
      'Save the label',
      send,
      field('It should have done', choice),
      sizeField,
      field('Note (optional)', note),
    ),
  );
}

/** @param {string} run @param {number} [step] */
export async function saveCase(run, step) {
  toast('ok', 'Checking that the case reproduces…');
  const saved = await api.saveCase(run, step);
  toast('ok', `${saved.merged ? 'Merged into' : 'Saved as'} the case ${saved.name}.`);
}
