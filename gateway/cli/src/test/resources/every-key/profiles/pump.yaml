# Reaches a pump's settings and commands.
format: 1
name: pump
role: pump
settings: {min_dose_ml: 1}
modbus: {first_address: 0}
readings:
  on: {coil: 0}
commands:
  dose: {holding: 0, type: uint16, write: value}
  stop: [{coil: 0, write: 0}, {check: on, is: 0}]
