"""The kinds of action. Each is one entry in `KINDS`: its target, its difficulty and its effect."""

from timaeus_rules.atlantis.actions import aids, fate, lives, projects, world
from timaeus_rules.atlantis.actions.kind import ActionKind, NoTarget, Other
from timaeus_rules.atlantis.characters.people import Character
from timaeus_rules.atlantis.state import State
from timaeus_rules.atlantis.tasks.task import Action, Task
from timaeus_rules.refusal import Refusal

SUPPORT, PREPARE, RESIST_AGE, ASSASSINATE = aids.Support(), aids.Prepare(), lives.ResistAge(), lives.Assassinate()
HEAL, SCHOOL, LOCAL_SHIFT = lives.Heal(), lives.School(), fate.LocalShift()
PROJECT, RESIST_ENGINE = projects.WorkOnProject(), world.ResistEngine()

KINDS: dict[str, ActionKind] = {}
KINDS |= {
    kind.key: kind
    for kind in (
        Other(),
        RESIST_ENGINE,
        SUPPORT,
        PREPARE,
        PROJECT,
        world.FoundColony(),
        world.ExpandColony(),
        world.InfluenceCity(KINDS),
        world.ModifyConditions(),
        RESIST_AGE,
        HEAL,
        lives.Introduce(),
        SCHOOL,
        ASSASSINATE,
        fate.Sink(),
        fate.Preserve(),
        fate.Destroy(),
        fate.ParadigmShift(),
        world.Raise(),
    )
}


def kind_of(action: Action) -> ActionKind:
    return LOCAL_SHIFT if action.kind == LOCAL_SHIFT.key else KINDS[action.kind]


def open_to(state: State, character: Character) -> dict[str, list[str]]:
    """Return the kinds of action that the character could declare now, each with the listed targets that it accepts."""
    task = Task(number=0, seat=character.keeper, doer=character.id, what="")

    def is_accepted(kind: ActionKind, target: str) -> bool:
        try:
            task.action = kind.declare(state, task, target)
            return kind.obstacle(state, task, task.action) is None
        except Refusal as refusal:
            return isinstance(refusal, NoTarget)

    found = {}
    for key, kind in KINDS.items():
        targets = [each for each in kind.targets(state) if is_accepted(kind, each)] if kind.needs_listed_target else []
        if targets or (not kind.needs_listed_target and is_accepted(kind, "")):
            found[key] = targets
    return found
