"""Running the bot until it is told to stop."""

import asyncio
import logging
import signal
from contextlib import suppress
from pathlib import Path

from timaeus_bot.client import create_bot
from timaeus_bot.monitor import monitoring
from timaeus_bot.settings import Settings
from timaeus_storage import claims
from timaeus_storage.database import path_of

log = logging.getLogger(__name__)

_LOOK_SECONDS = 0.5


async def serve(settings: Settings, token: str) -> None:
    """Returns after SIGTERM or Ctrl-C, and raises whatever else ends the connection."""
    database, told_to_stop = path_of(settings.database.url), asyncio.Event()
    for signum in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, asyncio.run cancels us on Ctrl-C instead.
            asyncio.get_running_loop().add_signal_handler(signum, told_to_stop.set)
    stop = asyncio.create_task(told_to_stop.wait())
    while not stop.done():
        if claims.is_wanted(database):
            await asyncio.wait([stop], timeout=_LOOK_SECONDS)
        elif not await _serve_until_wanted(settings, token, database, stop):
            break
    log.info("Stopped")


async def _serve_until_wanted(settings: Settings, token: str, database: Path, stop: asyncio.Task[object]) -> bool:
    """Says whether it ended for a restore. A new client follows one, so that nothing of the old data is remembered."""
    async with create_bot(settings) as bot, monitoring(bot, settings.monitor):
        connection, wanted = asyncio.create_task(bot.start(token)), False
        try:
            while not (connection.done() or stop.done() or (wanted := claims.is_wanted(database))):
                await asyncio.wait([connection, stop], timeout=_LOOK_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        finally:
            connection.cancel()
            with suppress(asyncio.CancelledError):
                await connection
        if wanted:
            log.info("Disconnecting while a backup is restored")
    return wanted
