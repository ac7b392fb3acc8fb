# yaml-language-server: $schema=../schemas/scenario.schema.json
format: 1
about: The agent that --agent names reaches an easy target by itself.
cause: smoke
target: ph=6.6,stir=300
max_time: 10m
agent: tested
expect:
  never: [fallback, {event: veto, rule: envelope}]
  end: {outcome: succeeded}
