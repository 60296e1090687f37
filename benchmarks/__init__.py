"""Benchmarks, each of which prints its figures beside a baseline from the same run. `scripts/bench` runs them."""
