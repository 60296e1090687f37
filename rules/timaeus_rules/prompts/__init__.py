"""Prompts for a GM: what they are made of, which of them fit a campaign, and how a few are drawn."""
