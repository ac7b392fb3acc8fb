// What the bench is and is not protected from, with why, and what would fix it.
import { failure } from '../history/paged.js';
import { h, patch } from '../ui/dom.js';
import { quantity, rangeText } from '../ui/format.js';
import { facts, panel, quiet } from '../ui/widgets.js';

/** @import { Api } from '../link/api.js' */
/** @import { Assessment, Hazard } from '../link/types.js' */

const STANDINGS = new Map([
  ['open', 'not accepted'],
  ['accepted', 'accepted by its owner'],
  ['lapsed', 'has grown since it was accepted'],
]);

/** It fills itself in once, since the bench file does not change under a gateway. @param {Api} api */
export function assessment(api) {
  const element = h('div', { class: 'protection' });
  const load = async () => patch(element, findings(await api.assessment()));
  load().catch((error) => patch(element, failure('Protection', error, load)));
  return element;
}

/** @param {Assessment} found */
function findings({ hazards, missing, working_range: ranges }) {
  const covered = hazards.filter((hazard) => hazard.covered);
  const uncovered = hazards.filter((hazard) => !hazard.covered);
  const range = Object.entries(ranges).map(
    ([key, limits]) => `${quantity(key).name} ${rangeText(limits)} ${quantity(key).unit}`,
  );
  return panel(
    'assessment',
    'Protection',
    quiet(`${covered.length} hazards covered, ${uncovered.length} not`),
    uncovered.length > 0 && [
      h('h3', {}, 'Not protected from'),
      h('ul', { class: 'hazards' }, uncovered.map(item)),
    ],
    facts([
      ['Working range', range.join(' · ')],
      ['Not stated, so assumed', missing.join(', ')],
    ]),
    quiet('Worked out from the bench file, for one fault at a time.'),
    h(
      'details',
      {},
      h('summary', {}, 'What it is protected from'),
      h('ul', { class: 'hazards' }, covered.map(item)),
    ),
  );
}

/** @param {Hazard} hazard */
function item({ name, covered, standing, why, fix }) {
  return h(
    'li',
    {},
    h('p', {}, h('b', {}, name), !covered && h('small', {}, ` · ${STANDINGS.get(standing)}`)),
    h('p', {}, `${why}.`),
    fix && h('p', {}, h('b', {}, 'Fix: '), `${fix}.`),
  );
}
