format: 1
name: rest
questions:
- id: vetoed
  origin: user
  bench: steep
  history:
  - {ph: 7, valve: null, alarms: [{rule: disagreement, source: ph, message: apart}]}
  seen: {last: [{action: add_base, result: vetoed, largest: {do: dose, reagent: base, ml: 0.5}}]}
  accept: {base_ml: [0, 0.5]}
