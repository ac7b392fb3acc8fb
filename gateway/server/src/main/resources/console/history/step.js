// One step: the state that the agent saw, what it decided, and the timeline of read, decide, verdict and act.
import { h, svg } from '../ui/dom.js';
import {
  actionText,
  amount,
  clock,
  count,
  digits,
  dosedText,
  quantity,
  sentence,
} from '../ui/format.js';
import { tag } from '../ui/marks.js';
import { facts, panel, quiet } from '../ui/widgets.js';
import { exchangeFacts, texts } from './exchange.js';
import { labelTools } from './labels.js';

/** @import { Phase, Step } from './types.js' */

/** Decisions that did not act, by their kind. @type {Record<string, string>} */
const UNUSED = {
  late: 'The decision came too late, and was not used.',
  'no-reply': 'The model gave no reply, so nothing was done.',
  malformed: 'The answer was not a decision, so nothing was done.',
  failed: 'The agent gave up.',
  crashed: 'The agent hung or died.',
};

/**
 * @param {import('./tape.js').Tape} tape
 * @param {Step} step
 * @param {{side: string, operator: boolean, redraw: () => void}} how
 */
export function stepPanel(tape, step, { side, operator, redraw }) {
  const last = tape.series.steps - 1;

  const doubted = step.sensors
    .filter((sensor) => !sensor.trusted)
    .map((sensor) => `${sensor.device} (${quantity(sensor.quantity).name})`);
  const tile = (/** @type {string} */ name, /** @type {string} */ value, unit = '') =>
    h('div', {}, h('dt', {}, name), h('dd', {}, h('b', {}, value), ` ${unit}`));
  return panel(
    'step',
    `${side}Step ${step.step} of ${last}`,
    quiet(`${step.step === last ? 'the last, ' : ''}at ${clock(step.time_s)}`),
    h(
      'dl',
      { class: 'tiles' },
      tape.keys.map((key) =>
        tile(quantity(key).name, digits(key, step.state[key]), quantity(key).unit),
      ),
      step.state.valve && tile('Valve', step.state.valve),
    ),
    labelTools(tape, step, operator, redraw),
    step.kind in UNUSED && h('p', {}, tag('warn', UNUSED[step.kind])),
    step.kind !== 'no-reply' && h('blockquote', {}, step.reason || 'No reason given.'),
    facts([
      ['Decided', step.actions.map((action) => actionText(action)).join('; ') || 'Nothing'],
      ['Recipe', step.doing],
      ['On hold', step.holds.length > 0 && tag('warn', step.holds.join('; '))],
      ...exchangeFacts(step.llm),
      ['Thermostat', step.setpoint_c != null && `set to ${amount('setpoint_c', step.setpoint_c)}`],
      ['Dosed so far', dosedText(step)],
      ['Not trusted', doubted.length > 0 && tag('warn', doubted.join(', '))],
      ['Alarms', step.alarms.length > 0 && tag('warn', step.alarms.join('; '))],
    ]),
    timeline(step),
    h('div', { key: 'texts' }, texts(step, tape.setup.instructions)),
  );
}

/** The good reads are folded into one line, so that what followed them is in sight. @param {Step} step */
function timeline({ timeline: phases, time_s: decidedS }) {
  const endOf = (/** @type {Phase} */ phase) => phase.time_s + phase.took_ms / 1000;
  const startS = Math.min(decidedS, ...phases.map((phase) => phase.time_s));
  const lengthS = Math.max(decidedS, ...phases.map(endOf)) - startS || 1;
  const share = (/** @type {number} */ seconds) => `${((98 * seconds) / lengthS).toFixed(1)}%`;
  const cells = (/** @type {Phase} */ phase) => {
    const afterS = phase.time_s - decidedS;
    const words = [phase.device, phase.text].filter(Boolean).join(': ');
    return [
      h('b', {}, sentence(phase.phase)),
      h('p', {}, phase.ok ? words : tag(phase.phase === 'verdict' ? 'veto' : 'warn', words)),
      h('small', {}, `${afterS < -0.005 ? '−' : '+'}${Math.abs(afterS).toFixed(2)} s`),
      svg(
        'svg',
        { class: 'span', role: 'img', 'aria-label': `took ${Math.round(phase.took_ms)} ms` },
        svg('title', {}, `${Math.round(phase.took_ms)} ms`),
        svg('rect', {
          x: share(phase.time_s - startS),
          width: share(Math.max(phase.took_ms / 1000, lengthS / 50)),
          height: '100%',
        }),
      ),
    ];
  };
  const line = (/** @type {Phase} */ phase) => h('li', { class: 'phase' }, cells(phase));
  const reads = phases.filter((phase) => phase.phase === 'read' && phase.ok);
  const firstS = Math.min(...reads.map((read) => read.time_s));
  const all = {
    phase: 'read',
    ok: true,
    device: '',
    text: `${count(reads.length, 'device')} answered`,
    time_s: firstS,
    took_ms: 1000 * (Math.max(...reads.map(endOf)) - firstS),
  };
  const folded =
    reads.length > 0 &&
    h(
      'li',
      { key: 'reads' },
      h('details', {}, h('summary', { class: 'phase' }, cells(all)), h('ol', {}, reads.map(line))),
    );
  return h(
    'ol',
    { class: 'timeline', key: 'timeline', 'aria-label': 'Timeline' },
    folded,
    phases.filter((phase) => !reads.includes(phase)).map(line),
  );
}
