"""The dice that the bot picks within a player's allowance, and whether a standing order could run on them.

Every choice here rests on the player's own guess or a public difficulty, and never on a secret one.
"""

from functools import lru_cache

from timaeus_rules.atlantis.actions import KINDS, kind_of
from timaeus_rules.atlantis.characters.people import Character
from timaeus_rules.atlantis.dice.funds import serves, spare
from timaeus_rules.atlantis.dice.picker import Pick, advise
from timaeus_rules.atlantis.dice.pyramids import Pool
from timaeus_rules.atlantis.lookup import own_pools, shared_pools
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.tasks import cards
from timaeus_rules.atlantis.tasks.difficulty.rulings import open_difficulty, ruling_on
from timaeus_rules.atlantis.tasks.effective_skill import reckoning
from timaeus_rules.atlantis.tasks.orders.instructions import Allowance, Order
from timaeus_rules.atlantis.tasks.task import Declared, Offer, Task
from timaeus_rules.atlantis.tasks.verdicts import HARDEST, MODERATE
from timaeus_rules.atlantis.world.news import OrderStopped
from timaeus_rules.core.seats import Seats


def usual_difficulty(card: cards.TaskCard) -> int | None:
    return KINDS[card.kind].usual_difficulty if card.kind in KINDS else None


def aims_high(task: Task | cards.TaskCard) -> bool:
    """Say whether the total itself counts, so that there is no use in aiming low."""
    return task.resists is not None or (task.kind in KINDS and KINDS[task.kind].keeps_total)


def usual_guess(card: cards.TaskCard) -> int:
    """Return what to aim at for a player who has made no guess. It leaves room under their skill."""
    skill = card.reckoning.effective
    likely = usual_difficulty(card) or (MODERATE if skill > MODERATE else max(skill // 2, 1))
    return min(max(likely if card.difficulty is None else card.difficulty, skill * 2 // 3 * aims_high(card)), HARDEST)


def aim(state: State, task: Task, offer: Offer) -> tuple[int, int, int]:
    """Return the difficulty, the effective skill and the plans' total, as the player knows them."""
    difficulty = open_difficulty(ruling_on(state, task))
    known = offer.guess if difficulty is None else difficulty
    return (
        max(known, offer.guess * aims_high(task), task.resists is not None),
        reckoning(state, task).effective,
        sum(plan.value for plan in cards.plans_for(state, task) if not plan.secret),
    )


def _pools(state: State, seats: Seats, task: Task, offer: Offer) -> tuple[Pool, ...]:
    """Return the pools to pick from. An unplayed child gets no dice that their guardian has put in other rolls."""
    doer = state.doer(task)
    is_ward = isinstance(doer, Character) and doer.seat is None
    pools = spare(state, seats, offer.seat, task.number) if is_ward else state.pools
    usable = {*own_pools(state, offer.seat).values(), *shared_pools(state, offer.seat, seats).values()}
    return tuple(pools[pool] for pool in offer.pools if pool in usable and serves(state, pool, task, offer.seat))


@lru_cache(maxsize=4096)
def _fewest(pools: tuple[Pool, ...], wanted: tuple[int, int, int], cap: int, *, no_banking: bool) -> Pick:
    """Return the advised fewest dice. It is cached because the board tests every order after every command."""
    return advise(pools, *wanted, most=cap, no_banking=no_banking).fewest


def pick(state: State, seats: Seats, task: Task, offer: Offer) -> Offer | None:
    """Return the offer with the best dice within its cap, or None if none that are there could succeed."""
    pools, wanted = _pools(state, seats, task, offer), aim(state, task, offer)
    best = _fewest(pools, wanted, offer.cap, no_banking=state.settings.no_banking)
    return offer.but(dice=best.dice) if best.success else None


def offer_of(task: Task, allowance: Allowance) -> Offer:
    """Return an offer whose dice are still to be picked."""
    return Offer(seat=task.seat, dice=(), pools=allowance.pools, cap=allowance.cap, guess=allowance.guess)


def order_task(character: Character, order: Order) -> Task:
    """Return the action that a standing order declares, as yet with no number and no dice."""
    return Task(
        number=0,
        seat=character.keeper,
        doer=character.id,
        what=order.what,
        skill=order.skill,
        action=order.action,
        claims=list(order.claims),
        ruling=order.ruling,
        nodded=order.nodded,
        declared=Declared(skill=order.skill, claims=order.claims),
        by_order=True,
    )


def want_of_dice(state: State, seats: Seats, task: Task, offer: Offer) -> OrderStopped:
    """Say why no dice could be picked for an order."""
    held = sum(pool.size for pool in _pools(state, seats, task, offer))
    wanted, who = aim(state, task, offer)[0], state.doer(task).name
    return OrderStopped(who=who, why="no-dice", held=held, cap=offer.cap, aim=wanted)


def hindrance(state: State, seats: Seats, character: Character, order: Order) -> OrderStopped | None:
    """Return why the order would not run as things stand, or None if it would."""
    task = order_task(character, order)
    if obstacle := kind_of(order.action).obstacle(state, task, order.action):
        return OrderStopped(who=character.name, why="overtaken", obstacle=obstacle)
    offer = offer_of(task, order.allowance)
    return None if pick(state, seats, task, offer) else want_of_dice(state, seats, task, offer)
