// What must be seen from any view: no data, a trip, a new alarm, and whatever waits for a person.
import { unseen } from '../live/alarms.js';
import { needsPerson, queueText, remedy } from '../live/queue.js';
import { h } from '../ui/dom.js';
import { span } from '../ui/format.js';
import { mark } from '../ui/marks.js';
import { button } from '../ui/widgets.js';
import { troubled } from './concern.js';

/** @typedef {import('../link/types.js').Moment} Moment */
/** @typedef {import('../ui/dom.js').Children} Children */

const ARMING_MS = 800;

/** By a hold's rule. */
const HOLD_ENDS_WITH = new Map([
  ['no-reading', 'a good reading'],
  ['no-answer', 'SOURCE to answer'],
  ['lease', 'SOURCE to answer'],
  ['unconfirmed-stop', 'SOURCE to confirm its stop'],
  ['restarted', 'SOURCE to take its setting again'],
  ['stirring', 'the stirrer to turn'],
  ['condition', 'the condition of SOURCE to hold again'],
  ['unexplained', 'the pH to settle'],
  ['gap', 'fresh readings'],
]);

/** A tap that was meant for the last request, or for what lay there before, must answer nothing. */
function arming() {
  let shown = { key: '', since: 0 };
  return (/** @type {string} */ key) => {
    if (key !== shown.key) shown = { key, since: performance.now() };
    return performance.now() - shown.since < ARMING_MS;
  };
}
const tripIsNew = arming();
const requestIsNew = arming();
const queueIsNew = arming();
const othersAreNew = arming();

/**
 * @param {'trip' | 'warn' | 'ask' | 'lost'} tone
 * @param {string} key
 * @param {string} title
 * @param {Children} words
 * @param {Children} [buttons]
 */
export function banner(tone, key, title, words, buttons) {
  // Only the title is announced, since the rest may count seconds.
  const text = h('div', { class: 'words' }, h('strong', { role: 'alert' }, title), words);
  return h(
    'section',
    { class: `banner ${tone}`, key, 'aria-label': title },
    mark(tone),
    text,
    h('div', { class: 'buttons' }, buttons),
  );
}

/** The bench in view has all of its banners, and each other one its gravest. @param {import('../main.js').Scene} scene */
export function sceneBanners({ all, moment }) {
  const [{ doubt }] = all;
  if (doubt && all.every((each) => each.doubt?.kind === 'lost'))
    return [doubtBanner(doubt, (title) => title), ...(moment ? benchBanners(moment) : [])];
  return [
    moment?.doubt && doubtBanner(moment.doubt, moment.api.titled),
    ...(moment ? benchBanners(moment) : []),
    ...otherBanners(all.filter((each) => each !== moment)),
  ];
}

/** A trip or a request is answered only where its bench can be seen. @param {Moment[]} others */
function otherBanners(others) {
  const found = troubled(others);
  const keys = found.map(({ moment, title }) => `${moment.api.name} ${title}`);
  const off = othersAreNew(String([keys, others.map(({ bench }) => bench.queue.needs)]));
  return found.map(({ moment, title, tone, words }, i) => {
    const { api, operator } = moment;
    const element = banner(tone, keys[i], api.titled(title), h('p', { class: 'said' }, words), [
      operator && title === 'QUEUE WAITS' && remedy(moment, off),
      h('a', { class: 'button', href: api.address, 'aria-label': `Open ${api.name}` }, 'Open'),
    ]);
    element.classList.add('other');
    return element;
  });
}

/** @param {import('../link/feed.js').Doubt} doubt @param {(title: string) => string} titled */
function doubtBanner({ kind, ageS }, titled) {
  const [title, words] =
    kind === 'stalled'
      ? [
          'THE INTERLOCK HAS STALLED',
          `It has not answered for ${span(ageS)}, so the bench is not being watched.`,
        ]
      : ['NO CONNECTION', `Nothing from the gateway for ${span(ageS)}. Trying again.`];
  return banner(
    'lost',
    kind,
    titled(title),
    h('p', {}, `${words} Nothing here is live. If in doubt, use the hardware cut-out.`),
  );
}

/** @param {Moment} moment */
function benchBanners(moment) {
  const { bench, api, live, operator } = moment;
  const banner = bannerOf(api);
  const fresh = bench.alarms.filter(unseen);
  const unconfirmed =
    bench.unconfirmed.length > 0 &&
    `Told to stop, and NOT CONFIRMED off: ${bench.unconfirmed.join(', ')}.`;
  const [first, ...later] = bench.trips;
  const off = tripIsNew(`${api.name} ${bench.trips.length}`) || !live;
  const banners = [];
  if (first) {
    const cause = h(
      'p',
      { class: 'said' },
      `${first.reason} (${[first.rule, first.source].filter(Boolean).join(', ')})`,
      later.length > 0 && ` Then: ${later.map((trip) => trip.reason).join('; ')}`,
    );
    const effect =
      live &&
      h(
        'p',
        {},
        unconfirmed
          ? h('b', {}, unconfirmed)
          : 'The bench is held in its safe state until a person resets it.',
      );
    banners.push(
      banner(
        'trip',
        'trip',
        'TRIPPED',
        [cause, effect],
        operator && button('Reset', api.reset, { off }),
      ),
    );
  } else if (live && unconfirmed) {
    banners.push(banner('warn', 'unconfirmed', 'Stopping', h('p', {}, unconfirmed)));
  }
  banners.push(request(moment));
  if (!live) return banners;
  if (bench.holds.length) banners.push(banner('warn', 'hold', 'On hold', bench.holds.map(hold)));
  const kept = Object.entries(bench.kept).map(([output, why]) =>
    h('p', { class: 'said' }, `${output} stays on: ${why}.`),
  );
  if (kept.length) banners.push(banner('warn', 'kept', 'Kept on', kept));
  if (!first && fresh.length) {
    const title = fresh.length === 1 ? 'New alarm' : `${fresh.length} new alarms`;
    banners.push(
      banner(
        'warn',
        'alarm',
        title,
        h('p', { class: 'said' }, fresh[fresh.length - 1].message),
        operator && button('Acknowledge', api.acknowledge),
      ),
    );
  } else if (
    !first &&
    !bench.health.healthy &&
    bench.status !== 'starting' &&
    !bench.alarms.length
  ) {
    banners.push(
      banner(
        'warn',
        'health',
        'The bench is not fully watched',
        h('p', { class: 'said' }, bench.health.problems.join('; ')),
      ),
    );
  }
  const { queue } = bench;
  const queueOff = queueIsNew(`${api.name} ${queue.needs} ${queue.why}`);
  if (needsPerson(queue)) {
    const buttons = operator ? remedy(moment, queueOff) : 'Waits for an operator';
    const words = h('p', { class: 'said' }, queueText(queue));
    banners.push(banner('ask', 'queue', 'The queue waits', words, buttons));
  }
  return banners;
}

/** No element of one bench's banner is reused for another's. @param {import('../link/api.js').Api} api @returns {typeof banner} */
function bannerOf(api) {
  return (tone, key, title, ...rest) => banner(tone, api.titled(key), api.titled(title), ...rest);
}

/** @param {import('../link/types.js').Hold} held */
function hold({ rule, source, reason, outputs, for_s: forS, longest_s: longestS }) {
  const awaited = HOLD_ENDS_WITH.get(rule)?.replace('SOURCE', () => source) ?? 'the cause to go';
  // What has only lost its setting is put back, and has no cause that could last.
  const leftS = rule === 'restarted' || longestS == null ? 0 : longestS - forS;
  return [
    h('p', { class: 'said' }, `${reason}.`, outputs.length > 0 && ` Held: ${outputs.join(', ')}.`),
    h(
      'p',
      {},
      h('b', {}, `Waits for ${awaited}`),
      `, and then goes on by itself. ${span(forS)} so far`,
      leftS > 0 ? `; a trip in ${span(leftS)}.` : '.',
    ),
  ];
}

/** One request at a time, so that the buttons can only mean that one. @param {Moment} moment */
function request({ bench, api, live, operator }) {
  const banner = bannerOf(api);
  const [approval, ...others] = live ? bench.approvals : [];
  const question = live ? bench.question : null;
  const key = approval ? `approval ${approval.id}` : question ? `question ${question.number}` : '';
  const off = requestIsNew(`${api.name} ${key}`);
  const choice = (
    /** @type {string} */ no,
    /** @type {string} */ yes,
    /** @type {(yes: boolean) => unknown} */ answer,
  ) =>
    operator
      ? [
          button(no, () => answer(false), { off }),
          button(yes, () => answer(true), { off, kind: 'primary' }),
        ]
      : 'Waits for an operator';
  if (approval) {
    const leftS = (Date.parse(approval.expires) - Date.parse(bench.at)) / 1000;
    const words = [
      h(
        'p',
        {},
        `Asked by ${approval.asked_by} · request ${approval.id} · refused in ${span(leftS)}`,
        others.length > 0 && ` · ${others.length} more waiting`,
      ),
      approval.reason &&
        h('p', { class: 'said quiet' }, 'Its reason: ', h('q', {}, approval.reason)),
    ];
    return banner(
      'ask',
      key,
      `Approve? ${approval.command}`,
      words,
      choice('Reject', 'Approve', (yes) => api.decide(approval.id, yes)),
    );
  }
  return (
    question &&
    banner(
      'ask',
      key,
      question.text,
      h('p', {}, 'The recipe waits for an answer.'),
      choice('No', 'Yes', (yes) => api.answer(question.number, yes)),
    )
  );
}
