// Follows one bench, and knows when what it has heard can no longer be believed.
import { benchApi } from './api.js';
import { HttpError, pause } from './http.js';

/** @import { News, Snapshot } from './types.js' */
/** @typedef {{kind: 'lost' | 'stalled', ageS: number}} Doubt */

/** The state comes four times a second, and the interlock ticks twice. */
const OLD_AFTER_S = 3;
export const AGAIN_MS = 700;
const NEWS_KEPT = 100;

export class Feed {
  snapshot;
  api;
  /** Oldest first, without the decisions, which would drown the rest. @type {News[]} */
  news = [];
  #seq = 0;
  #heard = { steadyMs: performance.now(), wallMs: Date.now() };
  #broken = false;
  /** Stands for the loop that follows the stream, while one does. @type {object | null} */
  #following = null;
  #connection = new AbortController();
  #changed;
  #refused;

  /**
   * @param {Snapshot} first
   * @param {boolean} alone whether the gateway has no other bench
   * @param {() => void} changed called when something has happened, not for each new number
   * @param {() => void} refused called if the token stops working
   */
  constructor(first, alone, changed, refused) {
    this.snapshot = first;
    this.api = benchApi(first.bench, alone, () => this.#gatewayNow());
    this.#changed = changed;
    this.#refused = refused;
  }

  /** Why the snapshot is not live, if it is not. @returns {Doubt | null} */
  doubt() {
    const ageS = this.#ageMs() / 1000;
    if (this.#broken || ageS > OLD_AFTER_S) return { kind: 'lost', ageS };
    const interlockS = this.snapshot.health.interlock_age_s;
    return interlockS > OLD_AFTER_S && this.snapshot.status !== 'starting'
      ? { kind: 'stalled', ageS: interlockS }
      : null;
  }

  /** Only the bench in view has a stream, and with it news. @param {boolean} wanted */
  stream(wanted) {
    if (wanted === (this.#following != null)) return;
    this.#following = wanted ? {} : null;
    if (this.#following) void this.#follow(this.#following);
    else this.#connection.abort();
  }

  /** What a bench without a stream lives on. @param {Snapshot | null} snapshot null if none came */
  offer(snapshot) {
    if (this.#following) return;
    if (snapshot) this.#take(snapshot, 0);
    else this.#lose();
  }

  /** By both clocks: one stands still while a tablet sleeps, and the other can be set back. */
  #ageMs() {
    return Math.max(performance.now() - this.#heard.steadyMs, Date.now() - this.#heard.wallMs);
  }

  /** This computer's own clock may be wrong, so it only counts on from the gateway's. */
  #gatewayNow() {
    return this.doubt() ? null : Date.parse(this.snapshot.at) + this.#ageMs();
  }

  /**
   * A browser gives a host six connections, so six streaming tabs would leave none for a stop. One
   * tab keeps its stream, and the others only look in.
   * @param {object} loop
   */
  async #follow(loop) {
    while (this.#following === loop) {
      try {
        await (navigator.locks?.request('labgate-stream', { ifAvailable: true }, (lock) =>
          this.#following === loop ? this.#listen(lock != null) : undefined,
        ) ?? this.#listen(false));
      } catch (error) {
        if (this.#following !== loop) return;
        if (error instanceof HttpError && error.status === 401) return this.#refused();
        await this.#doWithoutStream();
      }
      await pause(AGAIN_MS);
    }
  }

  /** The gateway may only be out of streams. */
  async #doWithoutStream() {
    try {
      this.#take(await this.api.state(), 0);
    } catch {
      this.#lose();
    }
  }

  #lose() {
    const known = this.#broken;
    this.#broken = true;
    if (!known) this.#changed();
  }

  /** @param {boolean} stay */
  async #listen(stay) {
    const connection = (this.#connection = new AbortController());
    const watch = () => setTimeout(() => connection.abort(), 1000 * OLD_AFTER_S);
    let watchdog = watch();
    let leastDelayMs = Infinity;
    try {
      const response = await this.api.events(this.#seq, connection.signal);
      let states = 0;
      for await (const { name, data } of serverEvents(response)) {
        if (name === 'news') this.#note(JSON.parse(data));
        if (name !== 'state') continue;
        /** @type {Snapshot} */
        const snapshot = JSON.parse(data);
        // A state that sat in some buffer is as old as it is, not as new as its arrival.
        const delayMs = Date.now() - Date.parse(snapshot.at);
        leastDelayMs = Math.min(leastDelayMs, delayMs);
        const restarted = snapshot.time_s < this.snapshot.time_s;
        this.#take(snapshot, delayMs - leastDelayMs);
        if (restarted || this.doubt()?.kind === 'lost') return;
        if (!stay && (this.#seq >= snapshot.seq || ++states > 1)) return;
        clearTimeout(watchdog);
        watchdog = watch();
      }
      throw new Error('The stream ended.');
    } finally {
      clearTimeout(watchdog);
      connection.abort();
    }
  }

  /** @param {Snapshot} snapshot @param {number} lateMs */
  #take(snapshot, lateMs) {
    if (snapshot.time_s < this.snapshot.time_s) {
      this.news = [];
      this.#seq = 0;
    }
    const eventful =
      this.#broken ||
      snapshot.seq !== this.snapshot.seq ||
      snapshot.queue.why !== this.snapshot.queue.why;
    this.snapshot = snapshot;
    this.#heard = { steadyMs: performance.now() - lateMs, wallMs: Date.now() - lateMs };
    this.#broken = false;
    if (eventful) this.#changed();
  }

  /** @param {News} news */
  #note(news) {
    this.#seq = news.seq;
    if (news.kind !== 'decision') this.news = [...this.news.slice(1 - NEWS_KEPT), news];
  }
}

/** EventSource cannot send a token, so its format is read here. @param {Response} response */
async function* serverEvents(response) {
  const reader = /** @type {ReadableStream} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let rest = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (rest + chunk.value).split('\n\n');
    rest = blocks.pop() ?? '';
    for (const block of blocks) {
      const field = (/** @type {string} */ name) =>
        block
          .split('\n')
          .find((line) => line.startsWith(name))
          ?.slice(name.length)
          .trim() ?? '';
      yield { name: field('event:'), data: field('data:') };
    }
  }
}
