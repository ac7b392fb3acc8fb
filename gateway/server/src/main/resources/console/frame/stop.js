// The stop button. It asks nothing, and is tried whatever the console believes of its connection.
import { api } from '../link/api.js';
import { byId, h } from '../ui/dom.js';
import { button } from '../ui/widgets.js';
import { banner } from './banners.js';

/** @type {{sending: boolean, failure: string}} */
let last = { sending: false, failure: '' };

/** @param {() => void} redraw */
export function armStop(redraw) {
  const element = byId('stop');
  const stop = async () => {
    const attempt = { sending: true, failure: '' };
    last = attempt;
    redraw();
    try {
      await api.stop();
    } catch (error) {
      attempt.failure = /** @type {Error} */ (error).message;
    }
    attempt.sending = false;
    redraw();
  };
  // On touching, since a glove that slides or stays down makes no click.
  element.onpointerdown = (event) => {
    if (event.button === 0) void stop();
  };
  // A click with no pointer comes from a key or a screen reader.
  element.onclick = (event) => {
    if (event.detail === 0) void stop();
  };
  document.addEventListener('keydown', (event) => {
    if (event.key !== 'F9' || event.repeat || element.hidden) return;
    event.preventDefault();
    void stop();
  });
}

/** @param {import('../link/types.js').Moment | null} moment */
export function stopBanner(moment) {
  // A stop that got no answer may still land, and the trip's banner then says how it went.
  if (moment?.live && moment.bench.trips.some((trip) => trip.rule === 'emergency-stop'))
    last.failure = '';
  if (last.sending) return banner('trip', 'stopping', 'SENDING THE STOP…', null);
  const words = h(
    'p',
    {},
    `${last.failure} Use the hardware cut-out, or run “labgate stop” on the bench PC.`,
  );
  return (
    last.failure &&
    banner(
      'trip',
      'stop failed',
      'THE STOP WAS NOT CONFIRMED',
      words,
      button('Dismiss', () => (last.failure = '')),
    )
  );
}
