// The routes of a bench.
import { bench } from './bench.js';
import { get } from './http.js';

/** @import { Action, Assessment, Me, Menu, News, Point, Ruling, Snapshot } from './types.js' */

/** Short, since a person waits to hear whether to run for the cut-out. */
const STOP_TIMEOUT_MS = 3000;
const LIVE_TIMEOUT_MS = 3000;
/** A long run's record takes a while to read. */
const RESUME_TIMEOUT_MS = 300_000;

const id = encodeURIComponent;

export const api = {
  /** @returns {Promise<Me>} */
  me: () => get('me', 10_000),
  /** @returns {Promise<Snapshot>} */
  state: () => bench.get('state', LIVE_TIMEOUT_MS),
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

  /** @param {string} fault */
  inject: (fault) => bench.command('simulation/faults', { fault }),
  /** @param {number} speed */
  setSpeed: (speed) => bench.command('simulation/speed', { speed }),
  freshVessel: () => bench.command('vessel/fresh'),
  renew: () => bench.command('simulation/renew'),
};
