"""Keeping track of an absence of the bot's, until the posts that it may have missed have been read."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from timaeus_service.core.unit_of_work import UnitOfWork

WINDOW = timedelta(days=14)
"""How long before an absence a post may have been made and still be read after it."""


@dataclass(frozen=True)
class Ground:
    """What a rescan of one campaign must cover."""

    guild_id: int
    channel_ids: frozenset[int]
    oldest: datetime
    archived_since: datetime
    """A thread that was archived before this is not read."""


class Absences:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def campaigns(self, games: Collection[str] | None, guild_id: int | None = None) -> list[int]:
        """Return the running campaigns of some games or of all, in one server or in all, nearest deadline first."""
        async with self._unit_of_work.reading() as transaction:
            return list(await transaction.store.awards.running(games, guild_id))

    async def owe(self, since: datetime) -> datetime:
        """Note that a rescan is owed, and return the start of the earliest absence that has not been made up for."""
        async with self._unit_of_work.writing() as transaction:
            pulses = await transaction.store.deadlines.pulses()
            since = min(filter(None, (since, *(pulse.unread_since for pulse in pulses))))
            for pulse in pulses:
                pulse.unread_since = since
            return since

    async def done(self) -> None:
        async with self._unit_of_work.writing() as transaction:
            for pulse in await transaction.store.deadlines.pulses():
                pulse.unread_since = None
