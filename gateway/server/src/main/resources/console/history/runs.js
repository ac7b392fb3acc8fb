// The journal's runs, newest first.
import { outcomeTag } from '../live/run.js';
import { h, patch } from '../ui/dom.js';
import { clock, count, date } from '../ui/format.js';
import { button, row } from '../ui/widgets.js';
import { PagedTable } from './paged.js';
import { place } from './place.js';
import { journal } from './requests.js';
import { search } from './search.js';
import { chips, pairsText, recordAddress, resultWords, runName } from './words.js';

/** @import { Brief } from './types.js' */

const MOST_RESULTS = 3;

/** @returns {import('../main.js').View} */
export function runsView() {
  const found = search(() => list.reload());
  const comparison = h('div', { class: 'comparison', role: 'status' });
  let { picked = [] } = place.get();

  /** @param {typeof picked} runs */
  const pick = (runs) => {
    place.set({ picked: (picked = runs) });
    patch(
      comparison,
      comparisonBar(picked, () => pick([])),
    );
    list.draw();
  };
  /** A third takes the place of the second, so that one run is easily set against many. @param {Brief} run */
  const pickButton = (run) => {
    const others = picked.filter(({ id }) => id !== run.run_id);
    const pressed = others.length < picked.length;
    const withIt = [
      ...others.slice(0, 1),
      { id: run.run_id, name: [runName(run), run.sample].filter(Boolean).join(', ') },
    ];
    return button('Pick', () => pick(pressed ? others : withIt), {
      pressed,
      name: `Pick ${run.run_id} to compare`,
    });
  };
  const list = new PagedTable({
    title: 'Runs',
    headings: ['Run', 'Outcome', 'Results', 'Started', 'Took', 'Compare'],
    empty: found.empty,
    fetch: (next) => journal.runs(found.filters(), next),
    row: (run) => runRow(run, run.stage !== 'upkeep' && pickButton(run)),
    keepsPlace: true,
  });
  patch(
    comparison,
    comparisonBar(picked, () => pick([])),
  );
  return { element: h('div', { class: 'runs stack' }, found.element, list.element, comparison) };
}

/** @param {Brief} run @param {HTMLElement | false} pickButton */
function runRow(run, pickButton) {
  const small = (/** @type {string | false} */ words) =>
    words && h('small', { class: 'quiet' }, words);
  const found = Object.entries(run.results ?? {})
    .flatMap(([key, value]) => resultWords(key, value) ?? [])
    .slice(0, MOST_RESULTS);
  const upkeep = run.stage === 'upkeep';
  const how = [
    run.bench,
    !upkeep && run.stage,
    !run.recipe && run.agent,
    run.rerun_of && 'a rerun',
    run.archived && 'archived',
  ];
  return row(
    run.run_id,
    h(
      'a',
      { href: recordAddress(run.run_id) },
      h('span', {}, h('b', {}, runName(run)), ' ', pairsText(run.parameters)),
      chips(run),
      small([run.run_id, ...how].filter(Boolean).join(' · ')),
    ),
    !upkeep && outcomeTag(run.outcome, run.fallback),
    found.map(({ name, text }) => h('p', {}, `${name} `, h('b', {}, text))),
    date(run.at),
    [
      run.duration_s != null && clock(run.duration_s),
      small(Boolean(run.vetoes) && count(run.vetoes ?? 0, 'veto', 'vetoes')),
    ],
    pickButton,
  );
}

/** @param {{id: string, name: string}[]} picked @param {() => void} clear */
function comparisonBar([first, second], clear) {
  return (
    first && [
      h(
        'p',
        {},
        h('b', {}, first.name),
        ' against ',
        second ? h('b', {}, second.name) : '… pick another.',
      ),
      second && h('a', { class: 'button', href: recordAddress(first.id, second.id) }, 'Compare'),
      button('Clear', clear),
    ]
  );
}
