"""Actions that end Atlantis, or one of the world's assumptions."""

from timaeus_rules.atlantis.actions.kind import ActionKind, require_target
from timaeus_rules.atlantis.state import AtlantisTurn, State
from timaeus_rules.atlantis.tasks.task import Action, Task
from timaeus_rules.atlantis.tasks.verdicts import HARDEST, Side
from timaeus_rules.atlantis.world import notices
from timaeus_rules.atlantis.world.arc import Fall
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import check_range, read_number

DESTRUCTION = 100
LOCAL_SHIFT = 50


class Sink(ActionKind):
    key = "sink-atlantis"
    about = "Sink the city, given great means and manpower"
    sweeping = True
    how, usual_difficulty = Fall.SUNK, 50

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        return "Atlantis has fallen already." if state.arc.fall else None

    def declare(self, state: State, task: Task, target: str) -> Action:
        aim = f"difficulty {self.usual_difficulty}, once the GM finds the means and manpower there"
        return Action(kind=self.key, aim=aim)

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        notices.fall(turn, self.how)
        return f"Atlantis is {self.how}."


class Preserve(Sink):
    key = "preserve-atlantis"
    about = "Seal the city under the ice, given great means and manpower"
    how, usual_difficulty = Fall.PRESERVED, 100


class Destroy(Sink):
    key = "destroy-atlantis"
    about = "Destroy the city: all 100 at once, or a share of it"
    takes_target = True
    delegable = False
    how = Fall.DESTROYED

    def declare(self, state: State, task: Task, target: str) -> Action:
        left = max(DESTRUCTION - state.arc.destruction, 1)
        share = check_range(read_number(target, "Your share of the work"), "Your share", 1, left) if target else left
        return Action(kind=self.key, aim=f"{share} of the {DESTRUCTION} that destroys Atlantis", amount=share)

    def difficulty(self, state: State, task: Task, action: Action) -> int:
        return action.amount

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        arc = turn.state.arc
        arc.destruction += action.amount
        if arc.destruction < DESTRUCTION:
            return f"{arc.destruction} of the {DESTRUCTION} is done."
        return super().succeed(turn, task, action, score)


class ParadigmShift(ActionKind):
    key = "paradigm-shift"
    about = "Break one of the world's assumptions"
    sweeping = True
    takes_target = needs_listed_target = True

    def targets(self, state: State) -> list[str]:
        return [name for name, holds in state.arc.assumptions.items() if holds]

    def declare(self, state: State, task: Task, target: str) -> Action:
        names = {name: name for name in self.targets(state)}
        return Action(
            kind=self.key, aim=find(require_target(target, "the assumption"), names, "No assumption holds that is")
        )

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        return None if state.arc.assumptions.get(action.aim) else "That assumption no longer holds."

    def difficulty(self, state: State, task: Task, action: Action) -> int:
        return HARDEST

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        turn.state.arc.assumptions[action.aim] = False
        return f"“{action.aim}” no longer holds."


class LocalShift(ActionKind):
    """A local paradigm shift, which is no action: the GM may make one of a task in a turning point."""

    key = "local-shift"

    def difficulty(self, state: State, task: Task, action: Action) -> int:
        return LOCAL_SHIFT

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        return "The paradigm gives way, for those whom this touches."
