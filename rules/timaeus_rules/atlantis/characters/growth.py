"""Spending points one at a time: toward the levels of a growth plan, or where the character last grew."""

from timaeus_rules.atlantis.characters.abilities import UNSUPPORTED, Ability, Growth, merge, possible_supports, spent
from timaeus_rules.atlantis.characters.learning import check_learning, check_sheet
from timaeus_rules.atlantis.characters.people import Character
from timaeus_rules.atlantis.characters.skill_kinds import akin
from timaeus_rules.atlantis.state import State
from timaeus_rules.parsing.names import known
from timaeus_rules.parsing.text import fold
from timaeus_rules.refusal import Refusal

HIGHEST_GOAL = 300
_MOST_PEAKS = 3


def grow(state: State, character: Character) -> tuple[Growth, ...]:
    """Spend points toward the character's goals, and return what rose. A goal out of reach holds up no other."""
    before = character.model_copy()
    for goal in character.growth:
        while character.level(goal.name) < goal.level and _step(state, character, goal.name, ()):
            pass
    if grown := [goal.name for goal in character.growth if character.level(goal.name) > before.level(goal.name)]:
        character.leanings = tuple(grown)
    character.growth = tuple(goal for goal in character.growth if character.level(goal.name) < goal.level)
    return _risen(before, character)


def _risen(before: Character, after: Character) -> tuple[Growth, ...]:
    risen = (each for each in after.abilities.values() if each.level != before.level(each.name))
    return tuple(Growth(each.name, before.level(each.name), each.level) for each in risen)


def grow_as_before(state: State, character: Character) -> tuple[Growth, ...]:
    """Spend all the points, on the growth plan and then on the character's leanings. Return what has risen."""
    before = character.model_copy()
    grow(state, character)
    _follow_leanings(state, character)
    return _risen(before, character)


def _follow_leanings(state: State, character: Character) -> None:
    """Spend the points one at a time, on each of the character's leanings in turn.

    Someone who has yet to grow in a kind of ability leans to all their affinities, or to their best skills. Points
    that the leanings cannot take go to the other skills, from the highest.
    """
    ranked = [each.name for each in sorted(character.skills, key=lambda each: -each.level)]
    supports = {fold(name) for each in character.skills for name in each.supports}
    peaks = [name for name in ranked if fold(name) not in supports][:_MOST_PEAKS]
    inborn = [each.name for each in character.affinities]
    leanings = [ability.name for name in character.leanings if (ability := known(name, character.abilities))]
    for own, usual in ((inborn, inborn), (ranked, peaks)):
        leanings += [] if {*own} & {*leanings} else usual
    while True:
        kinds = (
            (inborn, spent(character.affinities) < character.affinity_points),
            (ranked, spent(character.skills) < character.skill_points),
        )
        payable = [name for names, has_points in kinds if has_points for name in names]
        order = sorted(payable, key=lambda name: leanings.index(name) if name in leanings else len(leanings))
        grown = next((name for name in order if _step(state, character, name, (), improvise=True)), None)
        if grown is None:
            return
        leanings.sort(key=grown.__eq__)
        character.leanings = tuple(dict.fromkeys(leanings))


def _likely_supports(character: Character, name: str) -> tuple[str, ...]:
    """Return two abilities on the sheet that could support a skill, by preference ones that bear on it."""
    sheet, kin = {fold(each): ability for each, ability in character.abilities.items()}, {*map(fold, akin(name))}
    free = possible_supports(sheet, name)
    ranked = sorted(free, key=lambda each: (each.level < UNSUPPORTED, fold(each.name) not in kin, -each.level))
    return tuple(each.name for each in ranked[:2])


def supports_for(character: Character, name: str) -> tuple[str, ...]:
    """Return the supports that the growth plan names for a skill, or else those on the sheet."""
    named = (each.supports for each in (*character.growth, *character.skills) if fold(each.name) == fold(name))
    return next(filter(None, named), ())


def _step(state: State, character: Character, name: str, waiting: tuple[str, ...], *, improvise: bool = False) -> bool:
    """Put a point in an ability, or else in whatever holds it down. Return whether one was spent.

    With `improvise`, a skill that needs supports and has none is given some.
    """
    level = character.level(name) + 1
    if known(name, {each.name: each for each in character.affinities}):
        lowest = min(character.affinities, key=lambda each: each.level)
        raised = (Ability(name=name, level=level), lowest.but(level=lowest.level + 1))
        return any(_try(state, character, affinities=merge(character.affinities, [each])) for each in raised)
    supports = supports_for(character, name) if level > UNSUPPORTED else ()
    if improvise and level > UNSUPPORTED and not supports:
        supports = _likely_supports(character, name)
    if low := [each for each in supports if character.level(each) + UNSUPPORTED < level]:
        return fold(name) not in waiting and _step(
            state, character, low[0], (*waiting, fold(name)), improvise=improvise
        )
    return _try(state, character, skills=merge(character.skills, [Ability(name=name, level=level, supports=supports)]))


def _try(state: State, character: Character, **changes: tuple[Ability, ...]) -> bool:
    """Make the changes to a sheet if they are legal, and return whether they were."""
    after = character.model_copy(update=changes)
    try:
        check_sheet(state, after, character)
        check_learning(state, character, after)
    except Refusal:
        return False
    character.affinities, character.skills = after.affinities, after.skills
    return True
