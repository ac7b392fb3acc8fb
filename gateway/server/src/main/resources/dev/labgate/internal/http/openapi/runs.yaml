paths:
  /api/v1/runs:
    post:
      operationId: start
      x-role: operator
      summary: Start a run
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/RunOrder"}}}
      responses:
        "201":
          description: Created
          content: {application/json: {schema: {$ref: "#/components/schemas/Started"}}}
        default: {$ref: "#/components/responses/Error"}
    get:
      operationId: runs
      x-role: viewer
      summary: The journal's runs, newest first
      parameters:
        - {$ref: "#/components/parameters/runsSearch"}
        - {$ref: "#/components/parameters/runsSample"}
        - {$ref: "#/components/parameters/runsTag"}
        - {$ref: "#/components/parameters/runsOutcome"}
        - {$ref: "#/components/parameters/runsRecipe"}
        - {$ref: "#/components/parameters/runsBench"}
        - {$ref: "#/components/parameters/runsStage"}
        - {name: from, in: query, schema: {type: string}, description: "A page's next"}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 50}, description: "Items on a page"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Runs"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/table:
    get:
      operationId: table
      x-role: viewer
      summary: One flat row for each run, oldest first, with its parameters, results and tags
      parameters:
        - {$ref: "#/components/parameters/runsSearch"}
        - {$ref: "#/components/parameters/runsSample"}
        - {$ref: "#/components/parameters/runsTag"}
        - {$ref: "#/components/parameters/runsOutcome"}
        - {$ref: "#/components/parameters/runsRecipe"}
        - {$ref: "#/components/parameters/runsBench"}
        - {$ref: "#/components/parameters/runsStage"}
        - {name: format, in: query, schema: {enum: [json, csv], default: json}, description: "A CSV is the whole table"}
        - {name: from, in: query, schema: {type: string}, description: "A page's next"}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 200}, description: "Items on a page"}
      responses:
        "200":
          description: OK
          content:
            application/json: {schema: {$ref: "#/components/schemas/Table"}}
            text/csv: {schema: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/runs/{run}/results:
    post:
      operationId: recordResults
      x-role: agent
      summary: Add results that were measured elsewhere, under the token's name
      parameters:
        - {$ref: "#/components/parameters/run"}
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [results]
              properties:
                results: {type: object, minProperties: 1, additionalProperties: {type: [number, string, "null"], maxLength: 200}, description: "A key given again is corrected, and null withdraws it"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/RunResults"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/runs/{run}:
    get:
      operationId: run
      x-role: viewer
      summary: One run in brief
      parameters:
        - {$ref: "#/components/parameters/run"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Run"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/runs/{run}/series:
    get:
      operationId: series
      x-role: viewer
      summary: A run's plots, thinned so that each stretch keeps its extremes and gaps
      parameters:
        - {$ref: "#/components/parameters/run"}
        - {name: points, in: query, schema: {type: integer, minimum: 50, maximum: 5000, default: 1000}, description: "The most points to give"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Series"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/runs/{run}/events:
    get:
      operationId: runEvents
      x-role: viewer
      summary: A run's events, as the journal has them
      parameters:
        - {$ref: "#/components/parameters/run"}
        - {name: from, in: query, schema: {type: integer, minimum: 1, default: 1}, description: "The first seq"}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 200}, description: "Items on a page"}
        - {name: kinds, in: query, schema: {type: string}, description: "Only these, separated by commas"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Entries"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/runs/{run}/export:
    get:
      operationId: export
      x-role: viewer
      summary: A run as a file
      parameters:
        - {$ref: "#/components/parameters/run"}
        - {name: format, in: query, schema: {enum: [csv, jsonl, html], default: csv}, description: "Every reading, every event, or a page with plots"}
        - {name: layout, in: query, schema: {enum: [long, wide], default: long}, description: "Of a CSV: a row for each reading, or for each time"}
        - {name: every, in: query, schema: {type: string}, description: "Thins a CSV to one row in this time, such as 10s"}
      responses:
        "200":
          description: OK
          content:
            text/csv: {schema: {type: string}}
            application/x-ndjson: {schema: {type: string}}
            text/html: {schema: {type: string}}
        default: {$ref: "#/components/responses/Error"}
components:
  parameters:
    runsSearch: {name: q, in: query, schema: {type: string, maxLength: 200}, description: "Words, each of which is in the run's id, name, sample, tags, parameters or results"}
    runsSample: {name: sample, in: query, schema: {type: string}}
    runsTag: {name: tag, in: query, schema: {type: array, items: {type: string}}, description: "KEY=VALUE; may be repeated"}
    runsOutcome: {name: outcome, in: query, schema: {enum: [succeeded, failed, tripped, cancelled, running, interrupted, damaged]}}
    runsRecipe: {name: recipe, in: query, schema: {type: string}, description: "Its name, or its file's without .yaml"}
    runsBench: {name: bench, in: query, schema: {type: string}, description: "Only the runs of the bench with this name"}
    runsStage: {name: stage, in: query, schema: {enum: [simulation, shadow, supervised, autonomous, upkeep]}}
  schemas:
    RecordedResult:
      type: object
      required: [key, value, by, at]
      properties:
        key: {type: string}
        value: {type: [number, string, "null"], description: "Null withdraws it"}
        by: {type: string}
        at: {type: string}
    RunResults:
      type: object
      required: [run_id, results, recorded]
      properties:
        run_id: {type: string}
        results: {type: object, additionalProperties: {type: [number, string]}}
        recorded: {type: array, items: {$ref: "#/components/schemas/RecordedResult"}}
    Table:
      type: object
      required: [columns, groups, units, items, next]
      properties:
        columns: {type: array, items: {type: string}, description: "Of the whole table, on every page"}
        groups: {type: object, additionalProperties: {type: array, items: {type: string}}, description: "The columns under run, parameters, results and tags"}
        units: {type: object, additionalProperties: {type: string}, description: "By column, the unit of a parameter's numbers"}
        items: {type: array, items: {type: object, additionalProperties: {type: [number, string, "null"]}}}
        next: {type: [string, "null"]}
    RunBrief:
      type: object
      required: [run_id, outcome, task, name, recipe_name, sample, tags, parameters, results, rerun_of, attempts, events, reason, fallback, steps, vetoes, duration_s]
      properties:
        run_id: {type: string}
        outcome: {enum: [succeeded, failed, tripped, cancelled, running, interrupted, damaged]}
        task: {type: string}
        attempts: {type: integer}
        events: {type: integer}
        at: {type: string}
        stage: {type: string}
        bench: {type: string}
        agent: {type: string}
        seed: {type: integer}
        target: {$ref: "#/components/schemas/Target"}
        name: {type: string, description: "The recipe's name, the target or the goal"}
        recipe: {type: string, description: "Its file"}
        recipe_name: {type: [string, "null"]}
        sample: {type: [string, "null"]}
        tags: {type: object, additionalProperties: {type: string}}
        parameters: {type: object, additionalProperties: {type: [number, string]}, description: "The recipe's, defaults too. One with a unit is text"}
        results: {type: object, additionalProperties: {type: [number, string]}, description: "The run's own, and those recorded afterwards"}
        rerun_of: {type: [string, "null"]}
        archived: {type: boolean, description: "If so, its plots, steps, exports and diagnosis are refused until it is restored"}
        reason: {type: string, description: "Why it ended"}
        fallback: {type: [string, "null"], description: "Why the rule agent took over from a language model"}
        steps: {type: [integer, "null"]}
        vetoes: {type: [integer, "null"]}
        duration_s: {type: [number, "null"]}
    Runs:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/RunBrief"}}
        next: {type: [string, "null"]}
    Run:
      type: object
      required: [run_id, outcome, task, name, recipe_name, sample, tags, parameters, results, rerun_of, attempts, events, result, fallback, dosed_ml, in_doubt_ml, charged_ml, doses_in_doubt, timeline, labels, recorded]
      properties:
        run_id: {type: string}
        outcome: {enum: [succeeded, failed, tripped, cancelled, running, interrupted, damaged]}
        task: {type: string}
        attempts: {type: integer}
        events: {type: integer}
        at: {type: string}
        stage: {type: string}
        bench: {type: string}
        agent: {type: string}
        seed: {type: integer}
        target: {$ref: "#/components/schemas/Target"}
        name: {type: string, description: "The recipe's name, the target or the goal"}
        recipe: {type: string, description: "Its file"}
        recipe_name: {type: [string, "null"]}
        sample: {type: [string, "null"]}
        tags: {type: object, additionalProperties: {type: string}}
        parameters: {type: object, additionalProperties: {type: [number, string]}, description: "The recipe's, defaults too. One with a unit is text"}
        results: {type: object, additionalProperties: {type: [number, string]}, description: "The run's own, and those recorded afterwards"}
        rerun_of: {type: [string, "null"]}
        archived: {type: boolean, description: "If so, its plots, steps, exports and diagnosis are refused until it is restored"}
        result: {type: [object, "null"], description: "As run --json gives it"}
        fallback: {type: [string, "null"], description: "Why the rule agent took over from a language model"}
        dosed_ml: {type: object, additionalProperties: {type: number}, description: "By pump, the best knowledge of what was delivered"}
        in_doubt_ml: {type: object, additionalProperties: {type: number}, description: "The part of that which may not have been"}
        charged_ml: {type: object, additionalProperties: {type: number}, description: "What budgets count: each dose in full"}
        recorded: {type: array, items: {$ref: "#/components/schemas/RecordedResult"}, description: "In order, with what was later corrected"}
        reason: {type: string, description: "Why it ended"}
        steps: {type: [integer, "null"]}
        vetoes: {type: [integer, "null"]}
        duration_s: {type: [number, "null"]}
        doses_in_doubt: {type: array, items: {type: object}}
        timeline: {type: array, items: {$ref: "#/components/schemas/Entry"}, description: "Alarms, trips, approvals and restarts"}
        labels: {type: array, items: {$ref: "#/components/schemas/Label"}}
    Entry:
      type: object
      required: [seq, time_s, kind, body]
      properties:
        seq: {type: integer}
        time_s: {type: number}
        kind: {type: string}
        body: {type: object}
    Entries:
      type: object
      required: [items, next]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Entry"}}
        next: {type: [integer, "null"]}
    Series:
      type: object
      required: [run_id, steps, envelope, points, marks]
      properties:
        run_id: {type: string}
        steps: {type: integer, description: "How many decisions there are, numbered from 0"}
        envelope: {type: object, additionalProperties: {$ref: "#/components/schemas/Range"}}
        quantities: {type: array, items: {$ref: "#/components/schemas/Quantity"}}
        points: {type: array, items: {$ref: "#/components/schemas/SeriesPoint"}}
        marks: {type: array, items: {$ref: "#/components/schemas/Mark"}, description: "At most 500 of each kind, evenly thinned"}
    SeriesPoint:
      type: object
      additionalProperties: {type: [number, "null"], description: "Each further quantity under its key, and for every quantity its target under target_KEY and half its band's width under band_KEY"}
      required: [step, time_s, temperature_c, ph, stir_rpm, setpoint_c, target_temperature_c, target_ph, target_stir_rpm]
      properties:
        step: {type: integer}
        time_s: {type: number}
        temperature_c: {type: [number, "null"]}
        ph: {type: [number, "null"]}
        stir_rpm: {type: [number, "null"]}
        setpoint_c: {type: [number, "null"]}
        target_temperature_c: {type: [number, "null"]}
        target_ph: {type: [number, "null"]}
        target_stir_rpm: {type: [number, "null"]}
        band_temperature_c: {type: [number, "null"]}
        band_ph: {type: [number, "null"]}
        band_stir_rpm: {type: [number, "null"]}
    Mark:
      type: object
      required: [time_s, step, kind, source, text]
      properties:
        time_s: {type: number}
        step: {type: [integer, "null"]}
        kind: {enum: [dose, veto, trip, alarm, hold]}
        until_s: {type: [number, "null"], description: "When a hold ended; null while it lasts"}
        source: {type: string}
        text: {type: string}
