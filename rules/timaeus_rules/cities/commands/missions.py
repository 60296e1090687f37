"""Moving from one wait to the next: the start, downtimes, new missions, and deadlines."""

from dataclasses import dataclass

from timaeus_rules.cities.commands import endgame, finale, gains, moments, profiles, reviews
from timaeus_rules.cities.events import Chose, MissionBegun
from timaeus_rules.cities.model.dossiers import Direction
from timaeus_rules.cities.play import rolling
from timaeus_rules.cities.play.lookup import names_of, own_soldier, require_open_play, require_phase, require_wait
from timaeus_rules.cities.play.waiting import enter_phase, require_may_cut_short, title
from timaeus_rules.cities.state import IN_PRIVATE, PERSUADING, STORY, CitiesCommand, CitiesTurn, Mission, Phase, State
from timaeus_rules.core.seats import SeatId, Seats, available, only
from timaeus_rules.parsing.text import listing
from timaeus_rules.refusal import Refusal


def _begin_mission(turn: CitiesTurn) -> None:
    number = turn.state.mission.number
    turn.tell(MissionBegun(number=number, filed_under=number, calls=available(turn.seats)))
    enter_phase(turn, Phase.MISSION)


def _next_mission(turn: CitiesTurn) -> None:
    state = turn.state
    gains.warn_of_defaults(turn)
    for venture in state.mission.ventures:
        turn.warn(f"Not everyone has agreed to the {venture.cause}, and it lapses.")
    unseen = [seat for seat in state.on_hand(turn.seats) if not state.soldiers[seat].took_scene]
    if state.mission.scenes and unseen:
        turn.warn(f"This mission's scenes lapse, untaken by {listing(names_of(state, unseen))}.")
    if state.mission.despair_token_due:
        turn.warn("The Despair token that the GM may hand out lapses.")
    moments.roll_all(turn)
    gains.take_defaults(turn)
    for soldier in state.soldiers.values():
        soldier.desperate = soldier.had_moment = soldier.took_scene = False
    state.mission = Mission(number=state.mission.number + 1)
    state.close_rolls()
    _begin_mission(turn)


def _end_downtime(turn: CitiesTurn) -> None:
    if turn.state.mission.outcome:
        _next_mission(turn)
    else:
        enter_phase(turn, Phase.MISSION)


_CLOSERS = {
    Phase.REVIEW: reviews.close_review,
    Phase.BALLOT: profiles.close_ballot,
    Phase.PROFILING: profiles.close_profiling,
    Phase.BASE: _next_mission,
    Phase.DOWNTIME: _end_downtime,
    Phase.ENVELOPES: finale.tell_future,
    **dict.fromkeys(PERSUADING, endgame.decide_by_default),
}
"""The function that ends the wait of each phase. A mission has none, since only its review ends it."""
_IF_SILENT = {
    Phase.REVIEW: "Whoever has not answered stays put.",
    Phase.BALLOT: "Whoever has not voted does not vouch, and the profiles are rolled.",
    Phase.PROFILING: "The rolls stand, and anyone who is found to be a risk is re-educated, losing rank and awards.",
    Phase.DOWNTIME: "Whoever has not moved their Loyalty stays put.",
    Phase.PERSUASION: "The turn passes.",
    Phase.MERCY: "The target is swayed.",
    Phase.RECOIL: "The target stays put.",
    Phase.ENVELOPES: "Whoever has not chosen stays with the losers, and the campaign's ending is told.",
}


def _is_empty(state: State, seats: Seats) -> bool:
    """Say whether there is nobody who could answer the wait. The EndGame also skips anyone who is away."""
    if state.phase not in IN_PRIVATE:
        return bool(state.deciding) and all(seats[seat].away or not seats[seat].present for seat in state.deciding)
    squad = state.squad(seats)
    profiled = [seat for seat in state.mission.subjects if seat in squad]
    if state.phase is Phase.BALLOT:
        return not profiled or len(squad) == 1
    return not (profiled if state.phase is Phase.PROFILING else squad)


def skip_empty_waits(turn: CitiesTurn) -> None:
    while _is_empty(turn.state, turn.seats):
        _CLOSERS[turn.state.phase](turn)


class Start(CitiesCommand):
    gm_only = True

    def run(self, turn: CitiesTurn) -> None:
        if turn.state.phase is not Phase.SETUP:
            raise Refusal("The campaign has begun already. /campaign status shows where it stands.")
        _begin_mission(turn)


class DeadlinePassed(CitiesCommand):
    def run(self, turn: CitiesTurn) -> None:
        if end := _CLOSERS.get(turn.state.phase):
            end(turn)


@dataclass(frozen=True)
class EndWait(CitiesCommand):
    wait: int | None = None
    awaited: tuple[SeatId, ...] = ()
    """The players who are not Ready yet, which only the host knows. They are named in the warning."""

    chore = STORY

    def run(self, turn: CitiesTurn) -> None:
        require_wait(turn.state, self.wait)
        if turn.state.phase not in _CLOSERS:
            require_open_play(turn.state)
            raise Refusal("A mission ends with its review. Say how it went, with /commander review.")
        require_may_cut_short(turn)
        self._warn(turn)
        _CLOSERS[turn.state.phase](turn)

    def _warn(self, turn: CitiesTurn) -> None:
        """Warn of what ending the wait does. A typed command always warns, as it may be meant for an earlier wait."""
        state = turn.state
        if state.phase is not Phase.BASE:
            names = listing(turn.seats[seat].name for seat in self.awaited)
            early = f", without waiting for {names}" if names else ""
            turn.warn(f"“{title(state)}” ends now{early}. {_IF_SILENT[state.phase]}")
        elif self.wait is None:
            turn.warn(f"Mission {state.mission.number + 1} begins, with no downtime before it.")
        if state.phase in PERSUADING:
            endgame.warn_of_deaths(turn)


@dataclass(frozen=True)
class CallDowntime(CitiesCommand):
    wait: int | None = None

    chore = STORY

    def run(self, turn: CitiesTurn) -> None:
        require_wait(turn.state, self.wait)
        require_open_play(turn.state)
        if not turn.state.squad(turn.seats):
            raise Refusal("Nobody at the table has a soldier, so a downtime would be for nobody. Let someone enlist.")
        if turn.state.phase is Phase.DOWNTIME:
            require_may_cut_short(turn)
            turn.warn("A downtime is open already. It ends, and another begins in which everyone may move again.")
        for soldier in turn.state.soldiers.values():
            soldier.edges = []
        enter_phase(turn, Phase.DOWNTIME)


@dataclass(frozen=True)
class Shift(CitiesCommand):
    """Move one's Loyalty in a downtime. Someone who has chosen to stay put can still change their mind."""

    direction: Direction
    wait: int | None = None

    def run(self, turn: CitiesTurn) -> None:
        state, seat = turn.state, own_soldier(turn).seat
        require_phase(state, Phase.DOWNTIME, self.wait, "Loyalty shifts freely only in a downtime, which the GM calls.")
        if state.answer(seat).direction not in (None, Direction.STAY):
            raise Refusal("You have moved your Loyalty in this downtime already. You can again in the next.")
        reviews.require_room(state.private[seat], self.direction)
        state.answer(seat).direction = self.direction
        if self.direction is Direction.STAY:
            turn.tell(Chose(audience=only(seat), choice=self.direction))
        else:
            rolling.shift_loyalty(turn, seat, self.direction.step)
