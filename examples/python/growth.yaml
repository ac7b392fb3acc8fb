# yaml-language-server: $schema=../../config/schemas/recipe.schema.json
# Grows a culture for a while at one temperature. The faster it grows, the more oxygen it draws.
format: 1
name: growth
bench: culture-bench.yaml
parameters:
  temperature: 37 °C
steps:
  - set: {stir: 300 rpm, air_sccm: 500}
  - soak: {temperature: $temperature ± 0.2, for: 2 min}
  - add: {name: inoculum, amount: 20 mL}
  - wait: 1 h
