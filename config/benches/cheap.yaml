# yaml-language-server: $schema=../schemas/bench.schema.json
# A small budget: a flask in an aluminium block on a hotplate, one syringe pump and Shelly relays.
# Ports and addresses are examples: put your own in a copy. See docs/bench-file.md.
format: 1
name: cheap

vessel:
  volume_ml: 500
  capacity_ml: 750
  jacket_ml: 250 # the plate and the block hold as much heat as this much water
  transfer_w_per_k: 5
  loss_w_per_k: 0.5
  medium: {phosphate_mM: 10, acetate_mM: 10, borate_mM: 10, ph: 7.0}

envelope:
  temperature_c: {min: 10, max: 60} # the plate's setpoint stays inside it too
  ph: {min: 4, max: 10}
  stir_rpm: {min: 0, max: 1000}

safety:
  guard_c: 3 # what the plate's stored heat can add while a stuck heater is found and cut
  guard_ph: 0.3

devices:
  # One hotplate is two devices on one port.
  heater:
    instrument: ika-rct
    role: thermostat
    serial: {port: /dev/ttyUSB0}
    heater_w: 600
    bath_ml: 250 # the same as jacket_ml: the plate is both
  stirrer:
    instrument: ika-rct
    role: stirrer
    serial: {port: /dev/ttyUSB0}
  heater-cutoff:
    instrument: shelly-switch
    role: cutoff
    feeds: heater
    mqtt: {broker: "tcp://localhost:1883", topic: heater-cutoff}
  thermometer:
    instrument: atlas-ezo-rtd
    serial: {port: /dev/ttyUSB1}
  second-thermometer:
    instrument: tasmota-ds18b20
    mqtt: {broker: "tcp://localhost:1883", topic: second-thermometer}
  ph-meter:
    instrument: atlas-ezo-ph
    serial: {port: /dev/ttyUSB2}
    stored_name: ph1 # the two pH circuits answer alike otherwise
  second-ph-meter:
    instrument: atlas-ezo-ph
    serial: {port: /dev/ttyUSB3}
    stored_name: ph2
  # It has no cutoff. The syringe is the bound: all of it takes a fresh vessel only to pH 9.2.
  base-pump:
    instrument: new-era-ne1000
    serial: {port: /dev/ttyUSB4}
    reagent: base
    mol_per_l: 0.25
    syringe_mm: 19.05
    flow_ml_per_min: 3
    max_dose_ml: 2
    bottle_ml: 20
  valve:
    instrument: shelly-switch
    role: valve
    mqtt: {broker: "tcp://localhost:1883", topic: purge}
