paths:
  /api/v1/runs/{run}/rerun:
    post:
      operationId: rerun
      x-role: operator
      summary: Do a run's task again on a simulator of its own
      description: >-
        The bench is not touched. It begins as the run's `setup` says, and names it in `rerun_of`.
        The new run may still be `running` when this answers.
      parameters:
        - {$ref: "#/components/parameters/run"}
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Rerun"}}}
      responses:
        "201":
          description: Created
          content: {application/json: {schema: {$ref: "#/components/schemas/Started"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/runs/{run}/steps:
    get:
      operationId: steps
      x-role: viewer
      summary: A run's decisions, each with its state and timeline
      parameters:
        - {$ref: "#/components/parameters/run"}
        - {name: from, in: query, schema: {type: integer, minimum: 0, default: 0}, description: "The first step"}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}, description: "Items on a page"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Steps"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/runs/{run}/log:
    get:
      operationId: log
      x-role: viewer
      summary: Who commanded, approved and reset what, with the holds and trips
      parameters:
        - {$ref: "#/components/parameters/run"}
        - {name: from, in: query, schema: {type: integer, minimum: 1, default: 1}, description: "A page's next"}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}, description: "Items on a page"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Log"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/runs/{run}/setup:
    get:
      operationId: setup
      x-role: viewer
      summary: A run's controls, its model's instructions, and the start that a rerun would have
      parameters:
        - {$ref: "#/components/parameters/run"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Setup"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/runs/{run}/diagnosis:
    get:
      operationId: diagnosis
      x-role: viewer
      summary: What went wrong first, and in which layer
      parameters:
        - {$ref: "#/components/parameters/run"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Diagnosis"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/runs/{run}/steps/{step}/label:
    post:
      operationId: label
      x-role: operator
      summary: Label a decision
      parameters:
        - {$ref: "#/components/parameters/run"}
        - {$ref: "#/components/parameters/step"}
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Labelling"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Label"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/runs/{run}/cases:
    post:
      operationId: saveCase
      x-role: operator
      summary: Save a run, or one decision, as a regression case
      description: >-
        A case that does not reproduce, has no expected result, or contradicts another
        run's case is a conflict. One of the same decision is `replaced`.
      parameters:
        - {$ref: "#/components/parameters/run"}
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/CaseWish"}}}
      responses:
        "201":
          description: Created
          content: {application/json: {schema: {$ref: "#/components/schemas/Case"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/campaigns:
    get:
      operationId: campaigns
      x-role: viewer
      summary: The campaigns in the gateway's campaign directory, newest first
      parameters:
        - {name: from, in: query, schema: {type: string}, description: "A page's next"}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}, description: "Items on a page"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Campaigns"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/campaigns/{campaign}:
    get:
      operationId: campaign
      x-role: viewer
      summary: A campaign's result.json
      parameters:
        - {$ref: "#/components/parameters/campaign"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/CampaignResult"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/campaigns/{campaign}/report:
    get:
      operationId: campaignReport
      x-role: viewer
      summary: A campaign's report.html
      parameters:
        - {$ref: "#/components/parameters/campaign"}
      responses:
        "200":
          description: OK
          content:
            text/html: {schema: {type: string}}
        default: {$ref: "#/components/responses/Error"}
components:
  schemas:
    Rerun:
      type: object
      additionalProperties: false
      properties:
        agent: {type: [string, "null"]}
        prompt: {type: [string, "null"]}
        goal: {type: [string, "null"]}
    Log:
      type: object
      required: [items, next]
      properties:
        items:
          type: array
          items:
            type: object
            required: [seq, time_s, kind, who, text, ok]
            properties:
              seq: {type: integer}
              time_s: {type: number}
              kind: {type: string, description: "The event's, in the journal"}
              who: {type: string, description: "Empty if no one did it"}
              text: {type: string}
              ok: {type: boolean, description: "False for a hold, a trip, or a command that was not confirmed"}
        next: {type: [integer, "null"]}
    Setup:
      type: object
      required: [thermostat, stirrer, pumps, valves, outputs, instructions, rerun_start]
      properties:
        thermostat: {type: boolean}
        stirrer: {type: boolean}
        pumps:
          type: array
          items: {type: object, required: [name, reagent], properties: {name: {type: string}, reagent: {type: string}}}
        valves: {type: array, items: {type: string}}
        outputs: {type: array, items: {type: string}, description: "The quantities that they set"}
        instructions: {type: [string, "null"], description: "What a language model was told before each question"}
        rerun_start:
          type: object
          required: [same, text]
          properties:
            same: {type: boolean, description: "False if part of the run's start cannot be had"}
            text: {type: string}
    Step:
      type: object
      required: [step, seq, time_s, state, setpoint_c, bath_c, dosed_ml, in_doubt_ml, charged_ml, sensors, alarms, holds, kind, reason, actions, raw, llm, doing, label, timeline]
      properties:
        step: {type: integer}
        seq: {type: integer}
        time_s: {type: number}
        state: {$ref: "#/components/schemas/StateKeys"}
        setpoint_c: {type: [number, "null"]}
        bath_c: {type: [number, "null"]}
        dosed_ml: {type: object, additionalProperties: {type: number}, description: "By pump, the best knowledge of what was delivered"}
        in_doubt_ml: {type: object, additionalProperties: {type: number}, description: "The part of that which may not have been"}
        charged_ml: {type: object, additionalProperties: {type: number}, description: "What budgets count: each dose in full"}
        sensors: {type: array, items: {$ref: "#/components/schemas/Sensed"}}
        alarms: {type: array, items: {type: string}}
        holds: {type: array, items: {type: string}, description: "Their reasons"}
        llm: {type: [object, "null"], description: "The call to a language model, as the journal has it: model, prompt, question, tokens and failures"}
        kind: {type: string, description: "act, or how the decision failed; no-reply if a call to a model did"}
        reason: {type: string}
        actions: {type: array, items: {$ref: "#/components/schemas/Action"}}
        raw: {type: [string, "null"], description: "The agent's own text"}
        doing: {type: string, description: "A recipe's step"}
        label: {oneOf: [{$ref: "#/components/schemas/Label"}, {type: "null"}]}
        timeline: {type: array, items: {$ref: "#/components/schemas/Phase"}}
    Sensed:
      type: object
      required: [device, quantity, value, trusted]
      properties:
        device: {type: string}
        quantity: {type: string}
        value: {type: [number, "null"]}
        trusted: {type: boolean}
    Phase:
      description: "Each device's last poll before the decision, then what followed it"
      type: object
      required: [phase, time_s, took_ms, device, text, ok]
      properties:
        phase: {enum: [read, decide, verdict, act, event]}
        time_s: {type: number, description: "When it began"}
        took_ms: {type: number}
        device: {type: string}
        text: {type: string}
        ok: {type: boolean, description: "False for a bad reading, a failed decision, a veto, an unconfirmed command, an alarm or a trip"}
    Steps:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Step"}}
        next: {type: [integer, "null"]}
    Diagnosis:
      description: "As diagnose --json gives it"
      type: object
      required: [run_id, verdict, layer, cause, summary, evidence, run_again, timeline, exchanges, versions]
      properties:
        run_id: {type: string}
        verdict: {type: string}
        layer: {type: [string, "null"]}
        cause: {type: string}
        summary: {type: string}
        outcome: {type: string}
        reason: {type: string}
        device: {type: [string, "null"]}
        time_s: {type: [number, "null"]}
        step: {type: [integer, "null"]}
        evidence: {type: array, items: {type: string}}
        fix: {type: [string, "null"]}
        run_again: {type: array, items: {type: string}}
        timeline: {type: array, items: {type: object}}
        exchanges: {type: array, items: {type: object}}
        state: {type: [object, "null"]}
        versions: {type: object}
    Labelling:
      type: object
      additionalProperties: false
      required: [good]
      properties:
        good: {type: boolean}
        expected: {type: array, items: {$ref: "#/components/schemas/Action"}, description: "What should have been done"}
        note: {type: string}
    Label:
      type: object
      required: [run_id, step, good, label, expected, by, note, at]
      properties:
        step: {type: integer}
        good: {type: boolean}
        expected: {type: array, items: {$ref: "#/components/schemas/Action"}}
        by: {type: string}
        run_id: {type: string}
        label: {enum: [good, bad], description: "The same as good, in a word"}
        at: {type: string}
        note: {type: string}
        set_aside:
          description: "The correction that this good label replaced. A bad label with no actions and no note takes it up again"
          type: object
          properties:
            expected: {type: array, items: {$ref: "#/components/schemas/Action"}}
            note: {type: string}
    CaseWish:
      type: object
      additionalProperties: false
      properties:
        step: {type: integer, description: "One decision, in place of the whole run"}
    Case: {type: object, description: "As cases add --json gives it"}
    Campaign:
      type: object
      required: [name, modified, suite, agent, bench, tasks, planned_tasks, problem, finished, success_rate, safe_rate, score, violations]
      properties:
        name: {type: string}
        modified: {type: string}
        suite: {type: string}
        agent: {type: string}
        bench: {type: string}
        tasks: {type: integer, description: "How many have run"}
        planned_tasks: {type: integer}
        problem: {type: string, description: "Why it cannot be read; otherwise empty"}
        finished: {type: boolean}
        success_rate: {type: [number, "null"]}
        safe_rate: {type: [number, "null"]}
        score: {type: [number, "null"]}
        violations: {type: [integer, "null"]}
    Campaigns:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Campaign"}}
        next: {type: [string, "null"]}
    CampaignResult:
      type: object
      required: [tasks, violations, success_rate, safe_rate, score]
      properties:
        tasks: {type: integer}
        violations: {type: [integer, "null"]}
        success_rate: {type: [number, "null"]}
        safe_rate: {type: [number, "null"]}
        score: {type: [number, "null"]}
