"""What can happen in Fallen Cities. Soldiers are named as they were at the time."""

from typing import Literal, NamedTuple

from timaeus_rules.cities.dossiers import Direction, Side
from timaeus_rules.cities.futures import Future
from timaeus_rules.cities.rolls import Roll
from timaeus_rules.cities.soldiers import Condition, Fate, Move, Token
from timaeus_rules.cities.state import Cause, Finding, Moment, Mood, Outcome, Phase, Scene, Venture
from timaeus_rules.cities.uses import Use
from timaeus_rules.events import Event, Venue, WindowOpened
from timaeus_rules.seats import GM, Audience, SeatId

_STORY = (Venue.PLAY, Venue.CHRONICLE)


def roll_topic(number: int) -> str:
    return f"roll:{number}"


class Private(Event):
    """For one player. Its audience has no default, so that it cannot be forgotten."""

    venues = ()
    audience: Audience


class ForTheGm(Event):
    venues = ()
    audience: Audience = GM


class PhaseOpened(WindowOpened):
    kind = "cities.phase"
    phase: Phase
    title: str
    outcome: Outcome | None
    names: tuple[str, ...]
    """Whom it is about: the profiled, a persuader and their target, or those who may cross over."""


class MissionBegun(Event):
    """A mission awaits nobody, so its board cannot call the table."""

    kind = "cities.mission"
    venues = _STORY
    number: int


class Enlisted(Event):
    kind = "cities.enlisted"
    who: str
    seat: SeatId


class Change(NamedTuple):
    what: str
    before: str
    after: str


class SheetChanged(Event):
    kind = "cities.sheet"
    who: str
    by: SeatId
    changes: tuple[Change, ...]


class Honoured(Event):
    kind = "cities.honoured"
    venues = _STORY
    who: str
    rank: str = ""
    award: str = ""


class MoveCalled(Event):
    kind = "cities.called"
    who: str
    seat: SeatId
    move: Move


class RollShown(Event):
    number: int
    roll: Roll
    move: Move | None = None
    target: str = ""


class Rolled(RollShown):
    kind = "cities.rolled"

    @property
    def dice_rolled(self) -> str:
        return f"#{self.number}, {self.roll.who}'s {self.roll.total}"


class RollAccepted(RollShown):
    kind = "cities.accepted"


class RerollPaid(Event):
    kind = "cities.reroll"
    who: str
    roll: Roll
    paid: Mood


class Granted(Event):
    kind = "cities.granted"
    who: str | None
    mood: Mood
    points: int


class GainUsed(Event):
    kind = "cities.used"
    who: str
    use: Use
    target: str
    times: int = 1


class TokenGiven(Event):
    kind = "cities.token"
    who: str
    token: Token
    held: Token
    """Before this one."""


class MomentTold(Event):
    kind = "cities.moment"
    venues = _STORY
    moment: Moment
    rolled: bool


class SceneOffered(Event):
    kind = "cities.scene"
    venues = _STORY
    scene: Scene


class SceneTaken(Event):
    kind = "cities.scene-taken"
    who: str
    telling: Literal["hope", "banish", "despair"]


class ConditionChanged(Event):
    kind = "cities.condition"
    who: str
    seat: SeatId
    condition: Condition
    saved_by: str = ""


class Departed(Event):
    kind = "cities.departed"
    venues = _STORY
    who: str
    fate: Fate
    words: str = ""
    hope: bool = False


class VentureShown(Event):
    kind = "cities.venture"
    venture: Venture
    dead: tuple[str, ...]
    missing: tuple[str, ...]


class StoryTold(Event):
    kind = "cities.story"
    venues = _STORY
    who: str
    text: str


class VentureDone(Event):
    kind = "cities.venture-done"
    venues = _STORY
    cause: Cause
    paid: tuple[tuple[str, int], ...]


class Summoned(Event):
    """Takes back the Ready of those who have a roll to answer. The wait's own post tells of it."""

    kind = "cities.summoned"
    venues = ()


class ProfilesClosed(Event):
    kind = "cities.profiled"
    venues = _STORY
    subjects: tuple[str, ...]
    re_educated: tuple[str, ...]
    commended: tuple[str, ...]


class Polled(Event):
    kind = "cities.poll"
    venues = _STORY
    caller: str
    side: Side
    stances: tuple[tuple[str, Side | None], ...]
    unopposed: bool


class TurnTaken(Event):
    kind = "cities.turn"
    who: str
    deed: Literal["steeled", "passed", "swayed", "answered"]
    target: str = ""


class Declared(Event):
    kind = "cities.declared"
    who: str
    side: Side


class Allocated(Event):
    kind = "cities.allocated"
    venues = _STORY
    sides: tuple[tuple[str, Side], ...]
    killed: tuple[str, ...]
    winner: Side | None
    cut_short: bool


class EnvelopesOpened(Event):
    kind = "cities.envelopes"
    venues = _STORY
    wishes: tuple[tuple[str, Side | None], ...]


class Crossed(Event):
    kind = "cities.crossed"
    who: str
    crossed: bool


class FutureTold(Event):
    kind = "cities.future"
    venues = _STORY
    future: Future
    winner: Side | None
    hope: int
    despair: int
    text: str
    """The GM's own ending, if they wrote one."""


class MissesCounted(ForTheGm):
    kind = "cities.misses"
    misses: int


class MoveMade(ForTheGm):
    kind = "cities.move-made"


class Found(ForTheGm):
    kind = "cities.found"
    finding: Finding


class EndingWritten(ForTheGm):
    kind = "cities.ending"
    ending: str


class Sealed(Private):
    kind = "cities.sealed"
    wish: Side


class LoyaltyMoved(Private):
    kind = "cities.loyalty"
    before: int
    after: int


class RolledInPrivate(Private):
    kind = "cities.rolled-in-private"
    roll: Roll

    @property
    def dice_rolled(self) -> str:
        return f"your {self.roll.purpose}'s {self.roll.total}"


class Chose(Private):
    kind = "cities.chose"
    choice: Direction | Literal["accept", "disclose", "withhold", "vouch", "doubt", "request"]
    about: str = ""
