"""Checking that an imported state is one that play could have reached."""

from collections.abc import Iterable, Sequence

from timaeus_rules.core.rooms import Room, is_private
from timaeus_rules.core.seats import Seats
from timaeus_rules.drives.commands.harm import EFFECT_LIMIT
from timaeus_rules.drives.commands.table import TITLE_LIMIT
from timaeus_rules.drives.model.characters import (
    ATTRIBUTES,
    DRIVES_EACH,
    HIGHEST_LEVEL,
    HIGHEST_RATING,
    MOST_EFFECTS,
    MOST_POINTS,
    MOST_TRAITS,
    Character,
    xp_to_leave,
)
from timaeus_rules.drives.model.checks import LARGEST_MODIFIER, SIDES, Check, CheckDie
from timaeus_rules.drives.play import creation
from timaeus_rules.drives.play.attempts import WHAT_LIMIT, check_size
from timaeus_rules.drives.state import MOST_CALLS, MOST_CHARACTERS, Call, State, latest
from timaeus_rules.parsing.durations import LONGEST, SHORTEST
from timaeus_rules.parsing.text import NAME_LIMIT, check_range, fold, read_line
from timaeus_rules.refusal import Refusal

_LARGEST = 10**9
"""The largest id or number, since these must fit in a button's id."""


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise Refusal(f"{fault}.")


def _fits(number: int, room: Room) -> bool:
    """Say whether an id or a check's number could have been given out in this room."""
    return 0 < abs(number) <= _LARGEST and is_private(number) == room.is_secret


def _distinct(names: Iterable[str]) -> bool:
    folded = [fold(name) for name in names]
    return len(set(folded)) == len(folded)


def check(state: State, seats: Seats) -> None:
    """Refuse a state that play could not reach. Budgets are not checked, since the GM may have set any rating."""
    check_range(state.chapter, "The chapter", 1, _LARGEST)
    check_range(state.wait, "The wait's id", 0, _LARGEST)
    _require(len(state.title) <= TITLE_LIMIT, "The chapter's title is too long")
    _require(state.started or not state.ended, "The story has ended without having begun")
    length = state.settings.call_length
    _require(length is None or SHORTEST <= length <= LONGEST, "The setting call-length is out of range")
    everyone = [*state.characters.items(), *state.applicants.items()]
    _require(len(dict(everyone)) == len(everyone), "Two characters have one id")
    _require(_distinct(each.name for _, each in everyone), "Two characters have one name")
    for key, character in everyone:
        _require(key == character.id and character.seat in seats, "A character has the wrong id, or no seat")
        check_character(character)
        if key in state.characters and state.settings.keeps_hit_points:
            _require(len(character.hit_dice) >= character.level and character.max_hp > 0, "Hit points are missing")
    _require(set(state.active) == {each.seat for each in state.characters.values()}, "An active character is missing")
    for seat, active in state.active.items():
        own = [each.id for each in state.characters_of(seat)]
        _require(active in own and len(own) <= MOST_CHARACTERS, "A seat has another's character, or too many")
    _require(len(state.calls) <= (MOST_CALLS if state.in_play else 0), "Too many checks are called for")
    for key, call in state.calls.items():
        _require(key == call.id and _fits(key, call.room), "A call has the wrong id")
        _check_call(state, seats, call)
    for checks in (state.checks, state.failed_saves):
        _require(len({each.number for each in latest(checks)}) == len(checks), "Checks repeat, or are too many")
        for each in checks:
            _check_rolled(state, seats, each)
    for hook in state.hooks:
        _require(hook.character in state.characters and 0 <= hook.drive < DRIVES_EACH, "A hook is on no drive")
        check_range(hook.chapter, "A hook's chapter", 1, state.chapter)


def check_character(character: Character) -> None:
    check_range(character.id, "A character's id", 1, _LARGEST)
    _require(creation.read_name(character.name) == character.name, "A character's name is malformed")
    read_line(character.calling, "A class")
    _require(len(character.description) <= creation.DESCRIPTION_LIMIT, "A description is too long")
    creation.check_drives(character.drives)
    for drive in character.drives:
        read_line(drive.text, "A drive", creation.DRIVE_LIMIT)
    _require(tuple(each.name for each in character.attributes) == ATTRIBUTES, "A character's attributes are wrong")
    names = [creation.read_trait_name(each.name) for each in character.traits]
    _require(len(names) <= MOST_TRAITS and _distinct(names), "A character's traits repeat, or are too many")
    for rated in (*character.attributes, *character.traits):
        check_range(rated.rating, "A rating", 1, HIGHEST_RATING)
    check_range(character.level, "A level", 1, HIGHEST_LEVEL)
    check_range(character.xp, "Experience", 0, xp_to_leave(character.level) - 1)
    for points in (character.points, character.untrained, character.luck):
        check_range(points, "Luck and trait points", 0, MOST_POINTS)
    _require(len(character.hit_dice) <= HIGHEST_LEVEL, "A character has too many hit dice")
    for face in character.hit_dice:
        check_range(face, "A hit die", 1, SIDES)
    check_range(character.hp_granted, "A change to maximum hit points", -MOST_POINTS, MOST_POINTS)
    check_range(character.hp, "Hit points", 0, character.max_hp)
    _require(len(character.effects) <= MOST_EFFECTS, "A character has too many effects")
    for effect in character.effects:
        read_line(effect, "An effect", EFFECT_LIMIT)


def _check_dice(dice: Sequence[CheckDie], *, rolled: bool) -> None:
    check_size(dice, "the character")
    _require(len({die.name for die in dice}) == len(dice), "A check has one die twice")
    for die in dice:
        read_line(die.name, "A die's name", creation.TRAIT_LIMIT)
        check_range(die.rating, "A die's rating", 1, HIGHEST_RATING)
        check_range(die.modifier, "A modifier", -LARGEST_MODIFIER, LARGEST_MODIFIER)
        check_range(die.luck, "The luck on a die", 0, SIDES + LARGEST_MODIFIER if rolled else 0)
        check_range(die.face, "A die's face", int(rolled), SIDES if rolled else 0)
        _require(rolled or not die.struck, "A die is struck out before it is rolled")


def _check_call(state: State, seats: Seats, call: Call) -> None:
    read_line(call.what, "What is called for", WHAT_LIMIT)
    check_range(call.modifier, "A modifier", -LARGEST_MODIFIER, LARGEST_MODIFIER)
    _require(call.waiting, "A call waits for nobody")
    _require(len({each.character for each in call.asked}) == len(call.asked), "A call asks someone twice")
    for asked in call.asked:
        _require(asked.seat in seats and len(asked.who) <= NAME_LIMIT, "A call asks someone who has no seat")
        _check_dice(asked.dice, rolled=False)
    for asked in call.waiting:
        character = state.characters.get(asked.character)
        _require(character and character.seat == asked.seat, "A call waits for a character who is not there")


def _check_rolled(state: State, seats: Seats, rolled: Check) -> None:
    _require(_fits(rolled.number, rolled.room), "A check has no possible number")
    _require(rolled.character in state.characters, "A check is of a character who is not there")
    _require(rolled.seat in seats and rolled.by in (None, *seats), "A check is by someone who has no seat")
    _require(len(rolled.what) <= WHAT_LIMIT and len(rolled.who) <= NAME_LIMIT, "A check's words are too long")
    _check_dice(rolled.dice, rolled=True)
