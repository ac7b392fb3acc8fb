// Labelling a decision, and saving it or its run as a regression case.
import { HttpError } from '../link/http.js';
import { h } from '../ui/dom.js';
import { actionText } from '../ui/format.js';
import { button, quiet, toast } from '../ui/widgets.js';
import { openCorrection } from './correction.js';
import { journal } from './requests.js';

/** @import { Label, Labelling, Step } from './types.js' */

/** @param {import('./tape.js').Tape} tape @param {Step} step @param {boolean} operator @param {() => void} redraw */
export function labelTools({ id, setup }, step, operator, redraw) {
  const { label } = step;
  const [good, wrong] = [label?.good === true, label?.good === false];
  const put = async (/** @type {Labelling} */ wanted) => {
    step.label = await journal.label(id, step.step, wanted);
    redraw();
  };
  return h(
    'div',
    { class: 'stack', key: 'label' },
    operator &&
      h(
        'div',
        { class: 'buttons fill' },
        button('Good', () => good || put({ good: true }), { pressed: good }),
        button('Wrong', () => wrong || put({ good: false }), { pressed: wrong }),
        button('Correct it…', () => openCorrection(step, setup, put)),
        button('Save as a case', () => saveCase(id, step.step)),
      ),
    label && quiet(labelText(label)),
  );
}

/** @param {Label} label */
function labelText({ good, by, expected, set_aside: aside, note }) {
  const listed = (/** @type {typeof expected} */ actions) =>
    actions.map((action) => actionText(action)).join('; ');
  return [
    `Labelled ${good ? 'good' : 'wrong'} by ${by}${expected.length ? `; expected: ${listed(expected)}` : ''}.`,
    aside &&
      `The correction is set aside, and Wrong brings it back: ${listed(aside.expected) || aside.note}.`,
    note && `Note: ${note}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** @param {string} run @param {number} [step] */
export async function saveCase(run, step) {
  toast('ok', 'Checking that the case reproduces…');
  const { merged, name, replaced } = await journal.saveCase(run, step).catch((error) => {
    const refusedWhole = step == null && error instanceof HttpError && error.status === 409;
    throw refusedWhole
      ? new Error(`${error.message} To keep one decision, label it and save that.`)
      : error;
  });
  const what = step == null ? 'The run' : `Step ${step}`;
  const instead = replaced.length ? `, in place of ${replaced.join(' and ')}` : '';
  toast('ok', `${what} is ${merged ? 'merged into' : 'saved as'} the case ${name}${instead}.`);
}
