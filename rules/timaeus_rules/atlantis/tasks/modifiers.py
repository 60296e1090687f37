"""Effective skill: base (twice with drama) + min(all bonuses, base) − all penalties, at least 0."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from timaeus_rules.core.models import Value
from timaeus_rules.writing.prose import MaybeProse


class Kind(StrEnum):
    DRAMA = "drama"
    OTHER_SKILL = "other skill"
    HELPER = "helper"
    STATIST = "statist"
    MEASURE = "measure"
    PREPARATION = "preparation"
    MINOR_EDGE = "minor edge"
    MAJOR_EDGE = "major edge"
    MINOR_FLAW = "minor flaw"
    MAJOR_FLAW = "major flaw"
    MARGINAL = "marginal"
    PHYSICAL = "physical"
    MENTAL = "mental"
    NO_DECLINE = "no decline"


EDGES_AND_FLAWS = {Kind.MINOR_EDGE: 2, Kind.MAJOR_EDGE: 5, Kind.MINOR_FLAW: -2, Kind.MAJOR_FLAW: -5}
DECLINES = (Kind.PHYSICAL, Kind.MENTAL, Kind.NO_DECLINE)
"""The kinds of decline, of which a task has at most one."""


class Modifier(NamedTuple):
    kind: Kind
    amount: int = 0
    """The skill, potency, units of preparation or decline that the modifier rests on."""
    name: MaybeProse = ""
    automatic: bool = False
    """Whether the modifier counts although the task's player did not name it."""

    def worth(self, base: int) -> int:
        match self.kind:
            case Kind.DRAMA:
                return base
            case Kind.OTHER_SKILL | Kind.HELPER | Kind.STATIST | Kind.MEASURE:
                return self.amount // 10
            case Kind.PREPARATION:
                return self.amount
            case Kind.MARGINAL:
                return -(base // 2)
            case Kind.PHYSICAL | Kind.MENTAL | Kind.NO_DECLINE:
                return -self.amount
        return EDGES_AND_FLAWS[self.kind]


class Term(NamedTuple):
    modifier: Modifier
    worth: int
    outdone: bool = False
    """Whether this is a statist that counts for nothing because a more potent one supports the task."""


class Reckoning(Value):
    """How an effective skill came about."""

    base: int
    terms: tuple[Term, ...] = ()

    @property
    def over_cap(self) -> int:
        """How much of the bonuses is lost because they exceed the base."""
        bonuses = sum(max(term.worth, 0) for term in self.terms if term.modifier.kind is not Kind.DRAMA)
        return max(bonuses - self.base, 0)

    @property
    def effective(self) -> int:
        return max(self.base + sum(term.worth for term in self.terms) - self.over_cap, 0)


def reckon(base: int, modifiers: Iterable[Modifier]) -> Reckoning:
    terms: list[Term] = []
    for modifier in modifiers:
        if modifier.kind is not Kind.DRAMA or all(term.modifier.kind is not Kind.DRAMA for term in terms):
            terms.append(Term(modifier, modifier.worth(base)))
    statists = [index for index, term in enumerate(terms) if term.modifier.kind is Kind.STATIST]
    for index in sorted(statists, key=lambda index: -terms[index].modifier.amount)[1:]:
        terms[index] = Term(terms[index].modifier, 0, outdone=True)
    return Reckoning(base=base, terms=tuple(terms))
