"""The aging table: one total, judged three times."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from timaeus_rules.atlantis.pyramids import D10, Ladder
from timaeus_rules.atlantis.verdicts import judge
from timaeus_rules.dice import Die
from timaeus_rules.odds import chance
from timaeus_rules.text import listing


class Cost(StrEnum):
    """Worst first."""

    LIFE = "life"
    MENTAL = "mental decline"
    PHYSICAL = "physical decline"


ONSET = {Cost.LIFE: 60, Cost.MENTAL: 40, Cost.PHYSICAL: 20}


def threats(age: int, degeneration: int) -> dict[Cost, int]:
    """The difficulty of escaping each cost, worst and easiest first. One of 0 or less is passed."""
    return {cost: age - onset + degeneration for cost, onset in ONSET.items() if age - onset + degeneration > 0}


def costs(total: int, skill: int, age: int, degeneration: int) -> tuple[Cost, ...]:
    return tuple(cost for cost, each in threats(age, degeneration).items() if not judge(total, each, skill).succeeds)


@lru_cache(maxsize=4096)
def medicine_dice(difficulties: tuple[int, ...], skill: int, ladder: Ladder) -> tuple[Die, ...]:
    """Of d10s and at most one smaller die, those likeliest to escape the worst cost within the skill, and so on.

    Where none is within the skill, they aim at the marginal success against the worst.
    """
    aims = [each for each in difficulties if each <= skill] or [difficulties[0]]
    middle = (aims[0] + max(aims[0], skill)) // (D10 + 1)
    pools = [
        (Die(D10),) * tens + extra
        for tens in range(max(middle - 1, 0), middle + 2)
        for extra in ((), *((Die(sides),) for sides in ladder[1:]))
    ]
    return max(pools, key=lambda dice: [chance(dice, aim, max(aim, skill)) for aim in aims])


def write_threats(threats: Iterable[tuple[Cost, int]]) -> str:
    """As in "9 to escape mental decline and 29 to escape physical decline"."""
    return listing(f"{difficulty} to escape {'death' if cost is Cost.LIFE else cost}" for cost, difficulty in threats)
