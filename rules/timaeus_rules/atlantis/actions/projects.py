"""The action that gives a year to a project, and so adds a unit to its preparation."""

from timaeus_rules.atlantis.actions.kind import ActionKind, character_in, require_target
from timaeus_rules.atlantis.characters.people import Project
from timaeus_rules.atlantis.lookup import named_project
from timaeus_rules.atlantis.state import AtlantisTurn, State
from timaeus_rules.atlantis.tasks.task import Action, Task
from timaeus_rules.atlantis.tasks.verdicts import AUTOMATIC, Side
from timaeus_rules.parsing.text import counted
from timaeus_rules.writing.signed import joined

MOST_HANDS = 12
"""How many of those who have worked on a project are remembered by name."""


class WorkOnProject(ActionKind):
    key = "project"
    about = "Give the year to a great work: +1 for good to the roll that it prepares"
    repeatable = takes_target = on_show = True
    delegable = False

    def targets(self, state: State) -> list[str]:
        return [each.name for each in state.projects]

    def declare(self, state: State, task: Task, target: str) -> Action:
        return Action(kind=self.key, aim=named_project(state, require_target(target, "the project")).name)

    def _project(self, state: State, action: Action) -> Project | None:
        return next((each for each in state.projects if each.name == action.aim), None)

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        return None if self._project(state, action) else "That project has been ended."

    def difficulty(self, state: State, task: Task, action: Action) -> int:
        return AUTOMATIC

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        project, worker = self._project(turn.state, action), character_in(turn.state, task)
        assert project is not None
        project.years += 1
        project.hands = list(dict.fromkeys([*project.hands, worker.name]))[-MOST_HANDS:]
        project.holder = worker.id if project.holder is None else project.holder
        return joined(project.name, f" now has {counted(project.years, 'year')} of preparation.")
