"""Handling an SQLite database that may be missing, empty or damaged. Every function here blocks."""

import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from timaeus_storage.backup.files import connect, draft_of, revision
from timaeus_storage.errors import StorageError

_SUFFIXES = ("", "-wal", "-shm", "-journal")
"""The suffixes of the files that make up one SQLite database."""


def code_of(error: Exception) -> int:
    """Return SQLite's primary result code for an error, or 0 if the error is not SQLite's."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_blank(database: Path) -> bool:
    """Return whether there is nothing to keep: no file or one without tables, and nothing in a write-ahead log."""
    if (log := Path(f"{database}-wal")).exists() and log.stat().st_size:
        return False
    if not database.exists():
        return True
    with suppress(sqlite3.DatabaseError), connect(database) as connection:
        return not connection.execute("SELECT 1 FROM sqlite_master").fetchall()
    return False


def is_sound(database: Path) -> bool:
    if not database.exists():
        return False
    try:
        with connect(database) as connection:
            return bool(revision(connection)) and connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
    except sqlite3.DatabaseError as error:
        if code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return False
        raise


def require_sound(database: Path, remedy: str) -> None:
    """Raise `StorageError`, with the remedy for damage, unless every page of a database or a backup is sound."""
    try:
        if not is_sound(database):
            raise StorageError(f"{database} is damaged. {remedy}")
    except sqlite3.Error as error:
        raise StorageError(f"Cannot read {database}: {error}.") from error


def copy_files(database: Path, scratch: Path) -> None:
    """Copy a database that nobody is using without opening it, since even reading one can change its files."""
    for suffix in _SUFFIXES:
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{database}{suffix}", f"{scratch}{suffix}")


def rebuild(scratch: Path) -> None:
    """Write every row anew, which leaves any damage to indexes and free pages behind.

    If some rows cannot be read, the file is left as it is, so that they are not taken to have been deleted.
    """
    with draft_of(scratch) as rebuilt, suppress(sqlite3.DatabaseError):
        with connect(scratch) as source, connect(rebuilt) as target:
            for statement in source.iterdump():
                target.execute(statement)
        rebuilt.replace(scratch)


def remove(database: Path) -> None:
    for suffix in _SUFFIXES:
        Path(f"{database}{suffix}").unlink(missing_ok=True)


def set_aside(database: Path, name: str) -> Path | None:
    """Rename a damaged database and its log, so that they are kept as they are, and return the new path."""
    kept = database.with_name(f"damaged-{name}")
    for suffix in _SUFFIXES:
        with suppress(FileNotFoundError):
            Path(f"{database}{suffix}").rename(f"{kept}{suffix}")
    return kept if kept.exists() else None
