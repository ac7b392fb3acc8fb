# yaml-language-server: $schema=../schemas/suite.schema.json
# A toy baseline on the instant plant: every action takes effect at once.
format: 1
name: classic
bench: classic
tasks: 30
task: {decisions: 15}
plant: {drift: false}
upsets: {chance: 0.3}
difficulties:
  easy:
    temperature_c: {min: 25, max: 35}
    ph: {min: 6.5, max: 7.5}
    stir_level: {min: 0, max: 2}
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
