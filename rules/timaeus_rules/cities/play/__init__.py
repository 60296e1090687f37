"""What the commands share: finding things, rolling, the Future Bag, and who is waited for."""
