"""A table of five regulars in three time zones, and the tally of what each of their years takes."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from random import Random

from tests.harness.blind import checks
from tests.harness.blind.driver import Plan, play
from tests.harness.blind.habits import Routine

_PLAYERS_ZONES = (0, -8, -8, 10)
_LAST_DAY_TO_VANISH = 90


@dataclass
class Year:
    waits: list[tuple[str, bool]] = field(default_factory=list)
    """Each phase in which time passed, with whether it was for a player. It is listed again when that changes."""
    gm_taps: list[int] = field(default_factory=list)
    """For each visit that began in this year and in which the GM did more than look."""
    has_stake: bool = False
    gm_answered: bool = False
    ran_out: bool = False
    """Whether a phase was ended by its deadline."""
    closed_at: datetime | None = None


class Tally(checks.Check):
    """It finds no faults, and only counts. Its days are counted from the start of play."""

    def __init__(self):
        self.years = defaultdict(Year)
        self.began = self.gm_last_seen = self.fell_at = self.dawn_at = None
        self.quiet_years = 0
        self._year, self._taps = 0, 0
        """The year in which the present visit began, and how often the GM has tapped in it."""

    def watching(self, backstage):
        self.backstage = backstage
        return self

    def days(self, moment):
        return (moment - self.began) / timedelta(days=1)

    @property
    def closed(self):
        return [year for year in self.years.values() if year.closed_at]

    async def before_a_wait(self):
        campaign = await self.backstage.campaign(self.backstage.gm)
        self._year, self._taps = campaign.view.year * bool(campaign.window), 0
        if campaign.window:
            year, late = self.years[self._year], {*campaign.awaited, *campaign.not_ready} - {campaign.seat.id}
            wait = campaign.window.key, bool(late and campaign.due_at)  # Past its deadline, it waits for the GM.
            year.waits += [wait] * (year.waits[-1:] != [wait])
        self.dawn_at = self.dawn_at or (self.backstage.now if campaign.view.arc.dawn else None)
        return []

    async def after(self, step, records):
        now = self.backstage.now
        if step and step.user_id == self.backstage.gm.id:
            self._count(step)
        for record in records:
            self.began = self.began or (now if record.kind == "atlantis.phase" else None)
            self.years[self._year].ran_out |= record.kind == "atlantis.phase" and record.by is None
            if record.kind == "atlantis.fell":
                self.fell_at = now
            elif record.kind == "atlantis.year":
                year = self.years[record.event["year"]]
                year.closed_at, year.has_stake = now, bool(record.event["stake"])
                self.quiet_years += record.event["hushed"]
        return []

    def _count(self, step):
        """Count a step of the GM's. A visit in which they only open My turn and go away again is no visit."""
        year, before = self.years[self._year], self._taps
        self.gm_last_seen, self._taps = self.backstage.now, before + _taps(step)
        year.gm_answered |= step.did.startswith("writes")
        if before > 1:
            year.gm_taps[-1] = self._taps
        elif self._taps > 1:
            year.gm_taps.append(self._taps)


def _taps(step):
    """Count a form as its Submit and the menus that were changed. The rest of it is writing."""
    if step.form is None:
        return step.taps * bool(step.control)
    return 1 + sum(step.values[box.id] != box.default for box in step.form.boxes if box.options)


async def play_regulars(table, until, *, seed=1, days=600, gm=Routine(), player=Routine()):  # noqa: B008
    """Play Atlantis `until` something holds of the tally, or for at most so many days. Return the tally and the run.

    The GM lives in the first time zone. One player is gone for a fortnight, at some time in the first few months.
    """
    random, tally = Random(f"{seed} fortnight"), Tally()
    players = [replace(player, zone=zone) for zone in _PLAYERS_ZONES]
    absent = random.randrange(len(players))
    players[absent] = replace(players[absent], fortnight_from=random.randint(10, _LAST_DAY_TO_VANISH))
    table.simulation.message_content = True
    await table.restart()
    plan = Plan("atlantis", seed=seed, days=days, days_to_end=0, gm=gm, players=tuple(players))
    return tally, await play(table, plan, (checks.Refusals, tally.watching), until=lambda run: until(tally))
