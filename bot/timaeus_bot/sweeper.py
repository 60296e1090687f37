"""Sweeping for deadlines at the moment when the next one is due."""

from datetime import UTC, datetime, timedelta

from timaeus_bot.errands import Errands
from timaeus_bot.timers import Timers
from timaeus_service.deadlines import RETRY, Deadlines

_LONGEST_SLEEP = timedelta(hours=1)
"""Timers stand still while a machine is suspended, and miss a clock that is set."""


class Sweeper:
    def __init__(self, deadlines: Deadlines, timers: Timers) -> None:
        self._deadlines = deadlines
        self._timers = timers
        self.errands: Errands[None] = Errands(self._sweep, lambda _: self.wake_by(datetime.now(UTC) + RETRY))

    def sweep_now(self) -> None:
        self.errands.request(None)

    def wake_by(self, moment: datetime) -> None:
        self._timers.ring_by("sweep", min(moment, datetime.now(UTC) + _LONGEST_SLEEP), self.sweep_now)

    async def _sweep(self, _: None) -> None:
        if moment := await self._deadlines.sweep():
            self.wake_by(moment)
