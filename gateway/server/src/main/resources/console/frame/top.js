// The bar over every view: which bench, whether it is real, and who is looking.
import { unseen } from '../live/alarms.js';
import { byId, h, patch } from '../ui/dom.js';
import { sentence } from '../ui/format.js';
import { tag } from '../ui/marks.js';
import { openSheet } from '../ui/sheet.js';
import { button, facts } from '../ui/widgets.js';

const VIEWS = [
  ['live', 'Live'],
  ['history', 'History'],
  ['campaigns', 'Campaigns'],
];

/**
 * @param {import('../link/types.js').Me} me
 * @param {import('../link/types.js').Moment | null} moment
 * @param {string} view
 * @param {() => void} signOut
 */
export function showTop(me, moment, view, signOut) {
  const bench = moment?.bench;
  document.body.classList.toggle('simulated', bench?.stage === 'simulation');
  document.title = [moment && headline(moment), bench?.bench, 'labgate']
    .filter(Boolean)
    .join(' · ');
  patch(
    byId('identity'),
    h('div', { class: 'name' }, h('small', {}, 'labgate'), h('b', {}, bench?.bench)),
    bench && world(bench),
  );
  patch(
    byId('views'),
    VIEWS.map(([name, label]) =>
      h('a', { href: `#/${name}`, 'aria-current': name === view && 'page' }, label),
    ),
  );
  const account = () =>
    openSheet(
      'Signed in',
      facts([
        ['Token', me.name],
        ['Role', me.role],
      ]),
      button('Sign out', signOut, { kind: 'primary local' }),
    );
  patch(
    byId('session'),
    h(
      'span',
      { class: 'pulse' },
      moment?.live
        ? tag('ok', `Live ${new Date(moment.bench.at).toTimeString().slice(0, 8)}`)
        : tag('lost', 'Not live'),
    ),
    me.role === 'viewer' && h('span', { class: 'view-only' }, 'View only: cannot stop'),
    button(me.name === me.role ? me.name : `${me.name} · ${me.role}`, account, {
      kind: 'who',
      key: 'who',
    }),
  );
}

export function clearTop() {
  document.body.className = '';
  document.title = 'labgate';
  patch(byId('identity'), h('div', { class: 'name' }, h('b', {}, 'labgate')));
  ['views', 'session', 'banners'].forEach((id) => patch(byId(id)));
}

/** @param {import('../link/types.js').Snapshot} bench */
function world({ stage, speed }) {
  if (stage === 'simulation')
    return h('span', { class: 'world simulated' }, `SIMULATION ×${speed}`);
  return h(
    'span',
    { class: 'world real' },
    stage === 'shadow' ? 'REAL SENSORS · shadow' : `REAL BENCH · ${stage}`,
  );
}

/** For the tab's title, which is all that shows of a console in the background. @param {import('../link/types.js').Moment} moment */
function headline({ bench, live }) {
  if (!live) return 'NOT LIVE';
  if (bench.trips.length) return 'TRIPPED';
  if (bench.approvals.length || bench.question) return 'WAITING FOR YOU';
  if (bench.alarms.some(unseen)) return 'ALARM';
  return bench.holds.length ? 'ON HOLD' : sentence(bench.status);
}
