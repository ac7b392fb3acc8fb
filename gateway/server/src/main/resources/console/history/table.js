// One row a run, and a plot of any column against another.
import { h, patch } from '../ui/dom.js';
import { count, date } from '../ui/format.js';
import { field, options, select } from '../ui/sheet.js';
import { button, panel, quiet, row, table } from '../ui/widgets.js';
import { chart } from './chart.js';
import { failure } from './paged.js';
import { place } from './place.js';
import { journal } from './requests.js';
import { search } from './search.js';
import { figure, recordAddress } from './words.js';

/** @import { Columns, Row } from './types.js' */
/** @typedef {Columns & {rows: Row[]}} Grid */

/** More would make the page slow. The plot and the CSV have them all. */
const MOST_ROWS = 300;
/** The other columns that say how a run was made are shown only where the runs differ. */
const LEADING = ['run_id', 'at', 'name', 'sample', 'outcome', 'stage'];

/** @returns {import('../main.js').View} */
export function tableView() {
  const found = search(() => load());
  const plot = columnPlot();
  const listing = h('div', {}, quiet('Loading…'));
  let requests = 0;
  const load = async () => {
    const request = ++requests;
    try {
      const grid = await fetchGrid(found.filters());
      if (request !== requests) return;
      plot.show(grid);
      const download = button('Download CSV', () => journal.downloadTable(found.filters()));
      patch(listing, panel('grid', 'Table', download, ...content(grid, found.empty())));
    } catch (error) {
      plot.element.hidden = true;
      patch(listing, failure('Table', /** @type {Error} */ (error), load));
    }
  };
  void load();
  return { element: h('div', { class: 'runs stack' }, found.element, plot.element, listing) };
}

/** Newest first. @param {URLSearchParams} filters @returns {Promise<Grid>} */
async function fetchGrid(filters) {
  let page = await journal.table(filters, null);
  const rows = [...page.items];
  while (page.next != null) {
    page = await journal.table(filters, page.next);
    rows.push(...page.items);
  }
  const worthShowing = (/** @type {string} */ column) =>
    LEADING.includes(column) || !page.groups.run.includes(column)
      ? rows.some((run) => run[column] != null)
      : varies(rows, column);
  const columns = page.columns.filter(worthShowing);
  return { ...page, columns, rows: rows.reverse() };
}

/** @param {Row[]} rows @param {string} column */
function varies(rows, column) {
  return new Set(rows.flatMap((run) => run[column] ?? [])).size > 1;
}

/** @param {Grid} grid @param {string} column */
function heading({ units }, column) {
  return Object.hasOwn(units, column) ? `${column} (${units[column]})` : column;
}

/** @param {Grid} grid @param {string} empty */
function content(grid, empty) {
  const { columns, rows } = grid;
  if (rows.length === 0) return [quiet(empty)];
  const cell = (/** @type {Row} */ run, /** @type {string} */ column) => {
    const text = figure(run[column] ?? '');
    if (column === 'run_id') return h('a', { href: recordAddress(text) }, text);
    return column === 'at' ? date(text) : text;
  };
  const cut = rows.length > MOST_ROWS && `, of which these are the newest ${MOST_ROWS}`;
  return [
    quiet(count(rows.length, 'run'), cut),
    table(
      columns.map((column) => heading(grid, column)),
      rows
        .slice(0, MOST_ROWS)
        .map((run) => row(String(run.run_id), ...columns.map((column) => cell(run, column)))),
    ),
  ];
}

/** The choice of two columns, which the address keeps, and their plot. */
function columnPlot() {
  const axes = { x: select([]), y: select([]) };
  const drawing = h('div', {});
  const element = panel(
    'columns',
    'Plot',
    null,
    h('div', { class: 'filters' }, field('Plot', axes.y), field('Against', axes.x)),
    drawing,
  );
  element.hidden = true;
  /** @type {Grid} */
  let shown;
  const draw = () => patch(drawing, scatter(shown, axes.x.value, axes.y.value));
  element.onchange = () => {
    place.setQuery({ x: axes.x.value, y: axes.y.value });
    draw();
  };
  const show = (/** @type {Grid} */ grid) => {
    const { columns, groups, rows } = (shown = grid);
    const numeric = columns.filter((column) => rows.some((run) => typeof run[column] === 'number'));
    const telling = numeric.filter((column) => varies(rows, column));
    const first = (/** @type {string[]} */ group) => group.find((each) => telling.includes(each));
    const usual = { x: first(groups.parameters), y: first(groups.results) };
    for (const name of /** @type {const} */ (['x', 'y'])) {
      const wanted = place.query().get(name) ?? '';
      axes[name].replaceChildren(...options(numeric));
      axes[name].value = numeric.includes(wanted) ? wanted : (usual[name] ?? numeric[0]);
    }
    element.hidden = numeric.length === 0;
    draw();
  };
  return { element, show };
}

/** @param {Grid} grid @param {string} across @param {string} up */
function scatter(grid, across, up) {
  const runs = grid.rows;
  const dots = runs.flatMap((run) => {
    const [x, y] = [run[across], run[up]];
    if (typeof x !== 'number' || typeof y !== 'number') return [];
    const title = `${run.sample || run.run_id}: ${across} ${figure(x)}, ${up} ${figure(y)}`;
    return {
      x,
      y,
      title,
      href: recordAddress(String(run.run_id)),
      hollow: run.outcome !== 'succeeded',
    };
  });
  if (dots.length === 0) return quiet('No run has a number in both.');
  const lacking = runs.length - dots.length;
  const remarks = [
    'A dot opens its run.',
    dots.some((dot) => dot.hollow) && 'A hollow one did not succeed.',
    lacking > 0 && `Not shown: ${count(lacking, 'run')} without both numbers.`,
    varies(runs, 'stage') &&
      'These runs are of different stages; the Stage filter parts simulated from real.',
  ];
  return [
    chart({ across: heading(grid, across), up: heading(grid, up), dots }),
    quiet(remarks.filter(Boolean).join(' ')),
  ];
}
