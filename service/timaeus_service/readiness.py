"""Who is still waited for, and whether a wait can end before its deadline."""

from typing import Any

from timaeus_rules.events import WindowOpened
from timaeus_rules.game import Window
from timaeus_rules.seats import SeatId
from timaeus_service.events import Reminder, Summoned
from timaeus_service.sitting import Sitting


def for_the_year(year: int) -> str:
    return f"year {year}"


def is_ready(sitting: Sitting[Any], window: Window, seat: SeatId) -> bool:
    return sitting.table.chairs[seat].ready in (window.key, for_the_year(sitting.year))


def _players(sitting: Sitting[Any]) -> list[SeatId]:
    return [seat for seat, chair in sitting.table.chairs.items() if chair.present and not chair.gm]


def _concerned(sitting: Sitting[Any], window: Window) -> list[SeatId]:
    return [seat for seat in _players(sitting) if seat in window.awaited or not window.only_the_awaited]


def _counted(sitting: Sitting[Any], window: Window) -> list[SeatId]:
    """Not those who are away, nor those who have drifted off, unless they have spoken up since."""
    here = (seat for seat in _concerned(sitting, window) if not sitting.table.chairs[seat].away)
    return [seat for seat in here if seat not in window.absent or is_ready(sitting, window, seat)]


def not_ready(sitting: Sitting[Any], window: Window) -> tuple[SeatId, ...]:
    return tuple(
        seat for seat in _counted(sitting, window) if window.ends_early and not is_ready(sitting, window, seat)
    )


def awaited(sitting: Sitting[Any], window: Window) -> tuple[SeatId, ...]:
    """Those whom the game waits for, less the players who are Ready, away or have drifted off."""
    excused = (seat for seat in window.awaited if window.ends_early and is_ready(sitting, window, seat))
    skipped = {*excused, *(set(_players(sitting)) - set(_counted(sitting, window)))}
    return tuple(seat for seat in window.awaited if seat not in skipped)


def all_ready(sitting: Sitting[Any], window: Window) -> bool:
    return window.ends_early and bool(_counted(sitting, window)) and not not_ready(sitting, window)


def most_are_absent(sitting: Sitting[Any], window: Window) -> bool:
    return 2 * len(_counted(sitting, window)) < len(_concerned(sitting, window))


def lapse_for_those_touched(sitting: Sitting[Any]) -> None:
    """Whoever the game has just called to something is no longer Ready."""
    for _, event in sitting.events:
        for seat in (
            event.calls if event.needs_answer or not isinstance(event, WindowOpened | Reminder | Summoned) else ()
        ):
            sitting.table.chairs[seat].ready = None
