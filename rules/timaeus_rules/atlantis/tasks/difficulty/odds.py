"""What each difficulty would mean for a task's dice, as far as whoever rules on it may know."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import prod
from typing import NamedTuple

from timaeus_rules.atlantis.actions import kind_of
from timaeus_rules.atlantis.dice.funds import own_pools_for, spare
from timaeus_rules.atlantis.dice.picker import advise
from timaeus_rules.atlantis.dice.pyramids import Pool
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.tasks import cards
from timaeus_rules.atlantis.tasks.difficulty.rulings import check_may_judge, follows, keeps_total
from timaeus_rules.atlantis.tasks.orders.allowances import usual_guess
from timaeus_rules.atlantis.tasks.task import Task
from timaeus_rules.atlantis.tasks.verdicts import AUTOMATIC, HARDEST, Side, Standing, Verdict, judge, oppose
from timaeus_rules.core.odds import distribution
from timaeus_rules.core.seats import Seat, Seats
from timaeus_rules.parsing.dice import Die

_MOST_ASSUMED = 40


@dataclass(frozen=True)
class Hand:
    """One side's dice, and what their total is judged by."""

    who: str
    dice: tuple[Die, ...]
    skill: int
    plans: int
    no_banking: bool
    assumed: bool = False
    """Whether the player has yet to choose, so that these are the dice that the bot would suggest."""
    lacking: bool = False
    """Whether the player has no dice that could succeed, so that these are the ones that they would need."""

    @cached_property
    def _ways(self) -> dict[Side, int]:
        banked = self.plans * self.no_banking
        return {Side(total + self.plans, self.skill, banked): ways for total, ways in distribution(self.dice).items()}

    @cached_property
    def outcomes(self) -> int:
        return sum(self._ways.values())

    def ways(self, difficulty: int, *verdicts: Verdict) -> dict[Side, int]:
        """Return the ways to roll each total that gets one of these verdicts, or by default succeeds."""
        wanted = verdicts or (Verdict.SUCCESS, Verdict.MARGINAL)
        return {
            side: ways
            for side, ways in self._ways.items()
            if judge(side.total, difficulty, side.skill, side.plans) in wanted
        }

    def chance(self, difficulty: int, *verdicts: Verdict) -> Fraction:
        return Fraction(sum(self.ways(difficulty, *verdicts).values()), self.outcomes)


class Rung(NamedTuple):
    """The chances at one difficulty. `marginal` is a part of the chance that the total succeeds in itself."""

    wins: Fraction
    """The chance of success, once any opponent or resister has rolled."""
    marginal: Fraction
    too_low: Fraction
    too_high: Fraction
    beaten: Fraction
    """The chance that the opponent wins, or that a resister undoes a success."""


@dataclass(frozen=True)
class Ladder:
    hand: Hand
    opponent: Hand | None
    resisters: tuple[Hand, ...]
    by_the_rules: int | None
    """The difficulty that the rules give to such a task, if they give one."""
    is_given: bool
    """Whether the task has its difficulty from the rules or from another task, and so needs none from the GM."""
    can_be_automatic: bool
    """Whether difficulty 0 would succeed with no roll."""

    def rung(self, difficulty: int) -> Rung:
        hand = self.hand
        if difficulty == AUTOMATIC and self.can_be_automatic:
            return Rung(*map(Fraction, (1, 0, 0, 0, 0)))
        if self.opponent:
            wins, beaten = _prevails(hand, self.opponent, difficulty), _prevails(self.opponent, hand, difficulty)
        else:
            wins = sum(self._unresisted(difficulty), Fraction())
            beaten = hand.chance(difficulty) - wins
        degrees = (hand.chance(difficulty, each) for each in (Verdict.MARGINAL, Verdict.TOO_LOW, Verdict.TOO_HIGH))
        marginal, too_low, too_high = degrees
        return Rung(wins, marginal, too_low, too_high, beaten)

    def _unresisted(self, difficulty: int) -> Iterator[Fraction]:
        """Yield for each successful total the chance that it is rolled, and that no resister gets a higher one."""
        rivals = [(each.ways(difficulty), each.outcomes) for each in self.resisters]
        for side, ways in self.hand.ways(difficulty).items():
            yield Fraction(ways, self.hand.outcomes) * prod(
                1 - Fraction(sum(count for other, count in theirs.items() if other.total > side.total), outcomes)
                for theirs, outcomes in rivals
            )


def _prevails(hand: Hand, other: Hand, difficulty: int) -> Fraction:
    pairs = product(hand.ways(difficulty).items(), other.ways(difficulty).items())
    higher = sum(a * b for (mine, a), (theirs, b) in pairs if oppose(mine, theirs, difficulty) is Standing.WON)
    return hand.chance(difficulty) * (1 - other.chance(difficulty)) + Fraction(higher, hand.outcomes * other.outcomes)


def _hand(known: State, task: Task, viewer: Seat, seats: Seats) -> Hand:
    card, no_banking = cards.card(known, task, seats), known.settings.no_banking
    dice, skill = task.dice, card.reckoning.effective
    plans = sum(plan.value for plan in cards.plans_for(known, task) if viewer.gm or not plan.secret)
    if task.has_dice:
        return Hand(card.who, dice, skill, plans, no_banking)
    left = spare(known, seats, task.seat, task.number)
    held = [left[pool] for pool in own_pools_for(known, task).values()]
    aim = usual_guess(card), skill, sum(plan.value for plan in card.plans)
    for pools in (held, [Pool(counters=_MOST_ASSUMED)]):
        best = advise(pools, *aim, most=_MOST_ASSUMED, beside=dice, no_banking=no_banking).likeliest
        if best.success:
            break
    return Hand(card.who, best.dice + dice, skill, plans, no_banking, assumed=True, lacking=pools is not held)


def ladder(known: State, viewer: Seat | None, seats: Seats, number: int) -> Ladder:
    """Return an open task's ladder, from a state that holds no task that is secret from the viewer."""
    assert viewer is not None
    task = known.tasks[number]
    check_may_judge(known, task, viewer)
    hand, *opponent = (_hand(known, side, viewer, seats) for side in known.sides(task))
    resisters = tuple(_hand(known, each, viewer, seats) for each in known.resisters(task))
    goal, given, usual = task.goal, None, None
    if goal and not follows(task):
        given, usual = kind_of(goal).difficulty(known, task, goal), kind_of(goal).usual_difficulty
    return Ladder(
        hand=hand,
        opponent=next(iter(opponent), None),
        resisters=resisters,
        by_the_rules=usual if given is None else min(given, HARDEST),
        is_given=follows(task) or (given is not None and not task.overruled and task.ruling is None),
        can_be_automatic=not (opponent or resisters or keeps_total(task)),
    )
