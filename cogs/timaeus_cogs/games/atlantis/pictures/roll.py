"""The picture of a roll: its dice, and where their total fell."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from timaeus_cogs.drawing.alt import described
from timaeus_cogs.drawing.canvas import LEFT, RIGHT, ROOM, WIDTH, Canvas
from timaeus_cogs.drawing.lettering import HEADING, SMALL, STRONG, figure, width
from timaeus_cogs.drawing.outlines import CIRCLE, Box, placed
from timaeus_cogs.drawing.palette import CORAL, DEEP, FOAM, GOLD, GREEN, MIST, RULE, SKY, Ink, blend
from timaeus_cogs.drawing.spacing import spread, wrap
from timaeus_cogs.games.atlantis.pictures.dice import DIE, die
from timaeus_cogs.ui.widgets.cards import Picture
from timaeus_rules.atlantis.tasks.verdicts import Verdict
from timaeus_rules.parsing.dice import Die, Face
from timaeus_rules.parsing.text import counted

MOST_SHOWN = 20
_MOST_SUMS = 6
_LINE = DIE + 3
_TICK = [(-1, 0.1), (-0.3, 0.8), (1, -0.8)]
_CROSS = [(-0.8, -0.8), (0.8, 0.8), (0, 0), (0.8, -0.8), (-0.8, 0.8)]


class _Mark(NamedTuple):
    number: int
    text: str
    ink: Ink


def number_line(faces: Sequence[Face], total: int, skill: int, verdict: Verdict, difficulty: int | None) -> Picture:
    """Return a roll's picture. It shows only success or failure, since "marginal" would betray a secret difficulty."""
    runs = (
        f"{'minus ' if kind.sign < 0 else ''}d{kind.sides}: "
        + (", ".join(map(str, run)) if len(faces) <= MOST_SHOWN else f"{len(run)} making {sum(run)}")
        for kind, run in _runs(faces).items()
    )
    alt = described(
        f"A total of {total} {'succeeds' if verdict.succeeds else 'fails'}, with an effective skill of {skill}.",
        "" if difficulty is None else f"The difficulty is {difficulty}.",
        f"The dice are {'; '.join(runs)}." if faces else "No dice were thrown.",
    )
    return Picture(alt, partial(_draw, tuple(faces), total, skill, verdict.succeeds, difficulty))


def _runs(faces: Sequence[Face]) -> dict[Die, list[int]]:
    runs: dict[Die, list[int]] = {}
    for face in sorted(faces, key=lambda face: (-face.sign, -face.sides)):
        runs.setdefault(Die(face.sides, face.sign), []).append(face.face)
    return runs


def _draw(faces: Sequence[Face], total: int, skill: int, succeeds: bool, difficulty: int | None) -> bytes:
    canvas = Canvas()
    one_by_one = len(faces) <= MOST_SHOWN and all(face.face < 100 for face in faces)
    y = (_faces if one_by_one else _sums)(canvas, _runs(faces), 8) + 35
    marks = [_Mark(0, "0", MIST)] if 0 not in (skill, difficulty) else []
    marks += [] if difficulty is None else [_Mark(difficulty, f"Difficulty {figure(difficulty)}", GOLD)]
    marks += [_Mark(skill, f"Skill {figure(skill)}", SKY)]
    x_of = _scale([total, *(mark.number for mark in marks)])

    canvas.plate(Box(LEFT, y - 3, ROOM, 6), RULE, 3)
    # With no difficulty the band runs off the end of the line, so that its start means nothing.
    start, ink = (LEFT, SKY) if difficulty is None else (x_of(difficulty), GREEN)
    if start < x_of(skill):
        canvas.plate(Box(start, y - 3, x_of(skill) - start, 6), blend(ink, DEEP, 0.3), 3)
    _marks(canvas, sorted(marks, key=lambda mark: mark.number), x_of, y)
    _total(canvas, total, succeeds, x_of(total), y)
    return canvas.png(y + 33)


def _scale(numbers: Sequence[int]) -> Callable[[int], float]:
    low, high = min(numbers), max(*numbers, 1)
    return lambda number: LEFT + 12 + (ROOM - 46) * (number - low) / (high - low)


def _faces(canvas: Canvas, runs: dict[Die, list[int]], y: float) -> float:
    if not runs:
        canvas.write("No dice", (WIDTH / 2, y + 7), MIST, SMALL, "centre")
        return y + 16
    thrown = [(kind, face) for kind, run in runs.items() for face in run]
    lines = 1 if len(thrown) <= ROOM // (DIE + 2) else 2
    each = ceil(len(thrown) / lines)
    for first in range(0, len(thrown), each):
        line = thrown[first : first + each]
        for place, (kind, face) in enumerate(line):
            x = WIDTH / 2 + (place - (len(line) - 1) / 2) * (DIE + 2)
            die(canvas, (x, y + DIE / 2), kind.sides, face, minus=kind.sign < 0)
        y += _LINE
    return y


def _sums(canvas: Canvas, runs: dict[Die, list[int]], y: float) -> float:
    """Draw each kind of die once, with its count and its sum, and return the height at which they end."""
    kinds = list(runs) if len(runs) <= _MOST_SUMS else list(runs)[: _MOST_SUMS - 1]
    texts = [f"{len(runs[kind])}d{kind.sides} = {figure(kind.sign * sum(runs[kind]))}" for kind in kinds]
    if others := [kind.sign * face for kind, run in runs.items() if kind not in kinds for face in run]:
        texts.append(f"{counted(len(others), 'other')} = {figure(sum(others))}")
    widths = [width(text, STRONG) + (DIE + 3) * (index < len(kinds)) for index, text in enumerate(texts)]
    for line in wrap(widths, ROOM, 10):
        x = (WIDTH + 10 - sum(widths[index] + 10 for index in line)) / 2
        for index in line:
            if index < len(kinds):
                die(canvas, (x + DIE / 2, y + DIE / 2), kinds[index].sides, None, minus=kinds[index].sign < 0)
            x = canvas.write(texts[index], (x + widths[index], y + DIE / 2), FOAM, STRONG, "right").right + 10
        y += _LINE
    return y


def _marks(canvas: Canvas, marks: Sequence[_Mark], x_of: Callable[[int], float], y: float) -> None:
    sizes = [width(mark.text, STRONG) + 10 for mark in marks]
    centres = spread([x_of(mark.number) for mark in marks], sizes, LEFT - 5, RIGHT + 5)
    for mark, centre, size in zip(marks, centres, sizes, strict=True):
        x, reach = x_of(mark.number), max(size / 2 - 10, 0)
        foot = min(max(x, centre - reach), centre + reach)
        canvas.line([(x, y - 6), (x, y + 7), (foot, y + 12)], mark.ink, 1.6)
        canvas.write(mark.text, (centre, y + 21), mark.ink, STRONG, "centre")


def _total(canvas: Canvas, total: int, succeeds: bool, x: float, y: float) -> None:
    text, ink = f"Total {figure(total)}", GREEN if succeeds else CORAL
    across = width(text, HEADING) + 30
    flag = Box(min(max(x - across / 2, LEFT), RIGHT - across), y - 32, across, 20)
    canvas.plate(flag, ink)
    canvas.fill([(x - 5, flag.bottom - 1), (x + 5, flag.bottom - 1), (x, flag.bottom + 5)], ink)
    canvas.line(placed(_TICK if succeeds else _CROSS, (flag.left + 12, flag.centre[1]), 4.2), DEEP, 2)
    canvas.write(text, (flag.left + 22, flag.centre[1]), DEEP, HEADING)
    canvas.fill(placed(CIRCLE, (x, y), 6), DEEP)
    canvas.fill(placed(CIRCLE, (x, y), 4.5), ink)
