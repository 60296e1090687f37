"""One campaign, loaded for the length of one transaction."""

import secrets
from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from typing import Generic

from timaeus_rules.core.events import DoneInSecret, Event, Venue
from timaeus_rules.core.game import Command, Context, Game, Luck, S, Window
from timaeus_rules.core.rooms import OPEN, Room
from timaeus_rules.core.seats import GM, TABLE, Seat, Seats
from timaeus_rules.core.secrecy import Secrets
from timaeus_rules.parsing.dice import Roller
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.signed import Writer, revised, signed
from timaeus_service.core.caller import Person, message_link
from timaeus_service.core.game_interface import GameInterface
from timaeus_service.core.state.document import Document, Stored
from timaeus_service.core.state.scenes import Scene
from timaeus_service.core.state.table import TableState
from timaeus_service.core.text_writers import writer_of
from timaeus_storage.store import Store
from timaeus_storage.tables import BindingRow, CampaignRow, DeadlineRow, HolderRow


def channels_of(bindings: Iterable[BindingRow]) -> dict[int, Venue]:
    return {binding.channel_id: Venue(binding.venue) for binding in bindings}


def channel_for(venue: str, channels: dict[int, Venue]) -> int | None:
    """Return a venue's channel, if it has one. Only the GM's venue falls back to the play channel."""
    by_venue: dict[str, int] = {each: channel_id for channel_id, each in channels.items()}
    return by_venue.get(venue, by_venue[Venue.PLAY] if venue == Venue.GM else None)


def require_seat(seat: Seat | None, campaign: str) -> Seat:
    if seat is None:
        raise Refusal(f"You have no seat in {campaign}. Take one with /campaign join.")
    return seat


class Pace(Enum):
    """How soon some posts are wanted."""

    AT_ONCE = auto()
    """Someone has just acted, and is watching."""
    IN_TURN = auto()
    """The clock has acted, perhaps for thousands of campaigns."""
    MERGED = auto()
    """A reaction or a post has changed only the board, and more are likely to follow."""


@dataclass(frozen=True)
class Hosted(Generic[S]):
    """A game, and what the service adds to it."""

    interface: GameInterface[S]
    complete: Callable[["LoadedCampaign[S]", Event], Awaitable[Event]] | None = None
    """A hook that fills in what an event needs from the rows beside the state."""
    follow: Callable[["LoadedCampaign[S]"], Awaitable[None]] | None = None
    """A hook that brings the game's own rows up to date after each command."""

    @property
    def game(self) -> Game[S, object]:
        return self.interface.game


@dataclass
class LoadedCampaign(Generic[S]):
    store: Store
    game: Game[S, object]
    row: CampaignRow
    found: Stored
    """The document as it was before the command."""
    document: Document[S]
    holders: list[HolderRow]
    deadline: DeadlineRow | None
    now: datetime
    roller: Roller
    user_id: int | None = None
    can_read_posts: bool = False
    """Whether Discord lets the bot read what people type."""
    scene: Scene | None = None
    """The scene in which the command is given."""
    events: list[tuple[int, Event]] = field(default_factory=list)
    """The events so far, each with the year that it is filed under."""
    warnings: list[str] = field(default_factory=list)
    """The warnings that the caller must accept before the command is saved. See `Turn.warn`."""
    luck: Luck | None = None
    """The luck that a preview assumes. It is None in real play."""
    posts_wait: bool = False
    board_waits: bool = False
    follow_up_waits: bool = False
    in_passing: bool = False
    """Whether a reaction or a post caused the command, so that more are likely to follow and the board can wait."""
    has_posted: bool = False
    """Whether the caller has taken a turn in their scene."""
    closed_scenes: dict[str, Scene] = field(default_factory=dict)
    """The scenes that this command has closed, where its last posts still go."""
    undoes: int | None = None
    needs_scrubbing: bool = False
    """Whether words have been deleted, of which the database's files may still have copies."""
    still_sealed: Secrets | None = None
    """The caller's secrets in their sealed form, if this transaction has opened them."""
    found_holders: dict[int, tuple[int, str]] = field(init=False)
    """The id and name of each seat's holder before the command."""
    _last_window: tuple[S, Seats, Window | None] | None = field(init=False, default=None)

    def __post_init__(self) -> None:
        self.found_holders = {holder.seat: (holder.user_id, holder.name) for holder in self.holders}

    @property
    def table(self) -> TableState:
        return self.document.table

    @property
    def state(self) -> S:
        return self.document.state

    @property
    def seats(self) -> Seats:
        return self.table.seats(self.holders)

    @property
    def year(self) -> int:
        return self.game.year(self.state)

    @property
    def window(self) -> Window | None:
        """Return the current wait. It is worked out again only when the state is replaced or the seats change."""
        state, seats, last = self.state, self.seats, self._last_window
        if last is None or last[0] is not state or last[1] != seats:
            last = self._last_window = state, seats, self.game.window(state, seats)
        return last[2]

    @property
    def pace(self) -> Pace | None:
        """Return how soon the command's posts are wanted, or None if nothing waits to be posted."""
        if self.posts_wait or (self.board_waits and not self.in_passing):
            return Pace.IN_TURN if self.user_id is None else Pace.AT_ONCE
        return Pace.MERGED if self.board_waits else None

    def holder(self, user_id: int | None) -> HolderRow | None:
        return next((holder for holder in self.holders if holder.user_id == user_id), None)

    def seat_of(self, user_id: int | None) -> Seat | None:
        """Return a user's seat, if they are at the table now."""
        holder = self.holder(user_id)
        seat = holder and self.table.seat(holder)
        return seat if seat and seat.present else None

    @property
    def viewer(self) -> Seat | None:
        return self.seat_of(self.user_id)

    @property
    def actor(self) -> Seat:
        return require_seat(self.viewer, self.table.name)

    @property
    def in_private(self) -> bool:
        """Say whether the command, or all that it tells, is a secret, so that it must leave no other trace."""
        if any(isinstance(event, DoneInSecret) for _, event in self.events):
            return True
        return bool(self.events) and not any(event.audience in (TABLE, GM) for _, event in self.events)

    @property
    def keeps_posts(self) -> bool:
        return self.can_read_posts and self.table.settings.story == "posts"

    @property
    def room(self) -> Room:
        """Return the room of what is said in this command."""
        return self.scene.room if self.scene else OPEN

    def seated(self, person: Person) -> Seat:
        seat = self.seat_of(person.user_id)
        if seat is None:
            raise Refusal(f"{person.name} has no seat in {self.table.name}. They can use /campaign join.")
        return seat

    async def bindings(self) -> list[BindingRow]:
        return list(await self.store.campaigns.bindings(self.row.id))

    async def channels(self) -> dict[int, Venue]:
        return channels_of(await self.bindings())

    async def links(self, contributions: Collection[str]) -> dict[str, str]:
        """Return a message link for each contribution that has been posted."""
        messages = await self.store.posts.first_messages(self.row.id, contributions) if contributions else {}
        return {name: message_link(self.row.guild_id, each.channel_id, each.id) for name, each in messages.items()}

    def next_id(self) -> int:
        self.row.last_id += 1
        return self.row.last_id

    def _next_number(self) -> int:
        self.row.last_number += 1
        return self.row.last_number

    @property
    def writer(self) -> Writer | None:
        """Return the caller, as the writer of what they type."""
        return writer_of(self.user_id)

    @property
    def occasion(self) -> str:
        """Return a label for this command, made of public facts only. A count of texts would give secret ones away."""
        return f"{self.now} {self.row.last_number} {self.row.last_id}"

    def sign(self, text: str, old: str = "") -> str:
        """Mark a typed text as the caller's, except for the words that it keeps from an `old` version."""
        return revised(signed(text, self.writer, self.occasion), old)

    def wake_by(self, moment: datetime) -> None:
        """Have the clock wake the campaign no later than this. Each command works that time out afresh."""
        if self.deadline:
            self.deadline.wake_at = min(moment, self.deadline.wake_at or moment)

    def tell(self, event: Event) -> None:
        self.events.append((self.year, event))

    def play(self, command: Command[S], actor: Seat | None) -> list[Event]:
        """Apply a command to the game's state, and return its events. With no actor, the service itself gives it."""
        scene = self.scene or self.table.games_scene
        context = Context(
            actor=actor,
            seats=self.seats,
            roller=self.roller,
            next_number=self._next_number,
            next_id=self.next_id,
            paused=self.table.paused,
            occasion=self.occasion,
            luck=self.luck,
            room=scene.room if scene and actor else OPEN,
            cast=scene.cast if scene and actor else (),
            nonce=secrets.token_hex(8),
        )
        turn = self.game.apply(self.state, command, context)
        self.events.extend((event.filed_under or self.year, event) for event in turn.events)
        self.warnings += turn.warnings
        self.document.state = turn.state
        return turn.events
