"""Drawing the Engine's chart: a line for each value, over the years."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count, groupby
from math import ceil
from typing import NamedTuple

from timaeus_cogs.drawing.canvas import LEFT, RIGHT, Canvas
from timaeus_cogs.drawing.lettering import SMALL, STRONG, figure, fitted, legible, width
from timaeus_cogs.drawing.outlines import CIRCLE, Box, Point, placed, regular
from timaeus_cogs.drawing.palette import CORAL, DEEP, FOAM, GOLD, GREEN, LIME, MIST, ROSE, RULE, SKY, VIOLET, Ink
from timaeus_cogs.drawing.spacing import spread
from timaeus_rules.parsing.text import counted

_STAR = [(x * reach, y * reach) for (x, y), reach in zip(regular(10), (1.45, 0.65) * 5, strict=True)]
_ARM = [(-0.4, -0.4), (-0.4, -1.2), (0.4, -1.2)]
_PLUS = [*_ARM, *((-y, x) for x, y in _ARM), *((-x, -y) for x, y in _ARM), *((y, -x) for x, y in _ARM)]
_PENS: Sequence[tuple[Ink, list[Point]]] = (
    (GOLD, _STAR),
    (SKY, CIRCLE),
    (CORAL, placed(regular(3), (0, 0.2), 1.35)),
    (FOAM, placed(regular(4, 0.5), (0, 0), 1.25)),
    (VIOLET, placed(regular(4), (0, 0), 1.3)),
    (GREEN, placed(regular(3, 0.5), (0, -0.2), 1.35)),
    (ROSE, _PLUS),
    (LIME, [(-1.1, -1.1), (1.1, 1.1), (1.1, -1.1), (-1.1, 1.1)]),
)
"""Each line has a shape as well as a colour, and a panel has no more lines than there are pens."""
MOST_LINES = 4 * len(_PENS)
_WIDEST_NAME = 84


class Trend(NamedTuple):
    name: str
    levels: Mapping[int, int]
    """The value's level in each year in which it existed, oldest first."""

    @property
    def last(self) -> tuple[int, int]:
        year = max(self.levels)
        return year, self.levels[year]


def trends_in(history: Iterable[tuple[int, Mapping[str, int]]]) -> list[Trend]:
    """Turn each year's levels by name into a trend for each name."""
    levels: dict[str, dict[int, int]] = {}
    for year, named in history:
        for name, level in named.items():
            levels.setdefault(name, {})[year] = level
    return [Trend(name, by_year) for name, by_year in levels.items()]


class _Plot(NamedTuple):
    box: Box
    years: Sequence[int]
    levels: range

    def at(self, year: int, level: int) -> Point:
        across = (year - self.years[0]) / (self.years[-1] - self.years[0] or 1)
        up = (level - self.levels[0]) / (self.levels[-1] - self.levels[0])
        return self.box.left + self.box.width * across, self.box.bottom - self.box.height * up


def draw(trends: Sequence[Trend], years: Sequence[int]) -> bytes:
    shown = [
        Trend(fitted(legible(name, f"Line {number}"), SMALL, _WIDEST_NAME), levels)
        for number, (name, levels) in enumerate(trends[:MOST_LINES], 1)
    ]
    panel_count = ceil(len(shown) / len(_PENS))
    each = ceil(len(shown) / panel_count)
    panels = [shown[first : first + each] for first in range(0, len(shown), each)]
    scales = [_scale([level for trend in panel for level in trend.levels.values()]) for panel in panels]
    left = LEFT + 5 + max(width(figure(level), SMALL) for scale in scales for level in scale)
    right = RIGHT - 30 - max(width(trend.name, SMALL) + width(figure(trend.last[1]), STRONG) for trend in shown)
    canvas, y, height = Canvas(), 16.0, 160 if len(panels) == 1 else 108
    for panel, scale in zip(panels, scales, strict=True):
        plot = _Plot(Box(left, y, right - left, height), years, scale)
        _axes(canvas, plot)
        _lines(canvas, plot, panel)
        _labels(canvas, plot, panel)
        y += height + 38
    if others := len(trends) - len(shown):
        canvas.write(f"and {counted(others, 'more value')}", (LEFT, y - 6), MIST, SMALL)
        y += 16
    return canvas.png(y - 11)


def round_step(span: int, most: int) -> int:
    """Return the smallest round step that covers the span in at most `most` steps."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * most >= span))


def _scale(levels: Sequence[int]) -> range:
    low, high = min(*levels, 0), max(*levels, 1)
    step = round_step(high - low, 6)
    return range(low // step * step, high + step, step)


def _axes(canvas: Canvas, plot: _Plot) -> None:
    box, first, last = plot.box, plot.years[0], plot.years[-1]
    for level in plot.levels:
        _, y = plot.at(first, level)
        canvas.line([(box.left, y), (box.right, y)], RULE, 0.7 if level else 1.4)
        canvas.write(figure(level), (box.left - 6, y), MIST, SMALL, "right")
    room = width(str(last), SMALL) + 10
    step, clear = round_step(last - first, max(int(box.width // room), 1)), (last - first) * room / box.width
    for year in (first, *(each for each in range(0, last, step) if first + clear <= each <= last - clear), last):
        x, _ = plot.at(year, 0)
        canvas.line([(x, box.bottom), (x, box.bottom + 4)], RULE)
        canvas.write(str(year), (x, box.bottom + 14), MIST, SMALL, "centre")
    canvas.write("year", (box.right + 24, box.bottom + 14), MIST, SMALL)


def _marker(canvas: Canvas, at: Point, pen: int) -> None:
    ink, outline = _PENS[pen]
    canvas.fill(placed(outline, at, 4.4), DEEP)
    canvas.fill(placed(outline, at, 3.3), ink)


def _lines(canvas: Canvas, plot: _Plot, trends: Sequence[Trend]) -> None:
    """Draw the trends. Their markers are staggered, so that lines which run together can both be seen."""
    markers, every = [], max(len(plot.years) // 3, 2)
    for pen, trend in enumerate(trends):
        for _, years in filter(lambda run: run[0], groupby(plot.years, trend.levels.__contains__)):
            path = [plot.at(year, trend.levels[year]) for year in years]
            canvas.line(path, _PENS[pen][0], 1.8 if len(plot.years) < 100 else 1.2)
            markers += [
                (point, pen) for point in (*path[pen * every // len(trends) : -1 - every // 3 : every], path[-1])
            ]
    for point, pen in markers:
        _marker(canvas, point, pen)


def _labels(canvas: Canvas, plot: _Plot, trends: Sequence[Trend]) -> None:
    ends = sorted(((plot.at(*trend.last), pen) for pen, trend in enumerate(trends)), key=lambda end: end[0][1])
    box = plot.box
    heights = spread([end[1] for end, _ in ends], [14.5] * len(ends), box.top - 10, box.bottom + 7)
    for ((x, y), pen), height in zip(ends, heights, strict=True):
        trend, ink = trends[pen], _PENS[pen][0]
        # Dots lead on from a value that has gone, where a line would say that it stayed level.
        for dot in range(int(x) + 8, int(box.right) + 4, 5):
            canvas.fill(placed(CIRCLE, (dot, y), 0.6), ink)
        canvas.line([(box.right + 5, y), (box.right + 12, height)], ink, 0.7)
        _marker(canvas, (box.right + 17, height), pen)
        name = canvas.write(trend.name, (box.right + 24, height), ink, SMALL)
        gone = trend.last[0] != plot.years[-1]
        canvas.write(figure(trend.last[1]), (name.right + 5, height), MIST if gone else FOAM, SMALL if gone else STRONG)
