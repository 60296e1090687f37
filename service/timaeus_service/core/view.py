"""What one person may see of a campaign. This, and the outbox, are all that leave the service."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from timaeus_rules.core.duties import Duty
from timaeus_rules.core.events import Event, OpenScene, Venue
from timaeus_rules.core.game import V_co, Window
from timaeus_rules.core.schedule import Schedule
from timaeus_rules.core.seats import Seat, SeatId, Seats, audiences, available
from timaeus_rules.core.settings import Listed, Settings
from timaeus_service.core import readiness
from timaeus_service.core.campaign import LoadedCampaign, channel_for, channels_of, require_seat
from timaeus_service.core.state.table import Habits, RuledOut

E = TypeVar("E", bound=Event)

_NEW_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Vote:
    """The players' vote on standing in for a silent GM."""

    answers: dict[SeatId, bool | None]
    ends_at: datetime | None
    """When those who have not answered stop being counted, unless that has passed."""
    carried: bool


@dataclass(frozen=True)
class CampaignView(Generic[V_co]):
    id: int
    name: str
    game: str
    viewer: Seat | None
    seats: Seats
    users: dict[int, SeatId]
    paused: bool
    archived: bool
    window: Window | None
    awaited: tuple[SeatId, ...]
    not_ready: tuple[SeatId, ...]
    is_ready: bool
    reposts: bool
    habits: Habits
    """`is_ready`, `reposts` and `habits` are the viewer's own."""
    due_at: datetime | None
    time_left: timedelta | None
    """The time left on the deadline, while the campaign is paused."""
    overdue: bool
    timezone: str
    schedule: Schedule
    chores: tuple[str, ...]
    channels: dict[int, Venue]
    ruled_out: tuple[RuledOut, ...]
    ruled_out_is_news: bool
    """Whether the viewer may not have seen that list, because it has just grown or they have just sat down."""
    pause_asked: bool
    vote: Vote | None
    keeps_posts: bool
    """Whether the players' posts are being kept in the chronicle."""
    is_left_out: bool
    """Whether the viewer has asked for their own posts to be left out."""
    scenes: tuple[OpenScene, ...]
    """The open scenes that the viewer may know of."""
    may_open_scene: bool
    closable_scenes: tuple[str, ...]
    """The ids of the scenes that the viewer may close."""
    scene: OpenScene | None
    """The scene that the viewer is in."""
    trouble: str | None
    """Why posts are waiting to go out, if any are."""
    events: tuple[Event, ...]
    """The events that the viewer's command caused, and that they may see."""
    _settings: tuple[Settings, Settings]
    _viewing: Callable[[], V_co] = field(repr=False, compare=False)
    _all_duties: Callable[[], Sequence[Duty]] = field(repr=False, compare=False)

    @cached_property
    def view(self) -> V_co:
        """Return the game's view. It is made on first use, since it costs as much as a command and is often unused."""
        return self._viewing()

    @cached_property
    def duties(self) -> tuple[Duty, ...]:
        """Return what the viewer owes, and what threatens them."""
        return tuple(duty for duty in self._all_duties() if self.viewer and duty.seat == self.viewer.id)

    @property
    def settings(self) -> list[Listed]:
        """Return the table's settings and then the game's."""
        return [setting for group in self._settings for setting in group.listed()]

    @property
    def seat(self) -> Seat:
        """Return the viewer's seat, or refuse an onlooker."""
        return require_seat(self.viewer, self.name)

    @property
    def wants_posts(self) -> bool:
        """Say whether the campaign would keep posts if the bot could read them."""
        return any((each.name, each.value) == ("story", "posts") for each in self.settings)

    @property
    def play_channel(self) -> int:
        return next(channel_id for channel_id, venue in self.channels.items() if venue is Venue.PLAY)

    def told(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


def open_scenes(campaign: LoadedCampaign[Any], viewer: Seat | None) -> tuple[OpenScene, ...]:
    """Return the open scenes that the viewer may know of. None of them waits for someone who is away."""
    if not campaign.table.scenes:
        return ()
    here = available(campaign.seats)
    return tuple(
        OpenScene(
            id=scene.id,
            title=scene.title,
            thread_id=scene.thread_id,
            waiting=tuple(seat for seat in scene.waiting if seat in here and not scene.window),
            private=scene.private,
        )
        for scene in campaign.table.scenes.values()
        if scene.room.admits(viewer)
    )


def _is_newcomer(campaign: LoadedCampaign[Any]) -> bool:
    chair = campaign.table.chairs[campaign.viewer.id] if campaign.viewer else None
    sat_down = chair and (chair.since or chair.taken_at)
    return bool(sat_down and campaign.now - sat_down < _NEW_FOR)


def _vote(campaign: LoadedCampaign[Any]) -> Vote | None:
    table, silence = campaign.table, campaign.table.silence
    if (ends_at := silence.vote_ends) is None or table.has_ended:
        return None
    answers = {seat: table.chairs[seat].would_stand_in for seat in table.voters}
    return Vote(answers, ends_at if ends_at > campaign.now else None, carried=bool(silence.chores))


async def view_of(campaign: LoadedCampaign[Any]) -> CampaignView[Any]:
    table, viewer, deadline = campaign.table, campaign.viewer, campaign.deadline
    window, seats = campaign.window, campaign.seats
    left = deadline.seconds_left if deadline else None
    bindings, troubles = await campaign.store.campaigns.outlets(campaign.row.id)
    channels, scenes = channels_of(bindings), open_scenes(campaign, viewer)
    return CampaignView(
        id=campaign.row.id,
        name=table.name,
        game=campaign.game.key,
        viewer=viewer,
        seats=seats,
        users={holder.user_id: SeatId(holder.seat) for holder in campaign.holders},
        paused=table.paused,
        archived=table.archived,
        window=window,
        awaited=readiness.awaited(campaign, window) if window else (),
        not_ready=readiness.not_ready(campaign, window) if window else (),
        is_ready=bool(window and viewer and readiness.is_ready(campaign, window, viewer.id)),
        reposts=bool(viewer and table.chairs[viewer.id].reposts),
        habits=table.chairs[viewer.id].habits if viewer else Habits(),
        due_at=deadline.due_at if deadline else None,
        time_left=None if left is None else timedelta(seconds=left),
        overdue=bool(deadline and deadline.overdue),
        chores=campaign.game.chores,
        timezone=table.settings.timezone,
        schedule=table.schedule(campaign.now),
        channels=channels,
        ruled_out=table.ruled_out,
        ruled_out_is_news=table.subjects_untold or _is_newcomer(campaign),
        pause_asked=table.pause_asked,
        vote=_vote(campaign),
        keeps_posts=campaign.keeps_posts,
        is_left_out=viewer is not None and viewer.id in table.left_out,
        scenes=scenes,
        may_open_scene=viewer is not None and not table.paused and table.has_room_for_scene(viewer.id),
        closable_scenes=tuple(each.id for each in table.scenes.values() if viewer and each.may_be_closed_by(viewer)),
        scene=next((each for each in scenes if each.id == campaign.room.scene), None),
        trouble=next((trouble for venue, trouble in troubles if channel_for(venue, channels)), None),
        _settings=(table.settings, campaign.game.settings(campaign.state)),
        _viewing=partial(campaign.game.view, campaign.state, viewer, seats),
        _all_duties=partial(campaign.game.duties, campaign.state, seats),
        events=tuple(event for _, event in campaign.events if event.audience in audiences(viewer)),
    )
