"""Finding a legal way to take given dice from pools.

Each pyramid gives some dice from its bottom and some from its top, and counters give d10s. The search is
depth first, and tries to take most from what comes first: the pools in the order named, and in each its
counters before its pyramids.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from operator import add, le, sub
from typing import NamedTuple

from timaeus_rules.atlantis.pyramids import D10, Pool, Pyramid, Row
from timaeus_rules.refusal import Refusal
from timaeus_rules.text import counted, listing

MOST_STEPS = 200_000

_Counts = tuple[int, ...]
"""How many dice of each wanted size."""


class _Cut(NamedTuple):
    counts: _Counts
    bottom: int
    top: int


def take(pools: Sequence[Pool], sizes: Iterable[int]) -> list[Pool]:
    """The pools as they are once dice of these sizes have been taken from them."""
    wanted = Counter(sizes)
    # Counters behave as a lone row of d10s.
    stacks = [stack for pool in pools for stack in (Pyramid((Row(pool.counters, D10),)), *pool.pyramids)]
    _check_supply(stacks, wanted, pools)
    cuts = _search([_cuts(stack, wanted) for stack in stacks], tuple(wanted.values()))
    if cuts is None:
        raise Refusal(
            f"Those dice are there, but some are buried: there is {listing(map(str, pools))}, and dice come "
            "only off a pyramid's top or bottom row. Roll the dice that cover them too, or choose others."
        )
    left = (stack.take(bottom=cut.bottom, top=cut.top) for stack, cut in zip(stacks, cuts, strict=True))
    return [Pool.of(len(next(left)), [next(left) for _ in pool.pyramids]) for pool in pools]


def _check_supply(stacks: Sequence[Pyramid], wanted: Counter[int], pools: Sequence[Pool]) -> None:
    supply = Counter(sides for stack in stacks for sides in stack.dice)
    for sides in wanted - supply:
        way_out = (
            "Roll fewer, or name more pools."
            if sides == D10
            else "Counters roll only as d10s: smaller dice come from /pyramid build."
        )
        raise Refusal(
            f"That needs {counted(wanted[sides], f'd{sides}')}, and the dice to hand have {supply[sides]}: "
            f"there is {listing(str(pool) for pool in pools if pool.size) or 'nothing'}. {way_out}"
        )


def _runs(dice: Iterable[int], wanted: Counter[int]) -> Iterator[_Counts]:
    """The counts in ever longer runs from one end, until a die comes that is not wanted."""
    counts = dict.fromkeys(wanted, 0)
    yield tuple(counts.values())
    for sides in dice:
        if counts.get(sides, 0) == wanted[sides]:
            return
        counts[sides] += 1
        yield tuple(counts.values())


def _cuts(stack: Pyramid, wanted: Counter[int]) -> list[_Cut]:
    """Each different handful of wanted dice that a stack can give, largest first."""
    dice, most = stack.dice, tuple(wanted.values())
    # Dice of the bottom's size are taken from the bottom, which spares the top row's room to grow.
    tops = list(_runs((sides for sides in reversed(dice) if sides != dice[0]), wanted))
    cuts: dict[_Counts, _Cut] = {}
    for bottom, under in enumerate(_runs(dice, wanted)):
        for top, over in enumerate(tops[: len(dice) - bottom + 1]):
            counts = tuple(map(add, under, over))
            if all(map(le, counts, most)):
                cuts.setdefault(counts, _Cut(counts, bottom, top))
    return sorted(cuts.values(), key=lambda cut: -sum(cut.counts))


def _search(choices: Sequence[list[_Cut]], wanted: _Counts) -> list[_Cut] | None:
    """One cut from each list, adding up to what is wanted."""
    nothing = (0,) * len(wanted)
    most = [tuple(map(max, nothing, *(cut.counts for cut in cuts))) for cuts in choices]
    reach = list(accumulate(reversed(most), lambda a, b: tuple(map(add, a, b)), initial=nothing))[::-1]
    dead_ends: set[tuple[int, _Counts]] = set()
    steps = 0

    def extend(index: int, owed: _Counts) -> list[_Cut] | None:
        nonlocal steps
        if index == len(choices):
            return []
        if (steps := steps + len(choices[index])) > MOST_STEPS:
            raise Refusal("There are too many ways to try for those dice. Name fewer pools, or fewer sizes.")
        for cut in choices[index]:
            rest = tuple(map(sub, owed, cut.counts))
            if min(rest, default=0) < 0 or (index, rest) in dead_ends:
                continue
            if all(map(le, rest, reach[index + 1])) and (others := extend(index + 1, rest)) is not None:
                return [cut, *others]
            dead_ends.add((index, rest))
        return None

    return extend(0, wanted)
