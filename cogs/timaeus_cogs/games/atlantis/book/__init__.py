"""What Atlantis adds to its book."""
