"""The queries on deadlines, and on the signs of life by which downtime is measured."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement
from sqlmodel import col, select

from timaeus_storage.queries.base import Queries
from timaeus_storage.queries.outages import CUT_OFF
from timaeus_storage.tables import DeadlineRow, PulseRow


class DeadlineQueries(Queries):
    @property
    def _ours(self) -> ColumnElement[bool]:
        """Return the condition for the deadlines that this process serves, except in unavailable servers."""
        return self._share.owns(DeadlineRow.campaign_id) & col(DeadlineRow.campaign_id).not_in(CUT_OFF)

    async def due(self, now: datetime) -> Sequence[int]:
        """Return the ids of the campaigns that have something due, with the most overdue first."""
        query = select(DeadlineRow.campaign_id).where(col(DeadlineRow.wake_at) <= now, self._ours)
        return await self._all(query.order_by(col(DeadlineRow.wake_at)))

    async def running(self) -> Sequence[int]:
        """Return the ids of the campaigns that the clock is to wake, with the nearest first."""
        query = select(DeadlineRow.campaign_id).where(col(DeadlineRow.wake_at).is_not(None), self._ours)
        return await self._all(query.order_by(col(DeadlineRow.wake_at)))

    async def next_wake(self) -> datetime | None:
        query = select(col(DeadlineRow.wake_at)).where(col(DeadlineRow.wake_at).is_not(None), self._ours)
        return await self._first(query.order_by(col(DeadlineRow.wake_at)).limit(1))

    async def pulses(self) -> Sequence[PulseRow]:
        return [pulse for pulse in await self.all_pulses() if pulse.id in self._share.shards]

    async def all_pulses(self) -> Sequence[PulseRow]:
        """Return the pulse of every shard in order, and not only those of this process's share."""
        return await self._all(select(PulseRow).order_by(col(PulseRow.id)))
