"""What storage raises when a host must step in."""

import sqlite3
from pathlib import Path


class StorageError(Exception):
    """The database cannot be used. The message says why, in a host's words."""


class InUse(StorageError):
    """Another process has the database."""


class Unavailable(StorageError):
    """A transaction failed for a reason outside Timaeus. It changed nothing, and may work if it is tried later."""

    def __init__(self, path: Path, cause: str, remedy: str) -> None:
        super().__init__(f"Cannot use the database at {path}: {cause}. {remedy}")
        self.cause = cause
        """Fit to be shown to a player."""


class Locked(Unavailable):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "another program has locked the database", "Close it, and Timaeus will carry on.")


def unavailable(error: BaseException | None, path: Path) -> Unavailable | None:
    """What an error of SQLite's means, if it is one that passes."""
    code = getattr(error, "sqlite_errorcode", 0)
    if code == sqlite3.SQLITE_IOERR_FSYNC:
        return None  # The commit may have reached the disk, so nobody can be told that nothing changed.
    match code & 0xFF:
        case sqlite3.SQLITE_BUSY:
            return Locked(path)
        case sqlite3.SQLITE_FULL:
            return Unavailable(path, "the disk is full", "Free some space, and Timaeus will carry on.")
        case sqlite3.SQLITE_IOERR:
            return Unavailable(path, "the disk is full or failing", "Check its free space, its quota and its health.")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
            return Unavailable(path, "the database cannot be written", "Check its permissions, and its folder's.")
    return None
