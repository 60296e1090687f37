"""What happened, as data. Events are stored; their wording lives with whatever shows them."""

from datetime import datetime
from enum import StrEnum
from typing import Any, ClassVar

from timaeus_rules.models import Value
from timaeus_rules.seats import TABLE, Audience, SeatId

_KINDS: dict[str, type["Event"]] = {}


class Venue(StrEnum):
    """Where the table meets, by purpose."""

    PLAY = "play"
    CHRONICLE = "chronicle"
    TALK = "talk"
    GM = "gm"


class Event(Value):
    kind: ClassVar[str]
    """The name under which it is stored."""
    venues: ClassVar[tuple[Venue, ...]] = (Venue.PLAY,)
    """Where it is told. With none it is only recorded."""

    audience: Audience = TABLE
    topic: str | None = None
    """Events on one topic share one post, which shows the latest."""
    author: SeatId | None = None
    """Whose contribution it is, and so who gets the awards on it."""
    calls: tuple[SeatId, ...] = ()
    """Who is asked to come and look."""
    needs_answer: bool = False
    """Whether those called must have time to respond, even if the deadline has passed."""

    @property
    def refers_to(self) -> tuple[str, ...]:
        """The topics to which its post may want to link."""
        return ()

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if "kind" in vars(cls) and _KINDS.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"two events are stored as {cls.kind!r}")


class WindowOpened(Event):
    """A wait has begun. Whoever keeps the clock fills in when it ends."""

    due_at: datetime | None = None
    ready_for: str | None = None
    """The wait's key, if players can end it early."""


def read_event(kind: str, body: str) -> Event:
    return _KINDS[kind].model_validate_json(body)
