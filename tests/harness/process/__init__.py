"""The bot as a real process: a loopback Discord, a terminal and a browser for it, and killing it."""
