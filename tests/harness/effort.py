"""How long the random tests of the rules search."""

import os

EFFORT = int(os.environ.get("STATEFUL_SEEDS", 1))
"""What their counts of seeds and examples are multiplied by."""
