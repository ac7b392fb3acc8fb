# yaml-language-server: $schema=../../config/schemas/bench.schema.json
# A stirred, aerated vessel for growth.yaml, whose envelope reaches well past the best temperature.
format: 1
name: culture
vessel:
  volume_ml: 1000
  capacity_ml: 1800
  jacket_ml: 400
  transfer_w_per_k: 15
  loss_w_per_k: 0.5
  medium: {phosphate_mM: 100, ph: 7}
  process: {heat_w: 3} # the most that the culture may make
envelope:
  temperature_c: {min: 15, max: 55}
  stir_rpm: {min: 0, max: 1700}
  air_sccm: {max: 2000}
devices:
  bath: {instrument: huber-pb, safe: {hold_c: 25}}
  bath-cutoff: {instrument: tasmota-relay, role: cutoff, feeds: bath}
  stirrer: {instrument: ika-rct}
  thermometer: {instrument: atlas-ezo-rtd}
  oxygen: {instrument: atlas-ezo-do}
  air: {instrument: alicat-mfc, sets: air_sccm}
