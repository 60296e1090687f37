"""The base class for the kinds of action. Its defaults are those of the free-form kind."""

from timaeus_rules.atlantis.characters.people import Character, Routine
from timaeus_rules.atlantis.state import AtlantisTurn, State
from timaeus_rules.atlantis.tasks.task import FREE_FORM, Action, Agent, Ruling, Task
from timaeus_rules.atlantis.tasks.verdicts import Side
from timaeus_rules.refusal import Refusal


class ActionKind:
    key = FREE_FORM
    about = "Anything that the world allows"
    minor = False
    """Whether the kind is minor. Only a minor action can be routine."""
    always_routine = False
    delegable = True
    repeatable = False
    """Whether the kind can be a standing order."""
    sweeping = False
    """Whether the kind concerns everyone, so that every player is called when it is declared."""
    conspicuous = False
    """Whether the world sees what a success changes, even if the action is a secret."""
    on_show = False
    """Whether everyone could see who had done it, so that it cannot be a secret."""
    keeps_total = False
    """Whether the total is the point, so that dice are rolled even at difficulty 0."""
    usual_difficulty: int | None = None
    """The rules' difficulty for a kind that needs great means, and on which the GM must therefore still rule."""
    takes_target = False
    needs_listed_target = False
    """Whether the target must be one of `targets`."""

    def targets(self, state: State) -> list[str]:
        return []

    def check_takes(self, target: str | None) -> None:
        """Refuse a target that is given to a kind that has none."""
        if target and not self.takes_target:
            raise Refusal(f"An action of kind {self.key} takes no target. Say it as part of what you do.")

    def declare(self, state: State, task: Task, target: str) -> Action:
        """Read the target, and refuse what cannot be done."""
        return Action(kind=self.key)

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        """Say why the action cannot be done, as when the world has changed since it was declared, or return None."""
        return None

    def base(self, state: State, task: Task) -> int | None:
        """Return the base skill, or None if it comes from the sheet."""
        return None

    def difficulty(self, state: State, task: Task, action: Action) -> int | None:
        """Return the difficulty that the rules give, or None if the GM must rule."""
        return None

    def judged_at(self, state: State, task: Task, score: Side, difficulty: int) -> int:
        """Return the difficulty that decides the verdict, for a kind whose one total is judged against several."""
        return difficulty

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        """Apply a success, and say what it changed. With no roll, the score's total is the effective skill."""
        return ""

    def fail(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        """Apply a failed roll, and say what it changed."""
        return ""


class Other(ActionKind):
    repeatable = True


def character_in(state: State, task: Task) -> Character:
    """Return the character who does a task, which must be of a kind that cannot be delegated."""
    doer = state.doer(task)
    assert isinstance(doer, Character)
    return doer


class NoTarget(Refusal):
    """Nothing is wrong with the action so far, but its target has not been given."""


def require_target(target: str, wanted: str) -> str:
    if not target:
        raise NoTarget(f"This kind of action needs a target: {wanted}.")
    return target


def routine_of(state: State, task: Task, action: Action, score: Side, ruling: Ruling | None = None) -> Routine:
    """Return the routine that keeps a task's total for later years."""
    return Routine(
        action=action,
        what=task.what,
        total=score.total,
        planned=score.plans,
        skill=task.skill,
        claims=tuple(claim for claim in task.claims if claim.lasts),
        doctor=task.statist,
        full=isinstance(task.doer, Agent) and task.doer.full,
        ruling=ruling,
        year=state.year.number,
    )
