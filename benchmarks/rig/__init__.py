"""What the benchmarks of the whole bot share: its process, its database and a Discord on loopback."""
