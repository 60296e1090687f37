"""The games' rules, with no I/O: a state and a command go in, a new state and events come out."""
