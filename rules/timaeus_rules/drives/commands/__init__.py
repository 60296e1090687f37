"""What people can ask for. Each command holds what was typed."""
