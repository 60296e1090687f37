"""Pyramids, and the pools that hold them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, NamedTuple, Self

from pydantic import NonNegativeInt, PlainSerializer, PlainValidator

from timaeus_rules.core.models import Value
from timaeus_rules.parsing.dice import read_terms
from timaeus_rules.parsing.text import counted, listing
from timaeus_rules.refusal import Refusal

Ladder = tuple[int, ...]
"""The sizes of die in play, largest first."""

D10 = 10
LADDER: Ladder = (10, 8, 6, 4, 2, 1)
MOST_IN_POOL = 1000
MOST_PYRAMIDS = 40


class Row(NamedTuple):
    width: int
    sides: int

    def __str__(self) -> str:
        return f"{self.width}d{self.sides}"


@dataclass(frozen=True)
class Pyramid:
    """Rows of dice, bottom first. The rules of shape apply only as a die is placed, so a used pyramid may look odd."""

    rows: tuple[Row, ...] = ()

    @classmethod
    def written(cls, text: str) -> Self:
        """Read a pyramid as `str` wrote it, whatever its shape."""
        return cls(tuple(Row(*map(int, row.split("d"))) for row in text.split()))

    @classmethod
    def build(cls, shape: str, ladder: Ladder = LADDER) -> Self:
        """Return a new pyramid, or refuse if its shape cannot be reached by placing one die at a time."""
        terms = read_terms(shape)
        if any(die.sign < 0 for _, die in terms):
            raise Refusal("A pyramid has no minus dice: a die becomes plus or minus when it is rolled.")
        rows = tuple(Row(width, die.sides) for width, die in terms)
        _check_base(rows[0].sides)
        for under, row in pairwise(rows):
            _check_size(row.sides, under, ladder)
            _check_width(row, under)
        return cls(rows)

    def __str__(self) -> str:
        return " ".join(map(str, self.rows))

    def __len__(self) -> int:
        return sum(row.width for row in self.rows)

    @property
    def dice(self) -> tuple[int, ...]:
        """Every die's size, from the bottom up."""
        return tuple(row.sides for row in self.rows for _ in range(row.width))

    def has_room_for(self, sides: int) -> bool:
        """Say whether the top row can take another die of this size."""
        if not self.rows or self.rows[-1].sides != sides:
            return False
        return len(self.rows) == 1 or self.rows[-1].width + 1 < self.rows[-2].width

    def place(self, sides: int, ladder: Ladder = LADDER, *, new_row: bool = False) -> "Pyramid":
        """Add one die: to the top row if it fits there and `new_row` is not asked for, else above it."""
        if not self.rows:
            _check_base(sides)
            return Pyramid((Row(1, sides),))
        top = self.rows[-1]
        if self.has_room_for(sides) and not new_row:
            return Pyramid((*self.rows[:-1], Row(top.width + 1, sides)))
        _check_size(sides, top, ladder)
        if top.width < 2:
            raise Refusal(
                f"A new row needs at least two dice under it, and the top of {self} has one. "
                "Widen that row if it has room, or start another pyramid with a d10."
            )
        return Pyramid((*self.rows, Row(1, sides)))

    def take(self, *, bottom: int = 0, top: int = 0) -> "Pyramid":
        """Return what is left when so many dice are taken from each end."""
        if min(bottom, top) < 0 or bottom + top > len(self):
            raise ValueError(f"cannot take {bottom} and {top} from {self}")
        end, start, rows = len(self) - top, 0, []
        for row in self.rows:
            if (left := min(start + row.width, end) - max(start, bottom)) > 0:
                rows.append(Row(left, row.sides))
            start += row.width
        return Pyramid(tuple(rows))


def _check_base(sides: int) -> None:
    if sides != D10:
        raise Refusal(f"A pyramid starts with d10s, not d{sides}s. Write the bottom row first, as in 4d10 3d8 1d6.")


def _check_size(sides: int, under: Row, ladder: Ladder) -> None:
    allowed = [under.sides, *[size for size in ladder if size < under.sides][:1]]
    if sides not in allowed:
        raise Refusal(
            f"A d{sides} cannot lie on {under}: a row is the same size as the one under it, or the next "
            f"smaller. Use {listing((f'd{size}s' for size in allowed), 'or')} there."
        )


def _check_width(row: Row, under: Row) -> None:
    if row.width >= under.width:
        raise Refusal(
            f"{row} cannot lie on {under}: each row must be shorter than the one under it. "
            "Narrow the upper row or widen the lower."
        )


_written = lru_cache(maxsize=1024)(Pyramid.written)
"""Every command reads all of a campaign's pyramids, and a few shapes are far commoner than the rest."""


def _stored(value: Pyramid | str) -> Pyramid:
    return value if isinstance(value, Pyramid) else _written(value)


StoredPyramid = Annotated[Pyramid, PlainValidator(_stored), PlainSerializer(str, return_type=str)]


class Pool(Value):
    """Dice kept for one purpose: counters that are not yet placed, and pyramids."""

    counters: NonNegativeInt = 0
    pyramids: tuple[StoredPyramid, ...] = ()

    @property
    def size(self) -> int:
        return self.counters + sum(map(len, self.pyramids))

    def __str__(self) -> str:
        loose = [counted(self.counters, "counter")] if self.counters else []
        return listing([*loose, *(f"a pyramid of {pyramid}" for pyramid in self.pyramids)]) or "nothing"

    def gain(self, counters: int) -> "Pool":
        if self.size + counters > MOST_IN_POOL:
            raise Refusal(f"A pool holds at most {MOST_IN_POOL} dice, and this one has {self.size} already.")
        return self.but(counters=self.counters + counters) if counters else self

    def stack(self, pyramid: Pyramid, replacing: int | None = None) -> "Pool":
        """Pay counters for a new pyramid, or for what has been added to the one at index `replacing`."""
        pyramids = list(self.pyramids)
        if replacing is None:
            cost = len(pyramid)
            pyramids.append(pyramid)
        else:
            cost = len(pyramid) - len(pyramids[replacing])
            pyramids[replacing] = pyramid
        if cost > self.counters:
            raise Refusal(
                f"That takes {counted(cost, 'counter')}, and the pool has {self.counters}. "
                "Build something smaller, or wait for more awards."
            )
        if len(pyramids) > MOST_PYRAMIDS:
            raise Refusal(f"A pool holds at most {MOST_PYRAMIDS} pyramids. Add to one with /pyramid place.")
        return Pool(counters=self.counters - cost, pyramids=tuple(pyramids))

    @classmethod
    def of(cls, counters: int, pyramids: Iterable[Pyramid]) -> Self:
        """Return a pool with these contents, leaving out the pyramids that have been used up."""
        return cls(counters=counters, pyramids=tuple(pyramid for pyramid in pyramids if pyramid.rows))
