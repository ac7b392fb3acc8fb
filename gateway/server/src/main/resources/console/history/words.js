// A run's name, labels and results, as every history view writes them.
import { h } from '../ui/dom.js';

/** @import { Heading } from './types.js' */

/** @param {...string} runs one, or two to lay side by side */
export function recordAddress(...runs) {
  return `#/history/${runs.map(encodeURIComponent).join('/')}`;
}

/** @param {Heading} run */
export function runName({ name, task, stage }) {
  if (stage === 'upkeep')
    return task.includes('between') || !task ? 'Between runs' : `Between runs: ${task}`;
  return name || task || 'No task';
}

/** A number without the digits that no measurement has. @param {string | number} value */
export function figure(value) {
  return typeof value === 'number' && !Number.isInteger(value)
    ? String(Number(value.toPrecision(6)))
    : String(value);
}

/** "ph 7.1 · duration 1 h". @param {Record<string, string | number>} [values] */
export function pairsText(values = {}) {
  return Object.entries(values)
    .map(([name, value]) => `${name} ${figure(value)}`)
    .join(' · ');
}

/** The sample and the tags; false if there are none. @param {Heading} run */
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
