// The routes of the gateway, and of each of its benches.
import { benchLink } from './bench.js';
import { get, post, requestNow } from './http.js';

/** @import { Action, Assessment, Entry, Me, Menu, News, Point, Queue, Ruling, Snapshot } from './types.js' */

/** Short, since a person waits to hear whether to run for the cut-out. */
const STOP_TIMEOUT_MS = 3000;
const LIVE_TIMEOUT_MS = 3000;
/** A long run's record takes a while to read. */
const RESUME_TIMEOUT_MS = 300_000;

const id = encodeURIComponent;

export const gateway = {
  /** @returns {Promise<Me>} */
  me: () => get('me', 10_000),
  /** @returns {Promise<Snapshot[]>} */
  states: async (timeoutMs = LIVE_TIMEOUT_MS) =>
    (await get('benches', timeoutMs, requestNow)).items,
  stopAll: () => post('stop', undefined, STOP_TIMEOUT_MS, {}, requestNow),
};

/** @typedef {ReturnType<typeof benchApi>} Api */

/**
 * Bound to its bench for good, so that a form which holds it can reach no other.
 * @param {string} name
 * @param {boolean} alone whether the gateway has no other
 * @param {() => number | null} gatewayNow
 */
export function benchApi(name, alone, gatewayNow) {
  const bench = benchLink(name, gatewayNow);
  return {
    name,
    /** The address of its Live view. */
    address: alone ? '#/live' : `#/live/${id(name)}`,
    /** A title that says which bench, where there are several. @param {string} title */
    titled: (title) => (alone ? title : `${name}: ${title}`),

    /** @returns {Promise<Snapshot>} */
    state: () => bench.state(LIVE_TIMEOUT_MS),
    /** @param {number} afterSeq @param {AbortSignal} signal */
    events: (afterSeq, signal) => bench.stream(`events?after=${afterSeq}`, signal),
    /** @returns {Promise<Menu>} */
    menu: () => bench.get('choices'),
    /** @returns {Promise<Assessment>} */
    assessment: () => bench.get('assessment'),
    /** @param {number} afterS @param {number} points @returns {Promise<{points: Point[], marks: News[]}>} */
    recent: (afterS, points) =>
      bench.get(`recent?after_s=${afterS}&points=${points}`, LIVE_TIMEOUT_MS),

    stop: () => bench.stop(STOP_TIMEOUT_MS),
    reset: () => bench.command('reset'),
    acknowledge: () => bench.command('ack'),
    /** @param {Action} action @returns {Promise<Ruling>} */
    command: (action) => bench.command('commands', { action }),
    /** @param {string} pump @param {number} [ml] */
    refill: (pump, ml) => bench.command('refill', { pump, ml }),
    /** @param {string} approval @param {boolean} approved */
    decide: (approval, approved) =>
      bench.command(`approvals/${id(approval)}/${approved ? 'approve' : 'reject'}`),
    /** @param {number} question @param {boolean} answer */
    answer: (question, answer) => bench.command(`questions/${question}/answer`, { answer }),

    /** @param {object} order */
    start: (order) => bench.command('runs', order),
    pause: () => bench.command('run/pause'),
    proceed: () => bench.command('run/continue'),
    cancel: () => bench.command('run/cancel'),
    /** @param {string} step */
    skip: (step) => bench.command('run/skip', { step }),
    /** @param {string} step @param {string} by such as “30 min” */
    extend: (step, by) => bench.command('run/extend', { step, by }),
    /** @param {string} run */
    resume: (run) => bench.command(`runs/${id(run)}/resume`, undefined, RESUME_TIMEOUT_MS),

    /** @returns {Promise<Queue>} */
    queue: () => bench.get('queue'),
    /** @param {object} order @returns {Promise<Entry>} */
    enqueue: (order) => bench.command('queue', order),
    pauseQueue: () => bench.command('queue/pause'),
    continueQueue: () => bench.command('queue/continue'),
    /** @param {number} entry @param {'remove' | 'cancel' | 'approve'} verb */
    changeEntry: (entry, verb) => bench.command(`queue/${entry}/${verb}`),
    /** @param {number} entry @param {number} position 1 is next */
    moveEntry: (entry, position) => bench.command(`queue/${entry}/move`, { position }),

    /** @param {string} fault */
    inject: (fault) => bench.command('simulation/faults', { fault }),
    /** @param {number} speed */
    setSpeed: (speed) => bench.command('simulation/speed', { speed }),
    freshVessel: () => bench.command('vessel/fresh'),
    renew: () => bench.command('simulation/renew'),
  };
}
