"""Waiting for the database, and noticing when it must be given up."""

import asyncio
import logging
import time

from timaeus_bot.client import Timaeus
from timaeus_bot.settings import Settings
from timaeus_storage import claims, leases
from timaeus_storage.errors import Leased, Unavailable
from timaeus_storage.urls import is_postgres

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.5
_RENEWALS = 6
"""In the length of a lease."""


class Tenure:
    def __init__(self, settings: Settings) -> None:
        self._file = None if is_postgres(settings.database.url) else settings.anchor
        self._reached = False

    async def begin(self, bot: Timaeus) -> None:
        """A database that has never been reached is an error, since the settings may be wrong."""
        told = ""
        while True:
            try:
                if not (self._file and claims.is_wanted(self._file)):
                    await bot.take_database()
                    self._reached, bot.standing_by = True, False
                    return
            except (Leased, Unavailable) as error:
                bot.standing_by = isinstance(error, Leased)
                self._reached |= bot.standing_by
                if not self._reached:
                    raise
                if told != (told := str(error)):
                    log.log(logging.INFO if bot.standing_by else logging.ERROR, "Standing by. %s", error)
            await asyncio.sleep(_LOOK_SECONDS)

    async def end(self, bot: Timaeus) -> None:
        """Returns when the bot must leave Discord and let go."""
        if self._file is None:
            log.error("Disconnecting. %s", await _keep_lease(bot))
            return
        while not claims.is_wanted(self._file):  # noqa: ASYNC110 - it watches another process
            await asyncio.sleep(_LOOK_SECONDS)
        log.info("Disconnecting while a backup is restored")


async def _keep_lease(bot: Timaeus) -> str:
    """Says why it was lost. One that cannot be renewed is taken for lost, since another process may have it by now."""
    renewed = time.monotonic()
    while (left := renewed + leases.SECONDS - time.monotonic()) > 0:
        try:
            await asyncio.wait_for(bot.service.renew(), left)
            renewed = time.monotonic()
        except Leased as error:
            return str(error)
        except (Unavailable, TimeoutError):
            pass
        await asyncio.sleep(leases.SECONDS / _RENEWALS)
    return f"The lease on the database has not been renewed for {leases.SECONDS} seconds."
