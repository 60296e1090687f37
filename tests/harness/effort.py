"""How long the random tests search."""

import os

EFFORT = int(os.environ.get("STATEFUL_SEEDS", 1))
"""What their counts of seeds and examples are multiplied by."""
