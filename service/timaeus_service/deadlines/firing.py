"""Firing each reminder and deadline that is due as a command of its own, and giving downtime back."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from datetime import UTC, datetime, timedelta

from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_service.deadlines import waits
from timaeus_storage.errors import Unavailable
from timaeus_storage.queries.outages import OutageRow
from timaeus_storage.tables import PulseRow

log = logging.getLogger(__name__)

RETRY = timedelta(minutes=1)
_SLEEP = (timedelta(hours=1), timedelta(hours=6))
"""The shortest and longest sleep between idle sweeps. It shortens near a deadline, as a sweep dates a crash."""
_BLINK = timedelta(minutes=1)
_SHORT_ABSENCE = timedelta(minutes=15)
"""An outage shorter than this moves only the deadlines that fell in it. One under `_BLINK` moves none."""


def _next_sweep(now: datetime, due: datetime | None) -> datetime:
    shortest, longest = _SLEEP
    return now + longest if due is None else min(due, now + min(max((due - now) / 4, shortest), longest))


async def _give_back(transaction: Transaction, campaign_id: int, since: datetime, *, long: bool) -> None:
    campaign = await transaction.load(campaign_id)
    row, silence = campaign.deadline, campaign.table.silence
    outages = silence.offline
    if long and row and row.wake_at:
        silence.note_outage(since, campaign.now)
    if row and row.due_at and row.set_at and (long or row.due_at <= campaign.now):
        lost = campaign.now - max(since, row.set_at)
        if lost > _BLINK:
            waits.give_back(campaign, row, row.due_at, lost)
    if campaign.events or silence.offline != outages:
        await transaction.record(campaign, "Downtime")


class Deadlines:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def sweep(
        self, prepare: Callable[[int], Awaitable[None]] | None = None, longest_sleep: timedelta | None = None
    ) -> datetime:
        """Fire everything that is due, calling `prepare` first for each campaign, and return when to sweep next."""
        async with self._unit_of_work.reading() as transaction:
            wake_at, now = await transaction.store.deadlines.next_wake(), datetime.now(UTC)
            due = await transaction.store.deadlines.due(now) if wake_at and wake_at <= now else ()
        failed = False
        for campaign_id in due:
            try:
                if prepare:
                    await prepare(campaign_id)
                await self._fire(campaign_id)
            except Unavailable:
                raise
            except Exception:
                log.exception("The deadline of campaign %d failed, and will be tried again", campaign_id)
                failed = True
        if due:
            async with self._unit_of_work.reading() as transaction:
                wake_at = await transaction.store.deadlines.next_wake()
        now = datetime.now(UTC)
        wake_at = now + RETRY if failed else _next_sweep(now, wake_at)
        wake_at = min(wake_at, now + longest_sleep) if longest_sleep else wake_at
        await self._beat(now, wake_at)
        return wake_at

    async def leaving(self, at: datetime) -> None:
        """Record that nobody has been able to reach the bot since this moment."""
        await self._beat(at, at)

    async def _beat(self, at: datetime, next_by: datetime) -> None:
        async with self._unit_of_work.writing() as transaction:
            await transaction.store.deadlines.beat(at, next_by)

    async def reshard(self) -> None:
        """If the count of shards has changed, give each new shard the oldest sign of life among the old ones."""
        shards = list(range(self._unit_of_work.share.count))
        async with self._unit_of_work.reading() as transaction:
            if [pulse.id for pulse in await transaction.store.deadlines.all_pulses()] == shards:
                return
        async with self._unit_of_work.writing(everywhere=True) as transaction:
            old, now = await transaction.store.deadlines.all_pulses(), datetime.now(UTC)
            if [pulse.id for pulse in old] != shards:
                at, next_by = min(((pulse.at, pulse.next_by) for pulse in old), default=(now, now))
                unread = min(filter(None, (pulse.unread_since for pulse in old)), default=None)
                for pulse in old:
                    await transaction.store.delete(pulse)
                transaction.store.add(
                    *(PulseRow(id=shard, at=at, next_by=next_by, unread_since=unread) for shard in shards)
                )

    async def last_seen(self) -> datetime:
        async with self._unit_of_work.reading() as transaction:
            return min(pulse.at for pulse in await transaction.store.deadlines.pulses())

    async def give_back(self) -> None:
        """Move the deadlines by the time that the bot was away. It is safe to call this again."""
        async with self._unit_of_work.reading() as transaction:
            pulse = min(await transaction.store.deadlines.pulses(), key=lambda pulse: pulse.at)
            running, due = (
                await transaction.store.deadlines.running(),
                await transaction.store.deadlines.due(datetime.now(UTC)),
            )
        long = datetime.now(UTC) - pulse.next_by > _SHORT_ABSENCE
        for campaign_id in running if long else due:
            try:
                async with self._unit_of_work.writing() as transaction:
                    await _give_back(transaction, campaign_id, pulse.at, long=long)
            except Unavailable:
                raise  # Going on would fire the deadline that should have moved.
            except Exception:
                log.exception("Campaign %d could not be given its time back", campaign_id)

    async def servers_cut_off(self, began: Mapping[int, datetime]) -> dict[int, datetime]:
        """Hold the deadlines of servers that have become unavailable, given when each outage began.

        Return every server whose deadlines are held, and since when.
        """
        if began:
            async with self._unit_of_work.writing() as transaction:
                for guild_id, since in began.items():
                    for campaign_id in await transaction.store.bulk.in_server(guild_id, left=False):
                        if await transaction.store.outages.get(campaign_id) is None:
                            transaction.store.add(OutageRow(campaign_id=campaign_id, since=since))
        async with self._unit_of_work.reading() as transaction:
            outages = sorted(
                await transaction.store.outages.with_servers(), key=lambda each: each[0].since, reverse=True
            )
            return {guild_id: row.since for row, guild_id in outages}

    async def server_is_back(self, guild_id: int) -> None:
        """Give a server's campaigns the time that they lost in its outage, as if the bot had been away."""
        async with self._unit_of_work.writing() as transaction:
            for row, server in await transaction.store.outages.with_servers():
                if server == guild_id:
                    await transaction.store.delete(row)
                    long = datetime.now(UTC) - row.since > _SHORT_ABSENCE
                    await _give_back(transaction, row.campaign_id, row.since, long=long)

    async def _fire(self, campaign_id: int) -> None:
        async with self._unit_of_work.writing() as transaction:
            campaign = await transaction.load(campaign_id)
            # Someone may have ended the phase or moved the deadline since the sweep saw it.
            if (row := campaign.deadline) and row.wake_at and row.wake_at <= campaign.now:
                waits.wake(campaign, row)
                await transaction.record(campaign, "Deadline")
