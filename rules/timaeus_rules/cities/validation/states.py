"""Checking an imported state, which anyone may have edited. No message gives a value, since it may be a secret."""

from collections.abc import Iterator

from timaeus_rules.cities.commands.scenes import MOST_SCENES
from timaeus_rules.cities.model.dossiers import HIGHEST, LOWEST, Dossier
from timaeus_rules.cities.model.futures import ENDING_KEYS
from timaeus_rules.cities.model.rolls import SIDES, Roll
from timaeus_rules.cities.model.soldiers import (
    COUNTS,
    HIGHEST_COUNT,
    HIGHEST_MODIFIER,
    HIGHEST_STAT,
    MOST_AWARDS,
    MOST_CALLS,
    MOST_STATS,
    STATS,
    Soldier,
)
from timaeus_rules.cities.settings import read_ranks
from timaeus_rules.cities.state import PERSUADING, EndGame, Phase, State
from timaeus_rules.cities.validation.limits import MOST_POINTS
from timaeus_rules.core.seats import SeatId, Seats
from timaeus_rules.parsing.durations import LONGEST
from timaeus_rules.parsing.text import NAME_LIMIT, fold
from timaeus_rules.refusal import Refusal

_MOST_OWED = 10
_AFTER_A_MISSION = (Phase.REVIEW, Phase.BALLOT, Phase.PROFILING, Phase.BASE)

Checks = Iterator[tuple[bool, str]]


def check(state: State, seats: Seats) -> None:
    for sound, what in _checks(state, seats):
        if not sound:
            raise Refusal(f"That file cannot be played: something is wrong with {what}. Use an unedited export.")


def _checks(state: State, seats: Seats) -> Checks:
    settings, mission, soldiers = state.settings, state.mission, set(state.soldiers)
    yield read_ranks(", ".join(settings.ranks)) == settings.ranks, "the ranks"
    lengths = (value for name, value in settings if name.endswith("_length") and value is not None)
    yield all(0 < each.total_seconds() <= LONGEST.total_seconds() for each in lengths), "a length of time"
    yield all(0 <= each <= MOST_POINTS for each in (state.hope, state.despair, state.moves_owed)), "the Future Bag"
    yield set(state.private) == set(seats), "the secrets"
    for seat, dossier in state.private.items():
        yield _dossier_is_sound(dossier, seat), "the secrets"
    yield len({fold(each.name) for each in state.soldiers.values()}) == len(soldiers), "the soldiers' names"
    for seat, soldier in state.soldiers.items():
        yield soldier.seat == seat and soldier.rank in settings.ranks and soldier.fate is None, "a soldier"
    for soldier in (*state.soldiers.values(), *state.gone):
        yield soldier.seat in seats and _sheet_is_sound(soldier), "a soldier"
    yield all(each.fate for each in state.gone), "the fallen"
    yield 1 <= mission.number <= MOST_POINTS and len(mission.scenes) <= MOST_SCENES and state.wait >= 0, "the mission"
    yield state.phase not in _AFTER_A_MISSION or mission.outcome is not None, "the mission"
    yield {*mission.subjects, *(each.seat for each in mission.moments)} <= soldiers, "the mission"
    yield all(set(each.admirers) <= set(seats) for each in mission.moments), "a Moment"
    yield all(set(each.agreed) <= soldiers for each in mission.ventures), "a venture"
    for last in state.open_rolls:
        yield last.roll.seat in soldiers and _roll_is_sound(last.roll), "the last roll"
        yield last == state.last_roll_in(last.move.room), "the last roll"
    yield not any(each.room.is_secret for each in mission.moments), "a Moment"
    yield set(state.endings) <= set(ENDING_KEYS), "the endings"
    yield (state.endgame is not None) == (state.phase in (*PERSUADING, Phase.ENVELOPES, Phase.ENDED)), "the EndGame"
    yield state.endgame is None or _endgame_is_sound(state, state.endgame, seats), "the EndGame"


def _roll_is_sound(roll: Roll) -> bool:
    return bool(roll.modifiers) and all(1 <= face <= SIDES for face in roll.dice)


def _dossier_is_sound(dossier: Dossier, seat: SeatId) -> bool:
    roll = dossier.answer.roll
    return (
        LOWEST <= dossier.loyalty <= HIGHEST
        and all(0 <= each <= MOST_POINTS for each in (dossier.hope, dossier.despair))
        and all(0 <= each <= _MOST_OWED for each in (dossier.hope_owed, dossier.despair_owed))
        and (roll is None or (roll.seat == seat and _roll_is_sound(roll)))
    )


def _sheet_is_sound(soldier: Soldier) -> bool:
    return (
        0 < len(soldier.name) <= NAME_LIMIT
        and set(STATS) <= set(soldier.stats)
        and len(soldier.stats) <= MOST_STATS
        and all(abs(value) <= HIGHEST_STAT for value in soldier.stats.values())
        and all(0 <= getattr(soldier, count) <= HIGHEST_COUNT for count in COUNTS)
        and max(abs(soldier.forward), abs(soldier.ongoing)) <= HIGHEST_MODIFIER
        and len(soldier.awards) <= MOST_AWARDS
        and len({move.call for move in soldier.called_to}) == len(soldier.called_to) <= MOST_CALLS
        and all(move.stat in soldier.stats for move in soldier.called_to)
    )


def _endgame_is_sound(state: State, endgame: EndGame, seats: Seats) -> bool:
    living, phase = set(endgame.names) & set(state.soldiers), state.phase
    waiting = [*endgame.to_speak, *endgame.may_cross]
    return (
        set(endgame.wishes) <= set(endgame.names) <= set(seats)
        and {endgame.caller, endgame.speaker, *waiting, *endgame.agents} <= set(endgame.sides) <= living
        and len(set(waiting)) == len(waiting)
        and (endgame.target in living - set(endgame.sides) if phase in PERSUADING[1:] else endgame.target is None)
        and bool(endgame.may_cross) == (phase is Phase.ENVELOPES)
        and (endgame.future is not None) == (phase is Phase.ENDED)
    )
