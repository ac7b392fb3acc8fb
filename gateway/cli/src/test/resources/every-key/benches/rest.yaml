# Reaches the mappings that no shipped bench has.
format: 1
name: rest
vessel: {process: {heat_w: 1}}
envelope: {ph: {min: 4}}
devices:
  probe: {instrument: hamilton-arc-ph, plc: {port: COM3}}
  pump:
    instrument: atlas-ezo-pmp
    reagent: acid
    serial: {port: "usb:0403:6001:A5"}
    requires: [{device: probe, quantity: ph, min: 5}]
approvals: {commands: [{do: dose, above: 2}], timeout: 5 min}
stages:
  simulation: {exit: {runs: 1}}
  shadow: {exit: {runs: 2}}
  supervised: {exit: {clean_runs: 1}}
  autonomous: {envelope: {ph: {min: 5}}}
notify:
  - {mqtt: {broker: "tcp://broker.example:1883", topic: news}, events: [trip]}
