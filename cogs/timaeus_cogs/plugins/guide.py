"""What a game tells the commands that are common to all games. Nearly all of it has a default."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from timaeus_cogs.plugins.set_up import SetUp
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold, plain
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, lines
from timaeus_cogs.wording.my_turn import Agenda
from timaeus_cogs.wording.posts import READY_FOR_YEAR, START
from timaeus_rules.core.events import Event
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.dice import Face
from timaeus_rules.parsing.text import listing
from timaeus_rules.refusal import Refusal
from timaeus_service.core.view import CampaignView
from timaeus_service.history.story_so_far import Landmarks

V = TypeVar("V")


def _seats(campaign: CampaignView[object]) -> str:
    here = (seat for seat in campaign.seats.values() if seat.present)
    return lines(*(bold(seat.name) + (" (GM)" if seat.gm else " (away)" if seat.away else "") for seat in here))


def _next_steps(campaign: CampaignView[object]) -> Card:
    """List the viewer's duties, with Start before play and Ready during it."""
    agenda, window = Agenda(campaign), campaign.window
    if window is None and campaign.seat.gm:
        agenda.owe("Start play when everyone has joined.", agenda.button(START))
    agenda.list_duties()
    if campaign.seat.away or (window and window.ends_early and not campaign.seat.gm):
        agenda.list_attendance(ready=[agenda.button(READY_FOR_YEAR, window.key)] if window else [])
    return agenda.card()


def no_cast(campaign: CampaignView[object]) -> Mapping[str, SeatId | None]:
    return {}


async def _no_record(request: Request, number: int) -> Card:
    raise Refusal("This game does not number its rolls. /log lists what has happened.")


async def _no_faces(request: Request, seat: SeatId) -> list[Face]:
    raise Refusal("This game keeps no count of your dice. /log lists what has happened.")


def _who_plays(campaign: CampaignView[object]) -> str:
    players = listing(plain(seat.name) for seat in campaign.seats.values() if seat.present)
    return f"At the table: {players}."


@dataclass(frozen=True, kw_only=True)
class Storytelling(Generic[V]):
    """What a game gives to "The story so far". It must hold nothing that is secret from anyone."""

    premise: str = ""
    """One or two sentences, which open the story."""
    landmarks: Landmarks = field(default_factory=Landmarks)
    standing: Callable[[CampaignView[V]], str] = _who_plays
    """Returns who lives, and where the world stands."""
    milestones: Callable[[Request], Awaitable[Sequence[tuple[int, str]]]] | None = None
    """Returns the year and a sentence for each great event that has no entry of its own in the chronicle."""
    buttons: Sequence[Button] = ()
    """The buttons that lead on to more of the world."""


@dataclass(frozen=True, kw_only=True)
class Guide(Generic[V]):
    welcome: Callable[[CampaignView[V]], str]
    """Describes the game to a newcomer in a few sentences."""
    deeds: Mapping[str, str] = field(default_factory=dict)
    """The words that follow the doer's name in `/log` for each of the game's commands, by its name in the journal."""
    chapter: str = "chapter"
    """What the game calls one of its years."""
    status: Callable[[CampaignView[V]], str] = _seats
    """Returns the game's part of `/campaign status`."""
    next_steps: Callable[[CampaignView[V]], Card] = _next_steps
    """Returns the My turn card, which says what the viewer can do now."""
    set_up: SetUp[V] = field(default_factory=SetUp)
    """The game's part in `/campaign setup`."""
    basics: Callable[[CampaignView[V]], str] | None = None
    """Returns the few rules with which `/help` begins. Without it, `/help` repeats the welcome."""
    search_words: Mapping[str, str] = field(default_factory=dict)
    """Other words by which `/help about:` finds something, with commas, by a command's name or a button's action."""
    story: Storytelling[V] = field(default_factory=Storytelling)
    record_of: Callable[[Request, int], Awaitable[Card]] = _no_record
    """Returns all that the asker may see of the roll with that number."""
    faces_of: Callable[[Request, SeatId], Awaitable[list[Face]]] = _no_faces
    """Returns the faces that a seat has rolled, including those of voided rolls."""
    cast: Callable[[CampaignView[V]], Mapping[str, SeatId | None]] = no_cast
    """Returns the seat of each character who can be spoken as, by name. A seat's active character is its first."""
    played_by: Callable[[CampaignView[V], SeatId, Sequence[Event]], Sequence[str]] = lambda campaign, seat, events: ()
    """Returns the names of a seat's characters, including any who left the story during these events."""
    moment: Callable[[CampaignView[V]], str] = lambda campaign: (
        campaign.window.title if campaign.window else "the start"
    )
    """Returns where the game stands, in words that can follow "at"."""
