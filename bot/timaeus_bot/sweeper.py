"""Sweeping for deadlines at the moment when the next one is due, while players can reach the bot."""

from datetime import UTC, datetime, timedelta

from timaeus_bot.errands import Errands
from timaeus_bot.timers import Timers
from timaeus_cogs.host import CatchUp, Preparation
from timaeus_service.deadlines import RETRY, Deadlines
from timaeus_service.transactions import Unavailable


class Sweeper:
    def __init__(self, deadlines: Deadlines, timers: Timers) -> None:
        self._deadlines = deadlines
        self._timers = timers
        self.catch_ups: list[CatchUp] = []
        self.preparations: list[Preparation] = []
        self.longest_sleep: timedelta | None = None
        self._connected = False
        self._owes_time = True
        self._absences = 0
        self._cut_off_at: datetime | None = None
        self._errands: Errands[None] = Errands(self._sweep, lambda _: self.wake_by(datetime.now(UTC) + RETRY))

    @property
    def is_connected(self) -> bool:
        return self._connected

    def connected(self) -> None:
        self._connected = True
        self._errands.request(None)

    def disconnected(self) -> None:
        """The clocks stop until Discord is back."""
        if self._connected:
            if not self._owes_time:  # An absence that has not been made up for goes on.
                self._cut_off_at = datetime.now(UTC)
            self._connected, self._owes_time = False, True
            self._absences += 1
            self._errands.request(None)

    def wake_by(self, moment: datetime) -> None:
        self._timers.ring_by("sweep", moment, lambda: self._errands.request(None))

    async def stop(self, grace: float) -> None:
        self.disconnected()
        await self._errands.stop(grace)

    async def _sweep(self, _: None) -> None:
        began = datetime.now(UTC)
        try:
            await self._catch_up_and_sweep()
        except Unavailable:
            # Nobody can play while nothing can be saved, so this too is time to give back.
            if not self._owes_time:
                self._owes_time, self._cut_off_at = True, began
            raise

    async def _catch_up_and_sweep(self) -> None:
        if self._cut_off_at:
            await self._deadlines.leaving(self._cut_off_at)
            self._cut_off_at = None
        if self._connected and self._owes_time:
            absences, since = self._absences, await self._deadlines.last_seen()
            for catch_up in self.catch_ups:
                await catch_up(since)
            await self._deadlines.give_back()
            self._owes_time = self._absences != absences
        if self._connected and not self._owes_time:
            self.wake_by(await self._deadlines.sweep(self._prepare, self.longest_sleep))

    async def _prepare(self, campaign_id: int) -> None:
        for prepare in self.preparations:
            await prepare(campaign_id)
