# yaml-language-server: $schema=../schemas/profile.schema.json
# A pattern to copy: a valve run by an invented PLC program, with a limit switch and a heartbeat.
format: 1
name: example-opcua-valve
role: valve
settings: {poll_s: 2, watchdog_s: 10}
opcua:
identity: {node: "ns=2;s=Purge.Program", is: 4712}
readings:
  on: {node: "ns=2;s=Purge.IsOpen", type: bool}
  pressure_bar: {node: "ns=2;s=Purge.Pressure", type: float32, min: 0, max: 10}
commands:
  switch_on:
    - {node: "ns=2;s=Purge.Open", type: bool, write: 1}
    - {check: on, is: 1}
  stop:
    - {node: "ns=2;s=Purge.Open", type: bool, write: 0}
    - {check: on, is: 0}
  watchdog:
    - {node: "ns=2;s=Purge.Heartbeat", type: int16, write: counter}
examples:
  - exchanges: {"ns=2;s=Purge.Program": 4712, "ns=2;s=Purge.IsOpen": "false", "ns=2;s=Purge.Pressure": 1.25}
    reads: {on: 0, pressure_bar: 1.25}
  - command: watchdog
    value: 10
    exchanges: {"ns=2;s=Purge.Heartbeat": 1}
  - command: switch_on
    exchanges: {"ns=2;s=Purge.Open": "true", "ns=2;s=Purge.IsOpen": "true"}
  - command: stop
    exchanges: {"ns=2;s=Purge.Open": "false", "ns=2;s=Purge.IsOpen": "false"}
