"""What people can ask for in Atlantis, by subject. Each command holds what was typed, and reads it itself."""
