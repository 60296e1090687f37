"""What one person may see, built by naming it."""

from dataclasses import dataclass

from timaeus_rules.cities.commands.profiles import may_request
from timaeus_rules.cities.commands.ventures import unmourned
from timaeus_rules.cities.dossiers import Answer, Side
from timaeus_rules.cities.settings import CitiesSettings
from timaeus_rules.cities.soldiers import Soldier
from timaeus_rules.cities.state import EndGame, Finding, Mission, OpenRoll, Phase, State
from timaeus_rules.cities.waiting import deciding
from timaeus_rules.seats import Seat, SeatId, Seats


@dataclass(frozen=True)
class Own:
    """A player's soldier, with their secrets."""

    soldier: Soldier
    loyalty: int
    wish: Side | None
    hope: int
    despair: int
    answer: Answer
    may_call: bool
    may_request: bool


@dataclass(frozen=True)
class Files:
    """What only the GM sees."""

    hope: int
    despair: int
    moves_owed: int
    findings: tuple[Finding, ...]
    endings: dict[str, str]


@dataclass(frozen=True)
class View:
    settings: CitiesSettings
    phase: Phase
    wait: int
    mission: Mission
    soldiers: dict[SeatId, Soldier]
    gone: tuple[Soldier, ...]
    unmourned: tuple[str, ...]
    last_roll: OpenRoll | None
    endgame: EndGame | None
    deciding: tuple[SeatId, ...]
    own: Own | None
    files: Files | None


def _own(state: State, seat: SeatId) -> Own:
    dossier, soldier, mission = state.private[seat].model_copy(deep=True), state.soldiers[seat], state.mission
    asked = dossier.request is not None and dossier.request[0] == mission.number
    in_time = mission.outcome is None or state.phase is Phase.REVIEW
    return Own(
        soldier=soldier,
        loyalty=dossier.loyalty,
        wish=dossier.wish,
        hope=min(dossier.hope, state.hope),
        despair=min(dossier.despair, state.despair),
        answer=dossier.answer_in(state.wait),
        may_call=dossier.at_an_end,
        may_request=may_request(state, soldier) and in_time and not asked,
    )


def view(state: State, viewer: Seat | None, seats: Seats) -> View:
    seat = viewer if viewer and viewer.present else None
    files = Files(state.hope, state.despair, state.moves_owed, tuple(state.findings), state.endings)
    return View(
        settings=state.settings,
        phase=state.phase,
        wait=state.wait,
        mission=state.mission,
        soldiers=dict(sorted(state.soldiers.items())),
        gone=tuple(state.gone),
        unmourned=tuple(each.name for each in unmourned(state)),
        last_roll=state.last_roll,
        endgame=state.endgame,
        deciding=tuple(deciding(state)),
        own=_own(state, seat.id) if seat and not seat.gm and seat.id in state.soldiers else None,
        files=files if seat and seat.gm else None,
    )
