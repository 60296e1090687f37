"""When a person looks in, and how they behave once they are there."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import count


@dataclass(frozen=True)
class Habits:
    """The shares are chances, from 0 to 1."""

    hours_between_visits: tuple[float, float] = (12, 30)
    answers_pings: float = 0.3
    """They come within the hour when they are pinged, unless they have fallen silent."""
    falls_silent: float = 0
    """After a visit, they stay away for weeks."""
    weeks_of_silence: tuple[float, float] = (2, 4)
    haste: float = 0.1
    """They press the obvious button, such as Ready, before doing what they owe."""
    curiosity: float = 0.4
    """They try something that they do not owe, and after that something else."""
    takes_the_first: float = 0.4
    """Among choices that look alike and are new to them, they take the first."""
    writes: float = 0.5
    reacts: float = 0.5
    most_taps: int = 25
    """In one visit."""

    def first_absence(self, now, random):
        return timedelta(hours=random.uniform(0, self.hours_between_visits[0]))

    def absence(self, now, random):
        """Return how long it is until the next visit, and whether pings go unheard meanwhile."""
        if random.random() < self.falls_silent:
            return timedelta(weeks=random.uniform(*self.weeks_of_silence)), True
        return timedelta(hours=random.uniform(*self.hours_between_visits)), False


@dataclass(frozen=True)
class Routine(Habits):
    """The habits of someone who looks in at set hours, whether they are pinged or not, and keeps to the point."""

    zone: int = 0
    """Their clock is so many hours ahead of UTC."""
    looks_in: tuple[tuple[int, float], ...] = ((8, 0.5), (21, 0.8))
    """The hours at which they may come, each with its chance. They are up to half an hour late."""
    fortnight_from: int | None = None
    """The day on which they vanish for two weeks."""
    vanishes_in: int | None = None
    """The game year in which they vanish for good."""
    answers_pings: float = 0
    most_taps: int = 40

    months: int | None = None
    """As GM, they ask for a campaign of this length and take the briefing's advice on keeping to it."""
    years_between_stakes: int = 3
    kinds_of_action: int = 2
    """As a player, they choose from among so many at the top of the menu."""

    def first_absence(self, now, random):
        return self.absence(now, random)[0]

    def absence(self, now, random):
        local = now + timedelta(hours=self.zone)
        midnight = local.replace(hour=0, minute=0, second=0, microsecond=0)
        hours = (
            (midnight + timedelta(days=day, hours=hour), share) for day in count() for hour, share in self.looks_in
        )
        hour = next(hour for hour, share in hours if hour > local and random.random() < share)
        return hour - local + timedelta(minutes=random.uniform(0, 30)), False


STEADY = Habits()
HASTY = Habits(haste=0.4, curiosity=0.2, answers_pings=0.6)
FLAKY = Habits(falls_silent=0.15, curiosity=0.5)
GM = Habits(falls_silent=0.01, answers_pings=0.6, curiosity=0.45)
