// Signs in, keeps the frame up to date, and shows the view that the address names.
import { sceneBanners } from './frame/banners.js';
import { signIn } from './frame/sign-in.js';
import { armStop, showStops, stopBanners } from './frame/stop.js';
import { clearTop, showTop } from './frame/top.js';
import { campaignsView } from './history/campaigns.js';
import { historyView } from './history/view.js';
import { gateway } from './link/api.js';
import { Feeds } from './link/feeds.js';
import { HttpError, token } from './link/http.js';
import { overview } from './live/overview.js';
import { liveView } from './live/view.js';
import { byId, h, patch } from './ui/dom.js';
import { closeSheet, showSheetLive } from './ui/sheet.js';
import { ignoreStrayTaps } from './ui/taps.js';

/** @import { Me, Moment, News } from './link/types.js' */

/**
 * @typedef {object} Scene
 * @property {Moment[]} all every bench
 * @property {Moment | undefined} moment the one in view; a single bench always is
 * @property {News[]} news of that one
 */

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {(scene: Scene) => void} [show]
 * @property {() => void} [close]
 */

/** News is drawn at once. Numbers, and silence, are drawn this often. */
const REDRAW_MS = 500;
const SIGN_IN_TIMEOUT_MS = 10_000;

/** @type {{me: Me, feeds: Feeds, watched?: import('./link/feed.js').Feed} | null} */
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
}

function navigate() {
  if (!session) return;
  const { me, feeds } = session;
  const { name, ids } = route();
  session.watched = feeds.watch(name === 'live' ? ids[0] : undefined);
  if (name === 'history') mount(historyView(ids, me.role, feeds.all.map((feed) => feed.api)));
  else if (name === 'campaigns') mount(campaignsView(ids[0]));
  else mount(session.watched ? liveView() : overview(me.role !== 'viewer'));
  redraw();
}

function redraw() {
  if (!session) return;
  const { me, feeds, watched } = session;
  showStops(me.role !== 'viewer', feeds.all.length > 1, watched?.api);
  const all = feeds.all.map((feed) => {
    const doubt = feed.doubt();
    const operator = me.role === 'operator';
    return { bench: feed.snapshot, api: feed.api, doubt, live: !doubt, operator };
  });
  const moment = all.find(({ api }) => api === watched?.api);
  const scene = { all, moment, news: watched?.news ?? [] };
  let drawn = false;
  try {
    patch(byId('banners'), stopBanners(all), sceneBanners(scene));
    showTop(me, scene, route().name, () => leave(''));
    if (!document.hidden) view?.show?.(scene);
    drawn = true;
  } finally {
    // A fault in the drawing must not leave numbers that look live either.
    document.body.classList.toggle('stale', !drawn || Boolean(moment?.doubt));
    showSheetLive(
      (name) => drawn && all.some(({ api, live }) => live && (name == null || api.name === name)),
    );
  }
}

/** @param {string} secret */
async function enter(secret) {
  token.set(secret);
  const me = await gateway.me();
  const states = await gateway.states(SIGN_IN_TIMEOUT_MS);
  session?.feeds.close();
  const feeds = new Feeds(states, {
    changed: redraw,
    refused: () =>
      leave('The gateway no longer accepts this token. It may have restarted with a new one.'),
    replaced: () => location.reload(),
  });
  session = { me, feeds };
  navigate();
}

/** @param {string} trouble @param {boolean} [keepToken] */
function leave(trouble, keepToken = false) {
  session?.feeds.close();
  session = null;
  showStops(false, false);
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
