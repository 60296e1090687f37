"""Running the bot until it is told to stop."""

import asyncio
import logging
import signal
from contextlib import suppress

from timaeus_bot.client import create_bot
from timaeus_bot.settings import Settings

log = logging.getLogger(__name__)


def start_logging(level: str) -> None:
    """Only our own loggers go below warnings: at debug, the libraries print tokens and secret difficulties."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s", level=logging.WARNING)
    for package in ("timaeus_bot", "timaeus_cogs", "timaeus_service"):
        logging.getLogger(package).setLevel(level.upper())
    # It warns of voice libraries and an intent that we leave out on purpose.
    for logger in ("discord.client", "discord.ext.commands.bot"):
        logging.getLogger(logger).setLevel(logging.ERROR)


async def serve(settings: Settings, token: str) -> None:
    """Returns after SIGTERM or Ctrl-C, and raises whatever else ends the connection."""
    bot = create_bot(settings)
    async with bot:
        connection = asyncio.create_task(bot.start(token))
        for signum in (signal.SIGINT, signal.SIGTERM):
            with suppress(NotImplementedError):  # On Windows, asyncio.run cancels us on Ctrl-C instead.
                asyncio.get_running_loop().add_signal_handler(signum, connection.cancel)
        with suppress(asyncio.CancelledError):
            await connection
    log.info("Stopped")
