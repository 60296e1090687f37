"""What one person may see of a campaign. This, and the outbox, are all that leave the service."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Generic, TypeVar

from timaeus_rules.events import Event, Venue
from timaeus_rules.game import V_co, Window
from timaeus_rules.seats import Seat, SeatId, Seats, audiences
from timaeus_rules.settings import Listed
from timaeus_service import readiness
from timaeus_service.sitting import Sitting, channel_for, require_seat
from timaeus_service.table import Habits

E = TypeVar("E", bound=Event)


@dataclass(frozen=True)
class Sight(Generic[V_co]):
    campaign_id: int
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
    habits: Habits
    """These two are the viewer's."""
    due_at: datetime | None
    time_left: timedelta | None
    """While paused."""
    overdue: bool
    timezone: str
    chores: tuple[str, ...]
    channels: dict[int, Venue]
    settings: list[Listed]
    trouble: str | None
    """Why posts are waiting to go out, if any are."""
    view: V_co
    events: tuple[Event, ...]
    """What the viewer's command caused."""

    @property
    def seat(self) -> Seat:
        """The viewer's, for what an onlooker may not do."""
        return require_seat(self.viewer, self.name)

    def told(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


async def sight(sitting: Sitting[Any]) -> Sight[Any]:
    table, viewer, deadline = sitting.table, sitting.viewer, sitting.deadline
    window = sitting.window
    left = deadline.seconds_left if deadline else None
    channels = await sitting.channels()
    waiting = [post for post in await sitting.store.posts.pending(sitting.row.id) if channel_for(post.venue, channels)]
    return Sight(
        campaign_id=sitting.row.id,
        name=table.name,
        game=sitting.game.key,
        viewer=viewer,
        seats=sitting.seats,
        users={holder.user_id: SeatId(holder.seat) for holder in sitting.holders},
        paused=table.paused,
        archived=table.archived,
        window=window,
        awaited=readiness.awaited(sitting, window) if window else (),
        not_ready=readiness.not_ready(sitting, window) if window else (),
        is_ready=bool(window and viewer and readiness.is_ready(sitting, window, viewer.id)),
        habits=table.chairs[viewer.id].habits if viewer else Habits(),
        due_at=deadline.due_at if deadline else None,
        time_left=None if left is None else timedelta(seconds=left),
        overdue=bool(deadline and deadline.overdue),
        chores=sitting.game.chores,
        timezone=table.settings.timezone,
        channels=channels,
        settings=table.settings.listed() + sitting.game.settings(sitting.state).listed(),
        trouble=next((post.trouble for post in waiting if post.trouble), None),
        view=sitting.game.view(sitting.state, viewer, sitting.seats),
        events=tuple(event for _, event in sitting.events if event.audience in audiences(viewer)),
    )
