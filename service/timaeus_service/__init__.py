"""Runs the rules against the database: one command, one transaction. It knows nothing of Discord's API."""
