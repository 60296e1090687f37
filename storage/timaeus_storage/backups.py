"""Whole copies of a database that is in use, and the folder that keeps them. All of it blocks."""

import asyncio
import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from tempfile import mkstemp

from timaeus_storage.copying import copy
from timaeus_storage.errors import StorageError
from timaeus_storage.urls import resolve_url, shown

_STAMP = "%Y%m%dT%H%M%SZ"


class Occasion(StrEnum):
    SCHEDULED = "scheduled"
    MANUAL = "manual"
    MIGRATION = "before-migration"
    RESTORE = "before-restore"


def connect(file: Path, mode: str = "rw") -> closing[sqlite3.Connection]:
    """Never makes the file."""
    return closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode={mode}", uri=True, isolation_level=None))


def revision(connection: sqlite3.Connection) -> str | None:
    """None if the database is not one of ours."""
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if not tables >= {"alembic_version", "campaign", "journal"}:
        return None
    return next((str(found) for (found,) in connection.execute("SELECT version_num FROM alembic_version")), None)


def why(error: OSError | sqlite3.Error) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or str(error)


@contextmanager
def draft_of(file: Path) -> Iterator[Path]:
    """An empty file beside this one, which only its owner can read. It is gone afterwards, unless it was renamed."""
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


def back_up(database: Path | str, file: Path) -> Path:
    """Of an SQLite file, or of the PostgreSQL database at a URL. The backup appears whole or not at all."""
    if isinstance(database, Path) and not database.is_file():
        raise StorageError(f"There is no database at {database} to back up.")
    if file.exists():
        raise StorageError(f"{file} exists already. Choose another name.")
    try:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with draft_of(file) as draft:
            if isinstance(database, Path):
                with connect(database) as source:
                    fill(draft, source)
            else:
                asyncio.run(copy(database, resolve_url(str(draft), Path.cwd()), moving=False))
            draft.replace(file)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Cannot back up {shown(str(database))} to {file}: {why(error)}.") from error
    return file


@dataclass(frozen=True)
class Shelf:
    """A database's backups. Their names say when and why they were made, so nothing else need remember."""

    database: Path
    folder: Path
    keep: int
    server: str | None = field(default=None, repr=False)
    """The URL of a PostgreSQL database, for which `database` only gives the backups their names."""

    def place_for(self, occasion: Occasion) -> Path:
        name = f"{self.database.stem}-{datetime.now(UTC):{_STAMP}}-{occasion}"
        file, number = self.folder / f"{name}.db", 1
        while file.exists():
            number += 1
            file = self.folder / f"{name}-{number}.db"
        return file

    def add(self, occasion: Occasion) -> Path:
        return back_up(self.server or self.database, self.place_for(occasion))

    def made(self, occasion: Occasion) -> list[tuple[datetime, Path]]:
        """Oldest first. One that a wrong clock has dated in the future is left out."""
        name = re.compile(rf"{re.escape(self.database.stem)}-(\d{{8}}T\d{{6}}Z)-{occasion}(-\d+)?\.db")
        found = ((name.fullmatch(file.name), file) for file in self.folder.glob("*.db"))
        dated = sorted((datetime.fromisoformat(m[1]), -int(m[2] or -1), file) for m, file in found if m)
        return [(moment, file) for moment, _, file in dated if moment <= datetime.now(UTC)]

    def rotate(self, occasion: Occasion) -> None:
        """Delete all but the newest of a kind, and any draft of one that a crash has left."""
        drafts = self.folder.glob(f".{self.database.stem}-{'?' * 8}T{'?' * 6}Z-{occasion}*.partial*")
        for file in (*(file for _, file in self.made(occasion)[: -self.keep]), *drafts):
            file.unlink(missing_ok=True)
