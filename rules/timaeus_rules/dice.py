"""Dice and their notation."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Literal, NamedTuple

from timaeus_rules.refusal import Refusal
from timaeus_rules.text import fold, quote

MOST_DICE = 200

Roller = Callable[[int], int]
"""Given a number of sides, gives a face from 1 to that number."""

_TERM = re.compile(r"[ ,;/&]*(?:and )?([+-]?) ?(\d{0,6}) ?[x×*]? ?d ?(\d{1,6})(?!\d)s?")
_NO_DICE = {"none", "no dice", "nothing", "0"}


class Die(NamedTuple):
    sides: int
    sign: Literal[1, -1] = 1

    def roll(self, roller: Roller) -> "Face":
        return Face(self.sides, roller(self.sides), self.sign)


class Face(NamedTuple):
    """A die that has been rolled."""

    sides: int
    face: int
    sign: Literal[1, -1] = 1


def total(faces: Iterable[Face]) -> int:
    return sum(face.sign * face.face for face in faces)


def read_terms(text: str) -> list[tuple[int, Die]]:
    """Each count and die of "3d10 2d8 -1d10", in the order written."""
    rest = fold(text).replace("minus ", "-").replace("plus ", "+").rstrip(" ,;.")
    terms: list[tuple[int, Die]] = []
    while term := _TERM.match(rest):
        count, sides = int(term[2] or 1), int(term[3])
        if not count or not sides:
            raise Refusal(f"{count}d{sides} is no dice at all. Leave it out.")
        terms.append((count, Die(sides, -1 if term[1] == "-" else 1)))
        rest = rest[term.end() :]
    if rest or not terms:
        raise Refusal(f"I cannot read {quote(rest or text)} as dice. Write them like 3d10 2d8.")
    if (number := sum(count for count, _ in terms)) > MOST_DICE:
        raise Refusal(f"That is {number} dice, and the most at once is {MOST_DICE}. Use fewer.")
    return terms


def read_dice(text: str) -> tuple[Die, ...]:
    """The dice of "3d10 2d8 -1d10", plus before minus and largest first. "none" is no dice."""
    if fold(text) in _NO_DICE:
        return ()
    dice = [die for count, die in read_terms(text) for _ in range(count)]
    return tuple(sorted(dice, key=lambda die: (-die.sign, -die.sides)))


def write_dice(dice: Iterable[Die]) -> str:
    terms = (f"{'-' if die.sign < 0 else ''}{len(list(run))}d{die.sides}" for die, run in groupby(dice))
    return " ".join(terms) or "no dice"
