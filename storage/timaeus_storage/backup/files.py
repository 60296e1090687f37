"""Whole copies of a database that is in use, and the folder that keeps them. Every function here blocks."""

import asyncio
import logging
import os
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from tempfile import mkstemp
from typing import NamedTuple

from timaeus_storage.backup.copying import copy, has_tables
from timaeus_storage.errors import NotOurs, StorageError
from timaeus_storage.keyring import Keyring
from timaeus_storage.urls import resolve_url, shown

log = logging.getLogger(__name__)

KEY_TABLE = "sealing_key"
"""A backup has this table besides the database's own. It holds the keys of the host that made the backup."""
_STAMP = "%Y%m%dT%H%M%SZ"


class Occasion(StrEnum):
    SCHEDULED = "scheduled"
    MANUAL = "manual"
    MIGRATION = "before-migration"
    RESTORE = "before-restore"
    LAST_COPY = "last-copy"
    """What is left of an old backup: the campaigns that no newer backup has."""


class Backup(NamedTuple):
    made_at: datetime
    number: int
    """A number that orders the backups of one kind that were made in the same second."""
    occasion: Occasion
    file: Path


def connect(file: Path, mode: str = "rw") -> closing[sqlite3.Connection]:
    """Open an SQLite file that exists already."""
    return closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode={mode}", uri=True, isolation_level=None))


def tables_in(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def revision(connection: sqlite3.Connection) -> str | None:
    """Return the revision of the tables, or None if the database is not one of ours."""
    if not tables_in(connection) >= {"alembic_version", "campaign", "journal"}:
        return None
    return next((str(found) for (found,) in connection.execute("SELECT version_num FROM alembic_version")), None)


def why(error: OSError | sqlite3.Error) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


@contextmanager
def draft_of(file: Path) -> Iterator[Path]:
    """Yield an empty file beside this one, which only its owner can read. It is removed unless it was renamed."""
    descriptor, name = mkstemp(prefix=f".{file.name}.", suffix=".partial", dir=file.parent)
    os.close(descriptor)
    try:
        yield Path(name)
    finally:
        for suffix in ("", "-journal", "-wal", "-shm", ".lock"):
            Path(name + suffix).unlink(missing_ok=True)


def fill(draft: Path, source: sqlite3.Connection) -> None:
    """Copy one moment of a database into a single file, and check every page of it."""
    with connect(draft) as copy:
        # Reading first makes a lock an error. The copying itself would wait for it for ever.
        source.execute("BEGIN")
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
        if copy.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("the database is damaged")


def keys_in(file: Path) -> list[str]:
    """Return the keys that a backup holds, in the order in which its host had them."""
    try:
        with connect(file) as connection:
            if KEY_TABLE not in tables_in(connection):
                return []
            return [key for (key,) in connection.execute(f"SELECT key FROM {KEY_TABLE} ORDER BY rowid")]
    except sqlite3.Error as error:
        raise StorageError(f"Cannot read {file}: {error}.") from error


def _put_keys(draft: Path, keys: Sequence[str]) -> None:
    with connect(draft) as connection:
        connection.execute(f"CREATE TABLE IF NOT EXISTS {KEY_TABLE} (key TEXT PRIMARY KEY)")
        connection.executemany(f"INSERT OR IGNORE INTO {KEY_TABLE} VALUES (?)", [(key,) for key in keys])


@dataclass(frozen=True)
class Repository:
    """A database's backups. Their names say when and why they were made, so nothing else need remember."""

    database: Path
    folder: Path
    keyring: Keyring
    server: str | None = field(default=None, repr=False)
    """The URL of a PostgreSQL database, for which `database` only gives the backups their names."""

    @property
    def where(self) -> str:
        """Return the database's path, or its URL without any password."""
        return shown(self.server) if self.server else str(self.database)

    def has_database(self) -> bool:
        """Return whether the database is there and has Timaeus's tables."""
        if self.server:
            return asyncio.run(has_tables(self.server))
        if not self.database.is_file():
            return False
        try:
            with connect(self.database) as connection:
                return revision(connection) is not None
        except sqlite3.Error as error:
            raise StorageError(f"Cannot read the database at {self.database}: {error}.") from error

    def place_for(self, occasion: Occasion, moment: datetime | None = None) -> Path:
        """Return a free name for a backup that is made now, or that shows an earlier moment."""
        name = f"{self.database.stem}-{moment or datetime.now(UTC):{_STAMP}}-{occasion}"
        file, number = self.folder / f"{name}.db", 1
        while file.exists():
            number += 1
            file = self.folder / f"{name}-{number}.db"
        return file

    def add(self, occasion: Occasion) -> Path:
        return self.back_up(self.place_for(occasion))

    def back_up(self, file: Path) -> Path:
        """Write the database and the host's keys to a new file, which appears whole or not at all."""
        if file.exists():
            raise StorageError(f"{file} exists already. Choose another name.")
        try:
            if not self.has_database():
                raise NotOurs(f"There is no database at {self.where} to back up.")
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with draft_of(file) as draft:
                if self.server:
                    asyncio.run(copy(self.server, resolve_url(str(draft), Path.cwd()), moving=False))
                else:
                    with connect(self.database) as source:
                        fill(draft, source)
                _put_keys(draft, self._keys())
                draft.replace(file)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(f"Cannot back up {self.where} to {file}: {why(error)}.") from error
        return file

    def _keys(self) -> list[str]:
        """Return the keys. The first is made now if need be, so that the backup can open later exports too."""
        try:
            return self.keyring.at_least_one()
        except StorageError as error:
            log.warning("%s The backup is made without the keys in that file.", error)
            return self.keyring.configured

    def backups(self) -> list[Backup]:
        """Return the backups of every kind, oldest first."""
        name = re.compile(rf"{re.escape(self.database.stem)}-(\d{{8}}T\d{{6}}Z)-({'|'.join(Occasion)})(?:-(\d+))?\.db")
        return sorted(
            Backup(datetime.fromisoformat(found[1]), int(found[3] or 1), Occasion(found[2]), file)
            for file in self.folder.glob("*.db")
            if (found := name.fullmatch(file.name))
        )

    def made(self, occasion: Occasion) -> list[Backup]:
        """Return the backups of one kind, oldest first, but for any that a wrong clock has dated in the future."""
        return [each for each in self.backups() if each.occasion is occasion and each.made_at <= datetime.now(UTC)]

    def drafts(self, occasion: Occasion) -> list[Path]:
        """Return the unfinished backups of one kind, which a crash leaves behind."""
        return list(self.folder.glob(f".{self.database.stem}-{'?' * 8}T{'?' * 6}Z-{occasion}*.partial*"))
