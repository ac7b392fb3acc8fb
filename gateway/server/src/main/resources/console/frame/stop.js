// The stop buttons. They ask nothing, and are tried whatever the console believes of its connection.
import { gateway } from '../link/api.js';
import { byId, h, patch } from '../ui/dom.js';
import { button } from '../ui/widgets.js';
import { banner } from './banners.js';

/** @import { Api } from '../link/api.js' */

/** The last stop of each bench, and under null that of all. @type {Map<string | null, {sending: boolean, failure: string}>} */
const attempts = new Map();
/** The bench that the second button names. @type {Api | undefined} */
let inView;
let redraw = () => {};

/** @param {Api | null} api null for all benches */
async function stop(api) {
  const attempt = { sending: true, failure: '' };
  attempts.set(api && api.name, attempt);
  // First, so that no fault in the drawing can keep it back.
  const sent = (api ? api.stop() : gateway.stopAll()).catch((error) => {
    attempt.failure = error.message;
  });
  redraw();
  await sent;
  attempt.sending = false;
  redraw();
}

/** The first button and F9 stop every bench, in every view. @param {() => void} draw */
export function armStop(draw) {
  redraw = draw;
  onTouch(byId('stop'), () => stop(null));
  onTouch(byId('stop-one'), () => inView && stop(inView));
  document.addEventListener('keydown', (event) => {
    if (event.key !== 'F9' || event.repeat || byId('stop').hidden) return;
    event.preventDefault();
    void stop(null);
  });
}

/** @param {HTMLElement} element @param {() => unknown} act */
function onTouch(element, act) {
  // On touching, since a glove that slides or stays down makes no click.
  element.onpointerdown = (event) => {
    if (event.button === 0) act();
  };
  // A click with no pointer comes from a key or a screen reader.
  element.onclick = (event) => {
    if (event.detail === 0) act();
  };
}

/** @param {boolean} allowed @param {boolean} several @param {Api} [api] the bench in view */
export function showStops(allowed, several, api) {
  inView = api;
  byId('stop').hidden = !allowed;
  byId('stop').classList.toggle('all', several);
  patch(byId('stop'), several ? 'STOP ALL ' : 'STOP ', h('kbd', { 'aria-hidden': 'true' }, 'F9'));
  byId('stop-one').hidden = !(allowed && several && api);
  patch(byId('stop-one'), api && `STOP ${api.name}`);
}

/** For a page that scrolls, where a finger may come down on it only to swipe. @param {Api} api */
export function stopButton(api) {
  return button(`STOP ${api.name}`, () => void stop(api), { kind: 'stop-one' });
}

/** @param {import('../link/types.js').Moment[]} all */
export function stopBanners(all) {
  return [...attempts].map(([name, attempt]) => {
    const meant = all.filter(({ api }) => name == null || api.name === name);
    // A stop that got no answer may still land, and the trip's banner then says how it went.
    if (meant.every(({ live, bench }) => live && bench.trips.some(isStop))) attempt.failure = '';
    const which = all.length > 1 ? `${name ?? 'All benches'}: ` : '';
    if (attempt.sending) return banner('trip', `${which}stopping`, `${which}SENDING THE STOP…`, null);
    const words = `${attempt.failure} Use the hardware cut-out, or run “labgate stop” on the bench PC.`;
    return (
      attempt.failure &&
      banner(
        'trip',
        `${which}stop failed`,
        `${which}THE STOP WAS NOT CONFIRMED`,
        h('p', {}, words),
        button('Dismiss', () => (attempt.failure = '')),
      )
    );
  });
}

/** @param {{rule: string}} trip */
function isStop({ rule }) {
  return rule === 'emergency-stop';
}
