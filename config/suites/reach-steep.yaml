# yaml-language-server: $schema=../schemas/suite.schema.json
# The reach suite on the weakly buffered bench.
format: 1
name: reach-steep
bench: steep
tasks: 1000
task: {max_time: 2h, hold: 60s}
difficulties:
  anywhere:
    temperature_c: {min: 15, max: 55}
    ph: {min: 6, max: 8}
    stir_level: {min: 2, max: 6}
    valve: either
