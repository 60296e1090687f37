"""Calling people when and where they have asked to be called."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any

from timaeus_rules.events import Event
from timaeus_rules.game import Window
from timaeus_rules.seats import SeatId, gms, present
from timaeus_service import readiness
from timaeus_service.events import Reminder, Summoned, SummonedDirectly
from timaeus_service.sitting import Sitting
from timaeus_storage.tables import DeadlineRow

_TIME_TO_ACT = timedelta(hours=1)


def _reminders(sitting: Sitting[Any], row: DeadlineRow) -> Iterator[tuple[SeatId, datetime]]:
    """One that would fall in quiet hours comes after them if that leaves time to act, and otherwise before."""
    for seat in present(sitting.seats):
        if row.remind_at and row.due_at and not sitting.table.chairs[seat].reminded:
            quiet = sitting.table.quiet_around(seat, row.remind_at)
            if quiet is None:
                yield seat, row.remind_at
            else:
                yield seat, quiet[1] if quiet[1] + _TIME_TO_ACT <= row.due_at else quiet[0] - timedelta(minutes=1)


def moments(sitting: Sitting[Any], row: DeadlineRow) -> list[datetime]:
    """When the pings that are still to come are due."""
    put_off = [chair.call_at for chair in sitting.table.chairs.values() if chair.call_at]
    return [*put_off, *(moment for _, moment in _reminders(sitting, row))]


def send_due(sitting: Sitting[Any], row: DeadlineRow, window: Window) -> None:
    """Whoever is no longer needed by now is let be."""
    chairs, awaited = sitting.table.chairs, readiness.awaited(sitting, window)
    reminded = [seat for seat, moment in _reminders(sitting, row) if moment <= sitting.now]
    put_off = [seat for seat, chair in chairs.items() if chair.call_at and chair.call_at <= sitting.now]
    for seat in reminded:
        chairs[seat].reminded = True
    for seat in put_off:
        chairs[seat].call_at = None
    calls = tuple(seat for seat in reminded if seat in awaited)
    if calls and row.due_at and sitting.table.settings.reminder:
        sitting.tell(Reminder(title=window.title, due_at=row.due_at, calls=calls))
    needed = {*awaited, *readiness.not_ready(sitting, window), *gms(sitting.seats)} - set(calls)
    if calls := tuple(seat for seat in put_off if seat in needed):
        sitting.tell(Summoned(title=window.title, due_at=row.due_at, calls=calls))


def route(sitting: Sitting[Any]) -> None:
    """Put off the calls that fall in quiet hours, and send directly those that are wanted so."""
    chairs, direct = sitting.table.chairs, dict[SeatId, None]()

    def in_the_channel(seat: SeatId) -> bool:
        if quiet := sitting.table.quiet_around(seat, sitting.now):
            chairs[seat].call_at = quiet[1]
        elif chairs[seat].habits.direct:
            direct[seat] = None
        return not quiet and seat not in direct

    def routed(event: Event) -> Event:
        calls = tuple(filter(in_the_channel, event.calls))
        return event.but(calls=calls, hushed=not calls and isinstance(event, Reminder | Summoned))

    sitting.events = [(year, routed(e) if e.calls and e.is_posted else e) for year, e in sitting.events]
    if sitting.viewer and not sitting.in_private:
        chairs[sitting.viewer.id].call_at = None
    for seat in direct:
        window, row = sitting.window, sitting.deadline
        title, due_at = window.title if window else "", row.due_at if row else None
        sitting.tell(SummonedDirectly(campaign=sitting.table.name, title=title, due_at=due_at, calls=(seat,)))
