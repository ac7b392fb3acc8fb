# Reaches the mappings that no shipped suite has.
format: 1
name: rest
difficulties:
  only: {ph: {min: 6, max: 8}, upsets: {per_hour: 1}}
faults: {kinds: [timeout], begin: {min: 0, max: 1 min}}
score: {success: 1, safety: 0, recovery: 0, efficiency: 0}
