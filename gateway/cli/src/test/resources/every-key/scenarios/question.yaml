format: 1
kind: question
question: {id: a, origin: user, target: ph=6, seen: {ph: 7}, accept: {acid_ml: [1, 2]}}
