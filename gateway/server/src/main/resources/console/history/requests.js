// The routes of the journal and of campaigns.
import { get, HttpError, post, request } from '../link/http.js';
import { h } from '../ui/dom.js';

/** @import { Brief, Campaign, Columns, Diagnosis, Label, Labelling, LogLine, Page, Recorded, Row, SavedCase, Series, Setup, Step } from './types.js' */

const CASE_TIMEOUT_MS = 300_000;

const id = encodeURIComponent;

/** @param {URLSearchParams | string} filters @param {string | null} next */
function paged(filters, next) {
  const query = new URLSearchParams(filters);
  if (next != null) query.set('from', next);
  return query;
}

/** A plain link could not carry the token. @param {string} path @param {string} file */
async function download(path, file) {
  const href = URL.createObjectURL(await (await request(path, {})).blob());
  h('a', { href, download: file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const journal = {
  /** @param {URLSearchParams} filters @param {string | null} next @returns {Promise<Page<Brief>>} */
  runs: (filters, next) => get(`runs?${paged(filters, next)}`),
  /** @param {URLSearchParams} filters @param {string | null} next @returns {Promise<Page<Row> & Columns>} */
  table: (filters, next) => get(`table?${paged(filters, next)}&limit=1000`),
  /** @param {URLSearchParams} filters */
  downloadTable: (filters) => download(`table?format=csv&${filters}`, 'runs.csv'),

  /** @param {string} run @returns {Promise<Recorded>} */
  record: (run) =>
    get(`runs/${id(run)}`).catch((error) => {
      const none = error instanceof HttpError && error.status === 404;
      throw none ? new Error(`The journal has no run “${run}”.`) : error;
    }),
  /** @param {string} run @returns {Promise<Series>} */
  series: (run) => get(`runs/${id(run)}/series`),
  /** @param {string} run @returns {Promise<Setup>} */
  setup: (run) => get(`runs/${id(run)}/setup`),
  /** @param {string} run @param {string | null} next @returns {Promise<Page<LogLine>>} */
  log: (run, next) => get(`runs/${id(run)}/log?${paged('', next)}`),
  /** @param {string} run @param {number} first @param {number} limit @returns {Promise<Page<Step>>} */
  steps: (run, first, limit) => get(`runs/${id(run)}/steps?from=${first}&limit=${limit}`),
  /** @param {string} run @returns {Promise<Diagnosis>} */
  diagnosis: (run) => get(`runs/${id(run)}/diagnosis`),
  /** @param {string} run */
  download: (run) => download(`runs/${id(run)}/export?format=csv`, `${run}.csv`),

  /** @param {string} run @param {Record<string, string | number>} results */
  note: (run, results) => post(`runs/${id(run)}/results`, { results }),
  /** @param {string} run @param {number} step @param {Labelling} label @returns {Promise<Label>} */
  label: (run, step, label) => post(`runs/${id(run)}/steps/${step}/label`, label),
  /** @param {string} run @param {number} [step] @returns {Promise<SavedCase>} */
  saveCase: (run, step) => post(`runs/${id(run)}/cases`, { step }, CASE_TIMEOUT_MS),
  /** @param {string} run @param {object} changes @returns {Promise<{run_id: string}>} */
  rerun: (run, changes) => post(`runs/${id(run)}/rerun`, changes),

  /** @param {string | null} next @returns {Promise<Page<Campaign>>} */
  campaigns: (next) => get(`campaigns?${paged('', next)}`),
  /** @param {string} name */
  report: async (name) => (await request(`campaigns/${id(name)}/report`, {})).blob(),
};
