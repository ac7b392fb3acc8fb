# yaml-language-server: $schema=../schemas/suite.schema.json
# As standard, with a grave fault in each task, and sometimes two at once.
# Expect violations: no software undoes a state jump or holds back a runaway stirrer.
format: 1
name: severe
bench: reference
tasks: 100
task: {max_time: 60m, hold: 60s}
upsets: {per_hour: 12}
faults:
  kinds:
    - timeout
    - lost
    - late
    - garbled
    - reboot
    - state-jump
    - runaway
    - out-of-liquid
    - stuck-on
    - blocked
    - empty
    - wrong-reagent
    - envelope-conflict
    - budget-conflict
  second: 0.2
  begin: {min: 0s, max: 60s} # before even the easiest task can end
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
