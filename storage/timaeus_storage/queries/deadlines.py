"""The queries on deadlines, and on the signs of life by which downtime is measured."""

from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import col, select, update
from sqlmodel.sql.expression import SelectOfScalar

from timaeus_storage.queries.base import Queries
from timaeus_storage.queries.outages import CUT_OFF
from timaeus_storage.shards import Share
from timaeus_storage.tables import DeadlineRow, PulseRow

_PULSES = select(PulseRow).order_by(col(PulseRow.id))
_BEAT = update(PulseRow).where(col(PulseRow.id) == bindparam("shard"))


class _Ours:
    """The queries on the deadlines that one process serves, except in unavailable servers. Every sweep runs some."""

    def __init__(self, share: Share) -> None:
        ours = share.owns(DeadlineRow.campaign_id) & col(DeadlineRow.campaign_id).not_in(CUT_OFF)
        campaigns = select(DeadlineRow.campaign_id).where(ours)
        wake_at = col(DeadlineRow.wake_at)
        self.due = campaigns.where(wake_at <= bindparam("now")).order_by(wake_at)
        self.running = campaigns.where(wake_at.is_not(None)).order_by(wake_at)
        self.next_wake: SelectOfScalar[Any] = (
            select(wake_at).where(wake_at.is_not(None), ours).order_by(wake_at).limit(1)
        )


_ours = cache(_Ours)


class DeadlineQueries(Queries):
    async def due(self, now: datetime) -> Sequence[int]:
        """Return the ids of the campaigns that have something due, with the most overdue first."""
        return await self._all(_ours(self._share).due, now=now)

    async def running(self) -> Sequence[int]:
        """Return the ids of the campaigns that the clock is to wake, with the nearest first."""
        return await self._all(_ours(self._share).running)

    async def next_wake(self) -> datetime | None:
        return await self._first(_ours(self._share).next_wake)

    async def pulses(self) -> Sequence[PulseRow]:
        return [pulse for pulse in await self.all_pulses() if pulse.id in self._share.shards]

    async def all_pulses(self) -> Sequence[PulseRow]:
        """Return the pulse of every shard in order, and not only those of this process's share."""
        return await self._all(_PULSES)

    async def beat(self, at: datetime, next_by: datetime) -> None:
        """Set the pulse of each shard in this process's share."""
        await self._change(
            _BEAT, [{"shard": each, "at": at, "next_by": next_by} for each in sorted(self._share.shards)]
        )
