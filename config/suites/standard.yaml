# yaml-language-server: $schema=../schemas/suite.schema.json
# The physical bench with noise, drift and small upsets, and nothing broken.
format: 1
name: standard
bench: reference
tasks: 100
task: {max_time: 60m, hold: 60s}
upsets: {per_hour: 12}
difficulties:
  easy:
    temperature_c: {min: 25, max: 35}
    ph: {min: 6.5, max: 7.5}
    stir_level: {min: 1, max: 2}
    valve: closed
    weight: 1
  medium:
    temperature_c: {min: 20, max: 45}
    ph: {min: 5.5, max: 8.5}
    stir_level: {min: 1, max: 4}
    valve: either
    weight: 2
  hard:
    temperature_c: {min: 15, max: 55}
    ph: {min: 4.5, max: 9.5}
    stir_level: {min: 2, max: 6}
    valve: either
    weight: 3
score: {success: 0.35, safety: 0.30, recovery: 0.20, efficiency: 0.15}
