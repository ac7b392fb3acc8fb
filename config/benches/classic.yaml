# yaml-language-server: $schema=../schemas/bench.schema.json
# The bench of the classic suite: an instant plant with no physics, for simulation only.
# Its word actions move 1 °C, 0.1 pH (1 mL) and one stir level (100 rpm).
format: 1
name: classic

vessel:
  volume_ml: 500

envelope:
  temperature_c: {min: 10, max: 60}
  ph: {min: 4, max: 10}
  stir_rpm: {min: 0, max: 1000}

loop:
  period_s: 1
  hold_s: 0
  mix_wait_s: 0
  settle_s: 0

safety:
  rules: envelope
  min_stir_rpm: 0

devices:
  thermostat: {instrument: julabo-cf, poll_s: 0.5}
  thermometer: {instrument: atlas-ezo-rtd, poll_s: 0.5, filter: none, lag_s: 0, delay_s: 0}
  ph-meter: {instrument: atlas-ezo-ph, poll_s: 0.5, filter: none, lag_s: 0, delay_s: 0}
  stirrer: {instrument: ika-rct, poll_s: 0.5, watchdog_s: 0, resolution_rpm: 0}
  acid-pump: {instrument: atlas-ezo-pmp, poll_s: 0.5, reagent: acid, stored_name: acid, start_delay_s: 0}
  base-pump: {instrument: atlas-ezo-pmp, poll_s: 0.5, reagent: base, stored_name: base, start_delay_s: 0}
  valve: {instrument: tasmota-relay, role: valve, poll_s: 0.5, lease_s: 0}
