// All benches at a glance, each with a stop of its own.
import { concern } from '../frame/concern.js';
import { stopButton } from '../frame/stop.js';
import { chips } from '../history/words.js';
import { h, patch } from '../ui/dom.js';
import { digits, learn, quantity, targetText } from '../ui/format.js';
import { tag } from '../ui/marks.js';
import { facts } from '../ui/widgets.js';
import { concerns } from './health.js';
import { queueText } from './queue.js';
import { outcomeTag, statusLine, underWay } from './run.js';

/** @import { Moment } from '../link/types.js' */

const MOST_VALUES = 6;

/** @param {boolean} mayStop @returns {import('../main.js').View} */
export function overview(mayStop) {
  const element = h('div', { class: 'overview' });
  return { element, show: ({ all }) => patch(element, all.map((each) => card(each, mayStop))) };
}

/** @param {Moment} moment @param {boolean} mayStop */
function card(moment, mayStop) {
  const { api, bench, live } = moment;
  const { run, speed } = bench;
  const trouble = concern(moment);
  const keys = learn(bench.quantities).filter((key) => concerns(bench, key));
  return h(
    'section',
    {
      class: `panel tile ${trouble?.tone ?? ''} ${live ? '' : 'stale'}`,
      key: api.name,
      'aria-label': `Bench ${api.name}`,
    },
    h(
      'header',
      {},
      h('a', { class: 'button', href: api.address, 'aria-label': api.name }, h('h2', {}, api.name)),
      mayStop && stopButton(api),
    ),
    trouble && h('p', {}, tag(trouble.tone, `${trouble.title}. ${trouble.words}`)),
    h(
      'div',
      { class: 'stack data' },
      statusLine(moment),
      h('ul', { class: 'values' }, keys.slice(0, MOST_VALUES).map((key) => value(key, moment))),
      facts([
        [underWay(run) ? 'Run' : 'Last run', run && [run.task, chips(run)]],
        ['Outcome', run && !underWay(run) && outcomeTag(run.status, run.fallback)],
        ['Now', live && underWay(run) && run?.agent === 'recipe' && run.reason],
        ['Queue', trouble?.title !== 'QUEUE WAITS' && (live ? queueText(bench.queue) : '?')],
        ['Speed', speed != null && `×${speed}`],
      ]),
    ),
  );
}

/** @param {string} key @param {Moment} moment */
function value(key, { bench, live }) {
  const { name, unit } = quantity(key);
  const target = live ? bench.target[key] : null;
  const aim = bench.floors.includes(key) ? 'At least' : 'Target';
  return h(
    'li',
    { key },
    h('small', {}, name),
    h('p', {}, h('b', {}, live ? digits(key, bench.state[key]) : '?'), ' ', unit),
    target != null && h('small', {}, `${aim} ${targetText(key, target, bench.bands[key])}`),
  );
}
