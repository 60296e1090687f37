"""Where a reaction or a command becomes dice, and the ledger that keeps each award."""
