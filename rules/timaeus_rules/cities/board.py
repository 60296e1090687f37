"""Fallen Cities' part of the board."""

from timaeus_rules.cities.model.dossiers import Side
from timaeus_rules.cities.model.soldiers import Condition, Token
from timaeus_rules.cities.state import Outcome, Phase, State
from timaeus_rules.core.events import Board
from timaeus_rules.core.models import Value
from timaeus_rules.core.seats import SeatId, Seats


class Place(Value):
    seat: SeatId
    name: str
    rank: str
    wounds: int
    condition: Condition
    token: Token
    side: Side | None


class BoardShown(Board):
    kind = "cities.board"
    mission: int
    phase: Phase
    outcome: Outcome | None
    places: tuple[Place, ...]


def board(state: State, seats: Seats) -> BoardShown:
    sides = state.endgame.sides if state.endgame else {}
    places = (
        Place(
            seat=each.seat,
            name=each.name,
            rank=each.rank,
            wounds=each.wounds,
            condition=each.condition,
            token=each.token,
            side=sides.get(each.seat),
        )
        for each in map(state.soldiers.__getitem__, state.squad(seats))
    )
    mission = state.mission
    return BoardShown(mission=mission.number, phase=state.phase, outcome=mission.outcome, places=tuple(places))
