"""Reaching the campaigns from the command line, whether or not a bot is serving them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

import typer

from timaeus_bot.hosting import first_start
from timaeus_bot.hosting.backups import is_up_to_date, repository_of
from timaeus_bot.settings import Settings
from timaeus_cogs.plugins.registry import hosted
from timaeus_service.core.unit_of_work import NoListener
from timaeus_service.service import Service
from timaeus_storage.backends import file_lock
from timaeus_storage.backup.files import Occasion
from timaeus_storage.errors import StorageError
from timaeus_storage.shards import WHOLE, Share
from timaeus_storage.urls import is_postgres


@asynccontextmanager
async def service_for(settings: Settings) -> AsyncIterator[Service]:
    """Yield a service that has not yet touched the database.

    On PostgreSQL it asks for none of the shards, and so can write beside the processes that have leased them.
    """
    url = settings.database.url
    share = Share(settings.discord.share.count, frozenset()) if is_postgres(url) else WHOLE
    service = Service(
        url, NoListener(), settings.secrets.key_text, games=hosted(settings.games), share=share, anchor=settings.anchor
    )
    try:
        yield service
    finally:
        await service.close()


async def open_to_read(service: Service, settings: Settings) -> None:
    """Prepare to read the database. It is claimed only if an upgrade or a restore has yet to be finished."""
    repository = repository_of(settings)
    if not await asyncio.to_thread(repository.has_database):
        raise StorageError(f"There is no database at {repository.where}. Check url under [database] in the settings.")
    if not await is_up_to_date(settings) or await service.has_work_to_open():
        await _open(service, settings)


@asynccontextmanager
async def open_to_write(service: Service, settings: Settings) -> AsyncIterator[None]:
    """Open the database for writing. SQLite has room for one process, so a running bot disconnects meanwhile."""
    with nullcontext() if is_postgres(settings.database.url) else file_lock.borrow(settings.anchor):
        try:
            await _open(service, settings)
            yield
        finally:
            await service.close()


async def _open(service: Service, settings: Settings) -> None:
    """Open the database with the precautions that the bot takes at a start."""
    repository = repository_of(settings)

    async def before_migrating() -> None:
        if await asyncio.to_thread(repository.has_database):
            backup = await asyncio.to_thread(repository.add, Occasion.MIGRATION)
            typer.echo(f"Upgrading the database to this version. A copy of it as it was is {backup}", err=True)
        else:
            first_start.refuse_if_used_before(settings, repository)

    await service.open(before_migrating)
