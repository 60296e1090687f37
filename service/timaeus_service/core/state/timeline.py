"""The real time that a campaign has been played for. It is in the document, since an import keeps no journal."""

from datetime import datetime, timedelta
from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field

from timaeus_rules.core.models import Value
from timaeus_rules.core.schedule import YEARS_TIMED

Minutes = Annotated[int, Field(ge=0)]

_MINUTE = timedelta(minutes=1)


class Timeline(Value):
    played: Minutes = 0
    """How long play had run before `since`, without its pauses."""
    since: datetime | None = None
    """When play last began or resumed. It is None while play is not running."""
    began: Annotated[dict[int, Minutes], Field(max_length=YEARS_TIMED + 1)] = {}
    """How long play had run when each of the latest years began."""

    def played_by(self, now: datetime) -> timedelta:
        return self.played * _MINUTE + max(now - (self.since or now), timedelta())

    def this_year(self, now: datetime) -> timedelta:
        return max(self.played_by(now) - max(self.began.values(), default=0) * _MINUTE, timedelta())

    @property
    def lengths(self) -> dict[int, timedelta]:
        """Return how long each of the latest years took. Of several that passed at once, the first has all the time."""
        return {year: max(end - start, 0) * _MINUTE for (year, start), (_, end) in pairwise(sorted(self.began.items()))}

    def following(self, now: datetime, year: int, *, running: bool) -> Self:
        """Return the timeline after a command. An undo takes back the years, but not the time that they took."""
        played = self.played_by(now) // _MINUTE
        began = {each: at for each, at in self.began.items() if year - YEARS_TIMED <= each <= year}
        timeline = self.but(began={year: played} | began if running or self.began else {})
        return timeline if running == bool(self.since) else timeline.but(played=played, since=now if running else None)
