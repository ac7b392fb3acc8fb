# yaml-language-server: $schema=../schemas/profile.schema.json
# An ESPHome switch whose name is "relay". For another name, copy this file and change the topics.
# ESPHome has no timer that labgate can set: build one into the device (on_turn_on, delay, turn_off).
format: 1
name: esphome-switch
role: [valve, cutoff]
settings: {poll_s: 2}
mqtt: {availability: "{topic}/status"}
readings:
  on: {topic: "{topic}/switch/relay/state", words: {"ON": 1, "OFF": 0}, on_change: true}
commands:
  switch_on:
    - {topic: "{topic}/switch/relay/command", payload: "ON"}
    - {check: on, is: 1}
  stop:
    - {topic: "{topic}/switch/relay/command", payload: "OFF"}
    - {check: on, is: 0}
examples:
  - exchanges: {"{topic}/switch/relay/state": "OFF"}
    reads: {on: 0}
  - command: switch_on
    exchanges: {"{topic}/switch/relay/command": "ON", "{topic}/switch/relay/state": "ON"}
  - command: stop
    exchanges: {"{topic}/switch/relay/command": "OFF", "{topic}/switch/relay/state": "OFF"}
