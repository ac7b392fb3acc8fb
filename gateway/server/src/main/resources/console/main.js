// Signs in, keeps the frame up to date, and shows the view that the address names.
import { benchBanners, doubtBanner } from './frame/banners.js';
import { signIn } from './frame/sign-in.js';
import { armStop, stopBanner } from './frame/stop.js';
import { clearTop, showTop } from './frame/top.js';
import { campaignsView } from './history/campaigns.js';
import { historyView } from './history/view.js';
import { api } from './link/api.js';
import { Feed } from './link/feed.js';
import { HttpError, token } from './link/http.js';
import { liveView } from './live/view.js';
import { byId, h, patch } from './ui/dom.js';
import { closeSheet, showSheetLive } from './ui/sheet.js';
import { ignoreStrayTaps } from './ui/taps.js';

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(moment: import('./link/types.js').Moment, news: import('./link/types.js').News[]) => void} [show]
 * @property {() => void} [close]
 */

/** News is drawn at once. Numbers, and silence, are drawn this often. */
const REDRAW_MS = 500;

/** @type {{me: import('./link/types.js').Me, feed: Feed} | null} */
let session = null;
/** @type {View | null} */
let view = null;

/** The address is `#/VIEW/ID/ID?QUERY`. */
function route() {
  const [, name, ...ids] = location.hash.split('?')[0].split('/');
  // An id that cannot be decoded is simply not found.
  const decoded = ids.map((id) => new URLSearchParams(`id=${id}`).get('id') ?? '');
  return { name: ['history', 'campaigns'].includes(name) ? name : 'live', ids: decoded };
}

/** @param {View} next */
function mount(next) {
  closeSheet();
  view?.close?.();
  view = next;
  byId('view').replaceChildren(next.element);
  byId('view').scrollTop = 0;
  byId('stop').hidden = !session || session.me.role === 'viewer';
}

function navigate() {
  if (!session) return;
  const { name, ids } = route();
  if (name === 'history') mount(historyView(ids, session.me.role));
  else mount(name === 'campaigns' ? campaignsView(ids[0]) : liveView());
  redraw();
}

function redraw() {
  if (!session) return;
  const { me, feed } = session;
  const doubt = feed.doubt();
  const moment = feed.snapshot && {
    bench: feed.snapshot,
    live: !doubt,
    operator: me.role === 'operator',
  };
  let drawn = false;
  try {
    patch(
      byId('banners'),
      stopBanner(moment),
      doubt && doubtBanner(doubt),
      moment && benchBanners(moment),
    );
    showTop(me, moment, route().name, () => leave(''));
    if (moment && !document.hidden) view?.show?.(moment, feed.news);
    drawn = true;
  } finally {
    // A fault in the drawing must not leave numbers that look live either.
    const stale = Boolean(doubt) || !drawn;
    document.body.classList.toggle('stale', stale);
    showSheetLive(!stale);
  }
}

/** @param {string} secret */
async function enter(secret) {
  token.set(secret);
  const me = await api.me();
  session?.feed.close();
  session = {
    me,
    feed: new Feed(redraw, () =>
      leave('The gateway no longer accepts this token. It may have restarted with a new one.'),
    ),
  };
  navigate();
}

/** @param {string} trouble @param {boolean} [keepToken] */
function leave(trouble, keepToken = false) {
  session?.feed.close();
  session = null;
  if (!keepToken) token.clear();
  clearTop();
  mount({ element: h('div', {}, signIn(enter, trouble)) });
  byId('view').querySelector('input')?.focus();
}

/** A token in the address leaves it at once, so that no bookmark or shared link holds it. */
async function begin() {
  const given = new URLSearchParams(location.hash.slice(1)).get('token');
  if (given) history.replaceState(null, '', `${location.pathname}#/live`);
  else if (session) return navigate();
  const secret = given ?? token.get();
  if (!secret) return leave('');
  try {
    await enter(secret);
  } catch (error) {
    const refused = error instanceof HttpError && error.status === 401;
    leave(/** @type {Error} */ (error).message, !refused);
  }
}

armStop(redraw);
ignoreStrayTaps();
setInterval(redraw, REDRAW_MS);
document.addEventListener('visibilitychange', redraw);
window.addEventListener('hashchange', begin);
void begin();
