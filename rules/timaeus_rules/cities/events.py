"""What can happen in Fallen Cities. Soldiers are named as they were at the time."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from timaeus_rules.cities.model.dossiers import Direction, Side
from timaeus_rules.cities.model.endings import ENDINGS, TITLES
from timaeus_rules.cities.model.futures import Future, ending_key
from timaeus_rules.cities.model.rolls import Roll
from timaeus_rules.cities.model.soldiers import Condition, Fate, Move, Token
from timaeus_rules.cities.model.uses import Use
from timaeus_rules.cities.state import Cause, Finding, Moment, Mood, Outcome, Phase, Scene, Venture
from timaeus_rules.core.events import Event, Venue, WindowOpened
from timaeus_rules.core.passages import Passage, Role
from timaeus_rules.core.rooms import is_private
from timaeus_rules.core.seats import GM, Audience, SeatId
from timaeus_rules.parsing.text import listing
from timaeus_rules.writing.prose import Prose
from timaeus_rules.writing.signed import joined

_STORY = (Venue.PLAY, Venue.CHRONICLE)
_ENDS = {Fate.DEAD: "dies", Fate.EXITED: "leaves the story", Fate.PURGED: "is purged", Fate.KILLED: "is killed"}
_DONE = {Cause.FUNERAL: "The dead are buried", Cause.CHARITY: "A charity is given", Cause.DEVICE: "A device is built"}

Telling = Literal["hope", "banish", "despair"]
"""How a soldier takes a scene: to gain a Hope, to banish a Despair, or to gain a Despair."""
TurnDeed = Literal["steeled", "passed", "swayed", "answered"]


def roll_topic(number: int) -> str:
    return f"roll:{number}"


def _camps(key: str, heading: str, stances: Sequence[tuple[str, Side | None]], then: str = "") -> Passage:
    camps = {side: [who for who, stance in stances if stance is side] for side in Side}
    said = [f"For {side.title()}: {listing(names)}." for side, names in camps.items() if names]
    return Passage(key, Role.MILESTONE, heading, "", tuple(who for who, _ in stances), " ".join((*said, then)).strip())


class Private(Event):
    """An event for one player. Its audience has no default, so that it cannot be forgotten."""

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
    """Whom the phase is about: the profiled, a persuader and their target, or those who may cross over."""

    @property
    def passage(self) -> Passage | None:
        """The mission's outcome, which is told when the review opens or, if there is no review, at the base."""
        if self.phase not in (Phase.REVIEW, Phase.BASE):
            return None
        mission = self.title.partition(",")[0]
        return Passage(f"outcome:{mission}", Role.MILESTONE, f"{mission} is a {self.outcome}")


class MissionBegun(Event):
    """A mission has begun. It awaits no player, so this event calls the table where the board cannot."""

    kind = "cities.mission"
    venues = _STORY
    number: int

    @property
    def passage(self) -> Passage:
        return Passage(f"mission:{self.number}", Role.MILESTONE, f"Mission {self.number} begins")


class Enlisted(Event):
    kind = "cities.enlisted"
    who: str
    seat: SeatId

    @property
    def passage(self) -> Passage:
        return Passage(f"enlisted:{self.seat}:{self.who}", Role.MILESTONE, f"{self.who} enlists", "", (self.who,))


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

    @property
    def passage(self) -> Passage:
        honour = f"is awarded {self.award}" if self.award else f"is promoted to {self.rank}"
        return Passage(f"honour:{self.who}:{honour}", Role.MILESTONE, f"{self.who} {honour}", "", (self.who,))


class MoveCalled(Event):
    kind = "cities.called"
    who: str
    seat: SeatId
    move: Move
    closed: Literal["rolled", "dropped"] | None = None


class RollShown(Event):
    number: int
    roll: Roll
    move: Move | None = None
    target: str = ""


class Rolled(RollShown):
    kind = "cities.rolled"

    @property
    def dice_rolled(self) -> str:
        number = "In private" if is_private(self.number) else f"#{self.number}"
        return f"{number}, {self.roll.who}'s {self.roll.total}"

    @property
    def passage(self) -> Passage | None:
        """The roll's line in the chronicle. Only a described move or a persuasion has one."""
        roll = self.roll
        if not (what := f"Persuade {self.target}" if self.target else self.move and self.move.what):
            return None
        outcome = f"A {roll.grade.label}, at {roll.total}."
        return Passage(roll_topic(self.number), Role.DEED, joined(f"{roll.who}: ", what), "", (roll.who,), outcome)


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
    """The token that the soldier held before this one."""


class MomentTold(Event):
    kind = "cities.moment"
    venues = _STORY
    moment: Moment
    rolled: bool

    @property
    def passage(self) -> Passage:
        moment = self.moment
        heading = f"{moment.who}: a Moment of {moment.mood.title()}"
        return Passage(f"moment:{moment.id}", Role.NARRATION, heading, moment.text, (moment.who,))


class SceneOffered(Event):
    kind = "cities.scene"
    venues = _STORY
    scene: Scene
    can_banish: bool = True
    """Whether the bag had a Despair for the hopeful telling to banish."""

    @property
    def passage(self) -> Passage:
        text = joined("**With hope**\n", self.scene.hope, "\n\n**With despair**\n", self.scene.despair)
        return Passage(f"scene:{self.scene.id}", Role.NARRATION, "One scene, told twice", text)


class SceneTaken(Event):
    kind = "cities.scene-taken"
    who: str
    telling: Telling
    id: int = 0

    @property
    def passage(self) -> Passage:
        heading = f"{self.who} sees it with {'despair' if self.telling == 'despair' else 'hope'}"
        return Passage(f"scene-taken:{self.id}", Role.DEED, heading, "", (self.who,))


class ConditionChanged(Event):
    kind = "cities.condition"
    who: str
    seat: SeatId
    condition: Condition
    saved_by: str = ""
    id: int = 0
    can_refuse: bool = True
    """Whether the bag had a Hope with which a dying soldier could refuse death."""

    @property
    def passage(self) -> Passage:
        heading = f"{self.who} is {'up again' if self.condition is Condition.STANDING else self.condition}"
        if self.saved_by:
            heading = f"{self.saved_by} " + ("refuses death" if self.saved_by == self.who else f"saves {self.who}")
        cast = tuple(dict.fromkeys(filter(None, (self.who, self.saved_by))))
        return Passage(f"condition:{self.id}", Role.DEED, heading, "", cast)


class Departed(Event):
    kind = "cities.departed"
    venues = _STORY
    who: str
    fate: Fate
    words: Prose = ""
    hope: bool = False

    @property
    def passage(self) -> Passage:
        heading = f"{self.who} {_ENDS[self.fate]}"
        return Passage(f"departed:{self.who}:{self.fate}", Role.MILESTONE, heading, self.words, (self.who,))


class VentureShown(Event):
    kind = "cities.venture"
    venture: Venture
    dead: tuple[str, ...]
    missing: tuple[str, ...]


class StoryTold(Event):
    kind = "cities.story"
    venues = _STORY
    who: str
    text: Prose
    venture: int = 0

    @property
    def passage(self) -> Passage:
        key = f"story:{self.venture}:{self.author}"
        return Passage(key, Role.NARRATION, f"{self.who} remembers", self.text, (self.who,))


class VentureDone(Event):
    kind = "cities.venture-done"
    venues = _STORY
    cause: Cause
    paid: tuple[tuple[str, int], ...]
    venture: int = 0

    @property
    def passage(self) -> Passage:
        return Passage(f"venture:{self.venture}", Role.MILESTONE, _DONE[self.cause])


class Summoned(Event):
    """The profiled have a roll to answer, so their Ready is taken back. The wait's own post tells of it."""

    kind = "cities.summoned"
    venues = ()


class ProfilesClosed(Event):
    kind = "cities.profiled"
    venues = _STORY
    subjects: tuple[str, ...]
    re_educated: tuple[str, ...]
    commended: tuple[str, ...]
    mission: int = 0

    @property
    def passage(self) -> Passage:
        said = (
            *(f"{who} is taken for re-education." for who in self.re_educated),
            *(f"{who} is found solid." for who in self.commended),
        )
        heading = f"The City profiles {listing(self.subjects) if self.subjects else 'nobody'}"
        return Passage(f"profiles:{self.mission}", Role.MILESTONE, heading, "", self.subjects, " ".join(said))


class Polled(Event):
    kind = "cities.poll"
    venues = _STORY
    caller: str
    side: Side
    stances: tuple[tuple[str, Side | None], ...]
    unopposed: bool

    @property
    def passage(self) -> Passage:
        then = f"Nobody stands against {self.caller}, who is Glorious Leader." * self.unopposed
        return _camps("poll", f"{self.caller} calls the EndGame, for {self.side.title()}", self.stances, then)


class TurnTaken(Event):
    kind = "cities.turn"
    who: str
    deed: TurnDeed
    target: str = ""

    @property
    def passage(self) -> Passage:
        deeds = {
            "steeled": "steels their own resolve",
            "passed": "lets their turn go by",
            "swayed": f"sways {self.target} by a point",
            "answered": "keeps their own counsel",
        }
        return Passage(f"turn:{self.who}:{self.deed}", Role.DEED, f"{self.who} {deeds[self.deed]}", "", (self.who,))


class Declared(Event):
    kind = "cities.declared"
    venues = _STORY
    who: str
    side: Side

    @property
    def passage(self) -> Passage:
        heading = f"{self.who} declares for {self.side.title()}"
        return Passage(f"declared:{self.who}", Role.MILESTONE, heading, "", (self.who,))


class Allocated(Event):
    kind = "cities.allocated"
    venues = _STORY
    sides: tuple[tuple[str, Side], ...]
    killed: tuple[str, ...]
    winner: Side | None
    cut_short: bool

    @property
    def passage(self) -> Passage:
        killed = "".join(f"{who} is killed between them. " for who in self.killed)
        result = f"{self.winner.title()} wins." if self.winner else "The status quo holds."
        passage = _camps("sides", "The sides are drawn", self.sides, killed + result)
        return passage._replace(characters=(*passage.characters, *self.killed))


class EnvelopesOpened(Event):
    kind = "cities.envelopes"
    venues = _STORY
    wishes: tuple[tuple[str, Side | None], ...]
    fulfilled: tuple[str, ...] | None = None
    """The soldiers who earn a Hope for their wish, or None if that was not recorded."""

    @property
    def passage(self) -> Passage:
        then = f"{listing(self.fulfilled)} kept faith with their wish." if self.fulfilled else ""
        return _camps("envelopes", "The envelopes are opened", self.wishes, then)


class Crossed(Event):
    kind = "cities.crossed"
    venues = _STORY
    who: str
    crossed: bool

    @property
    def passage(self) -> Passage:
        deed = "was a double agent all along, and crosses over" if self.crossed else "stands with the losers"
        return Passage(f"crossed:{self.who}", Role.MILESTONE, f"{self.who} {deed}", "", (self.who,))


class FutureTold(Event):
    kind = "cities.future"
    venues = _STORY
    future: Future
    winner: Side | None
    hope: int
    despair: int
    text: Prose
    """The GM's own ending, if they wrote one."""
    lost: int = 0
    """The losers' Hope, which was in the bag and does not count."""

    @property
    def ending(self) -> str:
        return self.text or ENDINGS[ending_key(self.future, self.winner)]

    @property
    def order(self) -> str:
        return self.winner.title() if self.winner else "the status quo"

    @property
    def passage(self) -> Passage:
        outcome = f"{self.hope} Hope for {self.order}, against {self.despair} Despair."
        return Passage("future", Role.MILESTONE, TITLES[self.future], self.ending, (), outcome)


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
