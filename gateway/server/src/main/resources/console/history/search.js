// The search and the filters that the list and the table of runs share.
import { h, patch } from '../ui/dom.js';
import { sentence } from '../ui/format.js';
import { field, select } from '../ui/sheet.js';
import { panel } from '../ui/widgets.js';
import { place } from './place.js';

const TYPING_MS = 250;
const OUTCOMES = ['succeeded', 'failed', 'tripped', 'cancelled', 'interrupted', 'running'];
const STAGES = ['simulation', 'shadow', 'supervised', 'autonomous', 'upkeep'];
const VIEWS = [
  ['#/history', 'List'],
  ['#/history/table', 'Table'],
];

/** @param {string} [placeholder] */
const text = (placeholder) =>
  h('input', { type: 'search', maxlength: 200, autocomplete: 'off', placeholder });
/** @param {string[]} words */
const oneOf = (words) =>
  select([
    ['', 'Any'],
    ...words.map((word) => /** @type {[string, string]} */ ([word, sentence(word)])),
  ]);

/** @param {() => unknown} changed */
export function search(changed) {
  const controls = {
    q: text('A name, sample, tag, parameter or result'),
    outcome: oneOf(OUTCOMES),
    recipe: text(),
    sample: text(),
    tag: text('key=value'),
    stage: oneOf(STAGES),
    bench: text(),
  };
  const { q, outcome, ...others } = controls;
  const given = place.query();
  Object.entries(controls).forEach(([name, control]) => (control.value = given.get(name) ?? ''));
  const typed = () => Object.entries(controls).map(([name, { value }]) => [name, value.trim()]);
  const filters = () => new URLSearchParams(typed().filter(([, value]) => value));

  const views = h('nav', { class: 'switch', 'aria-label': 'Show as' });
  const showViews = () => {
    const [here] = location.hash.split('?');
    const query = filters().size ? `?${filters()}` : '';
    patch(
      views,
      VIEWS.map(([address, words]) =>
        h(
          'a',
          { class: 'button', href: address + query, 'aria-current': address === here && 'page' },
          words,
        ),
      ),
    );
  };
  showViews();

  const element = panel(
    'search',
    'Find',
    views,
    h('div', { class: 'filters' }, field('Search', q), field('Outcome', outcome)),
    h(
      'details',
      { open: Object.values(others).some((control) => control.value) },
      h('summary', {}, 'More filters'),
      h(
        'div',
        { class: 'filters' },
        Object.entries(others).map(([name, control]) => field(sentence(name), control)),
      ),
    ),
  );
  /** @type {number | undefined} */
  let timer;
  element.oninput = () => {
    place.setQuery(Object.fromEntries(typed()));
    showViews();
    clearTimeout(timer);
    timer = setTimeout(changed, TYPING_MS);
  };
  const empty = () =>
    filters().size ? 'No run matches.' : 'The journal has no runs yet. Start one in Live.';
  return { element, filters, empty };
}
