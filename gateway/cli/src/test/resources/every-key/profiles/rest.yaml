# Reaches the mappings that no shipped profile has.
format: 1
name: rest
role: sensor
settings: {poll_s: 2}
modbus: {first_address: 0}
identity: {holding: 0, type: uint16, is: 7}
init: {holding: 1, type: uint16, write: 1}
readings:
  pressure_bar:
    input: 0
    type: float32
    loop: {at_4ma: 0, at_20ma: 10}
    status: {input: 2, type: uint16, bad_bits: [0]}
