"""Showing people what is kept about them, and erasing it."""
