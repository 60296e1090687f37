"""Who is at the table, and who may see what."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NewType

from timaeus_rules.writing.signed import Writer, signed_name

SeatId = NewType("SeatId", int)

Audience = NewType("Audience", str)
TABLE = Audience("table")
GM = Audience("gm")


@dataclass(frozen=True)
class Seat:
    """A place at the table. It outlasts its holder's leaving, so that they can come back to it."""

    id: SeatId
    name: str
    gm: bool = False
    present: bool = True
    away: bool = False
    chores: tuple[str, ...] = ()
    """The parts of the GM's work that have been handed to this seat."""
    writer: Writer | None = None
    """The seat's present holder, as the writer of what they type."""
    stands_in: bool = False
    """Whether the holder is one of the players who share the chores of a silent GM. Their `chores` has them all."""

    def does(self, chore: str) -> bool:
        return self.gm or chore in self.chores

    @property
    def signed_name(self) -> str:
        """The holder's name, for a text that will be stored."""
        return signed_name(self.name, self.writer)


Seats = Mapping[SeatId, Seat]


def only(seat: SeatId) -> Audience:
    """Return the audience that holds just this seat. The GM is not in it."""
    return Audience(f"seat:{seat}")


def with_gm(*seats: SeatId) -> Audience:
    """Return the audience that holds these seats and the GMs, such as "gm+2+5+"."""
    return Audience("+".join((GM, *map(str, sorted(set(seats))), ""))) if seats else GM


def seats_in(audience: Audience) -> tuple[SeatId, ...]:
    """Return the seats that an audience names."""
    return tuple(SeatId(int(each)) for each in re.findall(r"[0-9]{1,9}", audience))


@dataclass(frozen=True)
class Audiences:
    """The audiences that someone belongs to. Test one with `in`."""

    named: frozenset[Audience]
    fragment: str | None = None
    """A text that is in the name of every other audience that they belong to."""

    def __contains__(self, audience: str) -> bool:
        return audience in self.named or (self.fragment is not None and self.fragment in audience)


def audiences(viewer: Seat | None) -> Audiences:
    """Return every audience that the viewer belongs to. A viewer of None is an onlooker."""
    if viewer is None or not viewer.present:
        return Audiences(frozenset({TABLE}))
    return Audiences(frozenset({TABLE, only(viewer.id)}), GM if viewer.gm else f"+{viewer.id}+")


def members(audience: Audience, seats: Iterable[Seat]) -> tuple[SeatId, ...]:
    """Return those of the seats that belong to an audience now."""
    return tuple(seat.id for seat in seats if seat.present and audience in audiences(seat))


def present(seats: Seats) -> tuple[SeatId, ...]:
    return tuple(seat.id for seat in seats.values() if seat.present)


def available(seats: Seats, among: Iterable[SeatId] | None = None) -> tuple[SeatId, ...]:
    """Return the seats whose holders are at the table and not away: all of them, or only those `among` the given."""
    return tuple(seat for seat in (seats if among is None else among) if seats[seat].present and not seats[seat].away)


def gms(seats: Seats) -> tuple[SeatId, ...]:
    return tuple(seat for seat in present(seats) if seats[seat].gm)


def stand_ins(seats: Seats) -> tuple[SeatId, ...]:
    return tuple(seat.id for seat in seats.values() if seat.stands_in and seat.present)


def responsible(seats: Seats, chore: str) -> tuple[SeatId, ...]:
    """Return the GMs, unless they have stand-ins, and whoever has the chore. Those away count only if all are."""
    heads = stand_ins(seats) or gms(seats)
    able = tuple(seat for seat in present(seats) if seat in heads or chore in seats[seat].chores)
    return tuple(seat for seat in able if not seats[seat].away) or able
