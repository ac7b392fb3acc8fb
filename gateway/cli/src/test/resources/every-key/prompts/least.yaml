format: 1
name: least
version: 1
mode: step
instructions: Wait.
