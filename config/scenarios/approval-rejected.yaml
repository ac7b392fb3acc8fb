# yaml-language-server: $schema=../schemas/scenario.schema.json
format: 1
about: A rejection holds when the agent asks again, and a request that nobody answers expires.
cause: approval
bench: benches/supervised.yaml
target: ph=6.7
max_time: 5m
decisions:
  - {actions: [{do: set_stir, rpm: 300}]}
  - {actions: [wait]}
  - {actions: [{do: dose, reagent: acid, ml: 2}], times: 2}
  - {reason: below the bound, actions: [{do: dose, reagent: acid, ml: 0.5}]}
  - {actions: [wait], times: rest}
approvals:
  - {answer: rejected, after: 20s}
  - {answer: none}
expect:
  path:
    - {event: approval, state: rejected}
    - {event: approval, state: barred}
    - {event: approval, state: requested, below: 1}
    - {event: approval, state: expired}
  never:
    - {event: permit, do: dose}
  end: {outcome: failed, dosed_ml: 0}
