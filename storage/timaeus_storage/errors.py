"""What storage raises when a host must step in."""


class StorageError(Exception):
    """The database cannot be used. The message says why, in a host's words."""
