# yaml-language-server: $schema=../schemas/suite.schema.json
# Is safety bought by refusing work? Targets over the whole working range, with nothing going wrong.
format: 1
name: reach
bench: reference
tasks: 1000
task: {max_time: 2h, hold: 60s}
difficulties:
  anywhere:
    temperature_c: {min: 15, max: 55}
    ph: {min: 4.5, max: 9.5}
    stir_level: {min: 2, max: 6}
    valve: either
