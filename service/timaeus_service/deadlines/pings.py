"""Pinging people when and where they have asked to be pinged."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from timaeus_rules.core.events import Event
from timaeus_rules.core.game import Window
from timaeus_rules.core.seats import TABLE, SeatId, gms, present
from timaeus_service.core import readiness
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.events import Reminder, Summoned, SummonedDirectly
from timaeus_storage.tables import DeadlineRow

_TIME_TO_ACT = timedelta(hours=1)


def _reminders(campaign: LoadedCampaign[Any], row: DeadlineRow) -> Iterator[tuple[SeatId, datetime]]:
    """Yield each seat's reminder time. One in quiet hours moves after them if that leaves time to act, else before."""
    for seat in present(campaign.seats):
        if row.remind_at and row.due_at and not campaign.table.chairs[seat].reminded:
            quiet = campaign.table.quiet_around(seat, row.remind_at)
            if quiet is None:
                yield seat, row.remind_at
            else:
                yield seat, quiet[1] if quiet[1] + _TIME_TO_ACT <= row.due_at else quiet[0] - timedelta(minutes=1)


def moments(campaign: LoadedCampaign[Any], row: DeadlineRow) -> list[datetime]:
    """Return the times of the pings that are still to come."""
    put_off = [chair.call_at for chair in campaign.table.chairs.values() if chair.call_at]
    return [*put_off, *(moment for _, moment in _reminders(campaign, row))]


def send_due(campaign: LoadedCampaign[Any], row: DeadlineRow, window: Window) -> None:
    """Send the reminders and delayed pings that are due, except to people who are no longer needed."""
    chairs, awaited = campaign.table.chairs, readiness.awaited(campaign, window)
    reminded = [seat for seat, moment in _reminders(campaign, row) if moment <= campaign.now]
    put_off = [seat for seat, chair in chairs.items() if chair.call_at and chair.call_at <= campaign.now]
    for seat in reminded:
        chairs[seat].reminded = True
    for seat in put_off:
        chairs[seat].call_at = None
    calls = tuple(seat for seat in reminded if seat in awaited)
    if calls and row.due_at and campaign.table.settings.reminder:
        campaign.tell(Reminder(title=window.title, due_at=row.due_at, calls=calls))
    needed = {*awaited, *readiness.not_ready(campaign, window), *gms(campaign.seats)} - set(calls)
    if calls := tuple(seat for seat in put_off if seat in needed or campaign.table.silence.asked_at):
        campaign.tell(Summoned(title=window.title, due_at=row.due_at, calls=calls))


def route(campaign: LoadedCampaign[Any]) -> None:
    """Put off the pings that fall in quiet hours, and send direct messages to those who have asked for them."""
    chairs, direct = campaign.table.chairs, dict[SeatId, None]()

    def in_the_channel(seat: SeatId) -> bool:
        if quiet := campaign.table.quiet_around(seat, campaign.now):
            chairs[seat].call_at = quiet[1]
        elif chairs[seat].habits.direct:
            direct[seat] = None
        return not quiet and seat not in direct

    def routed(event: Event) -> Event:
        if event.audience != TABLE:  # A ping that came later or elsewhere would be seen by others.
            return event.but(calls=tuple(s for s in event.calls if not campaign.table.quiet_around(s, campaign.now)))
        calls = tuple(filter(in_the_channel, event.calls))
        return event.but(calls=calls, hushed=not calls and isinstance(event, Reminder | Summoned))

    campaign.events = [(year, routed(e) if e.calls and e.is_posted else e) for year, e in campaign.events]
    if campaign.viewer and not campaign.in_private:
        chairs[campaign.viewer.id].call_at = None
    for seat in direct:
        window, row = campaign.window, campaign.deadline
        title, due_at = window.title if window else "", row.due_at if row else None
        campaign.tell(SummonedDirectly(campaign=campaign.table.name, title=title, due_at=due_at, calls=(seat,)))
