"""The parts of the state, as data: soldiers, their secrets, rolls and futures."""
