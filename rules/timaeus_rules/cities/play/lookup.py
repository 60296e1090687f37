"""Finding soldiers, and refusing what comes at the wrong time."""

from collections.abc import Collection

from timaeus_rules.cities.model.soldiers import Soldier
from timaeus_rules.cities.state import OPEN_PLAY, CitiesTurn, Phase, State
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.names import find
from timaeus_rules.refusal import Refusal, Stale


def own_soldier(turn: CitiesTurn) -> Soldier:
    if turn.actor.gm:
        raise Refusal("That is for the players, and the Commander has no soldier. /me shows what you can do.")
    if turn.actor.id not in turn.state.soldiers:
        raise Refusal("You have no soldier. Enlist one with /cities soldier.")
    return turn.state.soldiers[turn.actor.id]


def named_soldier(state: State, typed: str) -> Soldier:
    return find(typed, {each.name: each for each in state.soldiers.values()}, "There is no soldier")


def names_of(state: State, seats: Collection[SeatId]) -> tuple[str, ...]:
    return tuple(state.soldiers[seat].name for seat in seats)


def require_before_endgame(state: State) -> None:
    if state.phase is Phase.ENDED:
        raise Refusal("The story has ended. /campaign export keeps it.")
    if state.endgame:
        raise Refusal("The EndGame has begun, and it is too late for that. /me shows what is left to do.")


def require_open_play(state: State) -> None:
    require_before_endgame(state)
    if state.phase is Phase.SETUP:
        raise Refusal("The campaign has not begun. The GM begins it with /campaign start.")
    if state.phase not in OPEN_PLAY:
        raise Refusal("That must wait until the review and its profiles are over. /me shows what is awaited.")


def require_wait(state: State, wait: int | None) -> None:
    """Refuse a button or form that was made in another wait than the present one."""
    if wait not in (None, state.wait):
        raise Stale("That was for a wait which is over. /me shows what is awaited now.")


def require_phase(state: State, phase: Phase, wait: int | None, otherwise: str) -> None:
    require_wait(state, wait)
    if state.phase is not phase:
        raise Refusal(f"{otherwise} /me shows what you can do now.")
