"""What is stored as a campaign's live document: its table, scenes and timeline, beside the game's state."""
