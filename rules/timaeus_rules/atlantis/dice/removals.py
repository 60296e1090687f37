"""Each player's taking away of one of the GM's dice."""

from contextlib import suppress

from timaeus_rules.atlantis.dice.pyramids import Pool
from timaeus_rules.atlantis.lookup import pool_label
from timaeus_rules.atlantis.state import AtlantisTurn, Removal
from timaeus_rules.atlantis.world.news import GmDieRemoved
from timaeus_rules.core.seats import SeatId
from timaeus_rules.refusal import Refusal


def without(pool: Pool, removal: Removal) -> Pool:
    """Return the pool without the die, or refuse if that is not within reach."""
    if removal.sides is None:
        if not pool.counters:
            raise Refusal(f"That pool has no counters, only {pool}. Name a die from a pyramid's end.")
        return pool.but(counters=pool.counters - 1)
    for index, pyramid in enumerate(pool.pyramids):
        top = pyramid.dice[-1] == removal.sides
        if removal.pyramid in (None, index + 1) and (top or pyramid.dice[0] == removal.sides):
            left = pyramid.take(top=top, bottom=not top)
            return Pool.of(pool.counters, (*pool.pyramids[:index], left, *pool.pyramids[index + 1 :]))
    raise Refusal(f"Name one die at the top or bottom of a pyramid, or a counter. That pool has {pool}.")


def remove(turn: AtlantisTurn, seat: SeatId, removal: Removal) -> GmDieRemoved:
    state = turn.state
    state.pools[removal.pool] = without(state.pools.get(removal.pool, Pool()), removal)
    state.year.gm_dice_removed_by.append(seat)
    _, name = pool_label(state, removal.pool)
    return GmDieRemoved(by=seat, sides=removal.sides, pool=name)


def remove_handed_in(turn: AtlantisTurn) -> None:
    """Carry out the removals that were named early. Whoever finds their die gone can choose another."""
    year = turn.state.year
    for seat, removal in year.removals.items():
        with suppress(Refusal):
            year.news.append(remove(turn, seat, removal))
    year.removals = {}
