"""A move: 2d6, a stat and modifiers."""

from enum import StrEnum
from typing import NamedTuple, Self

from timaeus_rules.core.models import Value
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.dice import Face, Roller

SIDES = 6
FULL_HIT, PARTIAL_HIT, FEAT = 10, 7, 13


class Grade(StrEnum):
    FULL = "full"
    PARTIAL = "partial"
    MISS = "miss"

    @property
    def label(self) -> str:
        return "miss" if self is Grade.MISS else f"{self} hit"


class Purpose(StrEnum):
    MOVE = "move"
    HOPE = "hope"
    DESPAIR = "despair"
    """HOPE and DESPAIR are the rolls for Moments."""
    PERSUASION = "persuasion"
    REVIEW = "review"
    PROFILE = "profile"


class Modifier(NamedTuple):
    source: str
    amount: int


class Roll(Value):
    seat: SeatId
    who: str
    mission: int
    purpose: Purpose
    dice: tuple[int, int]
    modifiers: tuple[Modifier, ...]
    """The modifiers, of which the first is the stat."""
    replaced: int | None = None
    """The total before a re-roll."""

    @property
    def total(self) -> int:
        return sum(self.dice) + sum(each.amount for each in self.modifiers)

    @property
    def grade(self) -> Grade:
        return Grade.FULL if self.total >= FULL_HIT else Grade.PARTIAL if self.total >= PARTIAL_HIT else Grade.MISS

    @property
    def faces(self) -> list[Face]:
        return [Face(SIDES, face) for face in self.dice]

    def again(self, roller: Roller) -> Self:
        return self.but(dice=throw(roller), replaced=self.total)


def throw(roller: Roller) -> tuple[int, int]:
    return roller(SIDES), roller(SIDES)
