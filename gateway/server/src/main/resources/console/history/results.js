// What a finished run found, and what was measured of its sample elsewhere.
import { h, patch } from '../ui/dom.js';
import { date, digits, numbersOf, parseNumber, quantity } from '../ui/format.js';
import { tag } from '../ui/marks.js';
import { closeSheet, field, form, openSheet } from '../ui/sheet.js';
import { button, facts, panel, quiet } from '../ui/widgets.js';
import { chart } from './chart.js';
import { failure } from './paged.js';
import { journal } from './requests.js';
import { millilitres, resultWords } from './words.js';

/** @import { EndPoint, Recorded, Titration } from './types.js' */

/**
 * A panel that fills itself in.
 * @param {string} id the run's
 * @param {boolean} [mayRecord] whether the token may add a result
 */
export function results(id, mayRecord = false) {
  const element = h(
    'div',
    { class: 'sides' },
    panel('results', 'Results', null, quiet('Loading…')),
  );
  const load = async () => {
    const add = mayRecord && button('Record a result…', () => openNote(id, load));
    patch(element, panel('results', 'Results', add, content(await journal.record(id))));
  };
  load().catch((error) => patch(element, failure('Results', error, load)));
  return element;
}

/** @param {Recorded} run */
function content({ outcome, result, results = {}, recorded = [] }) {
  const titrations = result?.recipe?.titrations ?? [];
  const notes = new Map(recorded.map((note) => [note.key, note]));
  const figures = Object.entries(results).flatMap(([key, value]) => {
    const words = key !== 'end_point_ml' || notes.has(key) ? resultWords(key, value) : null;
    const note = notes.get(key);
    const by = note && `recorded by ${note.by}, ${date(note.at)}`;
    return words ? tile(words.name, words.text, by) : [];
  });
  const final = result?.final ?? {};
  const measured = numbersOf(final).filter((key) => final[key] != null);
  const numbers = [
    titrations.flatMap((each) => endPoints(each, titrations.length > 1)),
    figures.length > 0 && h('dl', { class: 'figures', key: 'figures' }, figures),
    measured.length > 0 &&
      facts([
        [
          'At the end',
          measured
            .map((key) => [quantity(key).name, digits(key, final[key]), quantity(key).unit])
            .map((words) => words.filter(Boolean).join('\u00a0'))
            .join(' · '),
        ],
      ]),
    !result &&
      quiet(
        outcome === 'running'
          ? 'They come when the run has ended.'
          : 'The run never came to an end, so it has no results of its own.',
      ),
  ];
  const curves = titrations.filter(({ points }) => points.length > 0).map(curve);
  return h(
    'div',
    { class: 'findings' },
    h('div', { class: 'stack' }, numbers),
    curves.length > 0 && h('div', { class: 'stack', key: 'curves' }, curves),
  );
}

/** @param {string} name @param {string} value @param {string} [remark] */
function tile(name, value, remark) {
  return h(
    'div',
    {},
    h('dt', {}, name),
    h('dd', {}, h('b', {}, value), remark && h('small', {}, remark)),
  );
}

/** An older journal has only the steepest. @param {Titration} titration */
function endsOf({ end_points: all, end_point_ml: steepest }) {
  return all ?? (steepest == null ? [] : [{ ml: steepest }]);
}

/** @param {Titration} titration @param {boolean} several whether the run has others */
function endPoints(titration, several) {
  const ends = endsOf(titration);
  const where = several ? ` of step ${titration.step}` : '';
  if (ends.length === 0)
    return h('p', {}, tag('warn', `No end point${where}: the curve has no jump.`));
  const tiles = ends.map((end, i) =>
    tile(
      `End point${ends.length > 1 ? ` ${i + 1}` : ''}${where}`,
      millilitres(end.ml),
      endPointText(end),
    ),
  );
  return h('dl', { class: 'figures ends' }, tiles);
}

/** @param {Titration} titration */
function curve(titration) {
  return chart({
    across: `mL from ${titration.pump}, in step ${titration.step}`,
    up: 'pH',
    dots: titration.points.map(({ ml, ph }) => ({ x: ml, y: ph, title: `${ml} mL, pH ${ph}` })),
    joined: true,
    rules: endsOf(titration).map((end) => end.ml),
  });
}

/** @param {Partial<EndPoint>} end */
function endPointText({ ph, mmol, mol_per_l: molPerL, method }) {
  return [
    molPerL != null && `${molPerL.toPrecision(4)} mol/L in the sample`,
    mmol != null && `${mmol.toFixed(3)} mmol`,
    ph != null && `at pH ${ph.toFixed(2)}`,
    method && (method === 'gran' ? 'by Gran’s method' : 'by the inflection'),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** @param {string} id @param {() => Promise<void>} reload */
function openNote(id, reload) {
  const plain = { autocomplete: 'off', autocapitalize: 'off', required: true };
  const name = h('input', { ...plain, placeholder: 'such as activity_u_per_ml' });
  const value = h('input', plain);
  const send = async () => {
    const typed = value.value.trim();
    const numeric = /^-?\d*[.,]?\d+$/.test(typed);
    await journal.note(id, { [name.value.trim()]: numeric ? parseNumber(typed, 'Value') : typed });
    closeSheet();
    await reload();
  };
  openSheet(
    'Record a result',
    form(
      'Record',
      send,
      quiet('A number or a few words, measured elsewhere. It is kept with your name.'),
      field('Name', name),
      field('Value', value),
    ),
  );
}
