"""What one person may see. A view holds only the fields that are named here."""

from dataclasses import dataclass

from timaeus_rules.cities.commands.gains import open_uses
from timaeus_rules.cities.commands.profiles import finding_on, may_request
from timaeus_rules.cities.model.dossiers import Answer, Dossier, Side
from timaeus_rules.cities.model.soldiers import Soldier
from timaeus_rules.cities.model.uses import Use
from timaeus_rules.cities.play.venture_costs import is_possible
from timaeus_rules.cities.play.waiting import is_endless
from timaeus_rules.cities.settings import CitiesSettings
from timaeus_rules.cities.state import OPEN_PLAY, Cause, EndGame, Finding, Mission, Mood, OpenRoll, Phase, State
from timaeus_rules.core.seats import Seat, SeatId, Seats


@dataclass(frozen=True)
class Own:
    """A player's soldier, with their secrets."""

    soldier: Soldier
    loyalty: int
    wish: Side | None
    hope: int
    despair: int
    answer: Answer
    finding: Finding
    """What the GM would learn if the soldier's profiling ended now."""
    may_call: bool
    may_request: bool
    uses: dict[Use, list[SeatId]]
    """What the soldier's gains can buy now, and for whom."""
    causes: tuple[Cause, ...]
    """The ventures that the soldier can propose."""
    in_the_bag: frozenset[Mood]
    """The moods of which the bag holds any points. A refusal would tell the player as much."""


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
    is_endless: bool
    """Whether no deadline will end the wait."""
    mission: Mission
    soldiers: dict[SeatId, Soldier]
    squad: tuple[SeatId, ...]
    gone: tuple[Soldier, ...]
    open_rolls: tuple[OpenRoll, ...]
    """The moves that can still be re-rolled: the table's last, and that of each private scene of the viewer's."""
    endgame: EndGame | None
    uncommitted: tuple[SeatId, ...]
    own: Own | None
    files: Files | None

    @property
    def names(self) -> list[str]:
        """The living soldiers' names."""
        return [each.name for each in self.soldiers.values()]


def _own(state: State, seats: Seats, seat: SeatId) -> Own:
    dossier, soldier, mission = state.private[seat], state.soldiers[seat], state.mission
    answer, asked = dossier.answer_in(state.wait).model_copy(deep=True), dossier.has_requested_in(mission.number)
    in_time = mission.outcome is None or state.phase is Phase.REVIEW
    unproposed = (cause for cause in Cause if all(each.cause is not cause for each in mission.ventures))
    return Own(
        soldier=soldier,
        loyalty=dossier.loyalty,
        wish=dossier.wish,
        hope=min(dossier.hope, state.hope),
        despair=min(dossier.despair, state.despair),
        answer=answer,
        finding=finding_on(state, seat, answer),
        may_call=dossier.at_an_end and state.phase in OPEN_PLAY and not state.awaits_arrivals(seats),
        may_request=may_request(state, soldier) and in_time and not asked and state.endgame is None,
        uses=open_uses(state, soldier),
        causes=tuple(cause for cause in unproposed if is_possible(state, seats, cause, seat)),
        in_the_bag=frozenset(mood for mood in Mood if getattr(state, mood)),
    )


def _without_others_scenes(state: State, viewer: Seat | None) -> State:
    soldiers = {seat: each.known_to(viewer) for seat, each in state.soldiers.items()}
    rolls = [each for each in state.private_rolls if each.move.room.admits(viewer)]
    return state.model_copy(update={"soldiers": soldiers, "private_rolls": rolls})


def view(state: State, viewer: Seat | None, seats: Seats) -> View:
    seat = viewer if viewer and viewer.present else None
    state = _without_others_scenes(state, viewer)
    files = Files(state.hope, state.despair, state.moves_owed, tuple(state.findings), state.endings)
    return View(
        settings=state.settings,
        phase=state.phase,
        wait=state.wait,
        is_endless=is_endless(state, seats),
        mission=state.mission,
        soldiers=dict(sorted(state.soldiers.items())),
        squad=tuple(state.squad(seats)),
        gone=tuple(state.gone),
        open_rolls=tuple(state.open_rolls),
        endgame=state.endgame,
        uncommitted=tuple(state.uncommitted),
        own=_own(state, seats, seat.id) if seat and not seat.gm and seat.id in state.soldiers else None,
        files=files if seat and seat.gm else None,
    )


def known_to(state: State, viewer: Seat | None) -> State:
    """Return the state without others' dossiers and private scenes and, for a player, without the GM's files."""
    own = viewer.id if viewer else None
    private = {seat: dossier if seat == own else Dossier() for seat, dossier in state.private.items()}
    known = _without_others_scenes(state, viewer).model_copy(update={"private": private})
    if not (viewer and viewer.gm):
        known.hope = min(state.hope, max(1, sum(each.hope for each in private.values())))
        known.despair = min(state.despair, max(1, sum(each.despair for each in private.values())))
        known.moves_owed, known.findings, known.endings = 0, [], {}
    return known
