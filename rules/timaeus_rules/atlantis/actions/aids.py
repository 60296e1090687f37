"""Actions that serve another roll: support, and the making of plans."""

import re

from timaeus_rules.atlantis.actions.kind import ActionKind, character_in, require_target
from timaeus_rules.atlantis.characters.people import Character, Plan
from timaeus_rules.atlantis.lookup import numbered_task
from timaeus_rules.atlantis.state import AtlantisTurn, State
from timaeus_rules.atlantis.tasks.task import Action, Task
from timaeus_rules.atlantis.tasks.verdicts import Side
from timaeus_rules.parsing.lists import read_names
from timaeus_rules.parsing.names import known
from timaeus_rules.parsing.text import NAME_LIMIT, fold, listing, shorten, tidy
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.signed import as_label, joined

MOST_PLANS = 100
DESTRUCTIVE = "destructive"


class Support(ActionKind):
    """Support for others' actions. It depends on their rulings, so `rulings` and `rolling` work out its result."""

    key = "support"
    about = "Give a tenth of your skill to others' actions"
    minor = takes_target = needs_listed_target = True
    delegable = False

    def targets(self, state: State) -> list[str]:
        return [f"#{task.number} {state.doer(task).name}" for task in state.tasks.values() if self.can_have(task)]

    def can_have(self, task: Task) -> bool:
        return task.action is not None and task.action.kind != self.key and isinstance(task.doer, int)

    def declare(self, state: State, task: Task, target: str) -> Action:
        typed = require_target(target, "the numbers of the actions, such as 3, 5")
        numbers = read_names(typed, [*self.targets(state), *(f"{mark}{n}" for n in state.tasks for mark in ("", "#"))])
        others = {each.number: each for each in (numbered_task(state, number) for number in numbers or [typed])}
        for other in others.values():
            if not self.can_have(other) or other.doer == task.doer:
                raise Refusal(
                    f"#{other.number} cannot be supported: name another character's action, not itself support."
                )
        aim = listing(f"{state.doer(other).name}'s action #{number}" for number, other in others.items())
        return Action(kind=self.key, aim=aim, tasks=tuple(others))

    def supported(self, state: State, action: Action) -> list[Task]:
        return [state.tasks[each] for each in action.tasks if each in state.tasks and self.can_have(state.tasks[each])]

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        return None if self.supported(state, action) else "There is nothing left to support."


def add_plan(holder: Character, plan: Plan) -> Plan:
    """Give the holder a plan, numbered if its name is taken. A secret plan never makes a public name seem taken."""
    taken, name, number = {each.name: each for each in holder.plans if not each.secret or plan.secret}, plan.name, 1
    while known(name, taken):
        number += 1
        name = joined(plan.name, f" {number}")
    holder.plans.append(plan.but(name=name))
    return holder.plans[-1]


def _has_room_for_plan(holder: Character) -> bool:
    return sum(not plan.secret for plan in holder.plans) < MOST_PLANS


def check_room_for_plan(holder: Character) -> None:
    if not _has_room_for_plan(holder):
        raise Refusal(f"{holder.name} holds {MOST_PLANS} plans, which is the most. Let one go with /plan drop.")


class Prepare(ActionKind):
    """The action that makes a plan. It also serves for the planning roll and instinct, which are not actions."""

    key = "preparations"
    about = "Roll a plan to keep. Declare it once for each plan"
    repeatable = True
    keeps_total = takes_target = True
    delegable = False

    def targets(self, state: State) -> list[str]:
        return [DESTRUCTIVE]

    def declare(self, state: State, task: Task, target: str) -> Action:
        check_room_for_plan(character_in(state, task))
        if fold(target) not in ("", DESTRUCTIVE):
            raise Refusal(f"Say what the plan is for as what you do. The only target is {DESTRUCTIVE}.")
        return Action(kind=self.key, aim="a destructive plan" if target else "a plan", amount=-1 if target else 1)

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        full = task.by_order and not _has_room_for_plan(character_in(state, task))
        return "There is no room for another plan." if full else None

    def difficulty(self, state: State, task: Task, action: Action) -> int:
        return 0

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        served = action.tasks[0] if action.tasks else None
        name = as_label(tidy(shorten(re.sub("[,;()]", "", task.what), NAME_LIMIT)) or "plan", task.what)
        plan = Plan(name=name, value=action.amount * score.total, forced=served is not None, task=served)
        plan = plan.but(room=task.room) if task.room.is_secret else plan
        return f"It is kept as a plan worth {add_plan(character_in(turn.state, task), plan).value}."
