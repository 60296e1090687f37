"""The Engine and the cities over the years.

Lines are stretched to the page, but labels are placed by percentage, so they are as legible on a phone as on paper.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from markupsafe import Markup

from timaeus_cogs.book.edition import Plate
from timaeus_cogs.book.record import Record
from timaeus_cogs.games.atlantis.book.figures import figure
from timaeus_cogs.games.atlantis.pictures.trends import Trend, round_step, trends_in
from timaeus_rules.atlantis.characters.people import CITY_NAME
from timaeus_rules.atlantis.events import LevelsNoted, YearClosed
from timaeus_rules.atlantis.world.notices import AtlantisFell

_FEWEST_RAYS = 48


@dataclass(frozen=True)
class Axes:
    """A chart's axes, which give positions as percentages from the top left."""

    first: int
    last: int
    top: int

    def x(self, year: int) -> float:
        return round(100 * (year - self.first) / max(self.last - self.first, 1), 2)

    def y(self, level: int) -> float:
        return round(100 - 100 * level / self.top, 2)

    def points(self, line: Trend) -> str:
        return " ".join(f"{self.x(year)},{self.y(level)}" for year, level in line.levels.items())

    @property
    def years(self) -> list[int]:
        step = round_step(self.last - self.first, 7)
        return [self.first, *range((self.first + step // 2) // step * step + step, self.last + 1, step)]

    @property
    def levels(self) -> range:
        return range(0, self.top + 1, round_step(self.top, 5))


def _lines(years: Mapping[int, Mapping[str, int]]) -> list[Trend]:
    return sorted(trends_in(sorted(years.items())), key=lambda line: line.name != CITY_NAME)


def _axes(years: Iterable[int], lines: Sequence[Trend]) -> Axes:
    highest = max(10, *(level for line in lines for level in line.levels.values()))
    step, ordered = round_step(highest, 5), sorted(years)
    return Axes(ordered[0], ordered[-1], ceil(highest / step) * step)


def _table(years: Iterable[int], lines: Sequence[Trend]) -> list[list[str]]:
    rows = ([str(year), *(str(line.levels.get(year, "")) for line in lines)] for year in sorted(years))
    return [["Year", *(line.name for line in lines)], *rows]


def engine(record: Record) -> Plate | None:
    years = {each.year: each.levels for _, each in record.events(LevelsNoted)}
    if len(years) < 2 or not (lines := _lines(years)):
        return None
    fall = next((year for year, _ in record.events(AtlantisFell) if year in years), None)
    drawn = figure("engine.html", lines=lines, axes=_axes(years, lines), fall=fall)
    return Plate("The Engine", "The forces of the world, as each year closed", drawn, _table(years, lines))


def _potencies(record: Record) -> dict[int, dict[str, int]]:
    return {each.year: dict(each.cities) for _, each in record.events(YearClosed)}


def cities(record: Record) -> Plate | None:
    years = _potencies(record)
    if len(years) < 2 or not (lines := _lines(years)):
        return None
    axes = _axes(years, lines)
    drawn = figure("cities.html", cities=[(line, _fortunes(line, axes.last)) for line in lines], axes=axes)
    title = "Atlantis and its colonies" if len(lines) > 1 else "The city"
    return Plate(title, "How potency rose and decayed, year by year", drawn, _table(years, lines))


def _fortunes(city: Trend, now: int) -> str:
    levels, (last, level) = city.levels, city.last
    height = max(levels, key=levels.__getitem__)
    start = f"At its height of {levels[height]} in year {height}"
    if city.name != CITY_NAME:
        founded = f"Founded in year {min(levels)}"
        start = founded if height == min(levels) else f"{founded}, {start.lower()}"
    spent = min((year for year in levels if not any(levels[later] for later in levels if later >= year)), default=None)
    if spent:
        return f"{start}, and spent by year {spent}."
    return f"{start}, and gone in year {last + 1}." if last < now else f"{start}, and now at {level}."


def emblem(record: Record) -> Markup:
    """Draw the city's rings, with a ray for each year as long as its potency. A young campaign's rays repeat."""
    potencies = [each.get(CITY_NAME, 0) for _, each in sorted(_potencies(record).items())] or [100]
    rays = [min(max(each, 0), 100) for each in potencies for _ in range(ceil(_FEWEST_RAYS / len(potencies)))]
    return figure("emblem.html", rays=rays)
