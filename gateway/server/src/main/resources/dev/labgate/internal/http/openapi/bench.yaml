paths:
  /api/v1/state:
    get:
      operationId: state
      x-role: viewer
      summary: The bench now
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/State"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/events:
    get:
      operationId: events
      x-role: viewer
      summary: The event stream
      description: >-
        Server-sent events, each with one line of JSON. `state` (State) comes at once and then four times a
        second; a slow reader gets only the newest. `news` (News) has its seq as its id. `heartbeat` ({})
        comes every 2 s. A reader more than 500 pieces of news behind sees a gap in their ids. The
        stream ends when its token is removed, or nothing has been read for 20 s.
      parameters:
        - {name: Last-Event-ID, in: header, schema: {type: integer}, description: "The same as after"}
        - {name: after, in: query, schema: {type: integer, minimum: 0}, description: "Begin with the news after this seq, of which the last 500 are kept"}
      responses:
        "200":
          description: OK
          content:
            text/event-stream: {schema: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/recent:
    get:
      operationId: recent
      x-role: viewer
      summary: What the live plots show
      parameters:
        - {name: after_s, in: query, schema: {type: number}, description: "Only after this time on the bench's clock"}
        - {name: points, in: query, schema: {type: integer, minimum: 10, maximum: 5000, default: 1000}, description: "The most points to give"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Recent"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/choices:
    get:
      operationId: choices
      x-role: viewer
      summary: All that a request may name
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Choices"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/stop:
    post:
      operationId: stop
      x-role: agent
      summary: Emergency stop
      description: >-
        Trips the interlock, and answers without waiting: `unconfirmed` in the state tells how it went.
        No limit applies, and any body or idempotency key is ignored.
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/assessment:
    get:
      operationId: assessment
      x-role: viewer
      summary: What the bench is and is not protected from
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Assessment"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/commands:
    post:
      operationId: command
      x-role: agent
      summary: Put one command to the interlock
      description: >-
        A veto is an answer, not an error. An agent's command waits for approval, unless it stops something.
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Command"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Ruling"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/commands/check:
    post:
      operationId: check
      x-role: agent
      summary: The interlock's verdict on a command, which is not sent
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Command"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Ruling"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/ack:
    post:
      operationId: acknowledge
      x-role: operator
      summary: Acknowledge the alarms
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Acknowledged"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/reset:
    post:
      operationId: reset
      x-role: operator
      summary: Clear the trips, if their causes are gone
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/refill:
    post:
      operationId: refill
      x-role: operator
      summary: Record a fresh bottle
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Refill"}}}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/vessel/fresh:
    post:
      operationId: freshVessel
      x-role: operator
      summary: Record that the vessel is as the bench file describes it
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/approvals/{approval}/approve:
    post:
      operationId: approve
      x-role: operator
      summary: Approve the command that waits
      parameters:
        - {$ref: "#/components/parameters/approval"}
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/approvals/{approval}/reject:
    post:
      operationId: reject
      x-role: operator
      summary: Reject the command that waits
      parameters:
        - {$ref: "#/components/parameters/approval"}
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/questions/{question}/answer:
    post:
      operationId: answer
      x-role: operator
      summary: Answer a recipe's question
      parameters:
        - {$ref: "#/components/parameters/question"}
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Answer"}}}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/simulation/faults:
    post:
      operationId: inject
      x-role: operator
      summary: Inject a fault
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Fault"}}}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/simulation/speed:
    post:
      operationId: speed
      x-role: operator
      summary: Set the simulation's speed
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Speed"}}}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/simulation/renew:
    post:
      operationId: renew
      x-role: operator
      summary: Take a fresh vessel and full bottles, and end every fault and trip
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/run/pause:
    post:
      operationId: pause
      x-role: operator
      summary: Pause the run under way
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/run/continue:
    post:
      operationId: continue
      x-role: operator
      summary: End the pause
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/run/skip:
    post:
      operationId: skip
      x-role: operator
      summary: Skip the recipe's running step
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                step: {type: string, description: "Its number, such as 2.1. Needed while several run side by side"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/run/extend:
    post:
      operationId: extend
      x-role: operator
      summary: Lengthen the recipe's running step
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              required: [by]
              properties:
                step: {type: string, description: "Its number, such as 2.1. Needed while several run side by side"}
                by: {type: string, description: "A duration, such as 30 min"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/run/cancel:
    post:
      operationId: cancel
      x-role: operator
      summary: End the run under way, through the safe state
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/runs/{run}/resume:
    post:
      operationId: resume
      x-role: operator
      summary: Go on with a run from its last checkpoint
      parameters:
        - {$ref: "#/components/parameters/run"}
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Started"}}}
        default: {$ref: "#/components/responses/Error"}
components:
  schemas:
    StateKeys:
      description: "Null where there is no good reading. Each further quantity of the bench is here under its own key"
      type: object
      additionalProperties: {type: [number, "null"]}
      required: [temperature_c, ph, stir_rpm, valve, alarm]
      properties:
        temperature_c: {type: [number, "null"]}
        ph: {type: [number, "null"]}
        stir_rpm: {type: [number, "null"]}
        valve: {enum: [open, closed, null]}
        alarm: {type: boolean}
    Quantity:
      type: object
      required: [key, name, unit, decimals]
      properties:
        key: {type: string}
        name: {type: string}
        unit: {type: string}
        decimals: {type: integer, description: "How many are worth showing"}
    Target:
      type: object
      additionalProperties: {type: number, description: "Any further quantity"}
      properties:
        temperature_c: {type: number}
        ph: {type: number}
        stir_rpm: {type: number}
        valve: {enum: [open, closed]}
    Range:
      type: object
      properties:
        min: {type: [number, "null"]}
        max: {type: [number, "null"]}
    State:
      type: object
      required: [temperature_c, ph, stir_rpm, valve, alarm, state, bench, stage, status, time_s, at, seq, speed, health, target, bands, floors, envelope, devices, hazards, vessel, run, budgets, alarms, trips, unconfirmed, holds, kept, approvals, question, faults]
      properties:
        temperature_c: {type: [number, "null"]}
        ph: {type: [number, "null"]}
        stir_rpm: {type: [number, "null"]}
        valve: {enum: [open, closed, null]}
        alarm: {type: boolean}
        state: {$ref: "#/components/schemas/StateKeys", description: "The same five keys, and every further quantity"}
        quantities: {type: array, items: {$ref: "#/components/schemas/Quantity"}}
        bench: {type: string}
        stage: {enum: [simulation, shadow, supervised, autonomous]}
        status: {enum: [starting, idle, running, paused, tripped, unreachable]}
        time_s: {type: number, description: "On the bench's clock, which starts with the gateway and in a simulation is simulated"}
        at: {type: string, description: "Wall time, in ISO 8601"}
        seq: {type: integer, description: "Of the latest news"}
        speed: {type: [number, "null"], description: "Null on a real bench"}
        health: {$ref: "#/components/schemas/Health"}
        target: {$ref: "#/components/schemas/Target", description: "The run's, or what its recipe has set so far"}
        bands: {type: object, additionalProperties: {type: number}, description: "By quantity, how near to its target it is held"}
        floors: {type: array, items: {type: string}, description: "The targets that are only a least value, since a cascade may raise them"}
        envelope: {type: object, additionalProperties: {$ref: "#/components/schemas/Range"}}
        devices: {type: array, items: {$ref: "#/components/schemas/Device"}}
        hazards: {type: array, items: {$ref: "#/components/schemas/Hazard"}}
        vessel: {$ref: "#/components/schemas/Vessel"}
        run: {oneOf: [{$ref: "#/components/schemas/LiveRun"}, {type: "null"}], description: "The one under way, or else the last. After a restart, one that the last gateway left unfinished"}
        budgets: {type: array, items: {$ref: "#/components/schemas/Budget"}}
        alarms: {type: array, items: {$ref: "#/components/schemas/Alarm"}}
        trips: {type: array, items: {$ref: "#/components/schemas/Trip"}}
        unconfirmed: {type: array, items: {type: string}, description: "Devices that were told to stop and are not known to have"}
        holds:
          type: array
          description: Each ends by itself, or becomes a trip
          items:
            type: object
            required: [rule, source, reason, outputs, for_s, longest_s]
            properties:
              rule: {type: string}
              source: {type: string}
              reason: {type: string}
              outputs: {type: array, items: {type: string}, description: "Those that are held"}
              for_s: {type: number, description: "How long it has lasted"}
              longest_s: {type: [number, "null"], description: "After which a cause that is still there trips the bench"}
        kept: {type: object, additionalProperties: {type: string}, description: "By output, why a safe state has left it on"}
        approvals: {type: array, items: {$ref: "#/components/schemas/Approval"}}
        question: {oneOf: [{$ref: "#/components/schemas/Question"}, {type: "null"}]}
        faults: {type: array, items: {type: string}, description: "Injected into the simulation"}
        queue: {$ref: "#/components/schemas/QueueStatus"}
    Device:
      type: object
      required: [name, instrument, role, serves, health, trouble, age_s, breaker, readings]
      properties:
        name: {type: string}
        instrument: {type: string}
        role: {type: string}
        serves: {type: string, description: "What a pump moves, an output sets, or a cutoff feeds"}
        health: {enum: [ok, waiting, unpowered, doubted, stale, silent, refused]}
        trouble: {type: string}
        age_s: {type: [number, "null"]}
        breaker: {enum: [closed, open]}
        readings: {type: array, items: {$ref: "#/components/schemas/Reading"}}
    Reading:
      type: object
      required: [quantity, value, unit, quality, trusted]
      properties:
        quantity: {type: string}
        value: {type: [number, "null"]}
        unit: {type: string}
        quality: {enum: [good, uncertain, bad]}
        trusted: {type: boolean}
    Hazard:
      type: object
      required: [name, source, description]
      properties:
        name: {type: string, description: What safety.accept calls it}
        covered: {type: boolean}
        fix: {type: string}
        faults: {type: array, items: {type: string}}
        quantities: {type: array, items: {type: string}}
        size: {type: number}
        source: {type: string}
        description: {type: string}
    Assessment:
      description: As `labgate assess --json` prints it
      type: object
      required: [bench, passed, hazards, unaccepted, accept_line, missing, working_range]
      properties:
        bench: {type: string}
        passed: {type: boolean}
        hazards:
          type: array
          items:
            type: object
            required: [name, source, covered, accepted, standing, why, fix]
            properties:
              name: {type: string}
              source: {type: string}
              covered: {type: boolean}
              accepted: {type: boolean}
              standing: {enum: [covered, accepted, open, lapsed]}
              why: {type: string}
              fix: {type: string}
              faults: {type: array, items: {type: string}}
              quantities: {type: array, items: {type: string}}
              size: {type: number}
        unaccepted: {type: array, items: {type: string}}
        accept_line: {type: string}
        missing: {type: array, items: {type: string}, description: "Keys that the bench file must state before this holds for a real bench"}
        working_range: {type: object, additionalProperties: {$ref: "#/components/schemas/Range"}}
    LiveRun:
      type: object
      required: [id, status, agent, task, sample, tags, operator, elapsed_s, max_time_s, steps, vetoes, reason, doing, recipe_steps, ending, resumable, fallback, dosed_ml, in_doubt_ml, charged_ml]
      properties:
        id: {type: string}
        status: {type: string, description: "starting, running, paused, ending, or its outcome"}
        agent: {type: string}
        task: {type: string}
        sample: {type: [string, "null"]}
        tags: {type: object, additionalProperties: {type: string}}
        operator: {type: string}
        elapsed_s: {type: number}
        max_time_s: {type: number}
        steps: {type: [integer, "null"], description: "Null, as is vetoes, for a run that was killed with its gateway"}
        vetoes: {type: [integer, "null"]}
        reason: {type: string, description: "The agent's last"}
        doing: {type: string, description: "A recipe's step"}
        recipe_steps:
          type: array
          description: Every step at any depth, in the file's order
          items:
            type: object
            required: [step, does, state, runs, duration_s]
            properties:
              step: {type: string, description: "Its number, such as 2.1"}
              does: {type: string}
              state: {enum: [ahead, running, done]}
              runs: {type: integer, description: "How often it has been begun"}
              duration_s: {type: number}
        ending: {type: string, description: "Why it ended"}
        resumable: {type: boolean}
        fallback: {type: [string, "null"], description: "Why the rule agent took over from a language model"}
        dosed_ml: {type: object, additionalProperties: {type: number}, description: "By pump, the best knowledge of what was delivered"}
        in_doubt_ml: {type: object, additionalProperties: {type: number}, description: "The part of that which may not have been"}
        charged_ml: {type: object, additionalProperties: {type: number}, description: "What budgets count: each dose in full"}
    Budget:
      type: object
      required: [pump, reagent, run, hour, bottle]
      properties:
        pump: {type: string}
        reagent: {type: string}
        run: {$ref: "#/components/schemas/Use"}
        hour: {$ref: "#/components/schemas/Use"}
        bottle: {$ref: "#/components/schemas/Use"}
    Use:
      type: object
      required: [used_ml, limit_ml]
      properties:
        used_ml: {type: number}
        limit_ml: {type: [number, "null"]}
    Alarm:
      type: object
      required: [rule, source, message, state, active]
      properties:
        rule: {type: string}
        source: {type: string}
        message: {type: string}
        state: {enum: [unacknowledged, acknowledged, returned_unacknowledged]}
        active: {type: boolean}
    Trip:
      type: object
      required: [rule, source, reason]
      properties:
        rule: {type: string}
        source: {type: string}
        reason: {type: string}
    Approval:
      type: object
      required: [id, command, action, device, amount, asked_by, reason, expires]
      properties:
        id: {type: string}
        command: {type: string, description: "Exactly what would be done"}
        action: {type: string}
        device: {type: string}
        amount: {type: number, description: "In mL, °C or rpm"}
        asked_by: {type: string}
        reason: {type: string}
        expires: {type: string}
    Question:
      type: object
      required: [number, text]
      properties:
        number: {type: integer}
        text: {type: string}
    News:
      type: object
      required: [seq, time_s, at, kind, source, text, run]
      properties:
        seq: {type: integer}
        time_s: {type: number}
        at: {type: string}
        kind: {type: string, description: "dose, command, veto, trip, reset, alarm, hold, breaker, safe-state, decision, approval, run, operator, fault or note"}
        source: {type: string}
        text: {type: string, description: "Never markup"}
        run: {type: [string, "null"]}
    Point:
      type: object
      additionalProperties: {type: [number, "null"], description: "Each further quantity under its key. Each quantity's target under target_KEY, and its band under band_KEY"}
      required: [time_s, held, temperature_c, ph, stir_rpm, setpoint_c, target_temperature_c, target_ph, target_stir_rpm]
      properties:
        time_s: {type: number}
        temperature_c: {type: [number, "null"]}
        ph: {type: [number, "null"]}
        stir_rpm: {type: [number, "null"]}
        setpoint_c: {type: [number, "null"]}
        held: {type: boolean, description: "Whether the interlock had a hold"}
        target_temperature_c: {type: [number, "null"]}
        target_ph: {type: [number, "null"]}
        target_stir_rpm: {type: [number, "null"]}
        band_temperature_c: {type: [number, "null"]}
        band_ph: {type: [number, "null"]}
        band_stir_rpm: {type: [number, "null"]}
    Recent:
      type: object
      required: [points, marks]
      properties:
        points: {type: array, items: {$ref: "#/components/schemas/Point"}}
        marks: {type: array, items: {$ref: "#/components/schemas/News"}}
    Choices:
      type: object
      required: [agents, recipes, prompts, target, faults, parameters]
      properties:
        agents: {type: array, items: {type: string}, description: "The default first"}
        recipes: {type: array, items: {type: string}}
        prompts: {type: array, items: {type: string}}
        target: {type: string, description: "One that suits this bench"}
        faults: {type: array, items: {$ref: "#/components/schemas/FaultKind"}}
        parameters: {type: object, additionalProperties: {type: object, additionalProperties: {type: string}}, description: "By recipe, its parameters with their defaults"}
    Vessel:
      type: object
      required: [volume_ml, capacity_ml]
      properties:
        volume_ml: {type: [number, "null"], description: "The bench file's, with every dose since the vessel was fresh, in full"}
        capacity_ml: {type: [number, "null"]}
    FaultKind:
      type: object
      required: [kind, description, devices]
      properties:
        kind: {type: string}
        description: {type: string}
        devices: {type: array, items: {type: string}}
    Action:
      type: object
      additionalProperties: false
      required: [do]
      properties:
        do: {type: string, description: "set_temperature, set_stir, dose, set_valve, set_output, thermostat_off, or one of an agent's nine words"}
        c: {type: number}
        rpm: {type: number}
        reagent: {type: string, description: "acid, base, or the name of a liquid or a pump"}
        output: {type: string, description: "An output's name, or the quantity that it sets"}
        value: {type: number, description: "In that quantity's unit"}
        ml: {type: number}
        open: {type: boolean}
        device: {type: string, description: "Needed if several pumps or valves would fit"}
    Command:
      type: object
      additionalProperties: false
      required: [action]
      properties:
        action: {oneOf: [{$ref: "#/components/schemas/Action"}, {type: string}]}
    Ruling:
      type: object
      required: [result, rule, reason, largest, approval]
      properties:
        result: {enum: [permitted, vetoed, waiting, confirmed, pending, failed, unknown]}
        rule: {type: string}
        reason: {type: string}
        largest: {oneOf: [{$ref: "#/components/schemas/Action"}, {type: "null"}], description: "After a veto, the nearest action that would pass"}
        approval: {type: [string, "null"], description: "The approval that it waits for"}
    Acknowledged:
      type: object
      required: [acknowledged]
      properties:
        acknowledged: {type: array, items: {type: string}}
    Refill:
      type: object
      additionalProperties: false
      required: [pump]
      properties:
        pump: {type: string}
        ml: {type: number, description: "If the bottle is not full"}
    Answer:
      type: object
      additionalProperties: false
      required: [answer]
      properties:
        answer: {type: boolean}
    Fault:
      type: object
      additionalProperties: false
      required: [fault]
      properties:
        fault: {type: string, description: "KIND:DEVICE, with @TIME from now and =SIZE if wanted"}
    Speed:
      type: object
      additionalProperties: false
      required: [speed]
      properties:
        speed: {type: number, description: "Simulated seconds to one real second"}
