// The run: what it aims at, what its agent last said, and its controls.
import { chips } from '../history/words.js';
import { ownWords } from '../link/words.js';
import { h } from '../ui/dom.js';
import { clock, count, dosedText, sentence } from '../ui/format.js';
import { tag } from '../ui/marks.js';
import { closeSheet, form, openBenchSheet } from '../ui/sheet.js';
import { button, facts, panel, quiet } from '../ui/widgets.js';
import { openStart } from './start.js';

/** @import { Api } from '../link/api.js' */
/** @typedef {import('../link/types.js').Run} Run */
/** @typedef {import('../link/types.js').Moment} Moment */

/** @param {Run | null} run */
export function underWay(run) {
  return run != null && ['starting', 'running', 'paused', 'ending'].includes(run.status);
}

/** A run's status or outcome. @param {string} status @param {string | null} fallback */
export function outcomeTag(status, fallback) {
  if (fallback) {
    const words = `${sentence(status)}: model failed, rule agent finished`;
    return tag(status === 'tripped' ? 'trip' : 'warn', words);
  }
  const tone =
    status === 'tripped'
      ? 'trip'
      : status === 'succeeded'
        ? 'ok'
        : ['failed', 'interrupted', 'damaged'].includes(status)
          ? 'warn'
          : null;
  return tag(tone, sentence(status));
}

/** @param {Moment} moment */
export function run(moment) {
  const { bench, live, operator } = moment;
  const { run } = bench;
  const going = underWay(run);
  return panel(
    'run data',
    'Run',
    run && h('a', { class: 'button', href: `#/history/${encodeURIComponent(run.id)}` }, 'Details'),
    statusLine(moment),
    h('div', { class: 'buttons fill' }, operator && controls(moment)),
    run ? details(run, going, bench.trips.length > 0) : live && quiet('No run yet.'),
    live && bench.queue.length > 0 && quiet(`${count(bench.queue.length, 'run')} in the queue.`),
  );
}

/** @param {Moment} moment */
export function statusLine({ bench, live }) {
  const { run } = bench;
  const going = run && underWay(run);
  const held = run?.status === 'running' && bench.holds.length > 0;
  const known = held ? 'On hold' : sentence(going ? run.status : bench.status);
  return h(
    'p',
    { class: 'status' },
    h('b', {}, live ? known : 'Not known'),
    live && going && h('span', {}, `${clock(run.elapsed_s)} of ${clock(run.max_time_s)}`),
  );
}

/** @param {Run} run @param {boolean} going @param {boolean} tripped if so, the banner says why */
function details(run, going, tripped) {
  const byRecipe = run.agent === 'recipe';
  return [
    facts([
      [
        'Last run',
        !going && [
          outcomeTag(run.status, run.fallback),
          run.ending && !tripped && quiet(ownWords(run.ending)),
        ],
      ],
      ['Task', [run.task, chips(run)]],
      ['Agent', !byRecipe && (run.fallback ? `rule, in place of ${run.agent}` : run.agent)],
      ['Model failed', run.fallback],
      ['Dosed', dosedText(run)],
      [
        'Decisions',
        run.vetoes != null && `${run.steps}, with ${count(run.vetoes, 'veto', 'vetoes')}`,
      ],
    ]),
    !byRecipe &&
      run.reason &&
      h(
        'div',
        { class: 'stack reason' },
        h('h3', {}, 'The agent’s last reason'),
        h('blockquote', { tabindex: 0 }, run.reason),
      ),
  ];
}

/** Keys keep the focus in place as one button becomes the next. @param {Moment} moment */
function controls(moment) {
  const { bench, api, live } = moment;
  const { run } = bench;
  if (run && underWay(run)) {
    const paused = run.status === 'paused';
    return [
      button(paused ? 'Continue' : 'Pause', paused ? api.proceed : api.pause, {
        key: 'first',
        off: !live || !(paused || run.status === 'running'),
      }),
      button('Cancel run…', () => confirmCancel(api, run.task, api.cancel), { off: !live }),
    ];
  }
  const off = !live || bench.status !== 'idle';
  return [
    button('Start a run…', () => openStart(moment), { key: 'first', kind: 'primary', off }),
    run?.resumable && button('Resume…', () => confirmResume(api, run.id, run.task), { off }),
  ];
}

/** @param {Api} api @param {string} task @param {() => Promise<unknown>} cancel */
export function confirmCancel(api, task, cancel) {
  const send = async () => {
    await cancel();
    closeSheet();
  };
  openBenchSheet(
    api,
    'Cancel the run?',
    form(
      'Cancel the run',
      send,
      h('p', {}, task),
      quiet('The bench goes to its safe state. Nothing is latched.'),
    ),
  );
}

/** @param {Api} api @param {string} id @param {string} task */
export function confirmResume(api, id, task) {
  const send = async () => {
    await api.resume(id);
    closeSheet();
    location.hash = api.address;
  };
  const effect = quiet(
    'It goes on from its last checkpoint. A dose in doubt is not sent again. A simulated vessel that is gone is built again from the record.',
  );
  openBenchSheet(api, 'Resume this run?', form('Resume the run', send, h('p', {}, task), effect));
}
