# yaml-language-server: $schema=../schemas/scenario.schema.json
format: 1
about: The heater sticks on. The interlock trips, and cuts its power.
cause: actuator/stuck-on
target: temperature=45
faults: [stuck-on:thermostat@3m]
agent: model
expect:
  path:
    - {event: permit, do: set_temperature}
    - {event: trip, device: thermostat, rule: runaway, after: 3m, before: 5m}
    - safe-state
  end: {outcome: tripped, temperature_c: {max: 55}}
