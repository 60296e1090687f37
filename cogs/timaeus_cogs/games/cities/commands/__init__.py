"""The slash commands of Fallen Cities, when each can be used, and their autocomplete."""
