// A run's name, labels and results, as every history view writes them.
import { h } from '../ui/dom.js';
import { percent } from '../ui/format.js';

/** @import { Heading } from './types.js' */

/** Results that the page shows in another form: amounts, the final state and a titration's details. */
const BOOKKEEPING =
  /^(duration_s$|(dosed_ml|in_doubt_ml|final|titration_\d+|end_point_\d+)\.|end_point_(mmol|ph|mol_per_l)$)/;

/** @param {...string} runs one, or two to lay side by side */
export function recordAddress(...runs) {
  return `#/history/${runs.map(encodeURIComponent).join('/')}`;
}

/** @param {Heading} run */
export function runName({ name, stage }) {
  if (stage !== 'upkeep') return name;
  return [stage, 'between runs'].includes(name) ? 'Between runs' : `Between runs: ${name}`;
}

/** A result that is no bookkeeping, in words; otherwise null. @param {string} key @param {string | number} value */
export function resultWords(key, value) {
  const [, step, kind, of] = /^(?:step_(.+)\.(?=rate_|in_band))?([^.]*)\.?(.*)$/.exec(key) ?? [];
  const where = step ? ` in step ${step}` : '';
  if (typeof value === 'string') return { name: key, text: value };
  if (kind === 'in_band_share') return { name: `In band${where}`, text: percent(value) };
  if (kind === 'rate_umol_per_min')
    return { name: `Rate from ${of}${where}`, text: `${figure(value, 4)} µmol/min` };
  if (key === 'end_point_ml') return { name: 'End point', text: millilitres(value) };
  return BOOKKEEPING.test(key) ? null : { name: key, text: figure(value) };
}

/** @param {number} ml */
export function millilitres(ml) {
  return `${ml.toFixed(ml < 2 ? 3 : 2)} mL`;
}

/** A number without the digits that no measurement has. @param {string | number} value */
export function figure(value, significant = 6) {
  return typeof value === 'number' && !Number.isInteger(value)
    ? String(Number(value.toPrecision(significant)))
    : String(value);
}

/** "ph 7.1 · duration 1 h". @param {Record<string, string | number>} [values] */
export function pairsText(values = {}) {
  return Object.entries(values)
    .map(([name, value]) => `${name} ${figure(value)}`)
    .join(' · ');
}

/** The sample and the tags; false if there are none. @param {Pick<Heading, 'sample' | 'tags'>} run */
export function chips({ sample, tags = {} }) {
  const words = Object.entries(tags).map(([key, value]) => `${key}=${value}`);
  if (sample) words.unshift(`Sample ${sample}`);
  return (
    words.length > 0 &&
    h(
      'span',
      { class: 'chips' },
      words.map((each) => h('span', {}, each)),
    )
  );
}
