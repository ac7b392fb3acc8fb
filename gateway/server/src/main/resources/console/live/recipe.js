// A recipe's steps, where it stands in them, and a person's say in that.
import { h } from '../ui/dom.js';
import { span } from '../ui/format.js';
import { mark } from '../ui/marks.js';
import { closeSheet, durationField, field, form, openBenchSheet, select } from '../ui/sheet.js';
import { button, panel, quiet, toast } from '../ui/widgets.js';
import { underWay } from './run.js';

/** @import { Api } from '../link/api.js' */
/** @typedef {import('../link/types.js').RecipeStep} RecipeStep */

/** Of a longer recipe, so many steps are shown, from a few before the one at work. */
const MOST_SHOWN = 14;
const SHOWN_BEFORE = 3;

/** @param {import('../link/types.js').Moment} moment */
export function recipe({ bench: { run, holds }, api, live, operator }) {
  if (!run?.recipe_steps.length) return null;
  const steps = run.recipe_steps;
  const going = underWay(run);
  const running = steps.filter((step) => step.state === 'running');
  const atWork = running.filter((step) => !running.some((other) => isInside(other, step)));
  const at = atWork.length ? steps.indexOf(atWork[0]) : steps.length;
  const first = Math.max(0, Math.min(at - SHOWN_BEFORE, steps.length - MOST_SHOWN));
  const end = first + MOST_SHOWN;
  // The banner has a hold's reason.
  const now = holds.length ? run.reason.split(': ')[0] : run.reason;
  const off = !live || !['running', 'paused'].includes(run.status) || !running.length;
  // Those at work first, so that the form offers one of them.
  const choices = [...new Set([...atWork, ...running])];
  return panel(
    'recipe data',
    'Recipe',
    operator &&
      going &&
      h(
        'div',
        { class: 'buttons' },
        button('Extend…', () => openExtension(api, choices), { off }),
        button('Skip…', () => confirmSkip(api, choices), { off }),
      ),
    going && live && h('p', { class: 'now' }, now),
    first > 0 && quiet(`${first} earlier`),
    h(
      'ol',
      {},
      steps.slice(first, end).map((step) => line(step, going && atWork.includes(step), going)),
    ),
    end < steps.length && quiet(`${steps.length - end} more`),
  );
}

/** @param {RecipeStep} inner @param {RecipeStep} outer */
function isInside(inner, outer) {
  return inner.step.startsWith(`${outer.step}.`);
}

/** @param {RecipeStep} standing @param {boolean} atWork @param {boolean} going */
function line({ step, does, state, runs, duration_s: durationS }, atWork, going) {
  const took = [
    runs > 1 && `${runs} times`,
    state !== 'ahead' && span(durationS),
    state === 'running' && !going && 'ended here',
  ];
  return h(
    'li',
    { key: step, class: state, 'aria-current': atWork && 'step' },
    h('span', {}, state === 'done' && mark('ok')),
    h('p', {}, h('b', {}, step), ' ', does),
    h('small', {}, took.filter(Boolean).join(', ')),
  );
}

/** @param {RecipeStep[]} steps */
function stepChoice(steps) {
  return select(steps.map(({ step, does }) => [step, `${step} ${does}`]));
}

/** @param {Api} api @param {RecipeStep[]} steps */
function confirmSkip(api, steps) {
  const step = stepChoice(steps);
  const send = async () => {
    await api.skip(step.value);
    closeSheet();
  };
  const effect = quiet('The recipe goes on with the next step. The record has your name.');
  openBenchSheet(api, 'Skip a step?', form('Skip the step', send, field('Step', step), effect));
}

/** @param {Api} api @param {RecipeStep[]} steps */
function openExtension(api, steps) {
  const step = stepChoice(steps);
  const by = durationField('By');
  const send = async () => {
    const time = by.read();
    await api.extend(step.value, time);
    closeSheet();
    toast('ok', `Step ${step.value} has ${time} more.`);
  };
  const effect = quiet('A step that lasts a given time goes on for longer. Any other times out later.');
  openBenchSheet(api, 'Extend a step', form('Extend the step', send, field('Step', step), by.element, effect));
}
