"""Turning text into what Discord shows, so that people's words stay text."""
