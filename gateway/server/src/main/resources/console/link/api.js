// The routes that the console uses.
import { bench } from './bench.js';
import { get, post, request } from './http.js';

/** @import { Action, Brief, Campaign, Diagnosis, Label, Me, Menu, News, Page, Point, Recorded, Ruling, Series, Snapshot, Step } from './types.js' */

/** Short, since a person waits to hear whether to run for the cut-out. */
const STOP_TIMEOUT_MS = 3000;
const LIVE_TIMEOUT_MS = 3000;
const CASE_TIMEOUT_MS = 300_000;

const id = encodeURIComponent;
/** @param {string | null} next */
const from = (next) => (next == null ? '' : `?from=${id(next)}`);

export const api = {
  /** @returns {Promise<Me>} */
  me: () => get('me', 10_000),
  /** @returns {Promise<Snapshot>} */
  state: () => bench.get('state', LIVE_TIMEOUT_MS),
  /** @returns {Promise<Menu>} */
  menu: () => bench.get('choices'),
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
  /** @param {string} run */
  resume: (run) => bench.command(`runs/${id(run)}/resume`),

  /** @param {string} fault */
  inject: (fault) => bench.command('simulation/faults', { fault }),
  /** @param {number} speed */
  setSpeed: (speed) => bench.command('simulation/speed', { speed }),
  freshVessel: () => bench.command('vessel/fresh'),
  renew: () => bench.command('simulation/renew'),

  /** @param {string | null} next @returns {Promise<Page<Brief>>} */
  runs: (next) => get(`runs${from(next)}`),
  /** @param {string} run @returns {Promise<Recorded>} */
  record: (run) => get(`runs/${id(run)}`),
  /** @param {string} run @returns {Promise<Series>} */
  series: (run) => get(`runs/${id(run)}/series`),
  /** @param {string} run @param {number} first @param {number} limit @returns {Promise<Page<Step>>} */
  steps: (run, first, limit) => get(`runs/${id(run)}/steps?from=${first}&limit=${limit}`),
  /** @param {string} run @returns {Promise<Diagnosis>} */
  diagnosis: (run) => get(`runs/${id(run)}/diagnosis`),
  /** @param {string} run @param {string} format */
  exported: async (run, format) =>
    (await request(`runs/${id(run)}/export?format=${format}`, {})).blob(),
  /** @param {string} run @param {number} step @param {{good: boolean, expected?: Action[], note?: string}} label @returns {Promise<Label>} */
  label: (run, step, label) => post(`runs/${id(run)}/steps/${step}/label`, label),
  /** @param {string} run @param {number} [step] @returns {Promise<{name: string, merged: boolean}>} */
  saveCase: (run, step) => post(`runs/${id(run)}/cases`, { step }, CASE_TIMEOUT_MS),
  /** @param {string} run @param {object} changes @returns {Promise<{run_id: string}>} */
  rerun: (run, changes) => post(`runs/${id(run)}/rerun`, changes),

  /** @param {string | null} next @returns {Promise<Page<Campaign>>} */
  campaigns: (next) => get(`campaigns${from(next)}`),
  /** @param {string} name */
  report: async (name) => (await request(`campaigns/${id(name)}/report`, {})).blob(),
};
