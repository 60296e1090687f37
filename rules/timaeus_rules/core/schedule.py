"""A campaign in real time: how long its table wants to play, and how long it has played."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from enum import StrEnum

MONTH = timedelta(days=30.44)
MOST_MONTHS = 60
YEARS_TIMED = 30
"""How many of the latest years, chapters or missions have their real lengths kept."""


class Posting(StrEnum):
    """How often the people at a table look in and post."""

    TWICE_A_DAY = "twice-a-day"
    DAILY = "daily"
    TWICE_A_WEEK = "twice-a-week"
    WEEKLY = "weekly"

    @property
    def days(self) -> float:
        """The days from one visit to the next."""
        return {Posting.TWICE_A_DAY: 0.5, Posting.DAILY: 1, Posting.TWICE_A_WEEK: 3, Posting.WEEKLY: 7}[self]

    def stretch(self, length: timedelta) -> timedelta:
        """Return what a wait that suits daily visitors should be here. None is cut below a day, since people sleep."""
        return max(length * self.days, min(length, timedelta(days=1)))


@dataclass(frozen=True)
class Schedule:
    """Every length here counts from the start of play, and leaves out the pauses."""

    months: int | None = None
    """How long the table wants the campaign to last, if it has said."""
    posting: Posting | None = None
    """How often people post. It is None until the campaign has been set up."""
    played: timedelta = timedelta()
    lengths: Mapping[int, timedelta] = field(default_factory=dict)
    """How long each of the latest years, chapters or missions took, by its number."""
    this_year: timedelta = timedelta()
    has_ended: bool = False

    def visits(self, count: float) -> timedelta:
        """Return how long it takes for everyone to look in so many times."""
        return timedelta(days=count * (self.posting or Posting.DAILY).days)

    def until(self, share: float = 1) -> timedelta:
        """Return the time until a share of the planned length has been played. It is negative once that is past."""
        assert self.months is not None
        return MONTH * self.months * share - self.played
