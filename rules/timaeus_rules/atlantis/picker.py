"""The best dice to take from given pools, for a player's own guess at the difficulty.

It rests on nothing secret. Every handful that the pools can give is found and scored; where there are too many for
that, the search keeps the most promising and says so. Minus dice are left to the player.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from heapq import nsmallest
from itertools import accumulate
from operator import mul

from timaeus_rules.atlantis.pyramids import D10, Pool, Pyramid
from timaeus_rules.dice import MOST_DICE, Die
from timaeus_rules.odds import chance, distribution

MOST_STEPS = 1_500_000
"""Shared among the pyramids. It sets how many different sets of small dice the search can keep."""
WIDEST_SEARCH = 20_000
NEARLY_AS_GOOD = 0.05
MOST_EXTRA = 10
_BITS = 14

_Small = tuple[int, ...]
"""How many of each size but the d10."""


@dataclass(frozen=True)
class Pick:
    dice: tuple[Die, ...]
    too_low: Fraction
    success: Fraction

    @property
    def too_high(self) -> Fraction:
        return 1 - self.too_low - self.success


@dataclass(frozen=True)
class Advice:
    likeliest: Pick
    fewest: Pick
    """The fewest dice that are nearly as good."""
    sparing: Pick
    """The fewest small dice that are nearly as good."""
    extra: int
    with_extra: Fraction
    """So many more counters would raise the best chance to this. 0 if they would make no real difference."""
    exact: bool


def advise(
    pools: Sequence[Pool],
    difficulty: int,
    skill: int,
    plans: int = 0,
    *,
    most: int = MOST_DICE,
    beside: Sequence[Die] = (),
    no_banking: bool = True,
) -> Advice:
    """No pick has more than `most` dice. Those `beside` are already in the roll, and count only in the odds."""
    low, high = difficulty - plans, (skill if no_banking and plans > skill else max(difficulty, skill)) - plans
    most, ways = max(min(most, MOST_DICE), 0), distribution(beside)
    shift, top = (min(ways) + max(ways)) // 2, max(high - min(ways), 0)
    pyramids = [pyramid for pool in pools for pyramid in pool.pyramids]
    sizes = sorted({sides for pyramid in pyramids for sides in pyramid.dice} - {D10}, reverse=True)
    counters, scores = sum(pool.counters for pool in pools), _Scores(sizes, low, high, ways, most)
    # A total is as likely to lie above its mean as below, so dice whose mean is past the window win half the time at
    # most. They need looking at only when nothing else does clearly better than that.
    for highest_mean in (high - shift, top * D10):
        reachable, exact = _reachable(pyramids, counters, sizes, low + high - 2 * shift, min(top, most), highest_mean)
        held = [each for small, tens in reachable.items() for each in scores.of(small, tens)]
        best = max(held, key=lambda each: (round(each[0], 12), -each[1] - sum(each[2])))
        if best[0] * (1 - NEARLY_AS_GOOD) > 0.5 or not exact:
            break
    near = [each for each in held if each[0] >= best[0] * (1 - NEARLY_AS_GOOD)]
    fewest = min(near, key=lambda each: (each[1] + sum(each[2]), -each[0]))
    sparing = min(near, key=lambda each: (sum(each[2]), -each[0]))

    def pick(tens: int, small: _Small) -> Pick:
        dice = (Die(D10),) * tens + tuple(
            Die(sides) for sides, count in zip(sizes, small, strict=True) for _ in range(count)
        )
        return Pick(dice, chance((*dice, *beside), min(ways), low - 1), chance((*dice, *beside), low, high))

    more = [
        pick(best[1] + extra, best[2]).success for extra in range(min(MOST_EXTRA, most - best[1] - sum(best[2])) + 1)
    ]
    extra = next(index for index, odds in enumerate(more) if odds >= max(more) * Fraction(1 - NEARLY_AS_GOOD))
    return Advice(pick(*best[1:]), pick(*fewest[1:]), pick(*sparing[1:]), extra, more[extra], exact)


def _handfuls(pyramid: Pyramid, weights: Mapping[int, int], most: int) -> dict[int, int]:
    """For each set of small dice that a pyramid can give, the numbers of d10s that can come with it, as bits."""

    def runs(dice: Sequence[int]) -> list[tuple[int, int]]:
        packed = accumulate((weights.get(sides, 0) for sides in dice[:most]), initial=0)
        return list(zip(packed, accumulate((sides == D10 for sides in dice), initial=0), strict=False))

    dice, found = pyramid.dice, dict[int, int]()
    tops = runs([sides for sides in reversed(dice) if sides != dice[0]])
    for taken, (under, tens) in enumerate(runs(dice)):
        for over, _ in tops[: min(len(dice), most) - taken + 1]:
            found[under + over] = found.get(under + over, 0) | 1 << tens
    return found


@lru_cache(maxsize=4096)
def _sums(these: int, those: int) -> int:
    """Every sum of one number from each set of bits."""
    result = 0
    for number in range(those.bit_length()):
        result |= these << number if those >> number & 1 else 0
    return result


def _reachable(
    pyramids: Sequence[Pyramid], counters: int, sizes: Sequence[int], twice_middle: int, most: int, highest_mean: int
) -> tuple[dict[_Small, int], bool]:
    """A set of small dice is packed in one number: a count for each size, then its variance, then its mean."""
    variance_at, mean_at = _BITS * len(sizes), _BITS * (len(sizes) + 2)
    weights = {
        sides: 1 << _BITS * index | (sides**2 - 1) << variance_at | (sides + 1) << mean_at
        for index, sides in enumerate(sizes)
    }
    limit, ten = (2 * max(highest_mean, 0) + 1) << mean_at, (D10 + 1) / 2

    def promise(item: tuple[int, int]) -> float:
        """The squared error around the window's middle, if d10s make up the rest. Lower is better."""
        packed, tens = item
        short = (twice_middle - (packed >> mean_at)) / 2
        filling = max(short / ten, (tens & -tens).bit_length() - 1)
        variance = (packed >> variance_at) % (1 << 2 * _BITS) + filling * (D10**2 - 1)
        return variance / 12 + (filling * ten - short) ** 2

    def room(packed: int) -> int:
        return (1 << max(most + 1 - packed % (1 << variance_at) % ((1 << _BITS) - 1), 0)) - 1

    found, exact = {0: (2 << min(counters, most)) - 1}, True
    for pyramid in sorted(pyramids, key=len, reverse=True):
        handfuls = sorted(_handfuls(pyramid, weights, most).items())
        width = min(MOST_STEPS // (len(pyramids) * len(handfuls)) + 1, WIDEST_SEARCH)
        if len(found) > width:
            found, exact = dict(nsmallest(width, found.items(), key=promise)), False
        grown: dict[int, int] = defaultdict(int)
        for packed, tens in found.items():
            for more, more_tens in handfuls[: bisect_left(handfuls, (limit - packed, 0))]:
                grown[packed + more] |= _sums(tens, more_tens)
        found = {packed: fit for packed, tens in grown.items() if (fit := tens & room(packed))}
    if len(found) > WIDEST_SEARCH or not exact:
        found, exact = dict(nsmallest(WIDEST_SEARCH // 10, found.items(), key=promise)), False
    return {
        tuple((packed >> _BITS * index) % (1 << _BITS) for index in range(len(sizes))): tens
        for packed, tens in found.items()
    }, exact


class _Scores:
    """Chances of success in floating point, which is enough to rank by. Totals above the window are dropped."""

    def __init__(self, sizes: Sequence[int], low: int, high: int, beside: Mapping[int, int], most: int) -> None:
        self._sizes, self._low = sizes, low - max(beside)
        top, outcomes = max(high - min(beside), 0), sum(beside.values())
        self._small: dict[_Small, list[float]] = {(0,) * len(sizes): [1.0] + [0.0] * top}
        # For each number of d10s, the chance of success from each subtotal, highest first. A d10 smears it downward.
        windows = accumulate(
            range(min(top, most)),
            lambda window, _: _smear(window, D10),
            initial=[
                sum(ways for other, ways in beside.items() if low <= total + other <= high) / outcomes
                for total in range(top, -1, -1)
            ],
        )
        self._windows = [window[::-1] for window in windows]

    def _spread(self, small: _Small) -> list[float]:
        if small not in self._small:
            index = next(index for index, count in enumerate(small) if count)
            fewer = (*small[:index], small[index] - 1, *small[index + 1 :])
            self._small[small] = _smear(self._spread(fewer), self._sizes[index])
        return self._small[small]

    def of(self, small: _Small, tens: int) -> Iterator[tuple[float, int, _Small]]:
        """Each number of d10s, until so many have been added that the chance has died away."""
        spread, peak = self._spread(small), 0.0
        mean = sum(count * (sides + 1) for count, sides in zip(small, self._sizes, strict=True)) / 2
        # Of the numbers whose mean falls short of the window, only the highest two could be nearly the best.
        too_few = tens % (1 << max(int((self._low - mean) / ((D10 + 1) / 2)), 0))
        for _ in range(2):
            too_few &= ~(1 << max(too_few.bit_length() - 1, 0))
        for number, window in enumerate(self._windows[: min(tens.bit_length(), MOST_DICE + 1 - sum(small))]):
            if (tens ^ too_few) >> number & 1:
                score = sum(map(mul, spread, window))
                if score < peak * (1 - 2 * NEARLY_AS_GOOD):
                    return
                peak = max(peak, score)
                yield score, number, small


def _smear(chances: list[float], sides: int) -> list[float]:
    """The same after one more die, cut to the same length."""
    sums = [0.0] * sides + list(accumulate(chances, initial=0.0))
    return [(upper - lower) / sides for lower, upper in zip(sums, sums[sides:-1], strict=False)]
