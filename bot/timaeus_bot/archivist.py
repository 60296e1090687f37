"""Making backups: before a migration, and on a schedule."""

import asyncio
import logging
from datetime import UTC, datetime, timedelta

from timaeus_bot.settings import Settings
from timaeus_cogs.host import Host
from timaeus_storage.backups import Occasion, Shelf
from timaeus_storage.errors import StorageError
from timaeus_storage.urls import is_postgres

log = logging.getLogger(__name__)

_RETRY = timedelta(minutes=15)


def shelf_of(settings: Settings) -> Shelf:
    anchor, url, backup = settings.anchor, settings.database.url, settings.backup
    return Shelf(anchor, backup.folder or anchor.with_name("backups"), backup.keep, url if is_postgres(url) else None)


class Archivist:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self.shelf = shelf_of(settings)
        self._interval = timedelta(hours=settings.backup.interval_hours)
        self._database_is_new = not self.shelf.server and not self.shelf.database.exists()

    async def before_migrating(self) -> None:
        """If this backup cannot be made, the migration is not tried."""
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
