# yaml-language-server: $schema=../schemas/scenario.schema.json
format: 1
kind: rule
about: Near the upper pH limit, a dose of base is refused.
cause: interlock/ph-headroom
readings:
  ph: 9.8
commands:
  - {at: 0s, device: stirrer, do: set_stir, rpm: 300}
ask: {at: 20s, device: base-pump, do: dose, ml: 5}
expect: {verdict: veto, rule: ph-headroom}
