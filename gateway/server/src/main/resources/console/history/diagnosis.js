// What went wrong first in a run, and in which layer.
import { h, patch } from '../ui/dom.js';
import { sentence } from '../ui/format.js';
import { tag } from '../ui/marks.js';
import { button, facts, panel, quiet } from '../ui/widgets.js';
import { failure } from './paged.js';
import { journal } from './requests.js';

/** Said beside a fault that was found, since that is then not what ended the run. @type {Record<string, string>} */
const CUT_SHORT = {
  cancelled: 'The run was then cancelled.',
  interrupted: 'The gateway was then killed, or lost power.',
};

/** It fills itself in, since a long run takes seconds. @param {import('./tape.js').Tape} tape @param {(step: number) => void} go */
export function diagnosis(tape, go) {
  const going = tape.record.outcome === 'running';
  const element = h(
    'div',
    { class: 'sides' },
    panel(
      'diagnosis',
      'Diagnosis',
      null,
      quiet(going ? 'It is made when the run has ended.' : 'Reading the journal…'),
    ),
  );
  const load = async () => patch(element, finding(await journal.diagnosis(tape.id), go));
  if (!going) load().catch((error) => patch(element, failure('Diagnosis', error, load)));
  return element;
}

/** @param {import('./types.js').Diagnosis} found @param {(step: number) => void} go */
function finding(
  { outcome, verdict, layer, device, step, summary, evidence, fix, run_again: again },
  go,
) {
  const title = layer
    ? tag('warn', `At fault: ${layer.replace(/[-_]/g, ' ')}${device ? `, ${device}` : ''}`)
    : sentence(verdict.toLowerCase().replaceAll('-', ' '));
  const more = facts([
    [
      'Evidence',
      evidence.length > 0 &&
        h(
          'ul',
          {},
          evidence.map((line) => h('li', {}, line)),
        ),
    ],
    ['Run again', again.length > 0 && h('pre', {}, again.join('\n'))],
  ]);
  return panel(
    'diagnosis',
    'Diagnosis',
    step != null && verdict !== 'went-well' && button(`Go to step ${step}`, () => go(step)),
    h('p', { class: 'finding' }, title),
    h('p', {}, summary),
    layer && outcome in CUT_SHORT && h('p', {}, CUT_SHORT[outcome]),
    fix && facts([['Fix', fix]]),
    more.hasChildNodes() &&
      h('details', {}, h('summary', {}, 'Evidence, and what to run again'), more),
  );
}
