"""What every game has in common: how a command meets a state, and what a host may ask of a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, MutableMapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from enum import Enum, auto
from hashlib import blake2b
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from timaeus_rules.core.duties import Duty
from timaeus_rules.core.events import Board, Event, PlainBoard
from timaeus_rules.core.models import Model
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import Audience, Seat, SeatId, Seats, gms
from timaeus_rules.core.settings import Settings
from timaeus_rules.parsing.dice import Roller
from timaeus_rules.parsing.text import listing, quote
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.signed import loses_most, revised, signed
from timaeus_rules.writing.spoilers import veil

S = TypeVar("S", bound=Model)
V_co = TypeVar("V_co", covariant=True)

_PRIVATE_IDS = 100_000_000


class Luck(Enum):
    """In a preview, whether every roll is taken to succeed unresisted or to fail, whatever its dice show."""

    GOOD = auto()
    BAD = auto()


@dataclass(frozen=True)
class Context:
    """Everything from outside a state that a command may use."""

    actor: Seat | None
    """Who gives the command, or None when the host itself acts, as at a deadline."""
    seats: Seats
    roller: Roller
    next_number: Callable[[], int]
    """Returns the next number that people will quote, such as a task's. The count is kept outside the state, so that
    going back to an earlier state cannot repeat one."""
    next_id: Callable[[], int]
    paused: bool = False
    occasion: str = ""
    """A tag that distinguishes what is written in this command from the same words written in another."""
    luck: Luck | None = None
    room: Room = OPEN
    """Where the command is given. A roll that it asks for is rolled and shown there."""
    cast: tuple[SeatId, ...] = ()
    """Who plays in that room's scene, if the host knows."""
    nonce: str = ""
    """A text that no other command gets, from which ids in secret rooms are made."""


@dataclass
class Turn(Generic[S]):
    """One command's working copy of the state, and the events so far."""

    state: S
    context: Context
    events: list[Event] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    may_warn: bool = True

    @property
    def actor(self) -> Seat:
        if self.context.actor is None:
            raise TypeError("this command needs someone to give it")
        return self.context.actor

    @property
    def seats(self) -> Seats:
        return self.context.seats

    def room_with(self, seat: SeatId, who: str) -> Room:
        """Return the command's room, for something that happens to a seat's character. Refuse if it is left out."""
        room = self.context.room
        if not room.admits(self.seats[seat]):
            raise Refusal(f"{who}'s player is not in this private scene, and could not be told. Do that outside it.")
        return room

    def id_in(self, room: Room) -> int:
        """Return a new id for the next event in a room.

        In a secret room it is negative and comes from no count, since a gap in one would give the scene away.
        """
        if not room.is_secret:
            return self.context.next_id()
        digest = blake2b(f"{self.context.nonce} {len(self.events)}".encode(), digest_size=8)
        return -1 - int(digest.hexdigest(), 16) % _PRIVATE_IDS

    def number_in(self, room: Room) -> int:
        """Return the number for the next roll in a room. In a secret room it is only an id."""
        return self.id_in(room) if room.is_secret else self.context.next_number()

    def sign(self, text: str, old: str = "") -> str:
        """Mark what the actor has typed as theirs, except what they have kept of someone else's `old` version."""
        return revised(signed(text, self.actor.writer, self.context.occasion), old)

    def rewrite(self, text: str, old: str, what: str) -> str:
        """Sign a text that takes the place of an `old` one, and warn if it keeps little of that."""
        if loses_most(old, text):
            self.warn(f"That replaces {what}: {quote(veil(old))}")
        return self.sign(text, old)

    def tell(self, event: Event) -> None:
        """Record an event. The actor is taken out of its calls, because they are looking already."""
        actor = self.context.actor
        self.events.append(event.but(calls=tuple(seat for seat in event.calls if not actor or seat != actor.id)))

    def warn(self, sentence: str) -> None:
        """Say what the command would do that is final, or that replaces someone's writing.

        The host then keeps nothing until the actor has read the sentence and gone ahead, so it may use only what they
        know. Once a roll has been made there are no more warnings, or the actor could turn down the result.
        """
        if self.may_warn and self.context.actor is not None and sentence not in self.warnings:
            self.warnings.append(sentence)


class Journaled:
    """Something whose name a host keeps in its journal."""

    journal_name: ClassVar[str]
    """The name in the journal. It defaults to the class's name, so a class that is renamed must set the old one."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.journal_name = vars(cls).get("journal_name", cls.__name__)


class Command(Journaled, ABC, Generic[S]):
    """Something that a person asks for, holding what they typed."""

    gm_only: ClassVar[bool] = False
    chore: ClassVar[str | None] = None
    """The chore that the command belongs to. If set, only a GM or whoever was handed that chore may give it."""
    while_paused: ClassVar[bool] = False
    previewed: ClassVar[bool] = False
    """Whether the command is only given from a preview of its own, which takes the place of its warnings."""

    @abstractmethod
    def run(self, turn: Turn[S]) -> None:
        """Change the turn's state and tell what happened, or raise `Refusal`."""


def require_gm(actor: Seat | None, seats: Seats, chore: str | None = None) -> None:
    if actor is None or not (actor.gm or chore in actor.chores):
        names = listing((seats[seat].name for seat in gms(seats)), "or")
        ask = f"Ask {names}." if names else "Someone with Manage Server can name one, with /campaign gm."
        raise Refusal(f"Only the GM can do that. {ask}")


def require_impartial(actor: Seat, seat: SeatId, who: str) -> None:
    """Refuse a player who would use one of the GM's chores on their own character."""
    if seat == actor.id and not actor.gm:
        raise Refusal(f"{who} is your own, so someone else must decide that.")


def begin(state: S, command: Command[S], context: Context) -> Turn[S]:
    """Check who is asking, and run the command on a copy of the state."""
    if command.gm_only or command.chore:
        require_gm(context.actor, context.seats, command.chore)
    if context.paused and not command.while_paused:
        raise Refusal("The campaign is paused. The GM can carry on with /campaign resume.")

    def roll(sides: int) -> int:
        turn.may_warn = False
        return context.roller(sides)

    turn = Turn(state.model_copy(deep=True), replace(context, roller=roll), may_warn=not command.previewed)
    command.run(turn)
    return turn


@dataclass(frozen=True)
class Window:
    """The wait that a game is in."""

    key: str
    """A key that is unique to this wait, so that a deadline cannot outlive the wait that it was set for."""
    title: str
    length: timedelta | None
    awaited: tuple[SeatId, ...]
    hold: str | None = None
    """What the GM must do before a deadline can end the wait."""
    holders: tuple[SeatId, ...] = ()
    """The seats that can lift the hold."""
    ends_early: bool = False
    """Whether the wait is over once every player is Ready."""
    last_call: bool = False
    """Whether what is answered here cannot be answered in the next wait."""
    only_the_awaited: bool = False
    """Whether only the awaited seats need to be Ready."""
    absent: tuple[SeatId, ...] = ()
    """Who has been silent for too long to be waited for."""
    scene: str = ""
    """The title of the scene as which the wait is played, if it is one. Its deadline then gives way to play."""


class TableChanged(Command[S]):
    """The default `on_table_change`, which does nothing when people come and go."""

    while_paused = True

    def run(self, turn: Turn[S]) -> None:
        pass


class Game(Protocol[S, V_co]):
    """A game, as its host sees it. `S` is its state, and `V_co` what one person may see of that.

    A game that inherits from this class gets the defaults.
    """

    key: str
    title: str
    entrance: str = "/me"
    """The slash command to suggest to someone who has used another game's command."""
    passing_on: str = ""
    """A sentence on how to pass a character to someone who has a seat already, if the game allows that."""
    version: int = 2
    """The version of the stored state. Version 1 is what Timaeus 0.1.0 stored, so no newer game has it."""
    state_type: type[S]
    chores: tuple[str, ...] = ()
    """The parts of the GM's work that a player can do. Without any, the players cannot stand in for a silent GM."""
    start: Command[S]
    on_deadline: Command[S]
    on_table_change: Command[S] = TableChanged()
    """The command that is run after anyone joins, leaves or changes role, and when play resumes."""
    on_neglect: Command[S] = TableChanged()
    """The command that is run when play has stalled for two days under stand-ins, to settle what they cannot."""

    def new(self) -> S:
        return self.state_type()

    def owns(self, kind: str) -> bool:
        """Say whether a kind of event is the game's own, and not the table's."""
        return kind.startswith(f"{self.key}.")

    def apply(self, state: S, command: Command[S], context: Context) -> Turn[S]:
        """Run a command, and return the new state with its events. The given state is left as it was."""
        return begin(state, command, context)

    def view(self, state: S, viewer: Seat | None, seats: Seats) -> V_co: ...

    def known_to(self, state: S, viewer: Seat | None) -> S:
        """Return the state with stand-ins for whatever the viewer may not know, for a preview to be run on."""
        return state

    def duties(self, state: S, seats: Seats) -> Sequence[Duty]:
        """Return what everyone owes now, and what threatens them. A window's `awaited` follows from these."""
        return ()

    def window(self, state: S, seats: Seats) -> Window | None: ...

    def board(self, state: S, seats: Seats) -> Board:
        """Return the game's part of the board, which the whole table sees."""
        return PlainBoard()

    def voice_of(self, state: S, seat: SeatId) -> str:
        """Return the name of the character in whose voice a player writes, or nothing if they have none."""
        return ""

    def unfinished(self, state: S) -> Sequence[str]:
        """Return the keys of the chronicle's entries that set a stake whose outcome is still to be told."""
        return ()

    def has_ended(self, state: S) -> bool:
        """Say whether the story is over. The private scenes whose casts have agreed are then shown to the table."""
        return False

    def opened_audiences(self, state: S) -> frozenset[Audience]:
        """Return the audiences whose part of the game's own history everyone may read by now, as after an ending."""
        return frozenset()

    def redo(self, event: Event, year: int) -> Command[S] | None:
        """Return the command that restores an event's effect after an undo, if any. `year` is when it happened."""
        return None

    def secrets(self, state: S) -> MutableMapping[SeatId, Any]:
        """Return the state's own mapping of `Secrets`, in which the host may replace an entry with one of its type."""
        return {}

    def year(self, state: S) -> int:
        """Return the year, or chapter, under which new events are filed."""
        return 1

    def award_emoji(self, state: S) -> str | None:
        """Return the reaction with which a contribution is rewarded, if the game has one."""
        return None

    def settings(self, state: S) -> Settings:
        return Settings()

    def configure(self, name: str, value: str) -> Command[S]:
        """Return the command that changes one of its `settings`."""
        raise Refusal(f"{self.title} has no settings that can be changed.")

    def overview(self, view: Any, seats: Seats, history: Sequence[Event], ids: dict[SeatId, str]) -> dict[str, Any]:
        """Return the game's part of an export's overview, from one person's view and the history that they may see."""
        return {}
