// The bar over every view: which bench, whether it is real, and who is looking.
import { byId, h, patch } from '../ui/dom.js';
import { sentence } from '../ui/format.js';
import { mark, tag } from '../ui/marks.js';
import { openSheet } from '../ui/sheet.js';
import { button, facts } from '../ui/widgets.js';
import { concern, troubled } from './concern.js';

const VIEWS = [
  ['live', 'Live'],
  ['history', 'History'],
  ['campaigns', 'Campaigns'],
];

/**
 * @param {import('../link/types.js').Me} me
 * @param {import('../main.js').Scene} scene
 * @param {string} view
 * @param {() => void} signOut
 */
export function showTop(me, scene, view, signOut) {
  const { all, moment } = scene;
  const several = all.length > 1;
  // One gateway's benches share their stage and its clock.
  const { bench, live } = moment ?? all.find((each) => each.live) ?? all[0];
  const name = moment ? bench.bench : `${all.length} benches`;
  document.body.classList.toggle('simulated', bench.stage === 'simulation');
  document.title = [headline(scene), name, 'labgate'].filter(Boolean).join(' · ');
  patch(
    byId('identity'),
    h('div', { class: 'name' }, h('small', {}, 'labgate'), h('b', {}, name)),
    world(bench.stage, moment && bench.speed),
  );
  byId('benches').hidden = !(several && moment);
  patch(byId('bench-links'), several && all.map((each) => benchLink(each, each === moment)));
  patch(
    byId('views'),
    VIEWS.map(([to, label]) =>
      h(
        'a',
        { href: `#/${to}`, 'aria-current': to === view && 'page' },
        several && to === 'live' ? 'Benches' : label,
      ),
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
      live
        ? tag('ok', `Live ${new Date(bench.at).toTimeString().slice(0, 8)}`)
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
  byId('benches').hidden = true;
  patch(byId('identity'), h('div', { class: 'name' }, h('b', {}, 'labgate')));
  ['views', 'session', 'banners'].forEach((id) => patch(byId(id)));
}

/** @param {import('../link/types.js').Moment} moment @param {boolean} current */
function benchLink(moment, current) {
  const { address, name } = moment.api;
  const tone = concern(moment)?.tone;
  return h('a', { href: address, key: name, 'aria-current': current && 'page' }, tone && mark(tone), name);
}

/** @param {string} stage @param {number | null} [speed] */
function world(stage, speed) {
  if (stage === 'simulation')
    return h('span', { class: 'world simulated' }, speed ? `SIMULATION ×${speed}` : 'SIMULATION');
  return h(
    'span',
    { class: 'world real' },
    stage === 'shadow' ? 'REAL SENSORS · shadow' : `REAL BENCH · ${stage}`,
  );
}

/** For the tab's title, which is all that shows of a console in the background. @param {import('../main.js').Scene} scene */
function headline({ all, moment }) {
  if (all.every((each) => !each.live)) return 'NOT LIVE';
  const named = troubled(all)
    .filter(({ title }, i) => i === 0 || title === 'QUEUE WAITS')
    .map((found) => found.moment.api.titled(found.title));
  return named.join(' · ') || (moment && sentence(moment.bench.status));
}
