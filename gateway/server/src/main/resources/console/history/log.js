// Who commanded, approved and reset what, and when the bench was held or tripped.
import { clock } from '../ui/format.js';
import { tag } from '../ui/marks.js';
import { row } from '../ui/widgets.js';
import { PagedTable } from './paged.js';
import { journal } from './requests.js';

const TIMES = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

/** A run's times are those of its plots; between runs, only the date means anything. @param {import('./types.js').Recorded} record */
export function log({ run_id: id, stage, at = '' }, title = 'Log') {
  const when = (/** @type {number} */ timeS) =>
    stage === 'upkeep' ? TIMES.format(Date.parse(at) + 1000 * timeS) : clock(timeS);
  const { element } = new PagedTable({
    title,
    headings: ['When', 'Who', 'What'],
    empty: () => 'It has no command by hand, approval, hold or trip.',
    fetch: (next) => journal.log(id, next),
    row: (line) =>
      row(
        String(line.seq),
        when(line.time_s),
        line.who,
        line.ok ? line.text : tag(line.kind === 'trip' ? 'trip' : 'warn', line.text),
      ),
    more: 'Show later',
  });
  element.className = 'log';
  return element;
}
