"""The slash commands of Drives and Traits, when each can be used, and their autocomplete."""
