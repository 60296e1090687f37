"""A character's sheet."""

from enum import StrEnum

from timaeus_rules.core.models import Value
from timaeus_rules.core.seats import SeatId
from timaeus_rules.writing.prose import Prose

ATTRIBUTES = ("Body", "Mind", "Perception", "Heart")
ATTRIBUTE_POINTS = 10
TRAIT_POINTS = 20
HIGHEST_RATING = 4
DRIVES_EACH = 3

HIGHEST_LEVEL = 50
MOST_TRAITS = 60
MOST_EFFECTS = 10
MOST_POINTS = 999
"""The most luck, hit points or unspent trait points that a character can have."""


class DriveKind(StrEnum):
    BELIEF = "Belief"
    HISTORY = "History"
    GOAL = "Goal"


class Drive(Value):
    kind: DriveKind
    text: Prose


class Rated(Value):
    """An attribute or a trait."""

    name: str
    rating: int


class Character(Value):
    id: int
    seat: SeatId
    name: str
    calling: str
    """The character's class."""
    description: Prose = ""
    drives: tuple[Drive, ...]
    attributes: tuple[Rated, ...]
    traits: tuple[Rated, ...]
    level: int = 1
    xp: int = 0
    """The experience earned toward the next level."""
    points: int = 0
    untrained: int = 0
    """Trait points that wait for training."""
    luck: int = 0
    hit_dice: tuple[int, ...] = ()
    """The face rolled for each level. The faces outlast a rewritten sheet, so that rewriting cannot roll them again."""
    hp_granted: int = 0
    """What the GM has added to the maximum hit points, or taken from them."""
    damage: int = 0
    effects: tuple[Prose, ...] = ()
    last_check: int = 0

    @property
    def max_hp(self) -> int:
        return sum(self.hit_dice[: self.level]) + self.hp_granted

    @property
    def hp(self) -> int:
        return self.max_hp - self.damage

    @property
    def ratings(self) -> dict[str, Rated]:
        return {each.name: each for each in (*self.attributes, *self.traits)}

    def rated(self, name: str, rating: int) -> "Character":
        """Return a copy with an attribute or trait changed, or a trait added. A trait at 0 is removed."""
        changed = (self.ratings | {name: Rated(name=name, rating=rating)}).values()
        return self.but(
            attributes=tuple(each for each in changed if each.name in ATTRIBUTES),
            traits=tuple(each for each in changed if each.name not in ATTRIBUTES and each.rating),
        )


def trait_budget(level: int) -> int:
    return TRAIT_POINTS + level - 1


def xp_to_leave(level: int) -> int:
    return 50 + 20 * (level - 1)
