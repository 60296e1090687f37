"""The parts of the state, as data: sheets and checks."""
