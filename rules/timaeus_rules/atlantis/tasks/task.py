"""A task from its request to its result, as data."""

from enum import StrEnum
from typing import NewType

from timaeus_rules.atlantis.tasks.modifiers import Kind
from timaeus_rules.atlantis.tasks.verdicts import Standing, Verdict
from timaeus_rules.atlantis.world.engine import Gauge, Rise
from timaeus_rules.core.models import Model, Value
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.dice import Die
from timaeus_rules.writing.prose import MaybeProse, Prose

CharacterId = NewType("CharacterId", int)
StatistId = NewType("StatistId", int)
PoolId = NewType("PoolId", str)

FREE_FORM = "other"
"""The kind of action that has no rules of its own."""
ASSASSINATION = "assassinate"
SOMEONE = "someone unseen"
"""Who did something, to those who may not know."""


class Claim(Value):
    """A modifier that someone has named. What it is worth is looked up when the task is shown or rolled."""

    kind: Kind
    name: MaybeProse = ""
    amount: int | None = None
    """The modifier's number, or None where a sheet, a project or the Engine gives it."""
    helper: CharacterId | None = None
    statist: StatistId | None = None
    once: bool = False
    """Whether the GM chose the modifier for this roll alone."""
    unseen: bool = False
    """Whether the helper gave their support in secret, and so goes unnamed."""

    @property
    def lasts(self) -> bool:
        """Whether the modifier counts again when a kept total is judged in a later year."""
        return self.kind not in (Kind.DRAMA, Kind.HELPER, Kind.NO_DECLINE) and not self.once


class Offer(Value):
    """The dice that one player puts in. They stay in their pools until the roll."""

    seat: SeatId
    dice: tuple[Die, ...]
    pools: tuple[PoolId, ...]
    cap: int = 0
    """The most dice that the bot may pick for the player, or 0 if the player chose them."""
    more: int = 0
    """How many of the dice that arrive later may be added."""
    arrived: tuple[PoolId, ...] = ()
    added: tuple[PoolId, ...] = ()
    """The pool of each later die: `arrived` for those that have come, and `added` for those at the head of `dice`."""
    guess: int = 0
    """The player's own guess at the difficulty, on which the bot's choices rest."""


class Ruling(Value):
    difficulty: int
    secret: bool = True
    minor: bool = False
    """Whether the GM has ruled a free-form action minor, which makes it routine."""


class Action(Value):
    """What a task is for, where the rules have a say in that. Each kind uses the fields that it needs."""

    kind: str
    aim: MaybeProse = ""
    """What the action is directed at, in words."""
    routine: bool = False
    rise: Rise | None = None
    gauge: Gauge | None = None
    character: CharacterId | None = None
    statist: StatistId | None = None
    tasks: tuple[int, ...] = ()
    amount: int = 0
    inner: "Action | None" = None


class Agent(Value):
    """A statist, as the doer of a task."""

    statist: StatistId
    full: bool = False
    """Whether the statist rolls at its whole potency, and not a tenth."""
    roused: bool = False


class Declared(Value):
    """An action's skill and modifiers as its player gave them, before the GM amended them."""

    skill: str
    claims: tuple[Claim, ...]


class Figure(Value):
    """Someone without a sheet, for whom the GM rolls."""

    name: str
    skill: int


class Task(Model):
    number: int
    seat: SeatId
    doer: CharacterId | Figure | Agent
    what: Prose
    scene: Prose = ""
    skill: str = ""
    action: Action | None = None
    """The task's goal, if it is one of the year's actions and is rolled with the others."""
    purpose: Action | None = None
    """The task's goal, if it is not an action and yet has rules of its own, as a planning roll has."""
    resists: int | None = None
    unresisted: bool = False
    """Whether the GM has let an assassination go ahead with no roll by its victim."""
    plans: list[Prose] = []
    had_instinct: bool = False
    claims: list[Claim] = []
    offers: list[Offer] = []
    ruling: Ruling | None = None
    against: int | None = None
    held: bool = False
    """Whether the task has come due with its dice not there."""
    target: MaybeProse = ""
    """The action's target, as it was typed."""
    guess: int | None = None
    """The player's latest guess at the difficulty."""
    by_order: bool = False
    """Whether a standing order declared the task."""
    declared: Declared | None = None
    overruled: bool = False
    """Whether the task needs the GM's ruling, although the rules give its difficulty."""
    nodded: bool = False
    """Whether the GM has let the task's modifiers stand. A ruling does that too."""
    skill_was: int | None = None
    """The effective skill for which the dice were chosen, if a ruling has changed it and the player is awaited."""
    revision: int = 0
    """A count of the changes that void a ruling, so that a ruling made on an older version is refused."""
    room: Room = OPEN
    """Where all that is said about the task is shown, and who may know of it."""
    sealed: bool = False
    """Whether the task is its own player's secret, which can be revealed, and not a private scene's."""

    @property
    def goal(self) -> Action | None:
        return self.action or self.purpose

    @property
    def kind(self) -> str:
        """The key of the goal's kind, or "" for a plain task."""
        return self.goal.kind if self.goal else ""

    @property
    def statist(self) -> StatistId | None:
        """The statist who does the task, if one does."""
        return self.doer.statist if isinstance(self.doer, Agent) else None

    @property
    def is_roused(self) -> bool:
        """Whether a city does the task because a character influenced it last year."""
        return isinstance(self.doer, Agent) and self.doer.roused

    @property
    def is_private(self) -> bool:
        """Whether the task is a private scene's."""
        return self.room.is_secret and not self.sealed

    @property
    def victim(self) -> CharacterId | None:
        """The character whom the task would kill. Such an attempt is announced, even if its doer is a secret."""
        return self.action.character if self.action and self.action.kind == ASSASSINATION else None

    @property
    def own_offer(self) -> Offer | None:
        """The offer of the task's own player, once they have made one."""
        return next((offer for offer in self.offers if offer.seat == self.seat), None)

    @property
    def dice(self) -> tuple[Die, ...]:
        """The dice that everyone together has put in."""
        return tuple(die for offer in self.offers for die in offer.dice)

    @property
    def is_picked(self) -> bool:
        """Whether the bot picks the dice, as it does for a standing order or a saved defence."""
        return any(offer.cap for offer in self.offers)

    @property
    def has_dice(self) -> bool:
        """Whether the task's own player has chosen their dice, even if the choice is none."""
        return self.own_offer is not None

    @property
    def needs_nod(self) -> bool:
        """Whether the GM has yet to allow a modifier whose worth does not come from a sheet, a statist or a project."""
        return not self.nodded and self.ruling is None and any(claim.amount is not None for claim in self.claims)

    @property
    def is_routine(self) -> bool:
        """Whether a success is kept for later years. For a free-form action its player can only ask for that."""
        if self.action and self.action.kind == FREE_FORM:
            return self.ruling is not None and self.ruling.minor
        return self.action is not None and self.action.routine

    def name_in(self, room: Room, name: str) -> str:
        """Return the name of the task's doer as it may be given in a room."""
        return name if self.room.covers(room) else SOMEONE

    def put_in(self, offer: Offer) -> None:
        self.take_out(offer.seat)
        self.offers.append(offer)

    def take_out(self, seat: SeatId) -> None:
        self.offers = [offer for offer in self.offers if offer.seat != seat]
        self.held = False
        self.skill_was = None if seat == self.seat else self.skill_was


class Ending(StrEnum):
    ROLLED = "rolled"
    AUTOMATIC = "automatic"
    GRANTED = "granted"
    DENIED = "denied"
    REFUSED = "refused"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"

    @property
    def was_tried(self) -> bool:
        return self not in (Ending.REFUSED, Ending.WITHDRAWN, Ending.LAPSED)


class Result(Value):
    ending: Ending
    verdict: Verdict | None = None
    total: int | None = None
    skill: int | None = None
    """The effective skill against which the total was judged."""
    standing: Standing | None = None
    opponent: str = ""
    effect: MaybeProse = ""
    """What a successful action changed."""

    @property
    def succeeded(self) -> bool:
        if self.standing is not None:
            return self.standing is Standing.WON
        return self.ending is Ending.GRANTED or (self.verdict is not None and self.verdict.succeeds)


class Deed(Value):
    """A finished task, as the year's summary remembers it."""

    number: int
    character: CharacterId | None
    who: str
    what: Prose
    is_action: bool
    result: Result
    goal: Action | None = None
    room: Room = OPEN
    sealed: bool = False
