"""From one wait to the next: the start, downtimes, new missions, and what silence does."""

from dataclasses import dataclass

from timaeus_rules.cities import rolling
from timaeus_rules.cities.commands import endgame, gains, moments, profiles, reckoning, reviews
from timaeus_rules.cities.dossiers import Direction
from timaeus_rules.cities.events import MissionBegun
from timaeus_rules.cities.lookup import own_soldier, require_open_play, require_phase, require_wait
from timaeus_rules.cities.state import PERSUADING, CitiesCommand, CitiesTurn, Mission, Phase
from timaeus_rules.cities.waiting import deciding, enter
from timaeus_rules.refusal import Refusal
from timaeus_rules.seats import present


def _begin_mission(turn: CitiesTurn) -> None:
    number, seats = turn.state.mission.number, turn.seats
    calls = tuple(seat for seat in present(seats) if not seats[seat].away)
    turn.tell(MissionBegun(number=number, filed_under=number, calls=calls))
    enter(turn, Phase.MISSION)


def _next_mission(turn: CitiesTurn) -> None:
    state = turn.state
    moments.roll_all(turn)
    gains.take_defaults(turn)
    for soldier in state.soldiers.values():
        soldier.desperate = soldier.had_moment = soldier.took_scene = False
    state.mission, state.last_roll = Mission(number=state.mission.number + 1), None
    _begin_mission(turn)


def _end_downtime(turn: CitiesTurn) -> None:
    if turn.state.mission.outcome:
        _next_mission(turn)
    else:
        enter(turn, Phase.MISSION)


_ENDS = {
    Phase.REVIEW: reviews.close_review,
    Phase.BALLOT: profiles.close_ballot,
    Phase.PROFILING: profiles.close_profiling,
    Phase.BASE: _next_mission,
    Phase.DOWNTIME: _end_downtime,
    Phase.ENVELOPES: reckoning.tell_future,
    **dict.fromkeys(PERSUADING, endgame.in_silence),
}


def skip_the_absent(turn: CitiesTurn) -> None:
    """The EndGame does not wait for someone who is away or has left."""
    seats = turn.seats
    while (due := deciding(turn.state)) and all(seats[seat].away or not seats[seat].present for seat in due):
        _ENDS[turn.state.phase](turn)


@dataclass(frozen=True)
class Start(CitiesCommand):
    gm_only = True

    def run(self, turn: CitiesTurn) -> None:
        if turn.state.phase is not Phase.SETUP:
            raise Refusal("The campaign has begun already. /campaign status shows where it stands.")
        _begin_mission(turn)


@dataclass(frozen=True)
class DeadlinePassed(CitiesCommand):
    def run(self, turn: CitiesTurn) -> None:
        if end := _ENDS.get(turn.state.phase):
            end(turn)


@dataclass(frozen=True)
class EndWait(CitiesCommand):
    wait: int | None = None

    gm_only = True

    def run(self, turn: CitiesTurn) -> None:
        require_wait(turn.state, self.wait)
        if turn.state.phase not in _ENDS:
            require_open_play(turn.state)
            raise Refusal("A mission ends with its review. Say how it went, with /commander review.")
        _ENDS[turn.state.phase](turn)


@dataclass(frozen=True)
class CallDowntime(CitiesCommand):
    wait: int | None = None

    gm_only = True

    def run(self, turn: CitiesTurn) -> None:
        require_wait(turn.state, self.wait)
        require_open_play(turn.state)
        for soldier in turn.state.soldiers.values():
            soldier.edges = []
        enter(turn, Phase.DOWNTIME)


@dataclass(frozen=True)
class Shift(CitiesCommand):
    direction: Direction
    wait: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        state, seat = turn.state, own_soldier(turn).seat
        require_phase(state, Phase.DOWNTIME, self.wait, "Loyalty shifts freely only in a downtime, which the GM calls.")
        if state.answer(seat).direction:
            raise Refusal("You have moved your Loyalty in this downtime already. You can again in the next.")
        reviews.require_room(state.private[seat], self.direction)
        state.answer(seat).direction = self.direction
        rolling.shift(turn, seat, self.direction.step)
