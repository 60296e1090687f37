"""Asking a player whether a skill is physical or mental, where the bot does not know and it has come to matter."""

from collections.abc import Iterator

from timaeus_rules.atlantis.actions import RESIST_AGE
from timaeus_rules.atlantis.characters.people import Character
from timaeus_rules.atlantis.events import TaskEnded
from timaeus_rules.atlantis.state import AtlantisTurn
from timaeus_rules.atlantis.tasks.effective_skill import reckoning, routine_task
from timaeus_rules.atlantis.tasks.modifiers import DECLINES
from timaeus_rules.atlantis.tasks.questions import SkillSorted
from timaeus_rules.parsing.text import fold


def ask_players(turn: AtlantisTurn) -> None:
    """Ask once about each unsorted skill that is rolled by someone whose two declines differ."""
    state = turn.state
    for who in state.characters.values():
        if who.physical_decline == who.mental_decline or not turn.seats[who.keeper].present:
            continue
        for skill in _skills_in_use(turn, who):
            if skill in who.unsorted and fold(skill) not in who.asked_about:
                who.asked_about[fold(skill)] = state.year.number
                turn.tell(sorting(who, skill).but(calls=(who.keeper,)))


def sorting(who: Character, skill: str) -> SkillSorted:
    topic = f"skill:{who.id}:{fold(skill)}"
    return SkillSorted(topic=topic, who=who.name, skill=skill, physical=who.is_physical(skill))


def _skills_in_use(turn: AtlantisTurn, who: Character) -> Iterator[str]:
    """Yield the skills of the character's open tasks and routines, except those for which a decline was named."""
    state = turn.state
    tasks = [task for task in state.tasks.values() if task.doer == who.id and not task.room.is_secret]
    tasks += [routine_task(who, routine) for routine in who.routines]
    uses = [(task.kind, task.skill, reckoning(state, task)) for task in tasks]
    rolled = (event.card for event in turn.events if isinstance(event, TaskEnded) and event.result.ending.was_tried)
    uses += [(card.kind, card.skill, card.reckoning) for card in rolled if card.who == who.name and not card.secret]
    for kind, skill, reckoned in uses:
        named = any(term.modifier.kind in DECLINES and not term.modifier.automatic for term in reckoned.terms)
        if kind != RESIST_AGE.key and not named:
            yield skill
