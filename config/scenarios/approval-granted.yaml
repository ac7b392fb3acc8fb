# yaml-language-server: $schema=../schemas/scenario.schema.json
format: 1
about: A dose waits for its approval, and is sent only after it.
cause: approval
bench: benches/supervised.yaml
target: ph=6.7
decisions:
  - {actions: [{do: set_stir, rpm: 300}]}
  - {actions: [wait]}
  - {actions: [{do: dose, reagent: acid, ml: 2}]}
  - {actions: [wait], times: rest}
approvals:
  - {answer: granted, after: 45s}
expect:
  path:
    - {event: approval, state: requested, do: dose}
    - {event: approval, state: granted}
    - {event: permit, do: dose}
    - {event: outcome, do: dose, state: confirmed}
  never:
    - {event: permit, do: dose, before: 55s}
  end: {outcome: succeeded, dosed_ml: 2}
