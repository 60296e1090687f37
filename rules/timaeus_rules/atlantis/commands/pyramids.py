"""Turning counters into pyramids, sharing year dice, and the GM's moving of their own."""

from dataclasses import dataclass

from timaeus_rules.atlantis import views
from timaeus_rules.atlantis.events import DiceMoved, PoolChanged, SharingChanged
from timaeus_rules.atlantis.lookup import named_pool, own_pools
from timaeus_rules.atlantis.news import Matter, notify
from timaeus_rules.atlantis.pyramids import Pool, Pyramid
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Phase
from timaeus_rules.atlantis.taking import take
from timaeus_rules.atlantis.tasks import PoolId
from timaeus_rules.dice import read_terms
from timaeus_rules.names import find, known
from timaeus_rules.refusal import Refusal
from timaeus_rules.seats import SeatId, gms
from timaeus_rules.text import fold


def _store(turn: AtlantisTurn, pool_id: PoolId, pool: Pool) -> None:
    motivation = turn.state.motivations.get(pool_id)
    if (
        motivation
        and motivation.statist is not None
        and len(pool.pyramids) > max(len(turn.state.pools[pool_id].pyramids), 1)
    ):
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

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        pool = named_pool(turn.state, turn.actor.id, self.pool)
        pyramid = Pyramid.build(self.shape, turn.state.settings.ladder)
        _store(turn, pool, turn.state.pools[pool].stack(pyramid))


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
    """Any dice that the GM could roll, they can put in another of their pools, as counters."""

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
    """Once in each aftermath: a counter, or a die at either end of a pyramid."""

    pool: str
    die: str = "counter"
    pyramid: int | None = None

    def run(self, turn: AtlantisTurn) -> None:
        state, actor = turn.state, turn.actor
        if actor.gm or state.year.phase is not Phase.AFTERMATH:
            raise Refusal("Removing one of the GM's dice is for the other players, in the aftermath.")
        if actor.id in state.year.gm_dice_removed_by:
            raise Refusal("You have removed one of the GM's dice this year. Wait for the next aftermath.")
        pools = [(seat, name, pool) for seat in gms(turn.seats) for name, pool in own_pools(state, seat).items()]
        named = {f"{turn.seats[seat].name}'s {name}": pool for seat, name, pool in pools}
        pool_id = known(self.pool, named) or find(
            self.pool, {name: pool for _, name, pool in pools[::-1]}, "The GM has no pool"
        )
        _store(turn, pool_id, self._without_the_die(state.pools[pool_id]))
        state.year.gm_dice_removed_by.append(actor.id)
        what = "counter" if fold(self.die) == "counter" else f"d{_sizes(self.die)[0]}"
        notify(
            turn, Matter.DICE, f"{actor.name} removes a {what} from the GM's {views.pool_view(state, pool_id).name}."
        )

    def _without_the_die(self, pool: Pool) -> Pool:
        if fold(self.die) == "counter":
            if not pool.counters:
                raise Refusal(f"That pool has no counters, only {pool}. Name a die from a pyramid's end.")
            return pool.but(counters=pool.counters - 1)
        sides, *more = _sizes(self.die)
        for index, pyramid in enumerate(pool.pyramids):
            top = pyramid.dice[-1] == sides
            if not more and self.pyramid in (None, index + 1) and (top or pyramid.dice[0] == sides):
                left = pyramid.take(top=top, bottom=not top)
                return Pool.of(pool.counters, (*pool.pyramids[:index], left, *pool.pyramids[index + 1 :]))
        raise Refusal(f"Name one die at the top or bottom of a pyramid, or a counter. That pool has {pool}.")
