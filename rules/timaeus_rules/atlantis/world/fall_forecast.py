"""When the Fall will come, found by running the Engine forward many times."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from statistics import median
from typing import NamedTuple

from timaeus_rules.atlantis.characters.people import CITY
from timaeus_rules.atlantis.events import YearClosed
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.world.engine import DISINTEGRATION, ICE, Engine, Gauge, Rise
from timaeus_rules.core.schedule import Schedule
from timaeus_rules.parsing.dice import Roller
from timaeus_rules.parsing.durations import LONGEST, SHORTEST

HORIZON = 150
"""How many years ahead the forecast looks."""
VISITS_A_YEAR = 2.5

_RUNS, _LEFT_OUT = 29, 2
"""With two of 29 runs left out at each end, the truth falls within the range four times in five."""
_RECENT, _ENOUGH = 15, 6
_OUTLIER = 6
"""No year counts for more than this many typical ones, so that one long silence does not become the table's pace."""
_HOLIDAY, _BETWEEN_HOLIDAYS = timedelta(days=14), timedelta(days=120)
"""A few times a year something holds a table up for a fortnight, although a short record will seldom show that."""
_NOTHING: frozenset[Rise] = frozenset()


class PlayedYear(NamedTuple):
    resisted: frozenset[Rise]
    length: timedelta


class Distance(NamedTuple):
    """How far off the Fall is. The years include this one, and the time counts from now."""

    years: int
    time: timedelta


@dataclass(frozen=True)
class FallForecast:
    """The Fall, if every year is played as the recent ones were. None stands for anything beyond the horizon."""

    earliest: Distance | None = None
    likeliest: Distance | None = None
    latest: Distance | None = None
    unresisted: int | None = None
    """The years that the city has if nobody resists."""


def recent_years(state: State, closed: Sequence[YearClosed], schedule: Schedule) -> list[PlayedYear]:
    """Return the latest years that were not quiet ones. While they are few, those of a usual table are added."""
    usual, engine = schedule.visits(VISITS_A_YEAR), state.engine
    rises = {(engine.name_of(rise.inducer), rise.target): rise for rise in engine.rises(state.world)}
    years = []
    for year in [each for each in closed if not each.hushed][-_RECENT:]:
        stopped = ((name, step.gauge) for step in year.steps for name in step.resisted)
        resisted = frozenset(rises[each] for each in stopped if each in rises)
        years.append(PlayedYear(resisted, schedule.lengths.get(year.year, usual)))
    if len(years) < _ENOUGH:
        usual = sum((each.length for each in years), usual) / (len(years) + 1)
        the_ice = frozenset([Rise(ICE, Gauge(DISINTEGRATION))])
        years += [PlayedYear(_NOTHING, usual * 0.7), PlayedYear(the_ice, usual), PlayedYear(_NOTHING, usual * 1.3)]
    longest = min(timedelta(seconds=_OUTLIER * median(each.length.total_seconds() for each in years)), LONGEST)
    return [each._replace(length=max(min(each.length, longest), SHORTEST)) for each in years]


def forecast_fall(state: State, recent: Sequence[PlayedYear], this_year: timedelta, roller: Roller) -> FallForecast:
    """Forecast the Fall of a city that still stands. `this_year` is the time that the present year has had."""
    unresisted = years_unresisted(state, roller)
    if unresisted is None:
        return FallForecast()
    runs = [run for _ in range(_RUNS) if (run := _run(state, recent, this_year, roller))]
    years, times = sorted(each.years for each in runs), sorted(each.time for each in runs)
    wider = _LEFT_OUT // 2  # The calendar is less sure than the Engine, so fewer runs are left out of its range.
    places = ((_LEFT_OUT, wider), (_RUNS // 2, _RUNS // 2), (_RUNS - 1 - _LEFT_OUT, _RUNS - 1 - wider))
    earliest, likeliest, latest = (
        Distance(years[year], times[min(time, len(runs) - 1)]) if year < len(runs) else None for year, time in places
    )
    return FallForecast(earliest, likeliest, latest, unresisted)


def years_unresisted(state: State, roller: Roller) -> int | None:
    """Return how many years the city has, with this one, if nobody resists again. The dice hardly move that."""
    run = _run(state, [PlayedYear(_NOTHING, timedelta())], timedelta(), roller)
    return run.years if run else None


def _run(state: State, recent: Sequence[PlayedYear], this_year: timedelta, roller: Roller) -> Distance | None:
    """Turn a copy of the Engine until the city's potency is gone.

    Each year is drawn from those before it, the drawn ones included. The runs then differ as much as the table's true
    habits might differ from its short record (Pólya's urn).
    """
    engine, world, year = _behind_the_fall(state.engine), state.world, state.year
    urn, time = list(recent), timedelta()
    for years in range(1, HORIZON + 1):
        urn.append(drawn := urn[roller(len(urn)) - 1])
        if years > 1:
            engine.turn_unrecorded(drawn.resisted, roller, world)
        elif year.engine_steps is None:
            resisted = {*year.resisted, *(_NOTHING if year.actions_rolled else drawn.resisted)}
            engine.turn_unrecorded(resisted, roller, world)
        time += drawn.length if years > 1 else max(drawn.length - this_year, timedelta())
        if drawn.length and roller(max(round(_BETWEEN_HOLIDAYS / drawn.length), 2)) == 1:
            time += _HOLIDAY
        if engine.level(DISINTEGRATION) >= state.statists[CITY].potency:
            return Distance(years, time)
    return None


def _behind_the_fall(engine: Engine) -> Engine:
    """Return a copy of the Engine with only Disintegration and all that drives it, which is quicker to turn."""
    needed = {DISINTEGRATION}
    while more := {each for value in engine.values if value.id in needed for each in value.inducers} - needed:
        needed |= more
    return Engine(values=[value for value in engine.values if value.id in needed], levels=dict(engine.levels))
