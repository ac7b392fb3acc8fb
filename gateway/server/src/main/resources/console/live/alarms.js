// The alarms that are not back to normal, those that nobody has seen first.
import { h } from '../ui/dom.js';
import { mark } from '../ui/marks.js';
import { button, panel, quiet } from '../ui/widgets.js';

/** @typedef {import('../link/types.js').Alarm} Alarm */

const STATES = new Map([
  ['unacknowledged', 'New'],
  ['acknowledged', 'Acknowledged, still present'],
  ['returned_unacknowledged', 'Gone, not acknowledged'],
]);

/** @param {Alarm} alarm */
export const unseen = (alarm) => alarm.state !== 'acknowledged';

/** @param {import('../link/types.js').Moment} moment */
export function alarms({ bench, api, live, operator }) {
  const items = [...bench.alarms]
    .reverse()
    .sort((a, b) => Number(unseen(b)) - Number(unseen(a)))
    .map((alarm) =>
      h(
        'li',
        { class: alarm.state, key: `${alarm.rule} ${alarm.source}` },
        mark('warn'),
        h(
          'div',
          {},
          h('p', {}, alarm.message),
          h(
            'small',
            {},
            `${STATES.get(alarm.state) ?? alarm.state} · ${alarm.rule} · ${alarm.source}`,
          ),
        ),
      ),
    );
  const tools =
    operator &&
    button('Acknowledge', api.acknowledge, { off: !live || !bench.alarms.some(unseen) });
  const list = items.length
    ? h('ul', { tabindex: 0, 'aria-label': 'Alarms' }, items)
    : quiet(live ? 'None.' : 'Not known.');
  return panel('alarms data', items.length ? `Alarms (${items.length})` : 'Alarms', tools, list);
}
