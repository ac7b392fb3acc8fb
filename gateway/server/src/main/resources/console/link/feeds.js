// A feed for each of the gateway's benches. However many there are, they take two connections.
import { gateway } from './api.js';
import { AGAIN_MS, Feed } from './feed.js';
import { HttpError, pause } from './http.js';

/** @import { Snapshot } from './types.js' */

/** A single bench has its stream, so the list is read only to notice a restart with others. */
const ALONE_AGAIN_MS = 10_000;

/** @param {Snapshot[]} states */
const names = (states) => JSON.stringify(states.map((state) => state.bench));

export class Feeds {
  all;
  #closed = false;

  /**
   * @param {Snapshot[]} first
   * @param {{changed: () => void, refused: () => void, replaced: () => void}} when something has
   *   happened; the token has stopped working; the gateway has other benches now
   */
  constructor(first, when) {
    this.all = first.map((state) => new Feed(state, first.length === 1, when.changed, when.refused));
    void this.#poll(names(first), when.refused, when.replaced);
  }

  /** Gives the bench that is in view, if one is. A single bench always is. @param {string} [name] */
  watch(name) {
    const watched = this.all.find((feed) => this.all.length === 1 || feed.api.name === name);
    this.all.forEach((feed) => feed.stream(feed === watched));
    return watched;
  }

  close() {
    this.#closed = true;
    this.all.forEach((feed) => feed.stream(false));
  }

  /** @param {string} known @param {() => void} refused @param {() => void} replaced */
  async #poll(known, refused, replaced) {
    for (;;) {
      await pause(this.all.length === 1 ? ALONE_AGAIN_MS : AGAIN_MS);
      if (this.#closed) return;
      const answer = await gateway.states().catch((/** @type {Error} */ error) => error);
      if (this.#closed) return;
      if (answer instanceof HttpError && answer.status === 401) return refused();
      const states = answer instanceof Error ? null : answer;
      if (states && names(states) !== known) return replaced();
      this.all.forEach((feed, i) => feed.offer(states && states[i]));
    }
  }
}
