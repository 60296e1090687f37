"""Exact odds, as whole-number counts of outcomes."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate

from timaeus_rules.dice import Die


def distribution(dice: Iterable[Die]) -> dict[int, int]:
    """The number of ways to roll each total. A minus die has the same shape as a plus die, lower down."""
    lowest, ways = 0, [1]
    for die in dice:
        sums = [0, *accumulate(ways)]
        totals = range(1, len(ways) + die.sides)
        ways = [sums[min(end, len(ways))] - sums[max(end - die.sides, 0)] for end in totals]
        lowest += 1 if die.sign > 0 else -die.sides
    return dict(enumerate(ways, lowest))


def chance(dice: Iterable[Die], low: int, high: int) -> Fraction:
    """Of a total from `low` to `high`, both included."""
    ways = distribution(dice)
    return Fraction(sum(count for total, count in ways.items() if low <= total <= high), sum(ways.values()))
