"""Awards: what reactions mean, and how one giver's award on one post is given, changed and withdrawn."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from timaeus_rules.atlantis.dice.pyramids import MOST_IN_POOL
from timaeus_rules.atlantis.events import AwardSettled, ChipsRefilled, Gift
from timaeus_rules.atlantis.state import CHIPS, AtlantisTurn, State, year_pool
from timaeus_rules.atlantis.tasks.task import PoolId
from timaeus_rules.core.seats import SeatId, available
from timaeus_rules.parsing.emojis import identity


class Mark(NamedTuple):
    """What one reaction meant when it was added: a pool, or else a number of dice."""

    pool: PoolId | None = None
    dice: int = 1


class Wish(NamedTuple):
    """What a giver wants their award to be."""

    pool: PoolId
    dice: int


def marks_for(state: State, receiver: SeatId) -> dict[str, Mark]:
    """Return what each reaction means on a seat's posts, by the emoji's `identity`."""
    settings = state.settings
    meanings = {each.emoji: Mark(each.pool) for each in state.motivations_of(receiver)} | {
        settings.year_emoji: Mark(year_pool(receiver)),
        settings.two_emoji: Mark(dice=2),
        settings.three_emoji: Mark(dice=3),
    }
    return {identity(each): mark for each, mark in reversed(meanings.items())}


def read_mark(state: State, receiver: SeatId, emoji: str) -> Mark | None:
    return marks_for(state, receiver).get(identity(emoji))


def wish(marks: Sequence[Mark], receiver: SeatId) -> Wish | None:
    """Return the award that marks ask for. The first motivation wins over year dice, and a number alone is nothing."""
    pools = sorted((mark.pool for mark in marks if mark.pool), key=lambda pool: pool == year_pool(receiver))
    return Wish(pools[0], max(mark.dice for mark in marks)) if pools else None


def given(gifts: Iterable[Gift]) -> int:
    return sum(gift.dice for gift in gifts)


def settle(turn: AtlantisTurn, receiver: SeatId, gifts: Sequence[Gift], wanted: Wish | None) -> tuple[Gift, ...]:
    """Bring an award as near to the wish as counters, chips and room allow, and say what stands given.

    Dice that cannot be withdrawn go on counting toward the award, so that they are never given twice.
    """
    gifts = [
        gift if wanted and gift.pool == wanted.pool else _withdraw(turn, receiver, gift, gift.dice) for gift in gifts
    ]
    for index in reversed(range(len(gifts))):
        if wanted and (excess := given(gifts) - wanted.dice) > 0:
            gifts[index] = _withdraw(turn, receiver, gifts[index], excess)
    if wanted and wanted.pool in turn.state.pools and (owed := wanted.dice - given(gifts)) > 0:
        gifts.append(_give(turn, receiver, wanted.pool, owed))
    refill_chips(turn)
    return tuple(gift for gift in gifts if gift.dice)


def keep(turn: AtlantisTurn, award: AwardSettled, *, ahead: bool) -> None:
    """Give an award again after an undo.

    Dice for a motivation that is not there yet become year dice. Year dice from a year `ahead` are carried over.
    """
    state, player = turn.state, turn.state.players[award.receiver]
    for pool, dice in sorted(award.changes, key=lambda change: change[1]):
        kept = pool if pool in state.pools else year_pool(award.receiver)
        dice = max(min(dice, MOST_IN_POOL - state.pools[kept].size), -state.pools[kept].counters)
        _transfer(state, award.giver, award.receiver, kept, dice)
        if kept == year_pool(award.receiver) and ahead:
            player.early_dice = max(player.early_dice + dice, 0)
        elif kept == year_pool(award.receiver) and state.year.actions_rolled:
            player.late_dice = max(player.late_dice + dice, 0)


def _give(turn: AtlantisTurn, receiver: SeatId, pool: PoolId, dice: int) -> Gift:
    state = turn.state
    dice = min(dice, MOST_IN_POOL - state.pools[pool].size)
    if state.settings.chips:
        dice = min(dice, state.players[turn.actor.id].chips)
    _transfer(state, turn.actor.id, receiver, pool, dice)
    late = state.year.actions_rolled and pool == year_pool(receiver)
    if late:
        state.players[receiver].late_dice += dice
    return Gift(pool, dice, late)


def _withdraw(turn: AtlantisTurn, receiver: SeatId, gift: Gift, dice: int) -> Gift:
    state, pool = turn.state, turn.state.pools.get(gift.pool)
    if pool is None:
        return gift
    dice = min(dice, gift.dice, pool.counters)
    _transfer(state, turn.actor.id, receiver, gift.pool, -dice)
    if gift.late:
        state.players[receiver].late_dice = max(state.players[receiver].late_dice - dice, 0)
    return gift._replace(dice=gift.dice - dice)


def _transfer(state: State, giver: SeatId, receiver: SeatId, pool: PoolId, dice: int) -> None:
    """Put counters in a pool, or take them out if `dice` is negative, and keep chips and waiting offers in step."""
    state.pools[pool] = state.pools[pool].gain(dice)
    if state.settings.chips:
        state.players[giver].chips = min(max(state.players[giver].chips - dice, 0), CHIPS)
    state.players[receiver].awarded = max(state.players[receiver].awarded + dice, 0)
    for task in state.tasks.values():
        for index, offer in enumerate(task.offers):
            if offer.more and pool in offer.pools:
                others = tuple(each for each in offer.arrived if each != pool)
                task.offers[index] = offer.but(arrived=others + (pool,) * (offer.arrived.count(pool) + dice))


def refill_chips(turn: AtlantisTurn) -> None:
    """Give everyone ten chips again, once at most one player has any left."""
    players = [turn.state.players[seat] for seat in available(turn.seats)]
    holders = sum(player.chips > 0 for player in players)
    if turn.state.settings.chips and holders <= 1 and holders < len(players):
        for player in turn.state.players.values():
            player.chips = CHIPS
        turn.tell(ChipsRefilled())
