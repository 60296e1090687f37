"""What everyone owes in Fallen Cities, and what threatens them.

A duty that the table waits for follows only from what everyone knows. In a private wait every soldier therefore has
one, whatever they have answered, and only `lost_by_ready`, which nobody else sees, depends on the answer.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from timaeus_rules.cities.model.soldiers import Condition, Move, Soldier
from timaeus_rules.cities.play.venture_costs import is_possible
from timaeus_rules.cities.state import OPEN_PLAY, PERSUADING, STORY, Moment, Phase, Scene, State, Venture
from timaeus_rules.core.duties import Duty, Urgency
from timaeus_rules.core.seats import SeatId, Seats, gms, present, responsible


class Starting(Duty):
    """The GM begins the first mission."""


class Leading(Duty):
    """The GM runs the mission, and says how it went."""


class Regrouping(Duty):
    """Back at base, the GM calls a downtime or the next mission."""


class Offering(Duty):
    """The GM has offered no paired scenes in this mission."""


class Unsealing(Duty):
    """Only the GM can end a wait that is held for secrets which an import left sealed."""


@dataclass(frozen=True, kw_only=True)
class _About(Duty):
    soldier: Soldier


class Honouring(_About):
    """The GM promotes or decorates a soldier whose profile found them solid."""


class Waking(_About):
    """The GM says when the scene is over for an unconscious soldier."""


class Enlisting(Duty):
    """A player has no soldier, or has taken one over and has sealed no envelope."""


class Dying(_About):
    """A soldier is dying. That is a threat to their player, and everyone else is told of it."""


@dataclass(frozen=True, kw_only=True)
class Rolling(Duty):
    move: Move


class Spending(Duty):
    """A soldier holds gains for which no use has been chosen."""


@dataclass(frozen=True, kw_only=True)
class Judging(Duty):
    moment: Moment


@dataclass(frozen=True, kw_only=True)
class Witnessing(Duty):
    scene: Scene


@dataclass(frozen=True, kw_only=True)
class Agreeing(Duty):
    venture: Venture


class Reviewing(Duty):
    """A soldier stays put in the review, or tries for a point."""


class Voting(Duty):
    """A soldier vouches for the profiled, or does not."""


class Profiling(Duty):
    """A soldier answers the roll for their profile, if they have one."""


class Shifting(Duty):
    """A soldier may move their Loyalty in the downtime."""


class Deciding(Duty):
    """The EndGame waits for this soldier's choice."""


class Wavering(Duty):
    """An uncommitted soldier may be purged or killed. They cannot act on it, so they are not waited for."""


def duties(state: State, seats: Seats) -> list[Duty]:
    if state.phase is Phase.ENDED:
        return []
    found = [duty for seat in responsible(seats, STORY) for duty in _of_leader(state, seats, seat)]
    found += (duty for seat in gms(seats) for duty in _of_gm(state, seat))
    for seat in (each for each in present(seats) if not seats[each].gm):
        found += _in_the_endgame(state, seat) if state.endgame else _of_player(state, seats, seat)
    return found


def _of_leader(state: State, seats: Seats, seat: SeatId) -> Iterator[Duty]:
    """Yield the duties of a GM that a player can take on."""
    if kind := {Phase.MISSION: Leading, Phase.BASE: Regrouping}.get(state.phase):
        yield kind(seat=seat)
    if state.is_held(seats):
        yield Unsealing(seat=seat, urgency=Urgency.OWED)
    if state.phase is Phase.MISSION and not state.mission.scenes:
        yield Offering(seat=seat, urgency=Urgency.OWED)
    for soldier in state.roster if state.phase in OPEN_PLAY else ():
        if soldier.condition is Condition.UNCONSCIOUS and (soldier.seat != seat or seats[seat].gm):
            yield Waking(seat=seat, urgency=Urgency.OWED, soldier=soldier.known_to(seats[seat]))


def _of_gm(state: State, seat: SeatId) -> Iterator[Duty]:
    if state.phase is Phase.SETUP:
        yield Starting(seat=seat)
    for soldier in () if state.endgame else state.roster:
        if soldier.condition is Condition.DYING:
            yield Dying(seat=seat, urgency=Urgency.OWED, soldier=soldier)
        if soldier.honour_due:
            yield Honouring(seat=seat, urgency=Urgency.OWED, soldier=soldier)


def _in_the_endgame(state: State, seat: SeatId) -> Iterator[Duty]:
    if seat in state.deciding:
        yield Deciding(seat=seat)
    if state.phase in PERSUADING and seat in state.uncommitted:
        yield Wavering(seat=seat, urgency=Urgency.OWED)
    if state.phase in PERSUADING and seat in state.soldiers and state.private[seat].wish is None:
        yield Enlisting(seat=seat, urgency=Urgency.OWED)


def _of_player(state: State, seats: Seats, seat: SeatId) -> Iterator[Duty]:
    soldier = state.soldiers.get(seat)
    if soldier is None or state.private[seat].wish is None:
        yield Enlisting(seat=seat, urgency=Urgency.OWED)
    if soldier is None:
        return
    for each in state.roster:
        if each.condition is Condition.DYING:
            urgency = Urgency.THREAT if each is soldier else Urgency.OWED
            yield Dying(seat=seat, urgency=urgency, soldier=each.known_to(seats[seat]))
    if in_private := _in_private(state, seat):
        yield in_private
    lapsing = state.phase is Phase.DOWNTIME and state.mission.outcome is not None
    if soldier.gains:
        yield Spending(seat=seat, urgency=Urgency.OWED, lost_by_ready=lapsing)
    if state.phase in OPEN_PLAY:
        yield from _in_the_open(state, seats, soldier, lapsing)


def _in_private(state: State, seat: SeatId) -> Duty | None:
    answer = state.private[seat].answer_in(state.wait)
    match state.phase:
        case Phase.REVIEW:
            return Reviewing(seat=seat, lost_by_ready=answer.direction is None)
        case Phase.BALLOT:
            return Voting(seat=seat, lost_by_ready=bool(set(state.mission.subjects) - {seat, *answer.vouches}))
        case Phase.PROFILING:
            return Profiling(seat=seat, lost_by_ready=answer.roll is not None and not answer.accepted)
        case Phase.DOWNTIME:
            return Shifting(seat=seat, lost_by_ready=answer.direction is None)
    return None


def _in_the_open(state: State, seats: Seats, soldier: Soldier, lapsing: bool) -> Iterator[Duty]:
    """Yield a soldier's duties in open play. `lapsing` says that the mission ends when this wait does."""
    mission, seat = state.mission, soldier.seat
    for move in soldier.called_to if soldier.condition is Condition.STANDING else ():
        yield Rolling(seat=seat, urgency=Urgency.OWED if move.room.is_secret else Urgency.AWAITED, move=move)
    for moment in mission.moments:
        if seat not in (moment.seat, *moment.admirers):
            yield Judging(seat=seat, urgency=Urgency.OWED, lost_by_ready=lapsing, moment=moment)
    if mission.scenes and not soldier.took_scene:
        yield Witnessing(seat=seat, urgency=Urgency.OWED, lost_by_ready=lapsing, scene=mission.scenes[-1])
    for venture in mission.ventures:
        is_next = seat not in venture.agreed or set(state.on_hand(seats)) <= set(venture.agreed)
        if is_next and is_possible(state, seats, venture.cause, seat):
            yield Agreeing(seat=seat, urgency=Urgency.OWED, lost_by_ready=lapsing, venture=venture)
