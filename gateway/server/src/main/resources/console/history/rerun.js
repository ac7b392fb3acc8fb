// Doing a run's task again, and whether two runs began alike.
import { h } from '../ui/dom.js';
import { digits, quantity } from '../ui/format.js';
import { tag } from '../ui/marks.js';
import { field, form, openSheet, select } from '../ui/sheet.js';
import { quiet } from '../ui/widgets.js';
import { journal } from './requests.js';
import { recordAddress } from './words.js';

/** @import { Tape } from './tape.js' */

/** Starts this share of a plot's least span apart, or less, differ only by noise. */
const ALIKE = 0.25;

/** @param {import('../link/api.js').Api} api the bench that offers the agents @param {Tape} tape */
export async function openRerun(api, { id, record, setup }) {
  const changes = changeFields(record, await api.menu());
  const send = async () => {
    location.hash = recordAddress(id, (await journal.rerun(id, changes.read())).run_id);
  };
  const { same, text } = setup.rerun_start;
  openSheet(
    'Rerun',
    form(
      'Rerun',
      send,
      quiet('The same task, on a simulator of its own. The bench is not touched.'),
      same ? quiet(text) : h('p', {}, tag('warn', text)),
      changes.fields,
    ),
  );
}

/**
 * What this kind of run can be tried with. A recipe is its own agent, and only a model takes a goal.
 * @param {import('./types.js').Recorded} run
 * @param {import('../link/types.js').Menu} menu
 */
function changeFields(run, menu) {
  if (run.recipe) return { fields: [], read: () => ({}) };
  const agent = select([['', `The same: ${run.agent}`], ...menu.agents]);
  const prompt = select([['', 'The default'], ...menu.prompts]);
  const goal = h('textarea', { rows: 3, maxlength: 2000 }, run.goal);
  const promptField = field('Prompt', prompt);
  const goalField = field(run.goal ? 'Goal' : 'Goal in plain words (optional)', goal);
  if (run.goal) prompt.options[0].text = 'The same';
  const follow = () => (promptField.hidden = goalField.hidden = !run.goal && agent.value !== 'llm');
  agent.onchange = follow;
  follow();
  const read = () => ({
    agent: agent.value || undefined,
    ...(!goalField.hidden && {
      prompt: prompt.value || undefined,
      goal: goal.value.trim() || undefined,
    }),
  });
  return { fields: [!run.goal && field('Agent', agent), goalField, promptField], read };
}

/** A warning if the first readings differ; otherwise false. @param {Tape} first @param {Tape} second */
export function unlikeStarts(first, second) {
  const differences = first.series.quantities.flatMap(({ key }) => {
    const [a, b] = [first, second].map((tape) => tape.series.points[0]?.[key]);
    const { name, unit, leastSpan } = quantity(key);
    return a == null || b == null || Math.abs(a - b) <= ALIKE * leastSpan
      ? []
      : `${name} ${digits(key, a)} against ${digits(key, b)} ${unit}`.trim();
  });
  return (
    differences.length > 0 &&
    h('p', { class: 'panel' }, tag('warn', `They did not begin alike. ${differences.join('; ')}.`))
  );
}
