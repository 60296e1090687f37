"""The commands that make and change characters and their motivations."""
