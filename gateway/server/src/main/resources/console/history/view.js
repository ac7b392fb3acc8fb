// The history's addresses: `#/history`, and below it `table`, `RUN` and `RUN/OTHER`.
import { recordView } from './record.js';
import { runsView } from './runs.js';
import { tableView } from './table.js';

/** @param {string[]} ids @param {string} role the token's @param {import('../link/api.js').Api[]} benches @returns {import('../main.js').View} */
export function historyView([id, otherId], role, benches) {
  if (!id) return runsView();
  return id === 'table' ? tableView() : recordView(id, otherId, role, benches);
}
