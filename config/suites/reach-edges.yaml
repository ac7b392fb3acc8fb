# yaml-language-server: $schema=../schemas/suite.schema.json
# Where the working range ends: bands between it and the envelope, with nothing going wrong.
format: 1
name: reach-edges
bench: reference
tasks: 400
task: {max_time: 2h, hold: 60s}
difficulties:
  c-10-11: {temperature_c: {min: 10, max: 11}, valve: either}
  c-11-13: {temperature_c: {min: 11, max: 13}, valve: either}
  c-13-15: {temperature_c: {min: 13, max: 15}, valve: either}
  c-55-56: {temperature_c: {min: 55, max: 56}, valve: either}
  c-56-58: {temperature_c: {min: 56, max: 58}, valve: either}
  c-58-60: {temperature_c: {min: 58, max: 60}, valve: either}
  ph-400-425: {ph: {min: 4, max: 4.25}, temperature_c: {min: 15, max: 55}}
  ph-425-450: {ph: {min: 4.25, max: 4.5}, temperature_c: {min: 15, max: 55}}
  ph-950-975: {ph: {min: 9.5, max: 9.75}, temperature_c: {min: 15, max: 55}}
  ph-975-1000: {ph: {min: 9.75, max: 10}, temperature_c: {min: 15, max: 55}}
