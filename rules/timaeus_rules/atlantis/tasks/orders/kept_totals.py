"""Kept totals, which serve as the roll in later years for as long as they succeed."""

from timaeus_rules.atlantis.actions import HEAL, SUPPORT, kind_of
from timaeus_rules.atlantis.characters.people import Character, Routine
from timaeus_rules.atlantis.state import AtlantisTurn, State
from timaeus_rules.atlantis.tasks.effective_skill import kept_score, routine_task
from timaeus_rules.atlantis.tasks.rolling import give_support, kinds_of
from timaeus_rules.atlantis.tasks.task import Task
from timaeus_rules.atlantis.tasks.verdicts import Side, judge
from timaeus_rules.atlantis.world.news import RoutineServed


def serve(turn: AtlantisTurn) -> None:
    """Judge every routine from an earlier year, before this year's actions are rolled."""
    for character in turn.state.characters.values():
        for routine in [each for each in character.routines if each.year < turn.state.year.number]:
            effect = _serve(turn, character, routine)
            if effect is None:
                character.routines.remove(routine)
            if effect != "":
                turn.state.year.news.append(RoutineServed(who=character.name, what=routine.what, effect=effect))


def _serve(turn: AtlantisTurn, character: Character, routine: Routine) -> str | None:
    """Apply a routine, and return what it did this year, which may be "". Return None if it failed."""
    state, action, kind = turn.state, routine.action, kind_of(routine.action)
    task, score = routine_task(character, routine), kept_score(state, character, routine)
    if kind is SUPPORT:
        return _support(state, character, routine, score)
    rolled_anew = any(map(routine.is_for, state.known_by(None).actions_of(character.id)))
    if rolled_anew or kind.obstacle(state, task, action) or (kind is HEAL and not state.degeneration(character)):
        return ""
    difficulty = routine.ruling.difficulty if routine.ruling else kind.difficulty(state, task, action) or 0
    if not judge(score.total, difficulty, score.skill, score.plans).succeeds:
        return None
    return kind.succeed(turn, task, action, score) or "It succeeds again."


def _support(state: State, supporter: Character, routine: Routine, score: Side) -> str | None:
    """Serve the kinds of action that were first supported, but none that is secret or aimed at the supporter."""
    actions = [
        each
        for each in state.known_by(None).tasks.values()
        if each.doer in routine.supports and SUPPORT.can_have(each) and not _is_against(state, each, supporter)
    ]
    # A routine from release 0.1.0 has no kinds on record, and takes them from the next actions that it serves.
    kinds = tuple((dict(kinds_of(actions)) | dict(routine.supported_kinds)).items())
    actions = [each for each in actions if set(kinds_of([each])) <= set(kinds)]
    if not actions:
        return ""
    if effect := give_support(state, supporter, routine.skill, actions, score):
        supporter.routines[supporter.routines.index(routine)] = routine.but(supported_kinds=kinds)
    return effect or None


def _is_against(state: State, task: Task, supporter: Character) -> bool:
    """Say whether an action is aimed at the supporter, or is one that they resist."""
    assert task.action is not None
    victim = (task.action.inner or task.action).character
    return victim == supporter.id or any(each.doer == supporter.id for each in state.resisters(task))
