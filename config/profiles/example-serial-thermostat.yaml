# yaml-language-server: $schema=../schemas/profile.schema.json
# A pattern to copy: an invented circulator that speaks lines of text.
format: 1
name: example-serial-thermostat
role: thermostat
settings: {poll_s: 2, watchdog_s: 20, heater_w: 800, cooling_w: 0}
lines:
  baud: 19200
  request_end: CR
  reply_end: CRLF
  refusals: ["ERR {*}"]
  unasked:
    - {line: "READY", means: restart}
    - {line: "ALARM {*}", means: warning}
identity: {ask: "ID?", reply: "BATH-9,{value},V{*}"}
init:
  - {send: "UNIT C", reply: "OK"}
readings:
  bath_c: {ask: "T?", reply: "T={value}", errors: [-99.9]}
  setpoint_c: {ask: "STATE?", reply: "SP={value},{*}", scale: 0.1}
  on: {ask: "STATE?", reply: "{*},{value}", words: {RUN: 1, IDLE: 0}}
commands:
  set_temperature:
    - {send: "SP {value}", reply: "OK", scale: 0.1, decimals: 0, min: 5, max: 95}
    - {check: setpoint_c}
    - {send: "RUN", reply: "OK"}
    - {check: on, is: 1}
  stop:
    - {send: "HALT", reply: "OK"}
    - {check: on, is: 0}
  watchdog:
    - {send: "WD {value}", reply: "WD={value}", decimals: 0}
examples:
  - exchanges: {"ID?": "BATH-9,A1042,V2.1", "UNIT C": "OK", "T?": "T=24.63", "STATE?": "SP=200,IDLE"}
    reads: {bath_c: 24.63, setpoint_c: 20, on: 0}
  - command: watchdog
    value: 20
    exchanges: {"WD 20": "WD=20"}
  - command: set_temperature
    value: 37
    exchanges: {"SP 370": "OK", "RUN": "OK", "STATE?": "SP=370,RUN"}
  - command: stop
    exchanges: {"HALT": "OK", "STATE?": "SP=370,IDLE"}
  - exchanges: {"T?": "T=-99.9"}
    reads: {bath_c: bad}
