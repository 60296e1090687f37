"""The kinds of action. Each is one entry in `KINDS`: its target, its difficulty and its effect."""

from timaeus_rules.atlantis.actions import aids, fate, lives, world
from timaeus_rules.atlantis.actions.kind import ActionKind, Other
from timaeus_rules.atlantis.tasks import Action

SUPPORT, PREPARE, RESIST_AGE, ASSASSINATE = aids.Support(), aids.Prepare(), lives.ResistAge(), lives.Assassinate()
HEAL, SCHOOL, LOCAL_SHIFT = lives.Heal(), lives.School(), fate.LocalShift()

KINDS: dict[str, ActionKind] = {}
KINDS |= {
    kind.key: kind
    for kind in (
        Other(),
        world.ResistEngine(),
        SUPPORT,
        PREPARE,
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
