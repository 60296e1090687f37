"""What every campaign has, whatever its game: a name, seats, settings, and whether it is running."""

from collections.abc import Iterable
from datetime import datetime, time, timedelta
from typing import Annotated, Literal

from pydantic import Field

from timaeus_rules.core.models import Model, Value
from timaeus_rules.core.schedule import MOST_MONTHS, Posting, Schedule
from timaeus_rules.core.seats import Seat, SeatId, Seats
from timaeus_rules.core.settings import Setting, Settings, is_off, length, switch
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import bare, check_range, read_number
from timaeus_service.core.state.scenes import Scene
from timaeus_service.core.state.timeline import Timeline
from timaeus_service.core.text_writers import writer_of
from timaeus_service.times.quiet_hours import QuietHours, read_hour, write_hour
from timaeus_service.times.zones import read_zone, write_zone
from timaeus_storage.tables import HolderRow

MOST_SEATS = 25
MOST_OPEN_SCENES = 5
"""How many scenes one person can have open. A limit for the table would tell of its private scenes."""
VOTE_LENGTH = timedelta(days=2)
"""How long the vote on standing in for a silent GM waits for a player before it is counted without them."""
_MOST_OUTAGES = 20


def read_months(text: str) -> int:
    number = bare(text).removesuffix("months").removesuffix("month")
    return check_range(read_number(number, "The number of months"), "The number of months", 1, MOST_MONTHS)


_MONTHS = Setting(
    "How many months the campaign is planned to last, without its pauses",
    lambda text: None if is_off(text) else read_months(text),
    lambda months: str(months or "off"),
)
_POSTING = Setting(
    "How often people post, from which the first dates are estimated",
    lambda text: None if is_off(text) else find(text, {each.value: each for each in Posting}, "There is no habit"),
    lambda posting: str(posting or "off"),
)
_USUAL_HOUR = Setting(
    "The time of day at which phases of a day or more end",
    lambda text: None if is_off(text) else read_hour(text),
    lambda hour: "off" if hour is None else write_hour(hour),
)
_STORY = Setting(
    "What the chronicle keeps: all the players' posts, or only those that are chosen",
    lambda text: find(text, {"posts": "posts", "chosen": "chosen"}, "The setting story has no value"),
)


class TableSettings(Settings):
    joining: Annotated[bool, switch("Anyone who can view the play channel may join")] = True
    timezone: Annotated[str, Setting("The time zone in which typed times are read", read_zone, write_zone)] = "UTC"
    usual_hour: Annotated[time | None, _USUAL_HOUR] = None
    reminder: Annotated[
        timedelta | None, length("How long before a deadline its reminder comes, or halfway if that is later")
    ] = timedelta(hours=12)
    year_threads: Annotated[bool, switch("Each year, chapter or mission is played in a thread of its own")] = False
    story: Annotated[Literal["posts", "chosen"], _STORY] = "chosen"
    months: Annotated[int | None, _MONTHS] = None
    posting: Annotated[Posting | None, _POSTING] = None


class Habits(Value):
    """When and where someone wants to be pinged."""

    quiet: QuietHours | None = None
    timezone: str | None = None
    """The person's own time zone, or None for the campaign's."""
    direct: bool = False


class RuledOut(Value):
    """A subject that someone does not want in the story. It is never signed, since a signature would say who."""

    subject: str
    off_stage: bool = False
    """Whether it may still happen, so long as it is not shown."""


class Silence(Model):
    """How far the table has come in going on without its GM."""

    look_at: datetime | None = None
    """When the clock is next to look at who has been silent."""
    asked_at: datetime | None = None
    """When the players were asked whether to stand in."""
    chores: tuple[str, ...] = ()
    """The chores that the stand-ins share, once the vote is carried."""
    nudged: bool = False
    """Whether the players have been told that the stand-ins are silent too."""
    held_by: str = ""
    """A digest of what held up the stand-ins when `look_at` was set."""
    was_paused: bool = False
    """Whether play was paused already when someone last asked for a pause."""
    offline: Annotated[tuple[tuple[datetime, datetime], ...], Field(max_length=_MOST_OUTAGES)] = ()
    """When each of the bot's latest absences began and ended. That time counts against nobody."""

    def after(self, since: datetime, length: timedelta) -> datetime:
        """Return the moment by which the bot will have been within reach for so long."""
        lost = (max(end - max(start, since), timedelta()) for start, end in self.offline)
        return since + length + sum(lost, timedelta())

    def note_outage(self, since: datetime, now: datetime) -> None:
        """Give back the time of an absence of the bot's. Any part that has been given back already is passed over."""
        if (since := max([since, *(end for _, end in self.offline)])) < now:
            self.offline = (*self.offline, (since, now))[-_MOST_OUTAGES:]
            self.look_at = self.look_at and self.look_at + (now - since)

    @property
    def is_timed(self) -> bool:
        """Say whether play waits for a GM, so that it matters when they last wrote."""
        return self.look_at is not None and self.asked_at is None

    @property
    def vote_ends(self) -> datetime | None:
        """Return when those who have not answered the vote stop being counted."""
        return self.asked_at and self.after(self.asked_at, VOTE_LENGTH)


class Chair(Model):
    gm: bool = False
    present: bool = True
    away: bool = False
    ready: str | None = None
    """The wait, or the year, for which the holder has said Ready."""
    chores: tuple[str, ...] = ()
    would_stand_in: bool | None = None
    """The holder's vote while the GM is silent. Once it is carried, those in favour are the stand-ins."""
    removed: bool = False
    """Whether the GM removed the holder, who is then not free to rejoin."""
    taken_at: datetime | None = None
    """When the seat last changed hands."""
    since: datetime | None = None
    """When the holder sat down, or last let their posts be kept. Nothing that they posted earlier is kept unasked."""
    reposts: bool = False
    """Whether the holder's posts that start with a character's name are posted again under that name."""
    told_of_lack: bool = False
    """Whether the holder has been told that the bot lacks a permission for that."""
    habits: Habits = Habits()
    reminded: bool = False
    call_at: datetime | None = None
    """When to send a ping that the holder's quiet hours put off."""


class TableState(Model):
    name: str
    chairs: dict[SeatId, Chair] = {}
    settings: TableSettings = TableSettings()
    paused: bool = False
    awaits_a_gm: bool = False
    """Whether the campaign is paused only because every GM is away."""
    pause_asked: bool = False
    """Whether the campaign is paused because someone unnamed has asked for that."""
    archived: bool = False
    asked_about: str | None = None
    """The last wait for which the GM was asked how to go on: without most of the table, or at a limit."""
    extended: str | None = None
    """The last wait that was extended for a newcomer."""
    board: int | None = None
    """The year of the board that is up."""
    threadless: bool = False
    """Whether the GM has been told that no thread can be opened."""
    story_since: datetime | None = None
    """When the table was last told that posts are kept where it now plays."""
    left_out: tuple[SeatId, ...] = ()
    """The seats whose holders do not want their posts kept. It is not on the chair, which is reset when they leave."""
    scenes: dict[str, Scene] = {}
    """The scenes that are open, by id and oldest first."""
    has_ended: bool = False
    """Whether the story had ended after the last command."""
    timeline: Timeline = Timeline()
    ruled_out: tuple[RuledOut, ...] = ()
    """The subjects that are ruled out. They are in alphabetical order, which hides the order in which they came."""
    subjects_untold: bool = False
    """Whether a subject has been added of which the channel has not been told."""
    silence: Silence = Silence()

    def schedule(self, now: datetime) -> Schedule:
        wish, timeline = self.settings, self.timeline
        return Schedule(
            wish.months,
            wish.posting,
            timeline.played_by(now),
            timeline.lengths,
            timeline.this_year(now),
            self.has_ended,
        )

    def seat(self, holder: HolderRow) -> Seat:
        chair = self.chairs[seat := SeatId(holder.seat)]
        shared = self.silence.chores if chair.would_stand_in and not chair.gm else ()
        chores, writer = shared or chair.chores, writer_of(holder.user_id)
        return Seat(seat, holder.name, chair.gm, chair.present, chair.away, chores, writer, stands_in=bool(shared))

    @property
    def voters(self) -> tuple[SeatId, ...]:
        """Return the players who have a say in going on without the GM."""
        return tuple(seat for seat, chair in self.chairs.items() if chair.present and not (chair.gm or chair.away))

    def seats(self, holders: Iterable[HolderRow]) -> Seats:
        by_seat = {holder.seat: holder for holder in holders}
        return {seat: self.seat(by_seat[seat]) for seat in self.chairs}

    def scene_at(self, channel_id: int, seat: Seat | None, *, in_play: bool) -> Scene | None:
        """Return the scene that a seat plays in a channel: the thread's own, or else its newest that has no thread.

        `in_play` says whether the channel is the play channel, or a thread under it.
        """
        if seat is None:
            return None
        if scene := next((each for each in self.scenes.values() if each.thread_id == channel_id), None):
            return scene if scene.room.admits(seat) else None
        threadless = (each for each in reversed(self.scenes.values()) if not (each.thread_id or each.thread_is_due))
        return next((each for each in threadless if in_play and (seat.gm or seat.id in each.cast)), None)

    def has_room_for_scene(self, opener: SeatId) -> bool:
        return sum(scene.by == opener for scene in self.scenes.values()) < MOST_OPEN_SCENES

    @property
    def games_scene(self) -> Scene | None:
        """Return the scene as which the present wait is played, if it is one."""
        return next((scene for scene in self.scenes.values() if scene.window), None)

    def quiet_around(self, seat: SeatId, moment: datetime) -> tuple[datetime, datetime] | None:
        habits = self.chairs[seat].habits
        return habits.quiet.around(moment, habits.timezone or self.settings.timezone) if habits.quiet else None
