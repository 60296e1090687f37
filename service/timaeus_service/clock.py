"""Keeping a campaign's deadline row in step with its game."""

from datetime import datetime, timedelta
from typing import Any

from timaeus_rules.events import WindowOpened
from timaeus_service.events import DeadlineHeld, DeadlineSet, Reminder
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
        if window.awaited and sitting.table.settings.reminder:
            sitting.tell(Reminder(title=window.title, due_at=row.due_at, calls=window.awaited))
        return
    row.due_at = row.wake_at = None
    row.overdue = True
    if window.hold:
        sitting.tell(DeadlineHeld(title=window.title, hold=window.hold, calls=window.holders))


async def follow(sitting: Sitting[Any]) -> None:
    """After every command: end an overdue wait that nothing holds, and give a new wait its deadline."""
    row, window = sitting.deadline, sitting.window
    if row and window and row.window == window.key and row.overdue and not sitting.table.paused:
        if any(event.needs_answer for _, event in sitting.events):
            set_due(sitting, row, sitting.now + window.length if window.length else None)
            sitting.tell(DeadlineSet(title=window.title, due_at=row.due_at))
        elif not window.hold:
            sitting.play(sitting.game.on_deadline, None)
            window = sitting.window
    if row and (window is None or row.window != window.key):
        await sitting.store.delete(row)
        row = sitting.deadline = None
    if window and row is None:
        row = sitting.deadline = DeadlineRow(campaign_id=sitting.row.id, window=window.key)
        set_due(sitting, row, sitting.now + window.length if window.length else None)
        sitting.store.add(row)
        sitting.events = [
            (sitting.year, event.but(due_at=row.due_at)) if isinstance(event, WindowOpened) else (year, event)
            for year, event in sitting.events
        ]
