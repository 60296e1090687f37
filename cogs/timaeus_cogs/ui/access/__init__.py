"""Discord's permissions: who can view a channel, and what the bot needs."""
