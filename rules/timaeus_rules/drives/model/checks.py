"""A check: its dice, how it comes out, and its exact odds."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
from hashlib import blake2b

from timaeus_rules.core.models import Value
from timaeus_rules.core.rooms import OPEN, Room, is_private
from timaeus_rules.core.seats import SeatId
from timaeus_rules.writing.prose import Prose

SIDES = 6
MOST_DICE = 12
LARGEST_MODIFIER = 10


class Verdict(StrEnum):
    SUCCESS = "success"
    PARTIAL = "partial"
    FAILURE = "failure"


class CheckDie(Value):
    """The d6 of one attribute or trait."""

    name: str
    rating: int
    modifier: int = 0
    luck: int = 0
    opposing: bool = False
    face: int = 0
    """The face that was rolled, or 0 before the roll."""
    struck: bool = False

    @property
    def target(self) -> int:
        return self.rating + self.modifier + self.luck

    @property
    def succeeds(self) -> bool:
        return self.face <= self.target

    @property
    def critical(self) -> bool:
        """Whether a helping die shows a 1 that succeeds or a 6 that fails."""
        return not self.opposing and self.face == (1 if self.succeeds else SIDES)

    @property
    def score(self) -> int:
        """What the die counts for the action: 1 for a success, -1 for a failure, and otherwise 0."""
        if self.struck:
            return 0
        if self.opposing:
            return -self.succeeds
        return 1 if self.succeeds else -1

    @property
    def earns(self) -> int:
        """The luck that the die earns, which is half the rating of an opposing trait, rounded up."""
        return (self.rating + 1) // 2 if self.opposing and not self.struck else 0


class Check(Value):
    number: int = 0
    """The check's number, which is 0 before it is rolled and for a secret check, and negative in a private scene."""
    chapter: int
    character: int
    who: str
    seat: SeatId
    what: Prose = ""
    dice: tuple[CheckDie, ...]
    save: bool = False
    by: SeatId | None = None
    """Who rolled the check, or None if it was rolled automatically because nobody answered."""
    room: Room = OPEN

    def named(self, kind: str = "") -> str:
        """Return what people call the check, as in "check #3". One in a private scene has no number to quote."""
        return f"a private {kind or 'check'}" if is_private(self.number) else f"{kind} #{self.number}".strip()

    @property
    def verdict(self) -> Verdict:
        return _verdict(sum(die.score for die in self.dice))

    @property
    def is_failed_save(self) -> bool:
        return self.save and self.verdict is Verdict.FAILURE

    @property
    def luck_spent(self) -> int:
        return sum(die.luck for die in self.dice if not die.struck)

    @property
    def luck_earned(self) -> int:
        return sum(die.earns for die in self.dice)

    def seal(self, last_check: int) -> str:
        """Return a digest that shows whether a check is still as it was previewed, and has not been rolled since."""
        return blake2b(f"{self.character} {last_check} {self.dice}".encode(), digest_size=6).hexdigest()


def _verdict(score: int) -> Verdict:
    return Verdict.SUCCESS if score > 0 else Verdict.FAILURE if score < 0 else Verdict.PARTIAL


def odds(dice: Iterable[CheckDie]) -> dict[Verdict, Fraction]:
    ways = Counter({0: 1})
    for die in dice:
        scores = Counter(die.but(face=face).score for face in range(1, SIDES + 1))
        before, ways = ways, Counter()
        for total, count in before.items():
            ways.update({total + score: count * faces for score, faces in scores.items()})
    return {
        verdict: Fraction(sum(count for total, count in ways.items() if _verdict(total) is verdict), ways.total())
        for verdict in Verdict
    }
