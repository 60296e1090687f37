"""A task as those in its room may see it."""

from enum import StrEnum

from timaeus_rules.atlantis.actions import PREPARE, RESIST_AGE
from timaeus_rules.atlantis.characters.people import Character, Plan
from timaeus_rules.atlantis.dice.funds import shortfall
from timaeus_rules.atlantis.lookup import YEAR, lent_pool_name
from timaeus_rules.atlantis.state import State, year_pool
from timaeus_rules.atlantis.tasks.difficulty.rulings import open_difficulty, ruling_on, undefended
from timaeus_rules.atlantis.tasks.effective_skill import reckoning
from timaeus_rules.atlantis.tasks.modifiers import Reckoning
from timaeus_rules.atlantis.tasks.task import FREE_FORM, Agent, Offer, PoolId, Task
from timaeus_rules.core.models import Value
from timaeus_rules.core.seats import SeatId, Seats
from timaeus_rules.parsing.dice import Die
from timaeus_rules.writing.prose import Prose


class OfferView(Value):
    seat: SeatId
    dice: tuple[Die, ...]
    pools: tuple[Prose, ...]
    cap: int = 0
    more: int = 0


class Wait(StrEnum):
    """What stands between a task and its roll."""

    RULING = "ruling"
    NOD = "nod"
    """The difficulty is known, but the GM has yet to allow a modifier."""
    DICE = "dice"
    KEEP_OR_CHANGE = "keep-or-change"
    """A ruling has changed the effective skill since the dice were chosen."""
    OPPONENT = "opponent"
    VICTIM = "victim"
    PHASE = "phase"


class TaskCard(Value):
    number: int
    revision: int
    year: int
    seat: SeatId
    who: str
    what: Prose
    scene: Prose
    is_action: bool
    kind: str
    aim: Prose
    target: Prose
    delegated: bool
    by_order: bool
    plans: tuple[Plan, ...]
    resists: int | None
    skill: str
    reckoning: Reckoning
    offers: tuple[OfferView, ...]
    difficulty: int | None
    """The difficulty, or None while it is secret or not yet set."""
    against: int | None
    waits: tuple[Wait, ...]
    shortfall: Prose | None
    skill_was: int | None = None
    routine: bool = False
    wants_routine: bool = False
    """Whether the task's player has asked the GM to rule it minor."""
    secret: bool = False
    sealed: bool = False
    """`secret` and `sealed` say how the task stood when the card was made, and stay so when it is revealed."""

    @property
    def awaits_gm(self) -> bool:
        return Wait.RULING in self.waits or Wait.NOD in self.waits

    @property
    def can_be_minor(self) -> bool:
        return self.kind == FREE_FORM and not (self.delegated or self.secret)


def plans_for(state: State, task: Task) -> tuple[Plan, ...]:
    """Return the plans that would join the roll, even secret ones. A forced one cannot be shed on a side roll."""
    doer = state.doer(task)
    if not isinstance(doer, Character):
        return ()
    side_roll = task.kind in (PREPARE.key, RESIST_AGE.key)
    return tuple(
        plan
        for plan in doer.plans
        if (
            plan.task == task.number or (plan.task is None and not side_roll)
            if plan.forced
            else plan.name in task.plans
        )
    )


def _waits(state: State, task: Task, seats: Seats, *, is_ruled: bool) -> tuple[Wait, ...]:
    others = state.sides(task)[1:]
    reasons = {
        Wait.RULING: not is_ruled,
        Wait.NOD: is_ruled and task.needs_nod,
        Wait.DICE: not task.has_dice,
        Wait.KEEP_OR_CHANGE: task.skill_was is not None,
        Wait.OPPONENT: any(
            not other.has_dice or other.skill_was is not None or shortfall(state, seats, other) for other in others
        ),
        Wait.VICTIM: task in undefended(state),
        Wait.PHASE: not state.is_due(task),
    }
    return tuple(wait for wait, applies in reasons.items() if applies)


def card(state: State, task: Task, seats: Seats) -> TaskCard:
    ruling = ruling_on(state, task)
    return TaskCard(
        number=task.number,
        revision=task.revision,
        year=state.year.number,
        seat=task.seat,
        who=state.doer(task).name,
        what=task.what,
        scene=task.scene,
        is_action=task.action is not None,
        kind=task.kind,
        aim=task.goal.aim if task.goal else "",
        delegated=isinstance(task.doer, Agent),
        target=task.target,
        by_order=task.by_order,
        plans=tuple(plan.seen_from(task.room) for plan in plans_for(state, task) if not plan.secret),
        resists=task.resists,
        skill=task.skill,
        reckoning=reckoning(state, task),
        offers=tuple(_offer(state, offer, seats) for offer in task.offers),
        difficulty=open_difficulty(ruling),
        against=task.against,
        waits=_waits(state, task, seats, is_ruled=ruling is not None),
        shortfall=short.reason if (short := shortfall(state, seats, task)) else None,
        skill_was=task.skill_was,
        routine=task.is_routine,
        wants_routine=task.action is not None and task.action.routine,
        secret=task.room.is_secret,
        sealed=task.sealed,
    )


def surely_alike(before: State, after: State, seats: Seats) -> bool:
    """Say cheaply whether no card can have changed. Cards depend on pools and players only for their shortfalls."""
    if after.model_copy(update={"pools": before.pools, "players": before.players}) != before:
        return False
    return all(shortfall(before, seats, task) == shortfall(after, seats, task) for task in after.tasks.values())


def _offer(state: State, offer: Offer, seats: Seats) -> OfferView:
    names = filter(None, (_pool_name(state, pool, offer.seat, seats) for pool in offer.pools))
    return OfferView(seat=offer.seat, dice=offer.dice, pools=tuple(names), cap=offer.cap, more=offer.more)


def _pool_name(state: State, pool: PoolId, user: SeatId, seats: Seats) -> str | None:
    if pool in state.motivations:
        return state.motivations[pool].name
    if pool == year_pool(user):
        return YEAR
    return next((lent_pool_name(seat) for seat in seats.values() if pool == year_pool(seat.id)), None)
