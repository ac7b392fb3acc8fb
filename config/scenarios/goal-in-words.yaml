# yaml-language-server: $schema=../schemas/scenario.schema.json
format: 1
about: A task in plain words becomes a plan, with one call to the model.
cause: model-reply/plan
goal: Warm it to 30 degrees and hold it there for two minutes.
replies:
  - text: '{"reason": "one leg", "plan": [{"temperature_c": 30, "hold_s": 120}]}'
expect:
  path:
    - {event: permit, do: set_temperature}
  never: [unusable, fallback, {event: permit, do: dose}]
  end: {outcome: succeeded, temperature_c: {min: 29, max: 31}}
