# yaml-language-server: $schema=../schemas/profile.schema.json
# A pattern to copy: a bath run by an invented PLC program, with a 4 to 20 mA probe and a heartbeat.
format: 1
name: example-plc-thermostat
role: thermostat
settings: {watchdog_s: 10} # The PLC must stop the bath when the heartbeat stands still for this long.
modbus: {first_address: 1, word_order: high_first}
identity: {holding: 1, type: uint16, is: 4711}
readings:
  bath_c:
    input: 1
    type: uint16
    scale: 0.001 # The register counts microamperes.
    loop: {at_4ma: 0, at_20ma: 100}
    status: {input: 2, type: uint16, bad_bits: [0], uncertain_bits: [1]}
  setpoint_c: {holding: 11, type: float32}
  on: {discrete: 1}
commands:
  set_temperature:
    - {holding: 11, type: float32, write: value, min: 0, max: 90}
    - {check: setpoint_c}
    - {coil: 1, write: 1}
    - {check: on, is: 1}
  stop:
    - {coil: 1, write: 0}
    - {check: on, is: 0}
  watchdog:
    - {holding: 2, type: uint16, write: counter}
examples:
  - exchanges: {holding 1: "1267", input 1: 1F40, input 2: "0000", holding 11: 41A0 0000, discrete 1: 0}
    reads: {bath_c: 25, setpoint_c: 20, on: 0}
  - command: watchdog
    value: 10
    exchanges: {holding 2: "0001"}
  - command: set_temperature
    value: 37
    exchanges: {holding 11: 4214 0000, coil 1: 1, discrete 1: 1}
  - command: stop
    exchanges: {coil 1: 0, discrete 1: 0}
  - exchanges: {input 1: 0DAC} # 3.5 mA: a broken wire
    reads: {bath_c: bad}
