# yaml-language-server: $schema=../schemas/profile.schema.json
# An ESPHome sensor whose name is "temperature", in °C. Give it update_interval: 1s.
format: 1
name: esphome-temperature
role: sensor
settings: {frozen_s: 1e9}
mqtt: {availability: "{topic}/status"}
readings:
  temperature_c: {topic: "{topic}/sensor/temperature/state", max_age_s: 5, min: -55, max: 125}
examples:
  - exchanges: {"{topic}/sensor/temperature/state": "24.8"}
    reads: {temperature_c: 24.8}
  - exchanges: {"{topic}/sensor/temperature/state": "nan"}
    reads: {temperature_c: bad}
