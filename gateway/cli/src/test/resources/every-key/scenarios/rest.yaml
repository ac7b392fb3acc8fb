format: 1
kind: rule
commands:
  - {at: 0s, device: thermostat, do: set_temperature, c: 30}
until: 10s
expect: {verdict: no-trip}
