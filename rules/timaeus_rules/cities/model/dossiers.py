"""What one player keeps from everyone, the GM included."""

from enum import StrEnum
from typing import Self

from timaeus_rules.cities.model.rolls import Roll
from timaeus_rules.core.models import Model
from timaeus_rules.core.seats import SeatId
from timaeus_rules.core.secrecy import Secrets

LOWEST, WAVERING, STARTING, HIGHEST = 1, 7, 9, 12
RISK, SOLID = 4, 10


class Side(StrEnum):
    REVOLUTION = "revolution"
    CITIZENSHIP = "citizenship"

    @property
    def pull(self) -> int:
        return -1 if self is Side.REVOLUTION else 1


class Direction(StrEnum):
    UP = "up"
    DOWN = "down"
    STAY = "stay"

    @property
    def step(self) -> int:
        return {Direction.UP: 1, Direction.DOWN: -1}.get(self, 0)


class Answer(Model):
    """What a player has said and rolled in one wait. It counts in no other, so an old one can do no harm."""

    wait: int = 0
    direction: Direction | None = None
    roll: Roll | None = None
    accepted: bool = False
    discloses: bool = False
    vouches: dict[SeatId, bool] = {}


class Dossier(Secrets):
    loyalty: int = STARTING
    wish: Side | None = None
    hope: int = 0
    despair: int = 0
    """`hope` and `despair` count the points in the bag that bear this soldier's tag."""
    hope_owed: int = 0
    despair_owed: int = 0
    """The Hope and Despair owed for private rolls, which the bag must not show before the wait is over."""
    answer: Answer = Answer()
    request: tuple[int, SeatId] | None = None
    """A Capitaine's request for a profile: the mission's number and the subject's seat."""

    def opened(self, found: Self) -> Self:
        """Return the unsealed dossier, plus any sway, points or profile roll from before its player came."""
        found.shift(self.loyalty - STARTING)
        found.hope += self.hope
        found.despair += self.despair
        found.answer = max(found.answer, self.answer, key=lambda answer: answer.wait)
        return found

    def answer_in(self, wait: int) -> Answer:
        """Return the answer that was given in this wait, or else a blank one."""
        return self.answer if self.answer.wait == wait else Answer(wait=wait)

    def has_requested_in(self, mission: int) -> bool:
        return self.request is not None and self.request[0] == mission

    def shift(self, points: int) -> None:
        self.loyalty = max(LOWEST, min(self.loyalty + points, HIGHEST))

    @property
    def at_an_end(self) -> bool:
        return self.loyalty in (LOWEST, HIGHEST)

    @property
    def declares(self) -> Side | None:
        """The side for which the soldier would declare, if their Loyalty is far enough toward one end."""
        return Side.REVOLUTION if self.loyalty <= RISK else Side.CITIZENSHIP if self.loyalty >= SOLID else None

    @property
    def leans(self) -> Side | None:
        """The side that the soldier would join if they had to. At Loyalty 7 there is none."""
        return None if self.loyalty == WAVERING else Side.REVOLUTION if self.loyalty < WAVERING else Side.CITIZENSHIP
