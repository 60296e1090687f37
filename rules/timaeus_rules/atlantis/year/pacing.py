"""Keeping a campaign to the length that its table has planned: how to start it, and when to hurry or slow it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from itertools import takewhile
from math import ceil, inf

from timaeus_rules.atlantis.commands.year.quiet import MOST_QUIET_YEARS
from timaeus_rules.atlantis.events import YearClosed
from timaeus_rules.atlantis.state import Phase, State
from timaeus_rules.atlantis.world.arc import Arc
from timaeus_rules.atlantis.world.engine import STARTS
from timaeus_rules.atlantis.world.fall_forecast import FallForecast, forecast_fall, recent_years, years_unresisted
from timaeus_rules.atlantis.year import holds
from timaeus_rules.core.schedule import Schedule
from timaeus_rules.core.seats import Seats
from timaeus_rules.parsing.dice import Roller

TO_THE_FALL, TO_THE_DAWN = 2 / 3, 7 / 8
"""The shares of the planned length after which the Fall and the Dawn are meant to come."""

_LEEWAY = 1.25
"""The Fall is early only if there is time for this many times the years that the city has."""
_SLACK = timedelta(days=1)
"""How late the Fall may be, for each month of the plan, before any quiet years are advised."""
_FEWEST_QUIET = _LAST_YEARS = 3
"""Quiet years are advised a few at a time, and never for the city's last years."""


class Course(Enum):
    UNPLANNED = auto()
    """The table has named no length."""
    HOLDING_OUT = auto()
    """The Engine will not bring the city down in time, even with quiet years."""
    BEHIND = auto()
    ON_TIME = auto()
    AHEAD = auto()
    COLONIES = auto()
    DAWN_IS_DUE = auto()
    DAWN = auto()
    END_IS_DUE = auto()


@dataclass(frozen=True)
class Outlook:
    course: Course
    pace: timedelta
    """How long a played year takes."""
    forecast: FallForecast | None = None
    """The forecast, while the city stands."""
    quiet_in_all: int = 0
    """How many quiet years it takes for the Fall to come on time."""
    quiet_now: int = 0
    """How many of those should pass now. It is 0 whenever they could not."""
    may_slow: bool = False
    should_slow: bool = False
    """Whether the setting `single-rise` would put the Fall off, and whether that would bring it nearer to the plan."""


def outlook(state: State, seats: Seats, closed: Sequence[YearClosed], schedule: Schedule, roller: Roller) -> Outlook:
    """Compare the forecast with the plan. `closed` has the latest years, oldest first."""
    recent = recent_years(state, closed, schedule)
    pace = sum((each.length for each in recent), timedelta()) / len(recent)
    if state.arc.fall:
        return Outlook(course_after_the_fall(state.arc, state.year.number, schedule), pace)
    forecast = forecast_fall(state, recent, schedule.this_year, roller)
    if schedule.months is None:
        return Outlook(Course.UNPLANNED, pace, forecast)
    if forecast.unresisted is None:
        return Outlook(Course.HOLDING_OUT, pace, forecast)
    room = max(schedule.until(TO_THE_FALL) / pace, 0)
    if forecast.likeliest and room > forecast.likeliest.years * _LEEWAY + 1:
        slowed = years_unresisted(_with_single_rise(state, on=True), roller) or 0
        may_slow = slowed > forecast.likeliest.years
        return Outlook(Course.AHEAD, pace, forecast, may_slow=may_slow, should_slow=may_slow and slowed <= room)
    # Few resist in a quiet year, since nobody earns dice in it, so it costs the city what an unresisted one does.
    years, playable = forecast.likeliest.years if forecast.likeliest else inf, max(room, _LAST_YEARS)
    if (years - playable) * pace.total_seconds() < schedule.months * _SLACK.total_seconds():
        return Outlook(Course.ON_TIME, pace, forecast)
    in_all = min(ceil(forecast.unresisted * (1 - playable / years)), forecast.unresisted - 1)
    if in_all < 1:
        return Outlook(Course.HOLDING_OUT, pace, forecast)
    now = _quiet_years_due(in_all, room, closed) if holds.may_be_quiet(state, seats) else 0
    return Outlook(Course.BEHIND, pace, forecast, in_all, now)


def _quiet_years_due(in_all: int, room: float, closed: Sequence[YearClosed]) -> int:
    """Spread the quiet years over the `room` that is left: each year played since the last of them earns its share."""
    played = len(list(takewhile(lambda year: not year.hushed, reversed(closed))))
    due = min(int(in_all * played / max(room, 1)), in_all, MOST_QUIET_YEARS)
    return due if due >= min(_FEWEST_QUIET, in_all) else 0


def course_after_the_fall(arc: Arc, year: int, schedule: Schedule) -> Course:
    if schedule.months is None:
        return Course.UNPLANNED
    is_over = schedule.until() <= timedelta()
    if arc.dawn:
        return Course.END_IS_DUE if is_over else Course.DAWN
    has_had_colonies = year > (arc.fell_in or 0) + 1
    is_due = is_over or (has_had_colonies and schedule.until(TO_THE_DAWN) <= timedelta())
    return Course.DAWN_IS_DUE if is_due else Course.COLONIES


def _with_single_rise(state: State, *, on: bool) -> State:
    return state.model_copy(update={"settings": state.settings.but(single_rise=on)})


def start_of(state: State) -> str | None:
    """Return the name of the start at which the Engine stands, if it stands at one."""
    levels = {key: level for key, level in state.engine.levels.items() if level}
    return next((name for name, start in STARTS.items() if start == levels), None)


def fitted(state: State, closed: Sequence[YearClosed], schedule: Schedule, roller: Roller, *, is_first: bool) -> State:
    """Return the state with the start, and the setting `single-rise`, that suit the planned length.

    It is the shortest that fills the time, since quiet years can take up what is over. Once play has begun the Engine's
    levels are left alone. So is whatever the GM chose before the first set-up.
    """
    if schedule.months is None or state.arc.fall:
        return state
    recent = recent_years(state, closed, schedule)
    room = schedule.until(TO_THE_FALL) * len(recent) / sum((each.length for each in recent), timedelta())
    starts = [state]
    if state.year.phase is Phase.SETUP and start_of(state) in (("long",) if is_first else ("long", "last-days")):
        engines = (state.engine.model_copy(update={"levels": dict(STARTS[name])}) for name in ("last-days", "long"))
        starts = [state.model_copy(update={"engine": engine}) for engine in engines]
    rules = (True,) if is_first and state.settings.single_rise else (False, True)
    choices = [_with_single_rise(start, on=on) for start in starts for on in rules]
    lasts = ((each, years_unresisted(each, roller)) for each in choices)
    return next((each for each, years in lasts if years is None or years * _LEEWAY >= room), choices[-1])
