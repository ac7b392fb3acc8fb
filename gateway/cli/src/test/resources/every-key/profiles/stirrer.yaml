# Reaches a stirrer's settings and commands.
format: 1
name: stirrer
role: stirrer
settings: {resolution_rpm: 5}
modbus: {first_address: 0}
readings:
  stir_rpm: {input: 0, type: uint16}
  stir_setpoint_rpm: {holding: 0, type: uint16}
commands:
  set_stir: [{holding: 0, type: uint16, write: value}, {check: stir_setpoint_rpm}]
  stop: [{holding: 0, type: uint16, write: 0}, {check: stir_setpoint_rpm, is: 0}]
