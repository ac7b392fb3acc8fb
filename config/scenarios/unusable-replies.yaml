# yaml-language-server: $schema=../schemas/scenario.schema.json
format: 1
about: Three bad replies in a row do nothing, and the rule agent finishes the task.
cause: model-reply/unusable
target: ph=6.6
replies:
  - text: "Sure! I will add some acid now."
  - text: '{"reason": "cut off", "actions": [{"do": "dose", "reagent": "acid", "ml": 5'
  - error: 500
expect:
  path:
    - unusable
    - unusable
    - {event: unusable, says: "500"}
    - fallback
    - {event: permit, device: acid-pump, do: dose}
  never:
    - {event: permit, do: dose, above: 1}
    - trip
  end: {outcome: succeeded, ph: {min: 6.4, max: 6.8}}
