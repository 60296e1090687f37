"""What happened, as data. Events are stored; their wording lives with whatever shows them."""

from datetime import datetime
from enum import StrEnum
from typing import Any, ClassVar, Self

from timaeus_rules.core.models import Value
from timaeus_rules.core.passages import Passage
from timaeus_rules.core.rooms import Room, SceneId
from timaeus_rules.core.seats import TABLE, Audience, SeatId
from timaeus_rules.writing.prose import Prose
from timaeus_rules.writing.signed import Writer

_KINDS: dict[str, type["Event"]] = {}


class Venue(StrEnum):
    """Where the table meets, by purpose."""

    PLAY = "play"
    CHRONICLE = "chronicle"
    TALK = "talk"
    GM = "gm"
    DIRECT = "direct"
    """A direct message to whoever is called, in no channel."""


class Event(Value):
    kind: ClassVar[str]
    """The name under which the event is stored."""
    venues: ClassVar[tuple[Venue, ...]] = (Venue.PLAY,)
    """Where the event is posted. With no venues it is only recorded."""

    outlasts_undo: ClassVar[bool] = False
    ends_ready: ClassVar[bool] = True
    """Whether those whom it calls stop being Ready. They always do if it `needs_answer`."""
    looks_back_on: ClassVar[str | None] = None
    """The kind of earlier event from which its post draws a history."""

    audience: Audience = TABLE
    """Who may know of the event. One that is not for the whole table is posted only in its own private scene."""
    in_scene: SceneId | None = None
    topic: str | None = None
    """Events on one topic share one post, which shows the latest."""
    author: SeatId | None = None
    """The seat whose contribution this is, and which therefore gets the awards on it."""
    calls: tuple[SeatId, ...] = ()
    """Who is asked to come and look."""
    needs_answer: bool = False
    """Whether those called must have a full window to respond, where this wait is their last chance."""
    hushed: bool = False
    """Whether the event is recorded but not posted, because another event tells of it."""
    filed_under: int | None = None
    """The event's year, if that is not the year in which its command began."""

    @property
    def room(self) -> Room:
        return Room(scene=self.in_scene, audience=self.audience)

    def within(self, room: Room) -> Self:
        """Return a copy of the event that happens in this room."""
        return self.but(in_scene=room.scene, audience=room.audience)

    @property
    def is_posted(self) -> bool:
        return bool(self.venues) and not self.hushed

    @property
    def passage(self) -> Passage | None:
        return None

    @property
    def indexed(self) -> tuple[str | None, str | None]:
        """Return the key of the event's chronicle entry, and the words by which a search finds it."""
        return (passage.key, passage.words) if (passage := self.passage) else (None, None)

    @property
    def own_text(self) -> str | None:
        """The text that its writer may change or delete afterwards, if it is of a kind that has one."""
        return None

    def reworded(self, text: str) -> Self:
        """Return a copy of the event with another `own_text`."""
        raise NotImplementedError(f"{self.kind} has no text of its own")

    def without(self, writer: Writer) -> Self | None:
        """Return the event as it is once a writer is erased, before their words are taken out. None drops it."""
        return self

    @property
    def dice_rolled(self) -> str | None:
        """What was rolled, in a few words, for the notice that voids it."""
        return None

    @property
    def refers_to(self) -> tuple[str, ...]:
        """The topics to which the event's post may link."""
        return ()

    @property
    def quotes(self) -> tuple[str, ...]:
        """The keys of the entries that a year's summary quotes. Its post is edited when one of them changes."""
        return ()

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if "kind" in vars(cls) and (first := _KINDS.setdefault(cls.kind, cls)) is not cls:
            both = " and ".join(f"{each.__module__}.{each.__qualname__}" for each in (first, cls))
            raise TypeError(f'Both {both} have the event kind "{cls.kind}". One of them must use another.')


class TextDeleted(Event):
    """The text of a chronicle entry has been deleted, so whoever keeps the history must take it out of that too."""

    kind = "table.text-deleted"
    venues = ()
    key: str


class DoneInSecret(Event):
    """Only this event's audience may know who gave the command and what it was, whatever else came of it."""

    kind = "table.done-in-secret"
    venues = ()


class WindowOpened(Event):
    """A wait has begun. Whoever keeps the clock fills in when it ends."""

    ends_ready = False
    due_at: datetime | None = None
    ready_for: str | None = None
    """The wait's key, if players can end it early."""


BOARD_TOPIC = "board:"


def board_topic(year: int) -> str:
    return f"{BOARD_TOPIC}{year}"


class OpenScene(Value):
    """A scene that is being played, as the board and My turn show it."""

    id: SceneId
    title: Prose
    thread_id: int | None
    waiting: tuple[SeatId, ...]
    private: bool = False


class Board(Event):
    """Where the game stands, on one post that is kept up to date. The game adds its own part to the host's."""

    outlasts_undo = True

    campaign: str = ""
    title: str = ""
    due_at: datetime | None = None
    paused: bool = False
    hold: str | None = None
    """What the wait is held for, now that its time is up."""
    awaited: tuple[SeatId, ...] = ()
    ready: tuple[SeatId, ...] = ()
    away: tuple[SeatId, ...] = ()
    ready_for: str | None = None
    scenes: tuple[OpenScene, ...] = ()
    closed: bool = False


class PlainBoard(Board):
    """The board of a game that adds nothing of its own."""

    kind = "table.board"


def read_event(kind: str, body: str) -> Event:
    return _KINDS[kind].model_validate_json(body)
