"""The aging table: one total, judged three times."""

from collections.abc import Iterable
from enum import StrEnum

from timaeus_rules.atlantis.tasks.verdicts import Side, judge
from timaeus_rules.parsing.text import listing


class Cost(StrEnum):
    """What a failed aging roll can cost, worst first."""

    LIFE = "life"
    MENTAL = "mental decline"
    PHYSICAL = "physical decline"


ONSET = {Cost.LIFE: 60, Cost.MENTAL: 40, Cost.PHYSICAL: 20}


def threats(age: int, degeneration: int) -> dict[Cost, int]:
    """Return the difficulty of escaping each cost, worst and easiest first. Those of 0 or less are left out."""
    return {cost: age - onset + degeneration for cost, onset in ONSET.items() if age - onset + degeneration > 0}


def costs(score: Side, age: int, degeneration: int) -> tuple[Cost, ...]:
    """Return what a total fails to escape, worst first."""
    aims = threats(age, degeneration).items()
    return tuple(cost for cost, each in aims if not judge(score.total, each, score.skill, score.plans).succeeds)


def write_cost(cost: Cost) -> str:
    return "death" if cost is Cost.LIFE else cost


def write_threats(threats: Iterable[tuple[Cost, int]]) -> str:
    """Put threats into words, as in "9 to escape mental decline and 29 to escape physical decline"."""
    return listing(f"{difficulty} to escape {write_cost(cost)}" for cost, difficulty in threats)
