"""Finding the reminders and deadlines that are due, and firing each as a command of its own."""

import logging
from datetime import UTC, datetime, timedelta

from timaeus_service import clock
from timaeus_service.books import Books

log = logging.getLogger(__name__)

RETRY = timedelta(minutes=1)


class Deadlines:
    def __init__(self, books: Books) -> None:
        self._books = books

    async def sweep(self) -> datetime | None:
        """Fire everything that is due, and say when to sweep next."""
        async with self._books.reading() as visit:
            due = [row.campaign_id for row in await visit.store.deadlines.due(datetime.now(UTC))]
        failed = False
        for campaign_id in due:
            try:
                await self._fire(campaign_id)
            except Exception:
                log.exception("The deadline of campaign %d failed, and will be tried again", campaign_id)
                failed = True
        async with self._books.reading() as visit:
            wake_at = await visit.store.deadlines.next_wake()
        return datetime.now(UTC) + RETRY if failed else wake_at

    async def _fire(self, campaign_id: int) -> None:
        async with self._books.writing() as visit:
            sitting = await visit.load(campaign_id)
            # Someone may have ended the phase or moved the deadline since the sweep saw it.
            if (row := sitting.deadline) and row.wake_at and row.wake_at <= sitting.now:
                clock.wake(sitting, row)
                await visit.record(sitting, "Deadline")
