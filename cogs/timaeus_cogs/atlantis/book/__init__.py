"""What Atlantis adds to its book."""

from timaeus_cogs.atlantis.book.editing import edition

__all__ = ["edition"]
