"""Actions on the Engine, the colonies and the means for other tasks."""

from collections import Counter
from collections.abc import Mapping

from timaeus_rules.atlantis.actions.kind import ActionKind, character_in, require_target
from timaeus_rules.atlantis.characters.people import CITY, Nature, Statist
from timaeus_rules.atlantis.lookup import check_room_for_statist, find_item, name_taken, new_name
from timaeus_rules.atlantis.state import AtlantisTurn, State
from timaeus_rules.atlantis.tasks.task import Action, Agent, StatistId, Task
from timaeus_rules.atlantis.tasks.verdicts import Side
from timaeus_rules.atlantis.world.arc import Condition
from timaeus_rules.atlantis.world.engine import EXILE, Change, Gauge, Rise
from timaeus_rules.parsing.names import find, known
from timaeus_rules.parsing.text import fold, listing, read_line
from timaeus_rules.refusal import Refusal


def named_rises(state: State) -> dict[str, Rise]:
    """Return the rises by name. A rise in a world value is named by its inducer alone, if that causes no other."""
    rises = state.engine.rises(state.world)
    uses = Counter(rise.inducer for rise in rises if rise.target.holder is None)
    return {
        state.engine.name_of(rise.inducer)
        + ("" if rise.target.holder is None and uses[rise.inducer] == 1 else f" in {target}"): rise
        for rise, target in rises.items()
    }


def rise_difficulties(state: State) -> dict[str, int]:
    """Return by name the difficulty of resisting each rise, with the easiest first.

    Exile is left out, since the GM sets its difficulty, and so is any inducer at 0, which does no harm as it stands.
    """
    rises, world = named_rises(state).items(), state.world
    forces = {name: state.engine.force(rise, world) for name, rise in rises if rise.inducer != EXILE}
    return dict(sorted(((name, force) for name, force in forces.items() if force), key=lambda each: each[1]))


class ResistEngine(ActionKind):
    key = "resist-engine"
    about = "Keep one of the world's troubles from growing this year"
    conspicuous = True
    repeatable = True
    takes_target = needs_listed_target = True

    def targets(self, state: State) -> list[str]:
        return list(named_rises(state))

    def declare(self, state: State, task: Task, target: str) -> Action:
        rises = named_rises(state)
        typed = require_target(target, "the Engine value whose harm you hold back, such as Ice")
        alike = [rise for rise in rises.values() if fold(state.engine.name_of(rise.inducer)) == fold(typed)]
        raising = [name for name, rise in rises.items() if fold(state.engine.name_of(rise.target.value)) == fold(typed)]
        if raising and not known(typed, rises):
            raise Refusal(f"The target is the inducer. To keep {typed} from rising, name {listing(raising[:4], 'or')}.")
        rise = alike[0] if len(alike) == 1 else find(typed, rises, "There is no rise to resist")
        aim = f"the rise that {state.engine.name_of(rise.inducer)} causes in {state.engine.rises(state.world)[rise]}"
        return Action(kind=self.key, aim=aim, rise=rise)

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        return None if action.rise in state.engine.rises(state.world) else "There is no such rise any more."

    def difficulty(self, state: State, task: Task, action: Action) -> int | None:
        assert action.rise is not None
        return None if action.rise.inducer == EXILE else state.engine.force(action.rise, state.world)

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        state, rise = turn.state, action.rise
        assert rise is not None
        if rise not in state.year.resisted:
            state.year.resisted.append(rise)
        target = state.engine.rises(state.world)[rise]
        catch = f" {target} still rises unless all that drives it is resisted." if state.settings.single_rise else ""
        return f"{state.engine.name_of(rise.inducer)} does not raise {target} this year.{catch}"


class Raise(ActionKind):
    key = "raise-value"
    about = "Raise one of the Dawn's values by 1"
    conspicuous = True
    repeatable = True
    takes_target = needs_listed_target = True

    def _gauges(self, state: State) -> dict[str, Gauge]:
        return {name: gauge for value, gauge, name in state.engine.gauges(state.world) if value.change is Change.RAISED}

    def targets(self, state: State) -> list[str]:
        return list(self._gauges(state))

    def declare(self, state: State, task: Task, target: str) -> Action:
        name, gauge = find_item(require_target(target, "the value"), self._gauges(state), "Actions can raise no value")
        return Action(kind=self.key, aim=name, gauge=gauge)

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        return None if action.gauge in self._gauges(state).values() else "Actions no longer raise that value."

    def difficulty(self, state: State, task: Task, action: Action) -> int:
        """Return the value's level, plus a tenth of each value that hampers it."""
        assert action.gauge is not None
        value = state.engine.get(action.gauge.value)
        hampers = (
            state.engine.force(Rise(each, action.gauge), state.world) for each in (value.inducers if value else ())
        )
        return state.engine.level(*action.gauge) + sum(level // 10 for level in hampers)

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        assert action.gauge is not None
        level = turn.state.engine.level(*action.gauge) + 1
        turn.state.engine.set(action.gauge.value, level, action.gauge.holder)
        return f"{action.aim} rises to {level}."


class FoundColony(ActionKind):
    key = "found-colony"
    about = "Found a colony, whose potency is the total"
    conspicuous = True
    keeps_total = takes_target = True

    def declare(self, state: State, task: Task, target: str) -> Action:
        check_room_for_statist(state)
        return Action(
            kind=self.key, aim=new_name(state, require_target(target, "the colony's name"), "A colony's name")
        )

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        return "That name has been taken." if name_taken(state, action.aim) else None

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        colony = Statist(id=StatistId(turn.context.next_id()), name=action.aim, nature=Nature.CITY, potency=score.total)
        turn.state.statists[colony.id] = colony
        return f"{colony.name} is founded, at potency {colony.potency}."


class ExpandColony(ActionKind):
    key = "expand-colony"
    about = "Raise a colony's potency by 1"
    conspicuous = True
    repeatable = True
    takes_target = needs_listed_target = True

    def targets(self, state: State) -> list[str]:
        return [colony.name for colony in state.colonies]

    def declare(self, state: State, task: Task, target: str) -> Action:
        colony = find(
            require_target(target, "the colony"), {each.name: each for each in state.colonies}, "There is no colony"
        )
        if task.statist == colony.id:
            raise Refusal(f"{colony.name} cannot expand itself. A character or another statist must.")
        return Action(kind=self.key, aim=colony.name, statist=colony.id)

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        return None if state.stands(action.statist) else "The colony is gone."

    def difficulty(self, state: State, task: Task, action: Action) -> int:
        return state.potency(action.statist)

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        assert action.statist is not None
        turn.state.statists[action.statist].potency += 1
        return f"{action.aim} grows to {turn.state.potency(action.statist)}."


class ModifyConditions(ActionKind):
    key = "modify-conditions"
    about = "Put the means for some other task in place"
    conspicuous = True
    repeatable = True
    minor = takes_target = True

    def declare(self, state: State, task: Task, target: str) -> Action:
        return Action(kind=self.key, aim=read_line(require_target(target, "the means, such as A fleet"), "A condition"))

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        arc, until = turn.state.arc, turn.state.year.number + 1
        old = known(action.aim, {each.name: each for each in arc.conditions})
        arc.conditions = [
            *(each for each in arc.conditions if each is not old),
            Condition(name=action.aim, until=until),
        ]
        return f"In place through year {until}: {action.aim}."


class InfluenceCity(ActionKind):
    """Rousing a city. The target is its task: nothing for a free-form one, an inducer, or e.g. "found-colony: Mu"."""

    key = "influence-city"
    about = "Have your city try the task next year, at its full potency"
    takes_target = True
    delegable = False

    def __init__(self, kinds: Mapping[str, ActionKind]) -> None:
        self._kinds = kinds

    def targets(self, state: State) -> list[str]:
        others = {key: kind for key, kind in self._kinds.items() if kind.delegable and key != ResistEngine.key}
        aimed = (f"{key}: {target}" for key, kind in others.items() for target in kind.targets(state))
        return [*named_rises(state), *others, *aimed]

    def declare(self, state: State, task: Task, target: str) -> Action:
        city = character_in(state, task).place or CITY
        if not state.stands(city):
            raise Refusal("Atlantis has fallen. Move to a colony with /character move, and influence that.")
        key, _, aim = (target or ActionKind.key).partition(":")
        kind = known(key, self._kinds)
        if kind and not kind.delegable:
            raise Refusal(f"{kind.key} is for characters alone. Give the city another task.")
        inner = kind.declare(state, task, aim.strip()) if kind else ResistEngine().declare(state, task, target)
        task_named = "" if inner.kind == ActionKind.key else f", to try {inner.kind}"
        described = f"{state.statists[city].name}{task_named}" + (f": {inner.aim}" if inner.aim else "")
        return Action(kind=self.key, aim=described, statist=city, inner=inner)

    def _inner(self, action: Action) -> tuple[ActionKind, Action]:
        assert action.inner is not None
        return self._kinds[action.inner.kind], action.inner

    def obstacle(self, state: State, task: Task, action: Action) -> str | None:
        kind, inner = self._inner(action)
        return kind.obstacle(state, task, inner) if state.stands(action.statist) else "The city is gone."

    def difficulty(self, state: State, task: Task, action: Action) -> int | None:
        kind, inner = self._inner(action)
        return kind.difficulty(state, task, inner)

    def succeed(self, turn: AtlantisTurn, task: Task, action: Action, score: Side) -> str:
        assert action.statist is not None
        city = Agent(statist=action.statist, full=True, roused=True)
        roused = Task(number=0, seat=task.seat, doer=city, what=task.what, action=action.inner, ruling=task.ruling)
        roused.room, roused.sealed = task.room, task.sealed
        turn.state.year.roused.append(roused)
        return f"{turn.state.statists[action.statist].name} will try it next year."
