"""Each event in a sentence, for `/catchup`, `/log` and the preview of an undo."""

from enum import IntEnum
from functools import singledispatch
from typing import NamedTuple

from timaeus_cogs.ui.text.markup import as_typed, phrase
from timaeus_rules.core.events import Board, DoneInSecret, Event, TextDeleted
from timaeus_rules.core.seats import TABLE, SeatId, Seats
from timaeus_rules.parsing.text import counted, listing, quote
from timaeus_service.chronicle.entries import EntryAmended, NoteSet, PortraitSet, PostKept, PostTaken, Spoke
from timaeus_service.chronicle.open_threads import MatterNoted
from timaeus_service.chronicle.plain_rolls import DiceRolled
from timaeus_service.chronicle.prompts import PromptsOffered, PromptUsed
from timaeus_service.chronicle.typed_posts.reposting import CannotRepost
from timaeus_service.chronicle.voices import LeftStanding
from timaeus_service.core import campaign_events, events
from timaeus_service.core.state.scenes import SceneClosed, SceneConsent, SceneOpened, ScenesRevealed
from timaeus_service.posts.threads import NoThread, ThreadLost
from timaeus_service.posts.year_threads import YearThread
from timaeus_service.table.departures import LastGmLeft
from timaeus_service.transfer.events import ImportedByHost
from timaeus_service.upkeep.restores import Restored
from timaeus_service.upkeep.withdrawn_games import GameWithdrawn

_EXCERPT = 70


class Weight(IntEnum):
    ASIDE = 0
    """A catch-up tells an aside only to those whom it is about."""
    MINOR = 1
    STORY = 2
    MILESTONE = 3


class Brief(NamedTuple):
    """An event told in a sentence. Its texts are plain, but for the detail, which is markdown."""

    weight: Weight
    sign: str
    headline: str
    """A whole sentence, whose full stop may be left off."""
    detail: str = ""
    """Someone's own words, which are quoted after the headline."""
    about: tuple[SeatId | str | None, ...] = ()
    """The seats and the characters to whom the event happened. Their players are told of it first."""
    more: str = ""
    """Further sentences for those players, such as why a roll came out as it did."""
    parts: tuple["Brief", ...] = ()
    """What else the same event tells, as a year's summary tells of everyone's aging."""
    once: bool = False
    """Whether the sentence is true only of a new post, and not of a change to one."""

    def line(self, *, in_full: bool = False) -> str:
        """Return the sentence as markdown."""
        said = as_typed(self.headline) + (self.detail and f": “{phrase(self.detail)}”")
        stop = "" if (self.detail.rstrip("*_~") or self.headline).endswith((".", "!", "?", "…")) else "."
        return f"{self.sign} {said}{stop}" + (f" {as_typed(self.more)}" if in_full and self.more else "")


def excerpt(text: str) -> str:
    return phrase(text, _EXCERPT)


@singledispatch
def brief(event: Event, seats: Seats) -> Brief | None:
    """Return an event's sentence. A test checks that every kind registers one here or is passed to `leave_out`.

    In a game from another package, an event that has none is told by its passage in the chronicle.
    """
    if (passage := event.passage) and event.is_posted:
        return Brief(Weight.STORY, "📖", passage.heading, excerpt(passage.text), (event.author, *passage.characters))
    return Brief(Weight.MINOR, "📣", "There was another post", about=event.calls) if event.is_posted else None


def leave_out(*kinds: type[Event]) -> None:
    """Declare that these kinds of event get no sentence."""
    for kind in kinds:
        brief.register(kind, lambda event, seats: None)


def briefs_of(event: Event, seats: Seats) -> tuple[Brief, ...]:
    """Return an event's sentence, followed by those of its parts."""
    said = brief(event, seats)
    return (said, *said.parts) if said else ()


# The board shows how things stand now, which outdates these.
leave_out(Board, events.FewAreHere, events.SummonedDirectly, YearThread)
# These are the bot's own housekeeping.
leave_out(events.PostsStuck, NoThread, ThreadLost, LeftStanding, CannotRepost, PromptsOffered, PromptUsed)
# A sentence would keep a trace of what someone may have taken back or made secret.
leave_out(DoneInSecret, TextDeleted, NoteSet, EntryAmended, PostKept, PostTaken, PortraitSet, SceneConsent)


@brief.register
def _withdrawn(event: GameWithdrawn, seats: Seats) -> Brief:
    return Brief(Weight.STORY, "⏸️", "The campaign was paused, since the bot's host stopped offering its game")


@brief.register
def _created(event: events.CampaignCreated, seats: Seats) -> Brief:
    return Brief(Weight.ASIDE, "📣", f"{seats[event.gm].name} made the campaign")


@brief.register
def _seat(event: events.SeatChanged, seats: Seats) -> Brief:
    did = {
        "joined": "joined the table",
        "left": "left the table",
        "removed": "was removed from the table",
        "made-gm": "became a GM",
        "made-player": "became a player again",
        "away": "stepped away",
        "back": "came back",
    }[event.change]
    weight = Weight.ASIDE if event.change in ("away", "back") else Weight.MINOR
    by_another = event.by is not None or event.change in ("made-gm", "made-player")
    return Brief(weight, "👋", f"{seats[event.seat].name} {did}", about=(event.seat,) * by_another)


@brief.register
def _handed_over(event: events.SeatHandedOver, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "👋", f"{seats[event.seat].name} took over {event.giver}'s seat", about=(event.seat,))


@brief.register
def _chore(event: events.ChoreHanded, seats: Seats) -> Brief:
    said = f"{seats[event.seat].name} {'took on' if event.handed else 'handed back'} the GM's chore of {event.chore}"
    return Brief(Weight.MINOR, "🧹", said, about=(event.seat,))


@brief.register
def _status(event: events.StatusChanged, seats: Seats) -> Brief:
    sign = {"paused": "⏸️", "resumed": "▶️", "archived": "📦"}[event.change]
    return Brief(Weight.MINOR, sign, f"{seats[event.by].name} {event.change} the campaign")


@brief.register
def _setting(event: events.SettingChanged, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "⚙️", f"The setting {event.name} was changed to {event.value}")


@brief.register
def _set_up(event: events.CampaignSetUp, seats: Seats) -> Brief:
    length = f", to last about {counted(event.months, 'month')}" if event.months else ""
    return Brief(Weight.MINOR, "⚙️", f"{seats[event.by].name} set up the campaign{length}")


@brief.register
def _channel(event: events.ChannelChanged, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "⚙️", "The campaign's channels changed")


@brief.register
def _deadline(event: events.DeadlineSet, seats: Seats) -> Brief:
    return Brief(Weight.ASIDE, "⏳", f"The deadline for {event.title} was {'changed' if event.due_at else 'lifted'}")


@brief.register
def _reminded(event: events.Reminder | events.Summoned, seats: Seats) -> Brief:
    return Brief(Weight.ASIDE, "⏰", "Those who were still awaited got a reminder")


@brief.register
def _held(event: events.DeadlineHeld, seats: Seats) -> Brief:
    why = f"Everyone was Ready in {event.title}" if event.all_ready else f"The time for {event.title} ran out"
    return Brief(Weight.ASIDE, "⏰", f"{why}, but play could not go on by itself")


@brief.register
def _undone(event: events.Undone, seats: Seats) -> Brief:
    did = "took back an undo" if event.redone and not event.steps else "undid part of the game"
    lands = f", and play went on from {event.title}" if event.title else ""
    doers = tuple(seat for seat, _ in (*event.steps, *event.redone) if seat != event.by)
    return Brief(Weight.MILESTONE, "↩️", f"{seats[event.by].name} {did}{lands}", about=doers)


@brief.register
def _spoke(event: Spoke, seats: Seats) -> Brief | None:
    return Brief(Weight.MINOR, "💬", f"{event.character} spoke", excerpt(event.text), once=True) if event.text else None


@brief.register
def _matter(event: MatterNoted, seats: Seats) -> Brief | None:
    said = "A thread was left open" if event.settled_by is None else "An open thread was settled"
    return Brief(Weight.STORY, "🔒" if event.secret else "🧵", said, excerpt(event.text)) if event.text else None


@brief.register
def _dice_rolled(event: DiceRolled, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "🎲", f"{event.name} rolled {event.total} on {event.dice}", excerpt(event.note))


@brief.register
def _scene_opened(event: SceneOpened, seats: Seats) -> Brief | None:
    said = f"{'A scene' if event.audience == TABLE else 'A private scene'} began"
    return None if event.of_the_game else Brief(Weight.STORY, "🎬", said, event.title, about=event.cast)


@brief.register
def _scene_closed(event: SceneClosed, seats: Seats) -> Brief:
    weight = Weight.STORY if event.summary else Weight.ASIDE
    return Brief(weight, "🎬", f"The scene {quote(event.title)} ended", excerpt(event.summary))


@brief.register
def _scenes_revealed(event: ScenesRevealed, seats: Seats) -> Brief:
    return Brief(Weight.STORY, "🔓", f"What was played in private can now be read: {listing(event.titles)}")


@brief.register
def _restored(event: Restored, seats: Seats) -> Brief:
    return Brief(Weight.MILESTONE, "⏪", "The bot's host restored a backup, and what came after it was lost")


@brief.register
def _imported(event: campaign_events.CampaignImported | ImportedByHost, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "📦", "The campaign was brought to this channel")


@brief.register
def _deleted(event: campaign_events.CampaignDeleted, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "🗑️", "The campaign was deleted")


@brief.register
def _undeleted(event: campaign_events.CampaignUndeleted, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "♻️", "The deleted campaign was brought back")


@brief.register
def _erased(event: campaign_events.SeatErased, seats: Seats) -> Brief:
    return Brief(Weight.MINOR, "👋", "Someone left the table and had their data erased")


@brief.register
def _last_gm_left(event: LastGmLeft, seats: Seats) -> Brief:
    return Brief(Weight.MILESTONE, "👋", f"{seats[event.seat].name}, who was the only GM, left the server")
