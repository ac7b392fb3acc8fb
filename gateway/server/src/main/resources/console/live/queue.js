// The queue: what is to come, in its order, and what has ended.
import { chips, recordAddress } from '../history/words.js';
import { ownWords } from '../link/words.js';
import { h, patch } from '../ui/dom.js';
import { count } from '../ui/format.js';
import { tag } from '../ui/marks.js';
import { button, panel, quiet } from '../ui/widgets.js';
import { freshVessel } from './budgets.js';
import { confirmRemoval, needsApproval, openEntry } from './entry.js';
import { confirmCancel, outcomeTag } from './run.js';
import { openEnqueue } from './start.js';

/** @import { Entry, Moment, Queue, QueueStatus } from '../link/types.js' */

const SHOWN = { open: 10, ended: 3 };

/** With nothing to come, a queue that is held keeps nobody waiting. @param {QueueStatus} queue */
export function needsPerson({ needs, length }) {
  return needs != null && length > 0;
}

/** @param {QueueStatus} queue */
export function queueText({ status, why, length }) {
  const ahead = length ? `${count(length, 'entry', 'entries')} to come` : 'Nothing to come';
  if (status === 'paused') return `Paused. ${ahead}.`;
  return why ? `${ownWords(why)} ${ahead}.` : `${ahead}.`;
}

/** The one button that does what the queue waits for. @param {Moment} moment @param {boolean} off */
export function remedy(moment, off) {
  const { api, bench } = moment;
  const review = async () => {
    const next = (await api.queue()).items.find((entry) => needsApproval(entry, bench));
    if (next) openEntry(moment, next);
  };
  /** @type {Record<Exclude<QueueStatus['needs'], 'device' | null>, [string, () => unknown]>} */
  const remedies = {
    continue: ['Continue the queue', api.continueQueue],
    reset: ['Reset the trip', api.reset],
    fresh_vessel: ['Record a fresh vessel…', () => freshVessel(api, bench)],
    approval: ['Review the entry…', review],
  };
  if (!bench.queue.needs || bench.queue.needs === 'device') return null;
  const [label, act] = remedies[bench.queue.needs];
  return button(label, act, { off, kind: 'primary', name: api.titled(label) });
}

export class QueuePanel {
  element = h('div', { class: 'queued' });
  /** @type {Moment | undefined} */
  #moment;
  /** @type {Queue | undefined} */
  #queue;
  #fetchedRevision = 0;
  #fetching = false;
  #failure = '';
  #showsAll = false;

  /** @param {Moment} moment */
  show(moment) {
    // A gateway that has restarted counts its revisions anew.
    if (!moment.live || moment.bench.time_s < (this.#moment?.bench.time_s ?? 0))
      this.#fetchedRevision = 0;
    this.#moment = moment;
    if (moment.live && !this.#fetching && moment.bench.queue.revision > this.#fetchedRevision)
      void this.#fetch(moment);
    this.#draw();
  }

  /** @param {Moment} moment */
  async #fetch({ api }) {
    this.#fetching = true;
    try {
      const queue = await api.queue();
      if (queue.revision >= this.#fetchedRevision) {
        this.#queue = queue;
        this.#fetchedRevision = queue.revision;
      }
      this.#failure = '';
    } catch (error) {
      this.#failure = /** @type {Error} */ (error).message;
    } finally {
      this.#fetching = false;
    }
    this.#draw();
  }

  #draw() {
    const moment = this.#moment;
    if (!moment) return;
    const { items = [], ended = [] } = this.#queue ?? {};
    const queued = items.filter((entry) => entry.status === 'queued');
    const open = this.#showsAll ? items : items.slice(0, SHOWN.open);
    const past = (this.#showsAll ? [...ended] : ended.slice(-SHOWN.ended)).reverse();
    const hidden = items.length + ended.length - open.length - past.length;
    const showAll = () => {
      this.#showsAll = true;
      this.#draw();
    };
    const rows = open.map((entry) => {
      const place = queued.indexOf(entry) + 1;
      const controls = moment.operator && this.#controls(moment, entry, place, queued.length);
      return line(moment, entry, place ? (place === 1 ? 'Next' : `Place ${place}`) : 'Running', controls);
    });
    patch(
      this.element,
      panel(
        'queue data',
        'Queue',
        moment.operator && tools(moment),
        h('p', {}, moment.live ? queueText(moment.bench.queue) : 'Not known.'),
        this.#failure && h('p', {}, tag('warn', `This list may be old. ${this.#failure}`)),
        h('ol', { key: 'open', 'aria-label': 'To come' }, rows),
        past.length > 0 && h('h3', {}, 'Ended'),
        h('ol', { key: 'ended', 'aria-label': 'Ended' }, past.map((entry) => endedLine(moment, entry))),
        hidden > 0 && h('div', { class: 'buttons' }, button(`Show ${hidden} more`, showAll)),
      ),
    );
  }

  /** @param {Moment} moment @param {Entry} entry @param {number} place 0 if it runs @param {number} last */
  #controls(moment, entry, place, last) {
    const { api, live } = moment;
    const named = (/** @type {string} */ verb, off = false) => ({
      name: `${verb} entry ${entry.id}`,
      off: off || !live,
    });
    if (!place) {
      const cancel = () => api.changeEntry(entry.id, 'cancel');
      return [button('Cancel…', () => confirmCancel(api, entry.task, cancel), named('Cancel'))];
    }
    /** @param {string} way @param {number} to */
    const mover = (way, to) => {
      const move = async () => {
        await api.moveEntry(entry.id, to);
        await this.#fetch(moment);
        // A row that has moved is a new element.
        const again = this.element.querySelector(`[data-key="${entry.id}"] [data-key="${way}"]`);
        if (again instanceof HTMLElement && document.activeElement === document.body) again.focus();
      };
      return button(way, move, named(way, to < 1 || to > last));
    };
    return [
      mover('Up', place - 1),
      mover('Down', place + 1),
      button('Remove…', () => confirmRemoval(moment, entry), named('Remove')),
    ];
  }
}

/** @param {Moment} moment */
function tools(moment) {
  const { api, bench, live } = moment;
  const held = bench.queue.status === 'paused' || bench.queue.needs === 'continue';
  return h(
    'div',
    { class: 'buttons' },
    button(held ? 'Continue queue' : 'Pause queue', held ? api.continueQueue : api.pauseQueue, {
      key: 'pause',
      off: !live,
    }),
    button('Add a run…', () => openEnqueue(moment), { off: !live }),
  );
}

/** @param {Moment} moment @param {Entry} entry */
function endedLine(moment, entry) {
  const run = entry.run_id;
  const link =
    run &&
    h('a', { class: 'button', href: recordAddress(run), 'aria-label': `Run of entry ${entry.id}` }, 'Its run');
  return line(moment, entry, outcomeTag(entry.outcome ?? entry.status, null), link);
}

/** @param {Moment} moment @param {Entry} entry @param {Node | string} standing @param {import('../ui/dom.js').Children} controls */
function line(moment, entry, standing, controls) {
  const { id, task, order, added_by: addedBy, outcome, detail } = entry;
  const unapproved = needsApproval(entry, moment.bench);
  const about = [`Entry ${id}`, `added by ${addedBy}`, outcome !== 'succeeded' && detail];
  const verb = unapproved ? 'Review' : 'Show';
  return h(
    'li',
    { key: id, class: entry.status },
    h('div', { class: 'standing' }, standing),
    h(
      'div',
      {},
      h('p', {}, h('b', {}, task)),
      chips({ sample: order.sample ?? null, tags: order.tags ?? {} }),
      unapproved && h('p', {}, tag('ask', 'An agent’s entry, not yet approved')),
      quiet(about.filter(Boolean).join(' · ')),
    ),
    h(
      'div',
      { class: 'buttons' },
      controls,
      button(`${verb}…`, () => openEntry(moment, entry), { name: `${verb} entry ${id}` }),
    ),
  );
}
