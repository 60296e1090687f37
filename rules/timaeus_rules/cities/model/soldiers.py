"""A soldier's sheet, all of which the table may see, except for the calls of a private scene."""

from enum import IntEnum, StrEnum

from timaeus_rules.cities.model.rolls import FEAT, Modifier, Roll
from timaeus_rules.cities.settings import SOLDAT
from timaeus_rules.core.models import Model, Value
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import Seat, SeatId
from timaeus_rules.writing.prose import Prose

HEART, FACE, HISTORY, OPINION, MIND, CALM = STATS = ("Heart", "Face", "History", "Opinion", "Mind", "Calm")
HIGHEST_STAT = 3
MOST_STATS = 12
MOST_AWARDS = 20
MOST_CALLS = 5
HIGHEST_COUNT = 999
HIGHEST_MODIFIER = 9
COUNTS = ("wounds", "experience", "resources", "ammo", "salvage", "history_earned")


class Token(IntEnum):
    """A soldier's token, whose value is added to every roll."""

    DESPAIR = -1
    NONE = 0
    HOPE = 1


class Condition(StrEnum):
    STANDING = "standing"
    UNCONSCIOUS = "unconscious"
    DYING = "dying"


class Fate(StrEnum):
    DEAD = "dead"
    EXITED = "exited"
    PURGED = "purged"
    KILLED = "killed"
    """The soldier stood at Loyalty 7 when the sides were drawn."""


class Gain(StrEnum):
    """Something won, for which a use has yet to be chosen."""

    HOPE = "hope"
    DESPAIR = "despair"
    EDGE = "edge"
    """What a full hit adds to a Moment of Despair."""
    FEAT = "feat"
    LESSON = "lesson"
    """What a soldier gains for every 3 History earned."""


class Move(Value):
    stat: str
    what: Prose = ""
    modifier: int = 0
    heroic: bool = False
    call: int = 0
    """The id of the GM's call for this move, or 0 if it was not called for."""
    room: Room = OPEN

    def is_feat(self, roll: Roll) -> bool:
        """Say whether this roll makes the move a heroic feat."""
        return self.heroic and roll.total >= FEAT


class Soldier(Model):
    seat: SeatId
    name: str
    stats: dict[str, int] = dict.fromkeys(STATS, 0)
    rank: str = SOLDAT
    awards: list[str] = []
    notes: Prose = ""
    wounds: int = 0
    experience: int = 0
    resources: int = 0
    ammo: int = 0
    salvage: int = 0
    history_earned: int = 0
    condition: Condition = Condition.STANDING
    peril: int = 0
    """The id of the event that last changed their condition, so that its buttons cannot act on a later one."""
    token: Token = Token.NONE
    forward: int = 0
    ongoing: int = 0
    """A modifier to every roll, which lasts until someone sets it back."""
    desperate: bool = False
    """Whether a Despair has bought the soldier +1 ongoing for this mission."""
    edges: list[str] = []
    """The stats that have +1 until the next downtime."""
    gains: list[Gain] = []
    called_to: list[Move] = []
    """The moves that the GM has called for, oldest first."""
    had_moment: bool = False
    took_scene: bool = False
    honour_due: bool = False
    fate: Fate | None = None
    mourned: bool = False

    @property
    def can_be_called(self) -> bool:
        return self.condition is Condition.STANDING and len(self.called_to) < MOST_CALLS

    def known_to(self, viewer: Seat | None) -> "Soldier":
        """Return the sheet without the calls of any private scene that the viewer is not in."""
        known = [move for move in self.called_to if move.room.admits(viewer)]
        return self if known == self.called_to else self.model_copy(update={"called_to": known})

    def add(self, count: str, amount: int) -> None:
        """Move one of the `COUNTS`, as far as its bounds allow."""
        setattr(self, count, max(0, min(getattr(self, count) + amount, HIGHEST_COUNT)))

    def modifiers(self, stat: str, *others: Modifier) -> tuple[Modifier, ...]:
        carried = (
            Modifier("forward", self.forward),
            Modifier("ongoing", self.ongoing + self.desperate + self.edges.count(stat)),
            Modifier(f"{self.token.name.title()} token", self.token.value),
        )
        return Modifier(stat, self.stats.get(stat, 0)), *(each for each in (*others, *carried) if each.amount)
