"""Looking after the database at a start, and making backups: before a migration, and on a schedule."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta
from pathlib import Path

from timaeus_bot.hosting import first_start
from timaeus_bot.settings import Settings
from timaeus_cogs.ui.host import Host
from timaeus_service.upkeep.retention import GRACE
from timaeus_storage.backup.files import Occasion, Repository, keys_in
from timaeus_storage.backup.rotation import rotate
from timaeus_storage.database import Database
from timaeus_storage.errors import StorageError
from timaeus_storage.keyring import Keyring
from timaeus_storage.urls import is_postgres

log = logging.getLogger(__name__)

_RETRY = timedelta(minutes=15)


def repository_of(settings: Settings) -> Repository:
    anchor, url = settings.anchor, settings.database.url
    folder = settings.backup.folder or anchor.with_name("backups")
    return Repository(anchor, folder, Keyring(anchor, settings.secrets.key_text), url if is_postgres(url) else None)


async def is_up_to_date(settings: Settings) -> bool:
    """Say whether the database needs no migration. It is only read, so a bot may be running."""
    database = Database(settings.database.url)
    try:
        return await database.is_up_to_date()
    finally:
        await database.close()


class Backups:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host, self._settings = host, settings
        self.repository = repository_of(settings)
        self._interval = timedelta(hours=settings.backup.interval_hours)
        self._first_can_wait = False

    async def before_migrating(self) -> None:
        """Back up before the tables are changed, and check that nothing is lost before they are first made.

        If either fails, the bot does not start.
        """
        if await asyncio.to_thread(self.repository.has_database):
            log.info("Backed up to %s, before migrating", await asyncio.to_thread(self._add, Occasion.MIGRATION))
        else:
            first_start.refuse_if_used_before(self._settings, self.repository)
            # On PostgreSQL a backup is the only sign that a database has been used, so the first is not put off.
            self._first_can_wait = not self.repository.server

    def start(self) -> None:
        first_start.note_use(self._settings, self.repository)
        self._prepare_keys()
        if self._interval:
            now = datetime.now(UTC)
            made = [backup.made_at for backup in self.repository.made(Occasion.SCHEDULED)]
            last = max(made, default=now if self._first_can_wait else now - self._interval)
            self._host.run_by("backup", max(last + self._interval, now), self._back_up)

    def _prepare_keys(self) -> None:
        """Have the key file made by the bot's own user, and not by whoever first runs `timaeus backup`."""
        try:
            if not self.repository.server:  # The file may be a backup that the host has copied into place.
                self.repository.keyring.add(keys_in(self.repository.database))
            self.repository.keyring.at_least_one()
        except StorageError as error:
            log.warning("%s Until that is mended, players' secrets cannot be exported or imported.", error)

    async def _back_up(self) -> None:
        wait = self._interval
        try:
            log.info("Backed up to %s", await asyncio.to_thread(self._add, Occasion.SCHEDULED))
        except StorageError as error:
            log.error("%s It will be tried again.", error)
            wait = min(wait, _RETRY)
        self._host.run_by("backup", datetime.now(UTC) + wait, self._back_up)

    def _add(self, occasion: Occasion) -> Path:
        file = self.repository.add(occasion)
        rotate(self.repository, occasion, self._settings.backup.keep, GRACE)
        return file
