// A recorded run, or two side by side: what it found, how it went, why, and each step.
import { pause } from '../link/http.js';
import { confirmResume, outcomeTag } from '../live/run.js';
import { h, patch } from '../ui/dom.js';
import { clock, count, date, dosedText } from '../ui/format.js';
import { button, facts, panel, quiet } from '../ui/widgets.js';
import { diagnosis } from './diagnosis.js';
import { modelUseText } from './exchange.js';
import { saveCase } from './labels.js';
import { log } from './log.js';
import { failure } from './paged.js';
import { journal } from './requests.js';
import { openRerun, unlikeStarts } from './rerun.js';
import { results } from './results.js';
import { Scrubber } from './scrubber.js';
import { Tape } from './tape.js';
import { chips, pairsText, recordAddress, runName } from './words.js';

/** @import { Api } from '../link/api.js' */
/** @import { Recorded } from './types.js' */

const RERUN_POLL_MS = 1000;
const SIDES = ['First run', 'Second run'];

/** @param {HTMLElement[]} panels */
const sides = (panels) => h('div', { class: 'sides' }, panels);

/**
 * @param {string} id
 * @param {string | undefined} otherId
 * @param {string} role the token's
 * @param {Api[]} benches those that are served
 * @returns {import('../main.js').View}
 */
export function recordView(id, otherId, role, benches) {
  const element = h('div', { class: otherId ? 'record two' : 'record' }, quiet('Loading…'));
  const operator = role === 'operator';
  /** @type {Scrubber | undefined} */
  let scrubber;
  let closed = false;

  /** A rerun is over in seconds. A run on a bench may take days, and is shown as far as it has got. @param {string} other */
  const second = async (other) => {
    let record = await journal.record(other);
    while (!closed && record.outcome === 'running' && record.rerun_of) {
      const words = quiet('The second run is still going. Both are shown when it ends.');
      patch(element, panel('waiting', 'Rerun', null, words));
      await pause(RERUN_POLL_MS);
      record = await journal.record(other);
    }
    return record;
  };

  const load = async () => {
    const records = await Promise.all([journal.record(id), ...(otherId ? [second(otherId)] : [])]);
    const upkeep = records.find((record) => record.stage === 'upkeep');
    if (upkeep) return element.replaceChildren(betweenRuns(upkeep), log(upkeep));
    if (records.some((record) => record.archived))
      return element.replaceChildren(...records.flatMap((record) => archived(record, role)));
    const tapes = await Promise.all(records.map(Tape.load));
    if (closed) return;
    scrubber?.close();
    const shown = (scrubber = new Scrubber(tapes, operator));
    const parts = tapes.map((tape, i) => ({
      summary: summary(tape, otherId ? SIDES[i] : 'Run', operator, benches, load),
      results: results(tape.id, role !== 'viewer'),
      diagnosis: diagnosis(tape, (step) => shown.goIn(tape, step)),
    }));
    const logs = records.map((record, i) => log(record, otherId ? `${SIDES[i]} · Log` : 'Log'));
    const [first] = parts;
    // Each run's panels stay together, since a phone shows one run below the other.
    const top = otherId
      ? [
          unlikeStarts(tapes[0], tapes[1]),
          sides(parts.map((part) => h('div', { class: 'stack' }, Object.values(part)))),
        ]
      : [
          h('header', { class: 'panel' }, heading(records[0])),
          first.results,
          sides([first.summary, first.diagnosis]),
        ];
    element.replaceChildren(...top.filter((part) => part !== false), shown.element, sides(logs));
  };
  load().catch((error) => patch(element, failure('Run', error, load)));

  const close = () => {
    closed = true;
    scrubber?.close();
  };
  return { element, close };
}

/** @param {Recorded} record */
function heading(record) {
  const parameters = pairsText(record.parameters);
  return h(
    'div',
    { class: 'heading' },
    h('h1', {}, runName(record)),
    outcomeTag(record.outcome, record.fallback),
    chips(record),
    parameters && quiet(parameters),
  );
}

/** What the journal still has of it. @param {Recorded} record @param {string} role */
function archived(record, role) {
  const words =
    'It is archived. Its plots and steps come back once it is restored, on the gateway’s computer.';
  return [
    h('header', { class: 'panel' }, heading(record), record.archived && quiet(words)),
    results(record.run_id, role !== 'viewer'),
  ];
}

/** @param {Recorded} record */
function betweenRuns(record) {
  return h(
    'header',
    { class: 'panel' },
    h('h1', {}, runName(record)),
    facts([
      ['Bench', record.bench],
      ['From', date(record.at)],
      ['Dosed', dosedText(record)],
    ]),
  );
}

/** @param {Tape} tape @param {string} title @param {boolean} operator @param {Api[]} benches @param {() => unknown} reload */
function summary(tape, title, operator, benches, reload) {
  const { id, record, series, endS } = tape;
  const { result, rerun_of: original } = record;
  const took = [
    `${clock(result?.duration_s ?? endS)} from ${date(record.at)}`,
    count(series.steps, 'decision'),
    result?.vetoes != null && count(result.vetoes, 'veto', 'vetoes'),
  ];
  const own = benches.find(({ name }) => name.toLowerCase() === record.bench?.toLowerCase());
  const mayGoOn =
    ['interrupted', 'cancelled'].includes(record.outcome) ||
    (record.outcome === 'tripped' && record.stage !== 'simulation');
  return panel(
    'summary',
    title,
    h('a', { class: 'id quiet', href: recordAddress(id) }, id),
    title !== 'Run' && heading(record),
    facts([
      ['Ended', result?.reason],
      ['Agent', [record.agent, record.stage, record.bench].filter(Boolean).join(' · ')],
      ['Model', result?.llm && modelUseText(result.llm)],
      ['Model failed', record.fallback],
      ['Took', took.filter(Boolean).join(' · ')],
      ['Dosed', dosedText(record)],
      ['Rerun of', original && h('a', { href: recordAddress(original) }, original)],
    ]),
    h(
      'div',
      { class: 'buttons' },
      record.outcome === 'running' && button('Refresh', reload),
      operator && button('Rerun…', () => openRerun(own ?? benches[0], tape)),
      operator && button('Save run as a case', () => saveCase(id)),
      operator && mayGoOn && own && button('Resume…', () => confirmResume(own, id, runName(record))),
      button('Download CSV', () => journal.download(id)),
    ),
  );
}
