// What passed between an agent and its language model.
import { h } from '../ui/dom.js';
import { count } from '../ui/format.js';
import { tag } from '../ui/marks.js';

/** Over a whole run. @param {import('./types.js').ModelUse} use */
export function modelUseText(use) {
  return [
    `${use.model}, prompt ${use.prompt} version ${use.prompt_version}`,
    count(use.calls, 'call'),
    use.unanswered_calls > 0 && `${use.unanswered_calls} unanswered`,
    use.unusable_replies > 0 && `${use.unusable_replies} unusable`,
    `${use.tokens_in} tokens in, ${use.tokens_out} out`,
    use.cost > 0 && `cost ${use.cost.toPrecision(3)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** One step's call, for a list of facts. @param {import('./types.js').Exchange | null} exchange @returns {[string, import('../ui/dom.js').Children][]} */
export function exchangeFacts(exchange) {
  if (!exchange) return [];
  const { model, prompt, result, failures = [], latency_ms: latencyMs = 0 } = exchange;
  const tokens = `${exchange.tokens_estimated ? 'about ' : ''}${exchange.tokens_in} in, ${exchange.tokens_out} out`;
  const asked = result === 'not_asked' ? 'not asked' : `${(latencyMs / 1000).toFixed(1)} s`;
  return [
    ['Model', `${model}, prompt ${prompt.name} version ${prompt.version} · ${asked}`],
    ['Tokens', result !== 'not_asked' && result !== 'failed' && tokens],
    [
      'Errors',
      failures.length > 0 && failures.map(({ message }) => h('p', {}, tag('warn', message))),
    ],
  ];
}

/** What the agent was told and what it wrote, each folded. @param {import('./types.js').Step} step @param {string | null} instructions */
export function texts({ llm, raw }, instructions) {
  const all = [
    ['The model’s instructions', llm?.question && instructions],
    ['The prompt of this step', llm?.question],
    [llm ? 'The model’s reply' : 'The agent’s own text', raw],
  ];
  return all.map(
    ([name, text]) =>
      text && h('details', { key: name }, h('summary', {}, name), h('pre', { tabindex: 0 }, text)),
  );
}
