"""Who may take up whom, or make someone new, and the handing over of a character."""

from timaeus_rules.atlantis.characters.people import Character
from timaeus_rules.atlantis.lookup import MOST_MOTIVATIONS
from timaeus_rules.atlantis.state import AtlantisTurn, State
from timaeus_rules.atlantis.tasks import rolling
from timaeus_rules.atlantis.world import news
from timaeus_rules.atlantis.world.notices import notify
from timaeus_rules.core.seats import SeatId, Seats
from timaeus_rules.parsing.emojis import identity
from timaeus_rules.parsing.text import fold
from timaeus_rules.refusal import Refusal


def guardian(character: Character, seats: Seats) -> SeatId | None:
    """Return the player who decides who may take up an unplayed character, or None if anyone may."""
    return character.keeper if not character.given_up and seats[character.keeper].present else None


def _why_no_room(state: State, seats: Seats, seat: SeatId) -> str | None:
    if state.has_room(seats[seat]):
        return None
    return (
        f"{seats[seat].name} already plays {state.characters_of(seat)[0].name}. Change a sheet with /character edit, "
        "or ask the table for another character with /world propose."
    )


def why_not_new(state: State, seats: Seats, seat: SeatId) -> str | None:
    """Say why the player cannot now make a character who has not been introduced, if they cannot."""
    no_room = _why_no_room(state, seats, seat)
    if no_room or seats[seat].gm or not state.sits_out(seat):
        return no_room
    return (
        f"Having lost a character, you sit out until the actions of year {state.players[seat].sits_out} are rolled. "
        "Meanwhile /me offers anyone whom you can take up."
    )


def why_not_take_up(state: State, seats: Seats, seat: SeatId, character: Character) -> str | None:
    """Say why the player could not play this character even with everyone's consent, if they could not."""
    if no_room := _why_no_room(state, seats, seat):
        return no_room
    brought = (each for each in state.motivations.values() if each.character == character.id and not each.retired)
    joined = [*state.motivations_of(seat), *brought]
    unique = min(len({fold(each.name) for each in joined}), len({identity(each.emoji) for each in joined}))
    if unique == len(joined) <= MOST_MOTIVATIONS:
        return None
    return (
        f"With {character.name}'s, {seats[seat].name} would have too many motivations, or two with one "
        "name or emoji. Change that first, with /motivation edit or /motivation retire."
    )


def may_take_up(state: State, seats: Seats, seat: SeatId) -> list[Character]:
    """Return the unplayed characters whom the player can take up or ask for, their own heirs first."""
    free = (each for each in state.characters.values() if each.seat is None)
    possible = (each for each in free if not why_not_take_up(state, seats, seat, each))
    return sorted(possible, key=lambda each: each.keeper != seat)


def hand_over(turn: AtlantisTurn, character: Character, seat: SeatId | None) -> None:
    """Give a character and their motivations to a seat, which is called, or to nobody. Open tasks are withdrawn."""
    state = turn.state
    if seat is not None:
        if why := why_not_take_up(state, turn.seats, seat, character):
            raise Refusal(why)
        character.keeper, state.players[seat].active, state.players[seat].sits_out = seat, character.id, None
        state.players[seat].silent_years = 0
    for task in [each for each in state.tasks.values() if each.doer == character.id]:
        rolling.withdraw(turn, task)
    character.seat, character.order, character.defence = seat, None, None
    character.given_up = seat is None
    for motivation in (each for each in state.motivations.values() if each.character == character.id):
        motivation.seat = seat
    notify(turn, news.PlayerChanged(who=character.name, seat=seat), calls=() if seat is None else (seat,))
