// What the API's history routes send, as far as the console reads it.

/** @import { Action, Amounts, Described, Limits, Mark, Point, Values } from '../link/types.js' */

/**
 * @template T
 * @typedef {{items: T[], next: string | null}} Page
 */
/**
 * @typedef {object} Heading
 * @property {string} run_id
 * @property {string} outcome
 * @property {string} name
 * @property {string | null} [recipe]
 * @property {string} [goal]
 * @property {string} [at]
 * @property {string} [stage]
 * @property {string} [bench]
 * @property {string} [agent]
 * @property {string | null} fallback
 * @property {string | null} [sample]
 * @property {Record<string, string>} [tags]
 * @property {Record<string, string | number>} [parameters]
 * @property {Record<string, string | number>} [results]
 * @property {string | null} [rerun_of]
 * @property {boolean} [archived]
 */
/** @typedef {{reason?: string, steps?: number | null, vetoes?: number | null, duration_s?: number | null}} Ending */
/** @typedef {Heading & Ending} Brief */

/** @typedef {{ml: number, mmol: number | null, ph: number, mol_per_l?: number | null, method: string}} EndPoint */
/** @typedef {{step: string, pump: string, end_points?: EndPoint[], end_point_ml: number | null, points: {ml: number, ph: number, dose: string}[]}} Titration */
/** @typedef {{model: string, prompt: string, prompt_version: number, calls: number, unusable_replies: number, unanswered_calls: number, tokens_in: number, tokens_out: number, cost: number}} ModelUse */
/** @typedef {Ending & {final?: Values, llm?: ModelUse, recipe?: {titrations: Titration[]}}} Result */
/** @typedef {{key: string, value: string | number, by: string, at: string}} Note */
/** @typedef {Heading & Amounts & {result: Result | null, recorded?: Note[]}} Recorded */

/** @typedef {Record<string, string | number | null | undefined>} Row */
/** @typedef {{columns: string[], groups: Record<string, string[]>, units: Record<string, string>}} Columns */
/** @typedef {{seq: number, time_s: number, kind: string, who: string, text: string, ok: boolean}} LogLine */
/**
 * @typedef {object} Setup
 * @property {boolean} thermostat
 * @property {boolean} stirrer
 * @property {{name: string, reagent: string}[]} pumps
 * @property {string[]} valves
 * @property {string[]} outputs
 * @property {string | null} instructions
 * @property {{same: boolean, text: string}} rerun_start
 */

/** @typedef {{steps: number, quantities: Described[], envelope: Record<string, Limits>, points: (Point & {step: number})[], marks: Mark[]}} Series */
/** @typedef {{good: boolean, expected?: Action[], note?: string}} Labelling */
/** @typedef {{good: boolean, expected: Action[], set_aside?: {expected: Action[], note: string}, by: string, note: string}} Label */
/** @typedef {{name: string, merged: boolean, replaced: string[]}} SavedCase */
/** @typedef {{phase: string, time_s: number, took_ms: number, device: string, text: string, ok: boolean}} Phase */

/**
 * @typedef {object} Exchange
 * @property {string} model
 * @property {{name: string, version: number}} prompt
 * @property {string} result
 * @property {string} [question]
 * @property {number} [tokens_in]
 * @property {number} [tokens_out]
 * @property {boolean} [tokens_estimated]
 * @property {number} [latency_ms]
 * @property {{message: string}[]} [failures]
 */

/**
 * @typedef {object} Step
 * @property {number} step
 * @property {number} time_s
 * @property {Values} state
 * @property {number | null} setpoint_c
 * @property {Record<string, number>} dosed_ml
 * @property {Record<string, number>} in_doubt_ml
 * @property {Record<string, number>} charged_ml
 * @property {{device: string, quantity: string, trusted: boolean}[]} sensors
 * @property {string[]} alarms
 * @property {string[]} holds
 * @property {string} kind
 * @property {string} reason
 * @property {Action[]} actions
 * @property {string | null} raw
 * @property {Exchange | null} llm
 * @property {string} doing
 * @property {Label | null} label
 * @property {Phase[]} timeline
 */

/**
 * @typedef {object} Diagnosis
 * @property {string} outcome
 * @property {string} verdict
 * @property {string | null} layer
 * @property {string} summary
 * @property {string | null} [device]
 * @property {number | null} [step]
 * @property {string[]} evidence
 * @property {string | null} [fix]
 * @property {string[]} run_again
 */

/**
 * @typedef {object} Campaign
 * @property {string} name
 * @property {string} modified
 * @property {string} suite
 * @property {string} agent
 * @property {number} tasks
 * @property {number} planned_tasks
 * @property {string} problem
 * @property {boolean} finished
 * @property {number | null} success_rate
 * @property {number | null} score
 * @property {number | null} violations
 */

export {};
