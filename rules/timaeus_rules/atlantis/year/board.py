"""Atlantis's part of the board."""

from timaeus_rules.atlantis.characters.people import CITY, Character
from timaeus_rules.atlantis.lookup import own_pools, pool_label
from timaeus_rules.atlantis.state import Phase, State
from timaeus_rules.atlantis.tasks.orders import absent_players
from timaeus_rules.core.events import Board
from timaeus_rules.core.models import Value
from timaeus_rules.core.seats import SeatId, Seats, present
from timaeus_rules.parsing.dice import Die


class Draft(Value):
    """An action that has been handed in, and can still be changed."""

    number: int
    dice: tuple[Die, ...]
    more: int


class Outlook(Value):
    """What a character will do if their player says no more."""

    name: str
    acted: bool
    drafts: tuple[Draft, ...]
    order_cap: int
    """The most dice that the standing order may spend, or 0 if no order will serve."""


class Place(Value):
    """One seat's part of the board."""

    seat: SeatId
    characters: tuple[Outlook, ...]
    pools: tuple[tuple[str, str, int], ...]
    """The emoji, name and size of each pool, with the year pool first."""
    awarded: int
    dry_years: int


class BoardShown(Board):
    kind = "atlantis.board"
    year: int
    phase: Phase
    levels: tuple[tuple[str, int], ...]
    narrator: SeatId | None
    has_stake: bool
    places: tuple[Place, ...]
    has_sealed: bool = False


def board(state: State, seats: Seats) -> BoardShown:
    state = state.known_by(None)
    year = state.year
    city = [(state.statists[CITY].name, state.potency(CITY))] if state.stands(CITY) else []
    return BoardShown(
        year=year.number,
        phase=year.phase,
        levels=(*state.engine.world_levels.items(), *city),
        narrator=year.narrator if year.vignette_by is None else None,
        has_stake=bool(year.stake),
        places=tuple(_place(state, seats, seat) for seat in present(seats)),
        has_sealed=year.has_sealed and not year.actions_rolled,
    )


def _place(state: State, seats: Seats, seat: SeatId) -> Place:
    return Place(
        seat=seat,
        characters=tuple(_outlook(state, seats, each) for each in state.characters_of(seat)),
        pools=tuple((*pool_label(state, pool), state.pools[pool].size) for pool in own_pools(state, seat).values()),
        awarded=state.players[seat].awarded,
        dry_years=state.players[seat].dry_years,
    )


def _outlook(state: State, seats: Seats, character: Character) -> Outlook:
    drafts = (
        Draft(number=task.number, dice=task.dice, more=sum(offer.more for offer in task.offers))
        for task in state.actions_of(character.id)
    )
    order = absent_players.will_run(state, seats, character) if state.year.phase.is_before_the_actions else None
    return Outlook(
        name=character.name,
        acted=state.year.has_acted(character.id),
        drafts=tuple(drafts),
        order_cap=order.allowance.cap if order else 0,
    )
