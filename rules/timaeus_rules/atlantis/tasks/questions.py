"""The questions that the rules put to one player, and the holding of a roll whose effective skill has changed."""

from timaeus_rules.atlantis.state import AtlantisTurn, State
from timaeus_rules.atlantis.tasks.effective_skill import reckoning
from timaeus_rules.core.events import Event


class SkillChanged(Event):
    """A ruling has changed a task's effective skill, and its player is asked to keep or change their dice."""

    kind = "atlantis.skill-changed"
    number: int
    who: str
    before: int
    after: int


class SkillSorted(Event):
    """The question whether a skill is physical or mental, and later its answer."""

    kind = "atlantis.skill-sorted"
    who: str
    skill: str
    physical: bool | None


def hold_changed_rolls(before: State, turn: AtlantisTurn) -> list[SkillChanged]:
    """After a ruling, make each roll wait whose dice were chosen for another effective skill.

    Return the questions for their players. Dice that the bot picked are picked anew, and need none.
    """
    questions = []
    for number, task in turn.state.tasks.items():
        by_hand = any(offer.seat == task.seat != turn.actor.id and not offer.cap for offer in task.offers)
        if not (by_hand and number in before.tasks):
            continue
        old, new = reckoning(before, before.tasks[number]).effective, reckoning(turn.state, task).effective
        if old == new:
            continue
        chosen_for = old if task.skill_was is None else task.skill_was
        task.skill_was = None if chosen_for == new else chosen_for
        if task.skill_was is not None:
            question = SkillChanged(number=number, who=turn.state.doer(task).name, before=chosen_for, after=new)
            questions.append(question.but(calls=(task.seat,), needs_answer=True).within(task.room))
    return questions
