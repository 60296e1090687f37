"""Paying for a roll: whose pools an offer may draw on, and whether they hold its dice."""

from collections import Counter
from collections.abc import Iterable

from timaeus_rules.atlantis.dice.allocation import take
from timaeus_rules.atlantis.dice.pyramids import Pool, Pyramid
from timaeus_rules.atlantis.lookup import own_pools, shared_pools
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.tasks.task import Offer, PoolId, Task
from timaeus_rules.core.models import Value
from timaeus_rules.core.seats import SeatId, Seats
from timaeus_rules.parsing.text import listing
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.prose import Prose
from timaeus_rules.writing.signed import joined


class Shortfall(Value):
    seat: SeatId
    reason: Prose


def serves(state: State, pool: PoolId, task: Task, seat: SeatId) -> bool:
    """Say whether a pool may be used for a task.

    A statist's pyramid serves that statist alone. In their own tasks a character has only their own dice, but one who
    has no player rolls the dice of whoever looks after them.
    """
    motivation = state.motivations.get(pool)
    if motivation is None:
        return True
    if motivation.statist is not None:
        return task.statist == motivation.statist
    is_played = isinstance(task.doer, int) and state.characters[task.doer].seat is not None
    return motivation.character in (None, task.doer) or seat != task.seat or not is_played


def check_all_serve(state: State, pools: Iterable[PoolId], task: Task, seat: SeatId) -> None:
    if not all(serves(state, pool, task, seat) for pool in pools):
        raise Refusal("One of those pools belongs to another character or statist. Name only those that serve here.")


def own_pools_for(state: State, task: Task) -> dict[str, PoolId]:
    """Return by name those of its own player's pools that may be used for a task."""
    return {name: pool for name, pool in own_pools(state, task.seat).items() if serves(state, pool, task, task.seat)}


def pay(state: State, seats: Seats, task: Task, offer: Offer, pools: dict[PoolId, Pool]) -> None:
    """Take an offer's dice out of `pools`. A GM's own come straight back to where they were."""
    own = own_pools(state, offer.seat)
    names = {
        pool: name
        for name, pool in (shared_pools(state, offer.seat, seats) | own).items()
        if serves(state, pool, task, offer.seat)
    }
    sources = [pool for pool in offer.pools if pool in names]
    later = [min(offer.added.count(pool), pools[pool].counters) for pool in sources]
    rest = [pools[pool].gain(-count) for pool, count in zip(sources, later, strict=True)]
    try:
        left = take(rest, (die.sides for die in offer.dice[sum(later) :]))
    except Refusal as refusal:
        searched = listing(names[pool] for pool in sources) or "no pool that serves this task"
        others = listing(name for pool, name in names.items() if pool not in sources and pools[pool].size)
        advice = joined(" There are more dice in ", others, ": name those that fit as pools.") if others else ""
        raise Refusal(joined("Taking from ", searched, f": {refusal}", advice)) from None
    for source, pool in zip(sources, left, strict=True):
        if not (seats[offer.seat].gm and source in own.values()):
            pools[source] = pool


def pay_for(state: State, seats: Seats, task: Task, pools: dict[PoolId, Pool]) -> Shortfall | None:
    """Take all of a task's dice out of `pools`, or say whose are not there."""
    for offer in task.offers:
        try:
            pay(state, seats, task, offer, pools)
        except Refusal as refusal:
            reason = joined(seats[offer.seat].signed_name, "'s dice fall short. ", *refusal.args)
            return Shortfall(seat=offer.seat, reason=reason)
    return None


def _after_others(state: State, seats: Seats, seat: SeatId, number: int, pools: dict[PoolId, Pool]) -> list[Task]:
    """Take out of `pools` what a player has put in tasks other than this one, and return those that fall short."""
    short = []
    for task in (each for each in state.tasks.values() if each.number != number):
        for offer in (each for each in task.offers if each.seat == seat):
            try:
                pay(state, seats, task, offer, pools)
            except Refusal:
                short.append(task)
    return short


def robbed_by(state: State, seats: Seats, task: Task, offer: Offer) -> list[Task]:
    """Return the player's other tasks that have their dice now, and would not once this offer was rolled."""
    left = dict(state.pools)
    pay(state, seats, task, offer, left)
    before, after = (_after_others(state, seats, offer.seat, task.number, pools) for pools in (dict(state.pools), left))
    return [each for each in after if each not in before]


def spare(state: State, seats: Seats, seat: SeatId, number: int) -> dict[PoolId, Pool]:
    """Return the pools without the dice that a player has put in tasks other than this one."""
    left = dict(state.pools)
    _after_others(state, seats, seat, number, left)
    return {pool: _uncovered(state.pools[pool], rest) for pool, rest in left.items()}


def _uncovered(whole: Pool, rest: Pool) -> Pool:
    """Return what is within reach of `rest`. Dice that another task counts on still cover the dice under them."""
    before, after = Counter(whole.pyramids), Counter(rest.pyramids)
    spared = list((before & after).elements())
    for dug in (after - before).elements():
        origins = [each.dice for each in before - after if Counter(dug.dice) <= Counter(each.dice)]
        spared += (Pyramid((row,)) for row in dug.rows if all(row.sides in (dice[0], dice[-1]) for dice in origins))
    return Pool.of(rest.counters, spared)


def shortfall(state: State, seats: Seats, task: Task) -> Shortfall | None:
    """Return whose dice would be missing if the task were rolled now, after the other side's if that came first."""
    pools = dict(state.pools)
    for earlier in (side for side in state.sides(task) if side.number < task.number):
        pay_for(state, seats, earlier, pools)
    return pay_for(state, seats, task, pools)
