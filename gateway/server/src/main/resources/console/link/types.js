// What the HTTP API sends, as far as the console reads it. The OpenAPI document is the reference.

/** @typedef {Record<string, number | null | undefined> & {valve?: string | null}} Values */
/** @typedef {{key: string, name: string, unit: string, decimals: number}} Described */
/** @typedef {{min?: number | null, max?: number | null}} Limits */
/** @typedef {{do: string, c?: number, rpm?: number, ml?: number, reagent?: string, device?: string, open?: boolean, output?: string, value?: number}} Action */
/** @typedef {{result: string, rule: string, reason: string, largest: Action | null}} Ruling */
/** @typedef {{name: string, role: string}} Me */

/** @typedef {{quantity: string, value: number | null, unit: string, quality: string, trusted: boolean}} Reading */
/**
 * @typedef {object} Device
 * @property {string} name
 * @property {string} instrument
 * @property {string} role
 * @property {string} serves what a pump moves, an output sets, or a cutoff feeds
 * @property {string} health
 * @property {string} trouble
 * @property {number | null} age_s
 * @property {string} breaker
 * @property {Reading[]} readings
 */

/** @typedef {Record<'dosed_ml' | 'in_doubt_ml' | 'charged_ml', Record<string, number>>} Amounts each by pump */
/** @typedef {RunState & Amounts} Run */
/**
 * @typedef {object} RunState
 * @property {string} id
 * @property {string} status
 * @property {string} agent
 * @property {string} task
 * @property {string | null} sample
 * @property {Record<string, string>} tags
 * @property {number} elapsed_s
 * @property {number} max_time_s
 * @property {number | null} steps
 * @property {number | null} vetoes
 * @property {string} reason
 * @property {RecipeStep[]} recipe_steps
 * @property {string} ending
 * @property {boolean} resumable
 * @property {string | null} fallback why the rule agent took over from a language model
 */

/** @typedef {{step: string, does: string, state: 'ahead' | 'running' | 'done', runs: number, duration_s: number}} RecipeStep */
/** @typedef {{rule: string, source: string, reason: string, outputs: string[], for_s: number, longest_s: number | null}} Hold */
/** @typedef {{name: string, covered: boolean, standing: string, why: string, fix: string}} Hazard */
/** @typedef {{hazards: Hazard[], missing: string[], working_range: Record<string, Limits>}} Assessment */
/** @typedef {{used_ml: number, limit_ml: number | null}} Use */
/** @typedef {{pump: string, reagent: string, run: Use, hour: Use, bottle: Use}} Budget */
/** @typedef {{rule: string, source: string, message: string, state: string, active: boolean}} Alarm */
/** @typedef {{id: string, command: string, asked_by: string, reason: string, expires: string}} Approval */

/**
 * @typedef {object} Snapshot
 * @property {string} bench
 * @property {string} stage
 * @property {string} status
 * @property {number} time_s
 * @property {string} at
 * @property {number} seq
 * @property {number | null} speed
 * @property {{healthy: boolean, interlock_age_s: number, problems: string[]}} health
 * @property {Values} state
 * @property {Values} target
 * @property {Record<string, number>} bands
 * @property {string[]} floors
 * @property {Described[]} quantities
 * @property {Record<string, Limits>} envelope
 * @property {Device[]} devices
 * @property {{volume_ml: number | null, capacity_ml: number | null}} vessel
 * @property {Run | null} run
 * @property {Budget[]} budgets
 * @property {Alarm[]} alarms
 * @property {{rule: string, source: string, reason: string}[]} trips
 * @property {string[]} unconfirmed
 * @property {Hold[]} holds
 * @property {Record<string, string>} kept
 * @property {Approval[]} approvals
 * @property {{number: number, text: string} | null} question
 * @property {string[]} faults
 * @property {QueueStatus} queue
 */

/**
 * @typedef {object} QueueStatus
 * @property {'idle' | 'running' | 'paused' | 'waiting'} status
 * @property {string} why
 * @property {'continue' | 'reset' | 'device' | 'approval' | 'fresh_vessel' | null} needs
 * @property {number} length
 * @property {number} revision
 */
/** @typedef {QueueStatus & {items: Entry[], ended: Entry[]}} Queue */
/** @typedef {{sample?: string | null, tags?: Record<string, string>, parameters?: Record<string, string>, recipe_text?: string | null}} Order among other keys */
/**
 * @typedef {object} Entry
 * @property {number} id
 * @property {'queued' | 'running' | 'done' | 'removed'} status
 * @property {string} task
 * @property {Order} order
 * @property {string} added_by
 * @property {string} added_at
 * @property {string | null} approved_by
 * @property {string | null} run_id
 * @property {string | null} outcome
 * @property {string} detail
 */

/** @typedef {{seq: number, time_s: number, at: string, kind: string, source: string, text: string}} News */
/** @typedef {{kind: string, description: string, devices: string[]}} Fault */
/**
 * @typedef {object} Menu
 * @property {string[]} agents
 * @property {string[]} recipes
 * @property {Record<string, Record<string, string>>} parameters by recipe, with their defaults
 * @property {string[]} prompts
 * @property {string} target
 * @property {Fault[]} faults
 */

/** @typedef {{time_s: number} & Record<string, number | null>} Point */
/** @typedef {{time_s: number, kind: string, source: string, text: string, step?: number | null, until_s?: number | null}} Mark */
/** @typedef {{points: Point[], marks: Mark[]}} Course */

/**
 * What a live panel is drawn from.
 * @typedef {object} Moment
 * @property {Snapshot} bench
 * @property {import('./api.js').Api} api that bench's routes
 * @property {import('./feed.js').Doubt | null} doubt
 * @property {boolean} live false once the numbers are old
 * @property {boolean} operator whether the token may operate the bench
 */

export {};
