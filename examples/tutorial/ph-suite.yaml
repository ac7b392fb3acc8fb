# yaml-language-server: $schema=../../config/schemas/suite.schema.json
# Targets on either side of the vessel's pH 7, for the tutorial's agent.
format: 1
name: ph
bench: reference
tasks: 20
task: {max_time: 10m, hold: 60s}
difficulties:
  up: {ph: {min: 7.3, max: 8}}
  down: {ph: {min: 6, max: 6.7}}
