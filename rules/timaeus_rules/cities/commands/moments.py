"""Moments of Hope and of Despair."""

from dataclasses import dataclass

from timaeus_rules.cities.events import MomentTold
from timaeus_rules.cities.model.rolls import Grade, Modifier, Purpose
from timaeus_rules.cities.model.soldiers import OPINION, Gain
from timaeus_rules.cities.play import bag, rolling
from timaeus_rules.cities.play.lookup import own_soldier, require_open_play
from timaeus_rules.cities.state import CitiesCommand, CitiesTurn, Moment, Mood, State
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.text import read_passage
from timaeus_rules.refusal import Refusal, Stale

MOMENT_LIMIT = 3000


def _show(turn: CitiesTurn, moment: Moment, *, rolled: bool) -> None:
    turn.tell(
        MomentTold(topic=f"moment:{moment.id}", author=moment.seat, moment=moment, rolled=rolled).within(moment.room)
    )


def _judges(turn: CitiesTurn, moment: Moment) -> set[SeatId]:
    """Return who judges whether a Moment is better than the last. Nobody judges the first of a mission."""
    return set() if moment.first else set(turn.state.on_hand(turn.seats)) - {moment.seat}


def roll_moment(turn: CitiesTurn, moment: Moment) -> None:
    state, soldier = turn.state, turn.state.soldiers[moment.seat]
    state.mission.moments = [each for each in state.mission.moments if each.id != moment.id]
    better = bool(moment.admirers) and _judges(turn, moment) <= set(moment.admirers)
    bonuses = {"first Moment": moment.first, "better than the last": better, "Resource": moment.burned}
    modifiers = (Modifier(source, 1) for source, earned in bonuses.items() if earned)
    roll = rolling.roll(turn, soldier, Purpose(moment.mood), OPINION, *modifiers)
    _show(turn, moment, rolled=True)
    rolling.show(turn, roll, moment.room)
    if moment.mood is Mood.DESPAIR:
        bag.gain(state, soldier, Mood.DESPAIR, 2 if roll.grade is Grade.MISS else 1)
        if roll.grade is Grade.FULL:
            soldier.gains.append(Gain.EDGE)
        soldier.forward = int(roll.grade is Grade.PARTIAL)
    elif roll.grade is not Grade.MISS:
        bag.gain(state, soldier, Mood.HOPE)
        soldier.forward = 1 if roll.grade is Grade.FULL else -1


def roll_all(turn: CitiesTurn) -> None:
    for moment in turn.state.mission.moments:
        turn.warn(f"{moment.who}'s Moment is rolled now, without the +1 for being found better than the last.")
    for moment in list(turn.state.mission.moments):
        roll_moment(turn, moment)


def _put_to_the_table(turn: CitiesTurn, moment: Moment) -> None:
    if _judges(turn, moment) <= set(moment.admirers):
        roll_moment(turn, moment)
    else:
        mission = turn.state.mission
        mission.moments = [*(each for each in mission.moments if each.id != moment.id), moment]
        _show(turn, moment, rolled=False)


def _unrolled(state: State, moment_id: int) -> Moment:
    for moment in state.mission.moments:
        if moment.id == moment_id:
            return moment
    raise Stale("That Moment has been rolled already, or was undone.")


@dataclass(frozen=True)
class TellMoment(CitiesCommand):
    mood: Mood
    text: str
    burn: bool = False

    def run(self, turn: CitiesTurn) -> None:
        require_open_play(turn.state)
        soldier, mission = own_soldier(turn), turn.state.mission
        if turn.context.room.is_secret:
            raise Refusal("The whole squad hears a Moment and judges it, so it cannot be private. Tell it in the open.")
        if soldier.had_moment:
            raise Refusal(f"{soldier.name} has had a Moment in this mission. There is another in the next.")
        if self.burn and not soldier.resources:
            raise Refusal(f"{soldier.name} has no Resource to burn. Tell it without.")
        moment = Moment(
            text=turn.sign(read_passage(self.text, "A Moment", MOMENT_LIMIT)),
            id=turn.context.next_id(),
            seat=soldier.seat,
            who=soldier.name,
            mood=self.mood,
            first=not mission.moments_told,
            burned=self.burn,
            room=turn.context.room,
        )
        soldier.had_moment = True
        soldier.resources -= int(self.burn)
        mission.moments_told += 1
        _put_to_the_table(turn, moment)


@dataclass(frozen=True)
class AdmireMoment(CitiesCommand):
    moment: int

    def run(self, turn: CitiesTurn) -> None:
        moment, seat = _unrolled(turn.state, self.moment), own_soldier(turn).seat
        if seat == moment.seat:
            raise Refusal("That is for the others to say. You can roll without waiting for them.")
        if seat in moment.admirers:
            raise Refusal("You have said so already.")
        _put_to_the_table(turn, moment.but(admirers=(*moment.admirers, seat)))


@dataclass(frozen=True)
class RollMoment(CitiesCommand):
    moment: int

    def run(self, turn: CitiesTurn) -> None:
        moment = _unrolled(turn.state, self.moment)
        if turn.actor.id != moment.seat and not turn.actor.gm:
            raise Refusal(f"That is {moment.who}'s Moment, and only their player or the GM can roll it.")
        if turn.actor.id != moment.seat:
            turn.warn(f"{moment.who}'s Moment is rolled for them, without waiting for the others to find it better.")
        roll_moment(turn, moment)
