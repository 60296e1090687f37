"""Turning counters into pyramids, sharing year dice, and the GM's moving of their own."""

from collections.abc import Sequence
from dataclasses import dataclass

from timaeus_rules.atlantis import views
from timaeus_rules.atlantis.dice import blueprints, removals
from timaeus_rules.atlantis.dice.allocation import take
from timaeus_rules.atlantis.dice.pyramids import Pool, Pyramid
from timaeus_rules.atlantis.events import DiceMoved, PoolChanged, SharingChanged
from timaeus_rules.atlantis.lookup import named_pool, own_pools, require_started
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Phase, Removal
from timaeus_rules.atlantis.tasks.task import PoolId
from timaeus_rules.atlantis.world.notices import notify
from timaeus_rules.core.seats import SeatId, gms
from timaeus_rules.core.settings import is_off
from timaeus_rules.parsing.dice import read_terms
from timaeus_rules.parsing.names import find, known
from timaeus_rules.parsing.text import fold
from timaeus_rules.refusal import Refusal, Stale


def _store(turn: AtlantisTurn, pool_id: PoolId, pool: Pool) -> None:
    motivation, old = turn.state.motivations.get(pool_id), turn.state.pools[pool_id]
    if motivation and motivation.statist is not None and len(pool.pyramids) > max(len(old.pyramids), 1):
        raise Refusal("A player keeps only one pyramid for a statist. Add to it with /pyramid place.")
    turn.state.pools[pool_id] = pool
    turn.tell(PoolChanged(pool=views.pool_view(turn.state, pool_id)))


def _sizes(text: str) -> list[int]:
    terms = read_terms(text)
    if any(die.sign < 0 for _, die in terms):
        raise Refusal("A die becomes plus or minus only when it is rolled. Leave the minus out.")
    return [die.sides for count, die in terms for _ in range(count)]


@dataclass(frozen=True)
class BuildPyramid(AtlantisCommand):
    pool: str
    shape: str
    beside: int | None = None
    """How many pyramids the pool had when the shape was suggested, so that one suggestion is built only once."""

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        pool = named_pool(turn.state, turn.actor.id, self.pool)
        if self.beside not in (None, len(turn.state.pools[pool].pyramids)):
            raise Stale(
                "That pool's pyramids have changed since I suggested this, so nothing more was built. "
                "/pyramid show has them, and /pyramid build suggests another."
            )
        pyramid = Pyramid.build(self.shape, turn.state.settings.ladder)
        _store(turn, pool, turn.state.pools[pool].stack(pyramid))


@dataclass(frozen=True)
class KeepToBlueprint(AtlantisCommand):
    """Have a pool's counters placed automatically in this shape from now on. "none" ends that."""

    pool: str
    shape: str
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        state, pool = turn.state, named_pool(turn.state, turn.actor.id, self.pool)
        if is_off(self.shape):
            state.blueprints.pop(pool, None)
        else:
            state.blueprints[pool] = Pyramid.build(self.shape, state.settings.ladder)
            blueprints.follow(state, [pool])
        turn.tell(PoolChanged(pool=views.pool_view(state, pool)))


@dataclass(frozen=True)
class PlaceDice(AtlantisCommand):
    """Place dice one at a time on a pyramid: the one numbered, or the newest, or else a new one."""

    pool: str
    dice: str
    pyramid: int | None = None
    new_row: bool = False

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        pool_id = named_pool(turn.state, turn.actor.id, self.pool)
        pool = turn.state.pools[pool_id]
        index = self._index(pool)
        pyramid = Pyramid() if index is None else pool.pyramids[index]
        for placed, sides in enumerate(_sizes(self.dice)):
            pyramid = pyramid.place(sides, turn.state.settings.ladder, new_row=self.new_row and not placed)
        _store(turn, pool_id, pool.stack(pyramid, index))

    def _index(self, pool: Pool) -> int | None:
        if self.pyramid is None:
            return len(pool.pyramids) - 1 if pool.pyramids else None
        if not 1 <= self.pyramid <= len(pool.pyramids):
            raise Refusal(
                f"There is no pyramid {self.pyramid}: that pool has {len(pool.pyramids)}. "
                "See their numbers with /pyramid show, or start one with /pyramid build."
            )
        return self.pyramid - 1


@dataclass(frozen=True)
class ShareYearDice(AtlantisCommand):
    borrower: SeatId
    shared: bool = True

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        if self.borrower == turn.actor.id:
            raise Refusal("Your year dice are yours already. Name the player to share them with.")
        player = turn.state.players[turn.actor.id]
        others = [seat for seat in player.shares_with if seat != self.borrower]
        player.shares_with = [*others, self.borrower] if self.shared else others
        turn.tell(SharingChanged(lender=turn.actor.id, borrower=self.borrower, shared=self.shared))


@dataclass(frozen=True)
class MoveDice(AtlantisCommand):
    """Move any dice that the GM could roll into another of their pools, as counters."""

    source: str
    dice: str
    destination: str

    gm_only = True
    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        state = turn.state
        source, destination = (named_pool(state, turn.actor.id, name) for name in (self.source, self.destination))
        sizes = _sizes(self.dice)
        _store(turn, source, take([state.pools[source]], sizes)[0])
        _store(turn, destination, state.pools[destination].gain(len(sizes)))
        names = [views.pool_view(state, pool).name for pool in (source, destination)]
        turn.tell(DiceMoved(by=turn.actor.id, dice=len(sizes), source=names[0], destination=names[1]))


@dataclass(frozen=True)
class RemoveGmDie(AtlantisCommand):
    """Remove a GM's counter, or a die at an end of their pyramid, once in each aftermath. It can be named early."""

    pool: str
    die: str = ""
    """The die to remove. By default it is a counter, or else the bottom die of a pyramid."""
    pyramid: int | None = None

    def run(self, turn: AtlantisTurn) -> None:
        state, actor = turn.state, turn.actor
        require_started(state.year.phase)
        if actor.gm:
            raise Refusal("Removing one of the GM's dice is for the other players, in the aftermath.")
        if actor.id in state.year.gm_dice_removed_by:
            raise Refusal("You have removed one of the GM's dice this year. Wait for the next aftermath.")
        pools = [(seat, name, pool) for seat in gms(turn.seats) for name, pool in own_pools(state, seat).items()]
        named = {f"{turn.seats[seat].name}'s {name}": pool for seat, name, pool in pools}
        pool_id = known(self.pool, named) or find(
            self.pool, {name: pool for _, name, pool in pools[::-1]}, "The GM has no pool"
        )
        sides, *more = self._sides(state.pools[pool_id])
        if more:
            raise Refusal("Name one die at the top or bottom of a pyramid, or a counter.")
        removal = Removal(pool=pool_id, sides=sides, pyramid=self.pyramid)
        if state.year.phase is Phase.AFTERMATH:
            notify(turn, removals.remove(turn, actor.id, removal))
            turn.tell(PoolChanged(pool=views.pool_view(state, pool_id)))
        else:
            removals.without(state.pools[pool_id], removal)
            state.year.removals[actor.id] = removal

    def _sides(self, pool: Pool) -> Sequence[int | None]:
        if fold(self.die) not in ("", "counter"):
            return _sizes(self.die)
        pyramids = [each for number, each in enumerate(pool.pyramids, 1) if self.pyramid in (None, number)]
        wants_counter = fold(self.die) or not pyramids or (pool.counters and self.pyramid is None)
        return [None if wants_counter else pyramids[0].dice[0]]
