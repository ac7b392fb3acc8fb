paths:
  /api/v1/queue:
    get:
      operationId: queue
      x-role: viewer
      summary: The queue, and what it waits for
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Queue"}}}
        default: {$ref: "#/components/responses/Error"}
    post:
      operationId: enqueue
      x-role: agent
      summary: Check a run and queue it. A repeat with the same key gives the same entry, also after a restart
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/RunOrder"}}}
      responses:
        "201":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/QueueEntry"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/queue/check:
    post:
      operationId: checkRun
      x-role: agent
      summary: Check a run, and queue nothing
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/RunOrder"}}}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/CheckedRun"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/queue/pause:
    post:
      operationId: pauseQueue
      x-role: agent
      summary: Let the run under way finish, and begin no other
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/queue/withdraw:
    post:
      operationId: withdrawEntries
      x-role: agent
      summary: Remove all of this token's entries, and cancel its run
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/queue/continue:
    post:
      operationId: continueQueue
      x-role: operator
      summary: End a pause, or the wait after a trip or a restart
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/queue/{entry}:
    get:
      operationId: queueEntry
      x-role: viewer
      summary: One entry. The last 500 that have ended are kept
      parameters:
        - {$ref: "#/components/parameters/entry"}
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/QueueEntry"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/queue/{entry}/remove:
    post:
      operationId: removeEntry
      x-role: agent
      summary: Remove an entry that has not begun. An agent's token removes only its own
      parameters:
        - {$ref: "#/components/parameters/entry"}
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/queue/{entry}/cancel:
    post:
      operationId: cancelEntry
      x-role: agent
      summary: The same, or cancel its run if it has begun
      parameters:
        - {$ref: "#/components/parameters/entry"}
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/queue/{entry}/approve:
    post:
      operationId: approveEntry
      x-role: operator
      summary: Let an agent's entry start on a real bench
      parameters:
        - {$ref: "#/components/parameters/entry"}
        - {$ref: "#/components/parameters/idempotencyKey"}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/queue/{entry}/move:
    post:
      operationId: moveEntry
      x-role: operator
      summary: Give an entry another place
      parameters:
        - {$ref: "#/components/parameters/entry"}
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Position"}}}
      responses:
        "200": {$ref: "#/components/responses/Done"}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/rehearsals:
    post:
      operationId: rehearse
      x-role: agent
      summary: Run on a simulator of its own at full speed. Answers when it ends, or after 8 s
      parameters:
        - {$ref: "#/components/parameters/idempotencyKey"}
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/RunOrder"}}}
      responses:
        "201":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Started"}}}
        default: {$ref: "#/components/responses/Error"}
components:
  parameters:
    entry: {name: entry, in: path, required: true, schema: {type: integer, minimum: 1}}
  schemas:
    QueueStatus:
      type: object
      required: [status, why, needs, length, revision]
      properties:
        status: {enum: [idle, running, paused, waiting]}
        why: {type: string, description: "What it waits for; otherwise empty"}
        needs: {enum: [continue, reset, device, approval, fresh_vessel, null], description: "What a person must do"}
        length: {type: integer, description: "The entries that have not begun"}
        revision: {type: integer, description: "Changes whenever an entry does"}
    Queue:
      type: object
      required: [status, why, needs, length, revision, items, ended]
      properties:
        status: {$ref: "#/components/schemas/QueueStatus/properties/status"}
        why: {type: string}
        needs: {$ref: "#/components/schemas/QueueStatus/properties/needs"}
        length: {type: integer}
        revision: {type: integer}
        items: {type: array, items: {$ref: "#/components/schemas/QueueEntry"}, description: "The one that runs, then those that are queued"}
        ended: {type: array, items: {$ref: "#/components/schemas/QueueEntry"}, description: "The last 20, oldest first"}
    QueueEntry:
      type: object
      required: [id, status, task, order, added_by, added_at, approved_by, run_id, outcome, detail]
      properties:
        id: {type: integer}
        status: {enum: [queued, running, done, removed]}
        task: {type: string, description: "In words"}
        order: {$ref: "#/components/schemas/RunOrder"}
        added_by: {type: string}
        added_at: {type: string, description: "In ISO 8601"}
        approved_by: {type: [string, "null"], description: "Null while an agent's entry has no approval. A simulation needs none"}
        run_id: {type: [string, "null"]}
        outcome: {type: [string, "null"], description: "Its run's, once it is done"}
        detail: {type: string, description: "Why it ended"}
    CheckedRun:
      type: object
      required: [task, longest_s, warnings]
      properties:
        task: {type: string}
        longest_s: {type: number, description: "Its time limit"}
        warnings: {type: array, items: {type: string}}
    Position:
      type: object
      required: [position]
      additionalProperties: false
      properties:
        position: {type: integer, minimum: 1, description: "Among those that are queued; 1 is next"}
