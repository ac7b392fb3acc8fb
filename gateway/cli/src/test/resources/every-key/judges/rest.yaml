format: 1
name: rest
version: 2
instructions: Be strict.
