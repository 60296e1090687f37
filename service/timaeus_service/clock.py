"""Keeping a campaign's deadline row in step with its game."""

from datetime import datetime, timedelta
from typing import Any

from timaeus_rules.events import WindowOpened
from timaeus_rules.game import Window
from timaeus_rules.seats import gms
from timaeus_service import readiness
from timaeus_service.events import DeadlineHeld, DeadlineSet, FewAreHere, Reminder
from timaeus_service.sitting import Sitting
from timaeus_storage.tables import DeadlineRow


def set_due(sitting: Sitting[Any], row: DeadlineRow, due_at: datetime | None, *, remind: bool = True) -> None:
    row.due_at = row.wake_at = due_at
    row.seconds_left, row.overdue, row.reminded = None, False, not remind
    if due_at and remind and (lead := sitting.table.settings.reminder):
        row.wake_at = due_at - min(lead, (due_at - sitting.now) / 2)


def stop(sitting: Sitting[Any]) -> None:
    if (row := sitting.deadline) and row.due_at:
        row.seconds_left = max((row.due_at - sitting.now).total_seconds(), 0)
        row.due_at = row.wake_at = None


def restart(sitting: Sitting[Any]) -> None:
    if (row := sitting.deadline) and row.seconds_left is not None:
        set_due(sitting, row, sitting.now + timedelta(seconds=row.seconds_left), remind=not row.reminded)


def wake(sitting: Sitting[Any], row: DeadlineRow) -> None:
    """Send the reminder or mark the deadline as passed, whichever is due."""
    window = sitting.window
    assert window is not None
    if row.due_at and sitting.now < row.due_at:
        row.wake_at, row.reminded = row.due_at, True
        if (awaited := readiness.awaited(sitting, window)) and sitting.table.settings.reminder:
            sitting.tell(Reminder(title=window.title, due_at=row.due_at, calls=awaited))
        return
    row.due_at = row.wake_at = None
    row.overdue = True
    if window.hold:
        sitting.tell(DeadlineHeld(title=window.title, hold=window.hold, calls=window.holders))


async def follow(sitting: Sitting[Any]) -> None:
    """After every command: end each wait that is over, and give a new wait its deadline."""
    readiness.lapse_for_those_touched(sitting)
    while not sitting.table.paused and _is_over(sitting):
        sitting.play(sitting.game.on_deadline, None)
        readiness.lapse_for_those_touched(sitting)
    row, window = sitting.deadline, sitting.window
    if row and (window is None or row.window != window.key):
        await sitting.store.delete(row)
        row = sitting.deadline = None
    if window and row is None:
        row = sitting.deadline = DeadlineRow(campaign_id=sitting.row.id, window=window.key)
        set_due(sitting, row, sitting.now + window.length if window.length else None)
        sitting.store.add(row)
        _announce(sitting, window, row.due_at)


def _is_over(sitting: Sitting[Any]) -> bool:
    """Whether the time is up or everyone is Ready, and nothing holds the wait open."""
    row, window = sitting.deadline, sitting.window
    if window is None:
        return False
    if row and row.window == window.key and row.overdue:
        if not any(event.needs_answer for _, event in sitting.events):
            return not window.hold
        set_due(sitting, row, sitting.now + window.length if window.length else None)
        sitting.tell(DeadlineSet(title=window.title, due_at=row.due_at))
    if window.hold or not readiness.all_ready(sitting, window):
        return False
    if not readiness.most_are_absent(sitting, window):
        return True
    if sitting.table.asked_about != window.key:
        sitting.table.asked_about = window.key
        sitting.tell(FewAreHere(title=window.title, calls=gms(sitting.seats)))
    return False


def _announce(sitting: Sitting[Any], window: Window, due_at: datetime | None) -> None:
    """Of the waits that opened in this command only the last is announced, since the others are over."""
    openings = [event for _, event in sitting.events if isinstance(event, WindowOpened)]
    sitting.events = [(year, event) for year, event in sitting.events if not isinstance(event, WindowOpened)]
    awaited = readiness.awaited(sitting, window)
    for event in openings[-1:]:
        calls = tuple(seat for seat in event.calls if seat in awaited)
        sitting.tell(event.but(due_at=due_at, calls=calls, ready_for=window.key if window.ends_early else None))
