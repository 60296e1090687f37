"""What can happen at a table, whatever its game."""

from datetime import datetime
from typing import Literal

from timaeus_rules.core.events import Event, Venue
from timaeus_rules.core.models import Value
from timaeus_rules.core.schedule import Posting
from timaeus_rules.core.seats import SeatId
from timaeus_rules.writing.prose import Prose


class CampaignCreated(Event):
    kind = "table.created"
    name: str
    title: str
    gm: SeatId


class SeatChanged(Event):
    kind = "table.seat"
    seat: SeatId
    change: Literal["joined", "left", "removed", "made-gm", "made-player", "away", "back"]
    by: SeatId | None = None


class SeatHandedOver(Event):
    kind = "table.handover"
    seat: SeatId
    giver: Prose


class ChoreHanded(Event):
    kind = "table.chore"
    seat: SeatId
    chore: str
    handed: bool


class StatusChanged(Event):
    kind = "table.status"
    change: Literal["paused", "resumed", "archived"]
    by: SeatId
    due_at: datetime | None = None


class SettingChanged(Event):
    kind = "table.setting"
    name: str
    value: str
    by: SeatId


class CampaignSetUp(Event):
    kind = "table.set-up"
    by: SeatId
    months: int | None
    posting: Posting
    timezone: str
    settings: tuple[tuple[str, str], ...]
    """The name and the new value of each of the game's settings that has changed, and of its start."""


class ChannelChanged(Event):
    kind = "table.channel"
    channel_id: int
    venue: Venue | None
    """The channel's new purpose, or None if the channel has been released."""


class DeadlineSet(Event):
    kind = "table.deadline"
    title: str
    due_at: datetime | None
    why: Literal["gm", "answer", "newcomer", "downtime", "scene"] = "gm"


class Summoned(Event):
    """A ping that quiet hours had put off."""

    kind = "table.summoned"
    ends_ready = False
    title: str
    due_at: datetime | None


class SummonedDirectly(Event):
    """A ping by direct message, for one who has asked for that."""

    kind = "table.summoned-directly"
    venues = (Venue.DIRECT,)
    campaign: str
    title: str
    due_at: datetime | None


class Reminder(Event):
    kind = "table.reminder"
    ends_ready = False
    title: str
    due_at: datetime


class DeadlineHeld(Event):
    """The GM is told what holds a wait open. It has no secret, since with no GM channel it goes to the play channel."""

    kind = "table.held"
    venues = (Venue.GM,)
    title: str
    hold: str
    all_ready: bool = False
    """Whether the wait would end because every player is Ready, and not because its time is up."""


class FewAreHere(Event):
    kind = "table.few-are-here"
    venues = (Venue.GM,)
    title: str


class PostsStuck(Event):
    kind = "table.posts-stuck"
    venues = (Venue.GM,)
    channel_id: int
    trouble: str
    dropped: bool


class Terms(Value):
    """What people must be told of any undo in a game."""

    awards_stand: bool = True
    takes_private_choices: bool = False


class Undone(Event):
    """The GM undid some commands. The event names only what the whole table had seen."""

    kind = "table.undone"
    by: SeatId
    steps: tuple[tuple[SeatId | None, str], ...]
    """The seat and the name of each command that is taken back, oldest first."""
    redone: tuple[tuple[SeatId | None, str], ...] = ()
    """The seat and the name of each command that stands again, because an earlier undo is itself undone."""
    voided: tuple[str, ...]
    restored: tuple[str, ...]
    """`voided` holds the rolls that are taken back, and `restored` the rolls that stand again."""
    title: str
    due_at: datetime | None
    terms: Terms


class Voided(Event):
    """A stand-in for an event that an undo has taken back, used to word that event's post. It is never stored."""

    event: Event
