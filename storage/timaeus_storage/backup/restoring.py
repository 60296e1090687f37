"""Putting a backup in the database's place, without contradicting what Discord already shows."""

import asyncio
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from timaeus_storage import migrations
from timaeus_storage.backends import file_lock
from timaeus_storage.backup import damage
from timaeus_storage.backup.carry_over import carry_over, mark_restored
from timaeus_storage.backup.contents import campaigns_in, campaigns_known_to, last_change_in, sealed_texts_in
from timaeus_storage.backup.copying import copy
from timaeus_storage.backup.files import (
    KEY_TABLE,
    Occasion,
    Repository,
    connect,
    draft_of,
    fill,
    keys_in,
    revision,
    why,
)
from timaeus_storage.errors import InUse, Locked, NotOurs, StorageError
from timaeus_storage.urls import resolve_url


@dataclass
class Outcome:
    """What the host must be told about a restore."""

    kept: Path | None = None
    """The copy of the database that was replaced, if there was one."""
    was_damaged: bool = False
    obstacle: str | None = None
    """Why nothing could be carried over from the replaced database, if nothing could."""
    stand_in: Path | None = None
    """A later backup from which things were carried over, in place of the replaced database."""
    keys_added: int = 0
    sealed: list[tuple[int, str]] = field(default_factory=list, repr=False)
    """The secrets that are still sealed in the restored campaigns, each with its campaign's id."""


def restore(file: Path, repository: Repository) -> Outcome:
    """Replace the database with a backup, and add the backup's keys to the host's.

    On SQLite a running bot stands aside meanwhile. On PostgreSQL it must have been stopped.
    """
    database = repository.database.resolve()
    if not file.is_file():
        raise StorageError(f"There is no file {file}.")
    if not repository.server and database.exists() and file.samefile(database):
        raise StorageError(f"{file} is the database itself. Name a backup.")
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        with draft_of(database) as draft:
            return _Restore(file, draft, repository).run()
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Cannot restore {file}: {why(error)}.") from error


class _Restore:
    """The restored database is built in a draft, and takes the old one's place only when it is complete."""

    def __init__(self, file: Path, draft: Path, repository: Repository) -> None:
        self._file, self._draft, self._repository = file, draft, repository
        self._outcome = Outcome()

    def run(self) -> Outcome:
        keys = self._fill_draft()
        self._outcome.sealed = sealed_texts_in(self._draft)
        self._outcome.keys_added = len(self._repository.keyring.add(keys))
        if self._repository.server:
            self._replace_on_server(self._repository.server)
        else:
            with file_lock.borrow(database := self._repository.database.resolve()):
                self._replace_file(database)
        return self._outcome

    def _fill_draft(self) -> list[str]:
        """Make the draft an up-to-date copy of the backup. Take the keys out of it, and return them."""
        with connect(self._file, "ro") as source:
            found = revision(source)
            if found is None:
                raise StorageError(f"{self._file} is not a Timaeus database.")
            migrations.refuse_newer(found, str(self._file))
            fill(self._draft, source)
        try:
            _upgrade(self._draft)
        except sqlite3.Error as error:
            raise StorageError(f"Cannot bring {self._file} up to date: {error}.") from error
        keys = keys_in(self._draft)
        with connect(self._draft) as connection:
            connection.executescript(f"PRAGMA secure_delete=ON; DROP TABLE IF EXISTS {KEY_TABLE}")
            mark_restored(connection)
        return keys

    def _replace_file(self, database: Path) -> None:
        if damage.is_blank(database):
            self._carry_over(None)
            damage.remove(database)
            self._draft.replace(database)
        elif damage.is_sound(database):
            self._outcome.kept = self._repository.add(Occasion.RESTORE)
            self._carry_over(self._outcome.kept)
            _overwrite(database, self._draft)
        else:
            self._carry_over(database if database.exists() else None)
            self._outcome.kept = damage.set_aside(database, self._repository.place_for(Occasion.RESTORE).name)
            self._outcome.was_damaged = True
            self._draft.replace(database)

    def _replace_on_server(self, url: str) -> None:
        with suppress(NotOurs):
            self._outcome.kept = self._repository.add(Occasion.RESTORE)
        self._carry_over(self._outcome.kept)
        try:
            asyncio.run(copy(resolve_url(str(self._draft), Path.cwd()), url, replacing=True))
        except InUse:
            if self._outcome.kept:
                self._outcome.kept.unlink()
            raise

    def _carry_over(self, replaced: Path | None) -> None:
        """Carry over from the replaced database, or failing that from the latest backup newer than the restored one."""
        self._outcome.obstacle = self._carry_from(replaced) if replaced else "there was no database to replace"
        if self._outcome.obstacle is None:
            return
        for backup in reversed(self._repository.backups()):
            if backup.file != replaced and self._is_later_copy(backup.file) and self._carry_from(backup.file) is None:
                self._outcome.stand_in = backup.file
                return

    def _is_later_copy(self, backup: Path) -> bool:
        try:
            return last_change_in(backup) > last_change_in(self._file) and self._shares_a_campaign(backup)
        except sqlite3.Error:
            return False

    def _shares_a_campaign(self, other: Path) -> bool:
        """Return whether another database has had any of the campaigns that are being restored."""
        campaigns = campaigns_in(self._file)
        return not campaigns or not campaigns.isdisjoint(campaigns_known_to(other))

    def _carry_from(self, later: Path) -> str | None:
        """Carry over from a later database, which is left as it is. Return why that could not be done, if so."""
        with draft_of(self._draft.with_name("replaced")) as scratch:
            damage.copy_files(later, scratch)
            try:
                if not damage.is_sound(scratch):
                    damage.rebuild(scratch)
                with connect(scratch) as connection:
                    found = revision(connection)
                if found not in migrations.revisions():
                    return f"the replaced database is {'from a newer version' if found else 'not one of ours'}"
                _upgrade(scratch)
                related = self._shares_a_campaign(scratch)
                with connect(self._draft) as draft:
                    carry_over(draft, scratch)
            except (sqlite3.Error, ValueError) as error:
                if damage.code_of(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                    raise  # The fault is the disk's, and the restore can be tried again when that is mended.
                self._fill_draft()  # Some of the work may have been committed.
                return f"the replaced database cannot be read ({_cause_of(error)})"
        return None if related else "the replaced database never had these campaigns"


def _cause_of(error: Exception) -> str:
    """Return SQLite's own words. Those of any other error may quote what people have written."""
    return str(error) if damage.code_of(error) else "some of its data is damaged"


def _upgrade(file: Path) -> None:
    try:
        with create_engine(URL.create("sqlite", database=str(file)), poolclass=NullPool).begin() as connection:
            migrations.upgrade(connection)
    except DBAPIError as error:
        raise error.orig or error from None


def _overwrite(database: Path, draft: Path) -> None:
    """Copy the draft in through SQLite, in one transaction. An old write-ahead log could outlive a rename."""

    def refuse_to_wait(status: int, *_: int) -> None:
        if status == sqlite3.SQLITE_BUSY:
            raise Locked(database)

    with connect(draft) as source, connect(database) as target:
        source.backup(target, progress=refuse_to_wait)
