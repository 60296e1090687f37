"""What makes a sheet legal, and what a character may learn."""

from timaeus_rules.atlantis.characters.abilities import check_affinities, check_skills
from timaeus_rules.atlantis.characters.origins import check_heritage
from timaeus_rules.atlantis.characters.people import CITY, Character, Schooling
from timaeus_rules.atlantis.characters.skill_kinds import fades
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.world.arc import Law
from timaeus_rules.parsing.names import known
from timaeus_rules.parsing.text import fold
from timaeus_rules.refusal import Refusal


def check_sheet(state: State, character: Character, before: Character | None = None) -> None:
    """Refuse an illegal sheet. A subject that the GM has restricted since it was taken stays legal for its holder."""
    had = before.abilities if before else {}
    skill_only, affinity_only = (
        [subject for subject in subjects if not known(subject, had)]
        for subjects in (state.settings.skill_only, state.settings.affinity_only)
    )
    check_heritage(character)
    check_affinities(character.affinities, character.affinity_points, skill_only)
    check_skills(character.skills, character.affinities, character.skill_points, affinity_only)


def check_fading(state: State, character: Character, before: Character | None) -> None:
    """After the Fall, magic and high technology are learned only in a colony, and never above its potency."""
    if not (state.arc.fall and state.arc.holds(Law.FADING)):
        return
    most = state.potency(character.place) if character.place != CITY else 0
    for skill in character.skills:
        if skill.level > max(most, before.level(skill.name) if before else 0) and fades(skill.name, state.settings):
            raise Refusal(
                f"{skill.name} counts as magic or high technology. Since the Fall, those are learned only in a "
                "colony, and never above its potency. "
                f"Where {character.name} lives, that is {most}."
            )


def check_learning(state: State, before: Character, after: Character) -> None:
    check_fading(state, after, before)
    practised = [fold(name) for name in state.year.practised.get(after.id, [])]
    for skill in after.skills if after.schooling is Schooling.HUMAN else ():
        if skill.level > before.level(skill.name) and fold(skill.name) not in practised:
            raise Refusal(
                f"With no schooling, {after.name} learns only what they rolled or helped with this year. "
                f"Roll {skill.name} first; a new skill can go on the sheet at 0."
            )
