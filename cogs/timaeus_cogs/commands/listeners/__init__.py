"""Following what people type in a channel, as it happens and after the bot has been away."""
