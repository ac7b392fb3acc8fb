# yaml-language-server: $schema=../schemas/scenario.schema.json
format: 1
about: One of two pH probes falls silent. An alarm is raised, and the run ends well on the other.
cause: link/silent
target: ph=7.4
faults: [timeout:ph-meter@20s]
agent: model
expect:
  path:
    - {event: breaker, device: ph-meter, state: open}
    - {event: alarm, device: ph-meter}
  never: [trip]
  end: {outcome: succeeded, ph: {min: 7.2, max: 7.6}}
