// The gravest thing about a bench, for wherever there is room for only one.
import { unseen } from '../live/alarms.js';
import { needsPerson, queueText } from '../live/queue.js';
import { span } from '../ui/format.js';

/** @import { Moment } from '../link/types.js' */

/** Gravest first, each with its tone. */
const KINDS = /** @type {const} */ ([
  ['NOT LIVE', 'lost'],
  ['TRIPPED', 'trip'],
  ['WAITING FOR YOU', 'ask'],
  ['ALARM', 'warn'],
  ['ON HOLD', 'warn'],
  ['QUEUE WAITS', 'ask'],
  ['NOT FULLY WATCHED', 'warn'],
]);

/** @param {Moment} moment @param {string} [only] a kind to look for alone */
export function concern({ bench, doubt }, only) {
  const { trips, unconfirmed, approvals, question, alarms, holds, queue, health } = bench;
  const notOff = unconfirmed.length ? ` NOT CONFIRMED off: ${unconfirmed.join(', ')}.` : '';
  const silent = doubt?.kind === 'stalled' ? 'Its interlock has not answered' : 'Nothing from it';
  const found = {
    'NOT LIVE': doubt && `${silent} for ${span(doubt.ageS)}.`,
    TRIPPED: trips[0] && `${trips[0].reason}.${notOff}`,
    'WAITING FOR YOU': approvals[0] ? `Approve? ${approvals[0].command}` : question?.text,
    ALARM: alarms.findLast(unseen)?.message,
    'ON HOLD': holds[0]?.reason,
    'QUEUE WAITS': needsPerson(queue) && queueText(queue),
    'NOT FULLY WATCHED': !health.healthy && bench.status !== 'starting' && health.problems.join('; '),
  };
  const rank = KINDS.findIndex(([title]) => found[title] && (only ?? title) === title);
  if (rank < 0) return null;
  const [title, tone] = KINDS[rank];
  return { rank, title, tone, words: String(found[title]) };
}

/** Each bench's, gravest first. A lesser trouble does not hide a queue that waits. @param {Moment[]} moments */
export function troubled(moments) {
  return moments
    .flatMap((moment) => {
      const found = concern(moment);
      const queue = found?.tone !== 'trip' && moment.live && concern(moment, 'QUEUE WAITS');
      const both = [found, queue && queue.title !== found?.title && queue];
      return both.flatMap((each) => (each ? { moment, ...each } : []));
    })
    .sort((a, b) => a.rank - b.rank);
}
