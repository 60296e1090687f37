"""The chronicle: a campaign's story, read off its records. It has no store of its own."""
