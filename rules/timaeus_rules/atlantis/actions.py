"""The kinds of action. Each is one entry in `KINDS`: its target, its difficulty and its effect."""

from timaeus_rules.atlantis.engine import Rise
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.tasks import Action, Ruling, Task
from timaeus_rules.atlantis.verdicts import HARDEST
from timaeus_rules.names import find
from timaeus_rules.refusal import Refusal
from timaeus_rules.text import listing


class ActionKind:
    """A free-form action: the GM gives the difficulty and narrates the effect. Other kinds refine this."""

    key = "other"
    about = "Anything that the world allows"

    def targets(self, state: State) -> list[str]:
        return []

    def declare(self, state: State, target: str | None) -> Action:
        if target:
            raise Refusal(f"An action of kind {self.key} takes no target. Say it as part of what you do.")
        return Action(kind=self.key)

    def aim(self, state: State, action: Action) -> str:
        """What it is directed at, in words."""
        return ""

    def difficulty(self, state: State, action: Action) -> int | None:
        """The difficulty, where the rules give it."""
        return None

    def succeed(self, state: State, action: Action) -> str:
        """Apply a success, and say what it changed."""
        return ""


class ResistEngine(ActionKind):
    key = "resist-engine"
    about = "Stop one of the Engine's rises this year"

    def _rises(self, state: State) -> dict[str, Rise]:
        return {state.engine[rise.inducer].name: rise for rise in state.engine.rises}

    def _rise(self, action: Action) -> Rise:
        assert action.rise is not None
        return action.rise

    def targets(self, state: State) -> list[str]:
        return list(self._rises(state))

    def declare(self, state: State, target: str | None) -> Action:
        if not target:
            raise Refusal(f"Name the inducer that you resist as the target: {listing(self.targets(state), 'or')}.")
        return Action(kind=self.key, rise=find(target, self._rises(state), "There is no inducer to resist"))

    def aim(self, state: State, action: Action) -> str:
        inducer, target = (state.engine[value].name for value in self._rise(action))
        return f"the rise that {inducer} causes in {target}"

    def difficulty(self, state: State, action: Action) -> int:
        return min(state.engine[self._rise(action).inducer].level, HARDEST)

    def succeed(self, state: State, action: Action) -> str:
        if (rise := self._rise(action)) not in state.year.resisted:
            state.year.resisted.append(rise)
        inducer, target = (state.engine[value].name for value in rise)
        return f"{inducer} does not raise {target} this year."


KINDS = {kind.key: kind for kind in (ActionKind(), ResistEngine())}


def ruling_on(state: State, task: Task) -> Ruling | None:
    """The GM's ruling, or else the rules' own number, which is no secret."""
    if task.ruling or task.overruled or not task.action:
        return task.ruling
    difficulty = KINDS[task.action.kind].difficulty(state, task.action)
    return None if difficulty is None else Ruling(difficulty=difficulty, secret=False)


def unruled(state: State) -> list[Task]:
    """The tasks that wait for the GM, oldest first."""
    return [task for task in state.tasks.values() if ruling_on(state, task) is None]
