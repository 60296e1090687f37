"""Pictures of a player's pools, and of shapes that they might build."""

from collections.abc import Callable, Sequence
from functools import partial

from timaeus_cogs.drawing.alt import described
from timaeus_cogs.drawing.canvas import LEFT, MARGIN, RIGHT, ROOM, Canvas
from timaeus_cogs.drawing.lettering import HEADING, SMALL, STRONG, figure, fitted, legible
from timaeus_cogs.drawing.outlines import Box
from timaeus_cogs.drawing.palette import FOAM, GOLD, MIST, RULE, SLATE
from timaeus_cogs.drawing.spacing import wrap
from timaeus_cogs.games.atlantis.pictures.dice import DIE, counter
from timaeus_cogs.games.atlantis.pictures.stacks import Stack, Strip
from timaeus_cogs.ui.widgets.cards import Picture
from timaeus_rules.atlantis.dice.pyramids import Pyramid
from timaeus_rules.atlantis.lookup import YEAR
from timaeus_rules.atlantis.views import PoolView
from timaeus_rules.parsing.text import counted, listing

TALLEST = 480
"""Discord shrinks a tall picture, so beyond this height the dice give way to counts."""
MOST_POOLS = 20
_MOST_TOKENS = 6
_GAP = 10

Shelving = Callable[[Canvas, Sequence[Pyramid], float], float]
"""A function that draws a pool's pyramids from a given height down, and returns the height at which they end."""


def pools(pools: Sequence[PoolView]) -> Picture | None:
    if not any(view.pool.size for view in pools):
        return None
    sentences = (f"Pool {number}, {pool_title(view)}: {_contents(view)}." for number, view in enumerate(pools, 1))
    return Picture(described(*sentences), partial(_draw_pools, tuple(pools)))


def shapes(options: Sequence[tuple[str, Pyramid]]) -> Picture:
    sentences = (f"Shape {number}, {label}: {pyramid}." for number, (label, pyramid) in enumerate(options, 1))
    return Picture(described("Pyramids, bottom row first.", *sentences), partial(_draw_shapes, tuple(options)))


def pool_title(view: PoolView) -> str:
    return "Year dice" if view.name == YEAR else view.name


def _contents(view: PoolView) -> str:
    loose = [counted(view.pool.counters, "counter")] if view.pool.counters else []
    stacked = (f"pyramid {number} of {pyramid}" for number, pyramid in enumerate(view.pool.pyramids, 1))
    return listing([*loose, *stacked]) or "empty"


def _draw_pools(pools: Sequence[PoolView]) -> bytes:
    """Draw the pools in as much detail as fits in `TALLEST`."""
    most = max(len(view.pool.pyramids) for view in pools)
    for shelving in (_stacks, *(partial(_strips, most_lines=lines) for lines in range(min(most, 12), 0, -1)), None):
        canvas = Canvas()
        height = _lay_out(canvas, pools, shelving)
        if height <= TALLEST:
            break
    return canvas.png(height)


def _lay_out(canvas: Canvas, pools: Sequence[PoolView], shelving: Shelving | None) -> float:
    y, line = 3.0, 30 if shelving else 22
    for number, view in enumerate(pools[:MOST_POOLS], 1):
        if y > TALLEST:
            return y
        if number > 1:
            canvas.line([(LEFT, y), (RIGHT, y)], RULE, 0.8)
        edge = (_tokens if shelving else _tally)(canvas, view, y + line / 2)
        name = fitted(legible(pool_title(view), f"Pool {number}"), HEADING, edge - _GAP - LEFT)
        canvas.write(name, (LEFT, y + line / 2), FOAM, HEADING)
        y = shelving(canvas, view.pool.pyramids, y + line) if shelving else y + line
    if len(pools) > MOST_POOLS:
        canvas.write(f"and {counted(len(pools) - MOST_POOLS, 'more pool')}", (LEFT, y + line / 2), MIST, SMALL)
        y += line
    return y + 3


def _tokens(canvas: Canvas, view: PoolView, y: float) -> float:
    """Draw a pool's counters at the right of its line, and return how far left they reach."""
    counters = view.pool.counters
    if not counters:
        return canvas.write("no counters" if view.pool.size else "empty", (RIGHT, y), MIST, SMALL, "right").left
    edge = canvas.write(counted(counters, "counter"), (RIGHT, y), GOLD, STRONG, "right").left
    shown = min(counters, _MOST_TOKENS)
    step = 9 if counters == shown else 4
    for place in reversed(range(shown)):
        counter(canvas, (edge - 13 - place * step, y))
    return edge - 22 - (shown - 1) * step


def _tally(canvas: Canvas, view: PoolView, y: float) -> float:
    pool = view.pool
    counter(canvas, (RIGHT - 8, y))
    edge = canvas.write(figure(pool.counters), (RIGHT - 20, y), GOLD, STRONG, "right").left
    if not pool.pyramids:
        return edge
    return canvas.write(counted(len(pool.pyramids), "pyramid"), (RIGHT - 60, y), MIST, SMALL, "right").left


def _stacks(canvas: Canvas, pyramids: Sequence[Pyramid], y: float) -> float:
    stacks = [Stack(pyramid, widest=8) for pyramid in pyramids]
    for shelf in wrap((stack.width for stack in stacks), ROOM, _GAP):
        if y > TALLEST:
            break
        x, y = float(LEFT), y + max(stacks[index].height for index in shelf)
        for index in shelf:
            stack = stacks[index]
            stack.draw(canvas, (x + stack.width / 2, y))
            canvas.plate(Box(x, y + 1, stack.width, 15), RULE, 4)
            canvas.write(str(index + 1), (x + stack.width / 2, y + 8.5), FOAM, STRONG, "centre")
            x += stack.width + _GAP
        y += 24
    return y


def _strips(canvas: Canvas, pyramids: Sequence[Pyramid], y: float, most_lines: int) -> float:
    strips = [Strip(pyramid, number) for number, pyramid in enumerate(pyramids, 1)]
    shelves = wrap((strip.width for strip in strips), ROOM, 5)
    for shelf in shelves[:most_lines]:
        x = float(LEFT)
        for index in shelf:
            strips[index].draw(canvas, (x, y))
            x += strips[index].width + 5
        y += DIE + 8
    if others := sum(map(len, shelves[most_lines:])):
        canvas.write(f"and {counted(others, 'more pyramid')}", (LEFT, y + 7), MIST, SMALL)
        y += 16
    return y + 3 if strips else y


def _draw_shapes(options: Sequence[tuple[str, Pyramid]]) -> bytes:
    canvas, y, across = Canvas(), float(MARGIN), (ROOM - 6) / 2
    stacks = [Stack(pyramid, widest=5) for _, pyramid in options]
    for first in range(0, len(stacks), 2):
        pair = stacks[first : first + 2]
        height = max(stack.height for stack in pair) + 50
        for column, stack in enumerate(pair):
            box = Box(LEFT + (column + (2 - len(pair)) / 2) * (across + 6), y, across, height)
            x, number = box.centre[0], first + column + 1
            label = fitted(legible(options[number - 1][0], f"Shape {number}"), HEADING, across - 12)
            canvas.plate(box, SLATE, 8)
            stack.draw(canvas, (x, box.bottom - 41))
            canvas.write(label, (x, box.bottom - 29), FOAM, HEADING, "centre")
            canvas.write(counted(len(stack.pyramid), "die", "dice"), (x, box.bottom - 13), MIST, SMALL, "centre")
        y += height + 6
    return canvas.png(y - 6 + MARGIN)
