"""Putting a backup in the database's place, without contradicting what Discord already shows."""

import asyncio
import sqlite3
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from timaeus_storage import claims, migrations
from timaeus_storage.backups import Occasion, Shelf, connect, draft_of, fill, revision, why
from timaeus_storage.copying import copy
from timaeus_storage.errors import InUse, Locked, NotOurs, StorageError
from timaeus_storage.urls import resolve_url

_CARRY_OVER = """
BEGIN;

-- Buttons in Discord carry ids and numbers that were given out after the backup, so those stay used.
INSERT INTO main.sqlite_sequence SELECT name, seq FROM old.sqlite_sequence
    WHERE name NOT IN (SELECT name FROM main.sqlite_sequence);
UPDATE main.sqlite_sequence AS new SET seq = max(new.seq, was.seq)
    FROM old.sqlite_sequence AS was WHERE was.name = new.name;
UPDATE main.campaign AS new
    SET last_number = max(new.last_number, was.last_number), last_id = max(new.last_id, was.last_id)
    FROM old.campaign AS was WHERE was.id = new.id;

-- A post that has gone out since is not sent again, and one that has been edited since is edited back.
CREATE TEMP TABLE same AS SELECT id, was.revision, was.pending, was.sending_since
    FROM main.post JOIN old.post AS was USING (id, campaign_id, contribution, created_at);
DELETE FROM main.message WHERE post_id IN (SELECT id FROM same);
INSERT OR REPLACE INTO main.message SELECT * FROM old.message WHERE post_id IN (SELECT id FROM same);
UPDATE main.post AS new
    SET pending = same.pending OR same.revision != new.revision,
        revision = max(new.revision, same.revision) + (same.revision != new.revision),
        sending_since = same.sending_since
    FROM same WHERE same.id = new.id;

COMMIT;
"""


def restore(file: Path, shelf: Shelf) -> Path | None:
    """Gives the copy of what was replaced, if there was anything.

    On SQLite a running bot stands aside meanwhile. On PostgreSQL it must have been stopped.
    """
    database = shelf.database.resolve()
    if not file.is_file():
        raise StorageError(f"There is no file {file}.")
    if not shelf.server and database.exists() and file.samefile(database):
        raise StorageError(f"{file} is the database itself. Name a backup.")
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        with draft_of(database) as draft:
            _prepare(draft, file)
            if shelf.server:
                return _replace_on_server(shelf.server, draft, shelf)
            with claims.borrow(database):
                return _replace(database, draft, shelf)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Cannot restore {file}: {why(error)}.") from error


def _prepare(draft: Path, file: Path) -> None:
    with connect(file, "ro") as source:
        found = revision(source)
        if found is None:
            raise StorageError(f"{file} is not a Timaeus database.")
        migrations.refuse_newer(found, str(file))
        fill(draft, source)
    try:
        with create_engine(URL.create("sqlite", database=str(draft)), poolclass=NullPool).begin() as connection:
            migrations.upgrade(connection)
    except DBAPIError as error:
        raise StorageError(f"Cannot bring {file} up to date: {error.orig}.") from error


def _replace(database: Path, draft: Path, shelf: Shelf) -> Path | None:
    if not _is_sound(database):
        kept = _set_aside(database, shelf.place_for(Occasion.RESTORE).name)
        draft.replace(database)
        return kept
    kept = shelf.add(Occasion.RESTORE)
    with connect(draft) as source, connect(database) as target:
        _carry_over(source, kept)

        def refuse_to_wait(status: int, *_: int) -> None:
            if status == sqlite3.SQLITE_BUSY:
                raise Locked(database)

        # Through SQLite and not by renaming: it is one transaction, and no old write-ahead log can outlive it.
        source.backup(target, progress=refuse_to_wait)
    return kept


def _replace_on_server(url: str, draft: Path, shelf: Shelf) -> Path | None:
    kept = None
    with suppress(NotOurs):
        kept = shelf.add(Occasion.RESTORE)
        with connect(draft) as source:
            _carry_over(source, kept)
    try:
        asyncio.run(copy(resolve_url(str(draft), Path.cwd()), url, replacing=True))
    except InUse:
        if kept:
            kept.unlink()
        raise
    return kept


def _carry_over(draft: sqlite3.Connection, replaced: Path) -> None:
    draft.execute("ATTACH ? AS old", (str(replaced),))
    draft.executescript(_CARRY_OVER)


def _is_sound(database: Path) -> bool:
    if not database.exists():
        return False
    try:
        with connect(database) as connection:
            return bool(revision(connection)) and connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return False
        raise


def _set_aside(database: Path, name: str) -> Path | None:
    """What SQLite cannot copy is kept as it is, with its log."""
    kept = database.with_name(f"damaged-{name}")
    for suffix in ("", "-wal", "-shm", "-journal"):
        with suppress(FileNotFoundError):
            Path(f"{database}{suffix}").rename(f"{kept}{suffix}")
    return kept if kept.exists() else None
