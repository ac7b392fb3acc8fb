openapi: 3.1.0
info:
  title: labgate
  version: "1"
  description: >-
    Benches behind their interlocks, and the journal of their runs. `x-role` is the least role that a
    token needs: viewer, then agent, then operator. Answers may gain keys; a request with an unknown
    key is refused. A page is `items` and `next`: give `next` as `from` until it is null.
security:
  - token: []
paths:
  /healthz:
    get:
      operationId: health
      x-role: none
      summary: Whether the interlock runs and its data are fresh
      security: []
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
        "503":
          description: The bench is not being watched properly
          content: {application/json: {schema: {$ref: "#/components/schemas/Health"}}}
        default: {$ref: "#/components/responses/Error"}
  /metrics:
    get:
      operationId: metrics
      x-role: viewer
      summary: Metrics in Prometheus's text format
      responses:
        "200":
          description: OK
          content:
            text/plain: {schema: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/openapi.json:
    get:
      operationId: openapi
      x-role: none
      summary: This document
      security: []
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {type: object}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/me:
    get:
      operationId: me
      x-role: viewer
      summary: The token's name and role
      responses:
        "200":
          description: OK
          content: {application/json: {schema: {$ref: "#/components/schemas/Me"}}}
        default: {$ref: "#/components/responses/Error"}
  /api/v1/benches:
    get:
      operationId: benches
      x-role: viewer
      summary: The state of every bench
      responses:
        "200":
          description: OK
          content:
            application/json:
              schema: {type: object, required: [items], properties: {items: {type: array, items: {$ref: "#/components/schemas/State"}}}}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer}
  parameters:
    run: {name: run, in: path, required: true, schema: {type: string}, description: "An id, its beginning or end, or last"}
    step: {name: step, in: path, required: true, schema: {type: integer, minimum: 0}}
    approval: {name: approval, in: path, required: true, schema: {type: string}, description: "Its id in the state"}
    question: {name: question, in: path, required: true, schema: {type: integer}, description: "Its number in the state"}
    campaign: {name: campaign, in: path, required: true, schema: {type: string}}
    whichBench: {name: bench, in: query, schema: {type: string}, description: "Needed where the gateway has several. A stop and the metrics are for all without it"}
    expiresAt: {name: Expires-At, in: header, schema: {type: string, format: date-time}, description: "On the gateway's clock, as `at` in the state. After it the request does nothing"}
    idempotencyKey:
      name: Idempotency-Key
      in: header
      schema: {type: string, minLength: 1, maxLength: 200}
      description: >-
        A repeat gets the first answer, with `Idempotent-Replayed: true`, and does nothing. The same
        key with another request is refused.
  responses:
    Done:
      description: Done
      content: {application/json: {schema: {type: object, required: [ok], properties: {ok: {const: true}}}}}
    Error:
      description: Refused or failed
      content: {application/json: {schema: {$ref: "#/components/schemas/Error"}}}
  schemas:
    Error:
      type: object
      required: [error, code]
      properties:
        error: {type: string, description: "For a person"}
        code: {enum: [bad_request, unauthorized, forbidden, wrong_host, wrong_origin, not_found, method_not_allowed, too_slow, conflict, outcome_unknown, expired, too_large, key_reused, rate_limited, internal, busy, unavailable]}
    Me:
      type: object
      required: [name, role]
      properties:
        name: {type: string}
        role: {enum: [viewer, agent, operator]}
    Health:
      description: "A tripped bench is still watched, so a trip alone is no problem"
      type: object
      required: [healthy, tripped, interlock_age_s, data_age_s, problems]
      properties:
        healthy: {type: boolean}
        tripped: {type: boolean}
        interlock_age_s: {type: number, description: "Real time since the interlock last answered"}
        data_age_s: {type: [number, "null"], description: "Of the stalest sensor"}
        problems: {type: array, items: {type: string}}
    RunOrder:
      description: "A recipe, agent or prompt is one of the choices"
      type: object
      additionalProperties: false
      properties:
        target: {type: [string, "null"], description: "Such as temperature=37,ph=7.4"}
        recipe: {type: [string, "null"]}
        recipe_text: {type: [string, "null"], description: "A recipe itself, as its file would have it, in place of a name. Its bench key is not read"}
        parameters: {type: object, additionalProperties: {type: [string, number, boolean]}, description: "The recipe's"}
        settings: {type: array, items: {type: string}, description: "The same, each as NAME=VALUE"}
        sample: {type: [string, "null"]}
        tags: {type: object, additionalProperties: {type: [string, number, boolean]}}
        agent: {type: [string, "null"]}
        goal: {type: [string, "null"], description: "For a language model"}
        prompt: {type: [string, "null"]}
        max_time: {type: [string, "null"], description: "Such as 30m"}
    Started:
      type: object
      required: [run_id]
      properties:
        run_id: {type: string}
