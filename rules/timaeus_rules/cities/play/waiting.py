"""The wait that the game is in. Where answers are private it waits for everyone alike."""

from datetime import timedelta

from timaeus_rules.cities.events import PhaseOpened
from timaeus_rules.cities.model.soldiers import Condition
from timaeus_rules.cities.play.conditions import set_condition
from timaeus_rules.cities.play.duties import duties
from timaeus_rules.cities.play.lookup import names_of
from timaeus_rules.cities.state import IN_PRIVATE, PERSUADING, STORY, CitiesTurn, Phase, State
from timaeus_rules.core.duties import awaited
from timaeus_rules.core.game import Window
from timaeus_rules.core.seats import Seats, present, responsible
from timaeus_rules.refusal import Refusal

_TITLES = {
    Phase.MISSION: "Mission {number}",
    Phase.REVIEW: "Mission {number}, review",
    Phase.BALLOT: "Mission {number}, ballot",
    Phase.PROFILING: "Mission {number}, profiling",
    Phase.BASE: "Mission {number}, back at base",
    Phase.DOWNTIME: "Mission {number}, downtime",
    Phase.PERSUASION: "The EndGame, {name}'s turn",
    Phase.MERCY: "The EndGame, {name}'s choice",
    Phase.RECOIL: "The EndGame, {name}'s answer",
    Phase.ENVELOPES: "The EndGame, the envelopes",
    Phase.ENDED: "The end",
}
_HOLDS = {
    Phase.MISSION: "The GM ends the mission from My turn, or with /commander review.",
    Phase.ENDED: "The story has ended.",
}
"""The phases that no deadline can end, each with its explanation."""
_NOT_ALL_ARRIVED = (
    "Some player's secrets are still sealed from the import, and open when they press Ready. "
    "The GM can go on with /commander next, which counts that soldier as a newcomer."
)


def enter_phase(turn: CitiesTurn, phase: Phase) -> None:
    """Begin a new wait. That ends the scene, and so wakes whoever was unconscious for it."""
    turn.state.phase, turn.state.wait = phase, turn.context.next_id()
    for soldier in turn.state.roster:
        if soldier.condition is Condition.UNCONSCIOUS and phase is not Phase.ENDED:
            set_condition(turn, soldier, Condition.STANDING)


def _length(state: State) -> timedelta | None:
    settings = state.settings
    return {
        Phase.REVIEW: settings.review_length,
        Phase.BALLOT: settings.ballot_length,
        Phase.PROFILING: settings.profiling_length,
        Phase.DOWNTIME: settings.downtime_length,
    }.get(state.phase, settings.turn_length if state.deciding else None)


def is_endless(state: State, seats: Seats) -> bool:
    """Say whether no deadline will end this wait."""
    return _length(state) is None or state.is_held(seats)


def require_may_cut_short(turn: CitiesTurn) -> None:
    """Refuse a player with the GM's chore who would end a wait that has a deadline, in which they have a part."""
    if not (turn.actor.gm or is_endless(turn.state, turn.seats)):
        raise Refusal("Your soldier has a part in this wait, so leave it to its deadline.")


def title(state: State) -> str:
    return _TITLES[state.phase].format(number=state.mission.number, name="".join(names_of(state, state.deciding)))


def window(state: State, seats: Seats) -> Window | None:
    if state.phase is Phase.SETUP:
        return None
    return Window(
        key=f"wait {state.wait}",
        title=title(state),
        length=_length(state),
        awaited=awaited(duties(state, seats), seats),
        hold=_NOT_ALL_ARRIVED if state.is_held(seats) else _HOLDS.get(state.phase),
        holders=responsible(seats, STORY),
        ends_early=state.phase in IN_PRIVATE,
        absent=tuple(seat for seat in present(seats) if not seats[seat].gm and seat not in state.soldiers),
    )


def opening(state: State, seats: Seats, *, calling: bool) -> PhaseOpened:
    endgame = state.endgame
    if endgame and state.phase in PERSUADING:
        about = [seat for seat in (endgame.speaker, endgame.target) if seat is not None]
    else:
        about = state.deciding or state.mission.subjects
    return PhaseOpened(
        phase=state.phase,
        title=title(state),
        outcome=state.mission.outcome,
        names=names_of(state, about),
        calls=awaited(duties(state, seats), seats) if calling else (),
        needs_answer=state.phase is not Phase.PROFILING,
    )
