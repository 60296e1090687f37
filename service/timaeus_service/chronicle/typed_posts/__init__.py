"""The posts that people type in a channel: which are kept, and what becomes of them."""
