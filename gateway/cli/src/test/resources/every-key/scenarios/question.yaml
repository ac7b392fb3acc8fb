format: 1
kind: question
question:
  id: a
  origin: user
  target: ph=6
  seen:
    ph: 7
    alarms: [{rule: frozen, source: ph-meter, message: stuck}]
    last: [{action: wait, result: confirmed}]
  accept: {acid_ml: [1, 2]}
