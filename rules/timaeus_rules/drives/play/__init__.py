"""What the commands share: finding things, rolling, and who is waited for."""
