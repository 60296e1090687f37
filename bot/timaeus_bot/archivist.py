"""Making backups: before a migration, and on a schedule."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta

from timaeus_bot.settings import Settings
from timaeus_cogs.host import Host
from timaeus_storage.backups import Occasion, Shelf, awaits_migration
from timaeus_storage.database import path_of
from timaeus_storage.errors import StorageError

log = logging.getLogger(__name__)

_RETRY = timedelta(minutes=15)


def shelf_of(settings: Settings) -> Shelf:
    database = path_of(settings.database.url)
    return Shelf(database, settings.backup.folder or database.with_name("backups"), settings.backup.keep)


class Archivist:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self.shelf = shelf_of(settings)
        self._interval = timedelta(hours=settings.backup.interval_hours)
        self._database_is_new = False

    async def before_opening(self) -> None:
        """If this backup cannot be made, the migration is not tried."""
        self._database_is_new = not self.shelf.database.exists()
        if not self._database_is_new and await asyncio.to_thread(awaits_migration, self.shelf.database):
            log.info("Backed up to %s, before migrating", await asyncio.to_thread(self._add, Occasion.MIGRATION))

    def start(self) -> None:
        if self._interval:
            now = datetime.now(UTC)
            made = [moment for moment, _ in self.shelf.made(Occasion.SCHEDULED)]
            last = max(made, default=now if self._database_is_new else now - self._interval)
            self._host.run_by("backup", max(last + self._interval, now), self._back_up)

    async def _back_up(self) -> None:
        wait = self._interval
        try:
            log.info("Backed up to %s", await asyncio.to_thread(self._add, Occasion.SCHEDULED))
        except StorageError as error:
            log.error("%s It will be tried again.", error)
            wait = min(wait, _RETRY)
        self._host.run_by("backup", datetime.now(UTC) + wait, self._back_up)

    def _add(self, occasion: Occasion) -> str:
        file = self.shelf.add(occasion)
        try:
            self.shelf.rotate(occasion)
        except OSError as error:
            log.warning("Cannot delete the old backup %s: %s", error.filename, error.strerror)
        return str(file)
