"""Atlantis played by its rules alone, on a made-up calendar, with steady habits and a GM who takes advice."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from tests.harness.rules.driver import GM, Driver
from timaeus_rules.atlantis import ATLANTIS, CloseYear
from timaeus_rules.atlantis.commands.engine import BeginDawn
from timaeus_rules.atlantis.commands.year.quiet import RunQuietYears
from timaeus_rules.atlantis.events import YearClosed
from timaeus_rules.atlantis.year import pacing
from timaeus_rules.core.schedule import YEARS_TIMED, Posting
from timaeus_service.core.state.table import TableSettings, TableState


class PacedGame(Driver):
    """Each rise is resisted with the chance `resists`, and a year takes about `days`. Nobody has a character."""

    def __init__(self, seed=0, *, start="long", months=None, posting=Posting.DAILY, resists=0.0, days=2.5):
        self.random, self.resists, self.days = random.Random(seed), resists, days
        super().__init__(ATLANTIS, self.random.randint, ATLANTIS.new(start=start))
        self.seat("Greta", gm=True)
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.table = TableState(name="Paced", settings=TableSettings(months=months, posting=posting))
        self.state = pacing.fitted(self.state, [], self.schedule, self.roll, is_first=True)
        self.timed(ATLANTIS.start)

    def roll(self, sides):
        return int(self.random.random() * sides) + 1

    @property
    def schedule(self):
        return self.table.schedule(self.now)

    def outlook(self, **changes):
        closed = self.told(YearClosed)[-YEARS_TIMED:]
        return pacing.outlook(self.state, self.seats, closed, replace(self.schedule, **changes), self.roll)

    def play_years(self, years=1):
        """One year in forty is held up by someone who is gone for a fortnight."""
        for _ in range(years):
            rises = self.state.engine.rises(self.state.world)
            self.state.year.resisted += [rise for rise in rises if self.random.random() < self.resists]
            absence = 14 * (self.random.random() < 1 / 40)
            self.now += timedelta(days=self.days * self.random.uniform(0.5, 1.5) + absence)
            self.timed(CloseYear(self.state.year.number))

    def play_to_the_fall(self):
        while not self.state.arc.fall:
            self.play_years()

    def play_to_the_dawn(self):
        """Take the advice every year. Return the shares of the plan after which the Fall and the Dawn came."""
        fell, planned = None, self.schedule.until()
        while (outlook := self.outlook()).course is not pacing.Course.DAWN_IS_DUE:
            assert self.schedule.played < 2 * planned, "the Dawn never came"
            if outlook.quiet_now:
                self.timed(RunQuietYears(outlook.quiet_now, self.state.year.number))
                continue
            if outlook.should_slow:
                self.configure("single-rise", "on")
            self.play_years()
            fell = fell or (self.state.arc.fall and self.schedule.played / planned)
        self.timed(BeginDawn("none"))
        return fell, self.schedule.played / planned

    def timed(self, command):
        self.play(GM, command)
        self.table.timeline = self.table.timeline.following(self.now, self.state.year.number, running=True)
