"""Pictures of the Engine: how it is linked, and how it has turned."""

from collections.abc import Mapping, Sequence
from functools import partial

from timaeus_cogs.drawing.alt import described
from timaeus_cogs.games.atlantis.pictures import gears, trends
from timaeus_cogs.games.atlantis.pictures.gears import Gear, Level
from timaeus_cogs.games.atlantis.pictures.trends import Trend
from timaeus_cogs.ui.widgets.cards import Picture
from timaeus_rules.atlantis.characters.people import CITY_NAME
from timaeus_rules.atlantis.views import View
from timaeus_rules.atlantis.world.engine import Change, EngineValue, Scope
from timaeus_rules.parsing.text import listing


def diagram(view: View) -> Picture | None:
    if not view.engine:
        return None
    names = {value.id: value.name for value in view.engine}
    parts = [Gear(value, _levels(view, value)) for value in view.engine]
    sentences = (f"{number}. {_gear(gear, names)}." for number, gear in enumerate(parts, 1))
    return Picture(described("The Engine's values.", *sentences), partial(gears.draw, parts))


def chart(history: Sequence[tuple[int, Mapping[str, int]]]) -> Picture | None:
    """Return a chart of levels by year. The city is first and values that have gone are last, as not all may fit."""
    lines = sorted(trends.trends_in(history), key=lambda trend: (trend.name != CITY_NAME, -trend.last[0]))
    if len(history) < 2 or not lines:
        return None
    years = [year for year, _ in history]
    sentences = (f"Line {number}, {_trend(trend, years)}." for number, trend in enumerate(lines, 1))
    alt = described(f"Levels from year {years[0]} to year {years[-1]}.", *sentences)
    return Picture(alt, partial(trends.draw, lines, years))


def _levels(view: View, value: EngineValue) -> tuple[Level, ...]:
    readings = (each for each in view.readings if each.gauge.value == value.id)
    return tuple(Level(each.name.removeprefix(f"{value.name} of "), each.level) for each in readings)


def _gear(gear: Gear, names: Mapping[str, str]) -> str:
    value = gear.value
    inducers = listing(names[each] for each in value.inducers if each in names)
    how = {
        Change.STEADY: "rises by 1 a year",
        Change.IMMANENT: f"rolled, following {inducers or 'nothing'}",
        Change.CONDITIONAL: f"rises by 1 a year from {inducers or 'nothing'}",
        Change.RAISED: "raised by actions" + (inducers and f", hampered by {inducers}"),
    }[value.change]
    if value.scope is Scope.WORLD:
        return f"{value.name} {listing(str(each.level) for each in gear.levels)}: {how}"
    levels = listing(f"{holder} {level}" for holder, level in gear.levels) or "none yet"
    return f"{value.name}, for each {value.scope} ({levels}): {how}"


def _trend(trend: Trend, years: Sequence[int]) -> str:
    (born, start), (ended, end), peak = min(trend.levels.items()), trend.last, max(trend.levels.values())
    since = "" if born == years[0] else f" in year {born}"
    until = "" if ended == years[-1] else f" in year {ended}"
    return f"{trend.name}: from {start}{since} to {end}{until}" + (f", at most {peak}" * (peak > max(start, end)))
