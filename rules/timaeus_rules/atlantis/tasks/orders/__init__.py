"""What a player leaves for when they are silent, and what the bot then does for them."""
