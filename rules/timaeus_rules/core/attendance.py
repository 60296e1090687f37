"""Who can be called on now."""

from collections.abc import Iterable

from timaeus_rules.core.seats import SeatId, Seats


def available(seats: Seats, among: Iterable[SeatId] | None = None) -> tuple[SeatId, ...]:
    """Return the seats whose holders are at the table and not away: all of them, or only those `among` the given."""
    return tuple(seat for seat in (seats if among is None else among) if seats[seat].present and not seats[seat].away)
