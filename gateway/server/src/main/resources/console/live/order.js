// The fields that say what to run. Nothing is assumed that they do not show.
import { h } from '../ui/dom.js';
import { learn, parseNumber, quantity, rangeText } from '../ui/format.js';
import { durationField, field, numberInput, select } from '../ui/sheet.js';
import { quiet } from '../ui/widgets.js';
import { concerns } from './health.js';

/** @import { Api } from '../link/api.js' */
/** @import { Menu, Snapshot } from '../link/types.js' */

const USUAL_LIMIT_MIN = 30;
const PLAIN = { autocomplete: 'off', autocapitalize: 'off' };
/** A recipe's default such as “30 mL”. */
const ONE_AMOUNT = /^(-?[\d.]+)\s*([^\d\s.,±+][^\d±+]*)$/;
const BARE_NUMBER = /^-?[\d.,]+$/;

/** `read` gives the order as the API takes it. @param {Api} api @param {Snapshot} bench @param {Menu} menu */
export function orderFields(api, bench, menu) {
  const task = select([
    ['', 'Reach a target'],
    ...menu.recipes.map((name) => /** @type {[string, string]} */ ([name, `Recipe: ${name}`])),
  ]);
  const forTarget = targetOrder(api, bench, menu);
  const labels = labelFields();
  /** @type {{read: () => object, fields: import('../ui/dom.js').Child[]}} */
  let chosen = forTarget;
  const place = h('div', { class: 'stack' }, h('div', { class: 'stack' }, chosen.fields));
  task.onchange = () => {
    chosen = task.value ? recipeOrder(task.value, menu.parameters[task.value] ?? {}) : forTarget;
    place.replaceChildren(h('div', { class: 'stack' }, chosen.fields));
  };
  return {
    read: () => ({ ...chosen.read(), ...labels.read() }),
    fields: [field('Task', task), place, ...labels.fields],
  };
}

/** @param {Api} api @param {Snapshot} bench @param {Menu} menu */
function targetOrder(api, bench, menu) {
  const inputs = learn(bench.quantities)
    .filter((key) => concerns(bench, key))
    .map((key) => ({ key, input: numberInput(), ...quantity(key) }));
  const valve = select([['', 'as it is'], 'open', 'closed']);
  const hasValve = bench.devices.some((device) => device.role === 'valve');
  const agent = agentFields(menu);
  const limit = durationField('Time limit', USUAL_LIMIT_MIN);
  const hint = (/** @type {import('../link/types.js').Assessment} */ { working_range: ranges }) =>
    inputs.forEach(({ key, input }) => (input.placeholder = ranges[key] ? rangeText(ranges[key]) : ''));
  // The ranges are only a help, so the form does without them if need be.
  api.assessment().then(hint, () => {});

  const read = () => {
    const parts = inputs
      .filter(({ input }) => input.value.trim())
      .map(({ key, name, input }) => `${key}=${parseNumber(input.value, name)}`);
    if (valve.value) parts.push(`valve=${valve.value}`);
    const who = agent.read();
    if (!parts.length && !who.goal) throw new Error('Give at least one target.');
    return { target: parts.join(',') || undefined, ...who, max_time: limit.read() };
  };
  const targets = h(
    'div',
    { class: 'pair' },
    inputs.map(({ name, input, unit }) => field(name, input, unit)),
    hasValve && field('Valve', valve),
  );
  const note = quiet('What is left empty is not controlled.');
  return { read, fields: [targets, note, ...agent.fields, limit.element] };
}

/** @param {string} recipe @param {Record<string, string>} defaults */
function recipeOrder(recipe, defaults) {
  const parameters = Object.entries(defaults).map(([name, usual]) => parameterField(name, usual));
  const limit = durationField('Time limit (optional)');
  const read = () => ({
    recipe,
    parameters: Object.fromEntries(parameters.flatMap((parameter) => parameter.changed())),
    max_time: limit.isEmpty() ? undefined : limit.read(),
  });
  return { read, fields: [...parameters.map(({ element }) => element), limit.element] };
}

/** A bare number takes the unit that stands beside it. One with a unit of its own keeps that. @param {string} name @param {string} usual */
function parameterField(name, usual) {
  const [, shown = usual, unitText = ''] = ONE_AMOUNT.exec(usual) ?? [];
  const input = h('input', { ...PLAIN, value: shown, maxlength: 100 });
  const unit = h('span', {}, unitText);
  const bare = () => BARE_NUMBER.test(input.value.trim());
  input.oninput = () => (unit.hidden = !bare() && input.value.trim() !== '');
  const changed = () => {
    const typed = input.value.trim();
    if (!typed) throw new Error(`${name}: expected a value, such as ${usual}.`);
    const numeric = bare() && BARE_NUMBER.test(shown);
    const value = numeric ? `${parseNumber(typed, name)} ${unitText}`.trim() : typed;
    return typed === shown ? [] : [[name, value]];
  };
  return { changed, element: field(name, input, unitText && unit) };
}

function labelFields() {
  const sample = h('input', PLAIN);
  const tags = h('input', { ...PLAIN, placeholder: 'such as batch=7, enzyme=lipase' });
  const read = () => {
    /** @type {Map<string, string>} */
    const pairs = new Map();
    for (const part of tags.value.split(/,(?=[^,]*=)/).filter((each) => each.trim())) {
      const [, key, value] = /^\s*([^=]*?)\s*=\s*(.*?)\s*$/.exec(part) ?? [];
      if (!key) throw new Error(`Tags: expected name=value, not “${part.trim()}”.`);
      if (pairs.has(key)) throw new Error(`Tags: “${key}” is given twice.`);
      pairs.set(key, value);
    }
    return { sample: sample.value.trim() || undefined, tags: Object.fromEntries(pairs) };
  };
  return { read, fields: [field('Sample (optional)', sample), field('Tags (optional)', tags)] };
}

/** The choice of an agent, with a prompt and a goal if it is a language model. @param {Menu} menu */
function agentFields(menu) {
  const agent = select(menu.agents);
  const prompt = select([['', 'the default'], ...menu.prompts]);
  const goal = h('textarea', { rows: 2, maxlength: 2000 });
  const forModel = h(
    'div',
    { class: 'stack' },
    field('Prompt', prompt),
    field('Goal in plain words (optional)', goal),
  );
  const follow = () => (forModel.hidden = agent.value !== 'llm');
  agent.onchange = follow;
  follow();
  /** @returns {{agent: string, prompt?: string, goal?: string}} */
  const read = () => ({
    agent: agent.value,
    ...(forModel.hidden
      ? {}
      : { prompt: prompt.value || undefined, goal: goal.value.trim() || undefined }),
  });
  return { read, fields: [field('Agent', agent), forModel] };
}
