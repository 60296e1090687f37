"""The Engine: values that drive each other, held as data."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from pydantic import NonNegativeInt

from timaeus_rules.atlantis.dice.pyramids import D10, LADDER, Ladder
from timaeus_rules.core.models import Model, Value
from timaeus_rules.parsing.dice import Die, Face, Roller, total
from timaeus_rules.parsing.names import find

HIGHEST_SET = 999
ICE, ASSAULT, DISINTEGRATION, DECADENCE = "ice", "assault", "disintegration", "decadence"
DECREMENT, NATURE, DEGENERATION = "decrement", "nature", "degeneration"
EXILE = "exile"
"""The stand-in inducer of Degeneration for those who live in no city."""


class Change(StrEnum):
    STEADY = "steady"
    """The value rises by 1 a year."""
    IMMANENT = "immanent"
    """The value is rolled, and drawn toward its inducer."""
    CONDITIONAL = "conditional"
    """The value rises by 1 a year from each inducer that is not resisted."""
    RAISED = "raised"
    """The value is raised only by major actions."""


class Scope(StrEnum):
    """Who has a level of a value: the world, each colony or each character."""

    WORLD = "world"
    COLONY = "colony"
    CHARACTER = "character"


class EngineValue(Value):
    id: str
    name: str
    change: Change
    scope: Scope = Scope.WORLD
    inducers: tuple[str, ...] = ()
    """The values that drive this one or, if it is a raised value, that hamper it."""
    dice: tuple[Die, ...] | None = None
    """The dice that the GM has chosen for an immanent value, or None for the default."""


class Dweller(NamedTuple):
    name: str
    colony: int | None
    degenerates: bool


@dataclass(frozen=True)
class World:
    """What the Engine acts on, and the values that a paradigm shift has stilled."""

    colonies: Mapping[int, str] = field(default_factory=dict)
    people: Mapping[int, Dweller] = field(default_factory=dict)
    stilled: Collection[str] = ()
    ladder: Ladder = LADDER
    single_rise: bool = False

    def rise(self, inducers: int) -> int:
        """Return how far so many unresisted inducers raise a conditional value."""
        return min(inducers, 1) if self.single_rise else inducers


class Gauge(NamedTuple):
    """One level of a value: the world's, a colony's or a character's."""

    value: str
    holder: int | None = None


def _key(value_id: str, holder: int | None) -> str:
    return value_id if holder is None else f"{value_id}@{holder}"


class Rise(NamedTuple):
    """What one inducer does to one conditional value."""

    inducer: str
    target: Gauge


class Step(Value):
    """One level's change in one year."""

    gauge: Gauge
    name: str
    change: Change
    before: int
    after: int
    pushed_by: tuple[str, ...] = ()
    resisted: tuple[str, ...] = ()
    faces: tuple[Face, ...] = ()
    set_by_gm: bool = False


class Forecast(Value):
    name: str
    level: int
    low: int
    high: int


def _value(name: str, change: Change, *inducers: str, scope: Scope = Scope.WORLD) -> EngineValue:
    return EngineValue(id=name.lower(), name=name, change=change, scope=scope, inducers=inducers)


OF_THE_FALL = (
    _value("Ice", Change.STEADY),
    _value("Assault", Change.IMMANENT, ICE),
    _value("Disintegration", Change.CONDITIONAL, ICE, ASSAULT),
    _value("Decadence", Change.IMMANENT, DISINTEGRATION),
    _value("Decrement", Change.CONDITIONAL, DISINTEGRATION, DECADENCE, scope=Scope.COLONY),
    _value("Nature", Change.IMMANENT, DECREMENT, scope=Scope.COLONY),
    _value("Degeneration", Change.CONDITIONAL, DECREMENT, NATURE, scope=Scope.CHARACTER),
)
OF_THE_DAWN = {
    "egypt": (
        _value("Egypt", Change.RAISED, DECREMENT),
        _value("Culture", Change.IMMANENT, "egypt"),
        _value("Religion", Change.IMMANENT, "egypt"),
    ),
    "isolation": (_value("Isolation", Change.RAISED),),
    "none": (),
}
STARTS = {"long": {}, "frantic": {ICE: 50}, "last-days": {ICE: 50, ASSAULT: 50, DISINTEGRATION: 80, DECADENCE: 50}}


def immanent(value: int, inducer: int, roll: int) -> int:
    """Return an immanent value's new level: the roll if that is on the inducer's side, or else one step toward it."""
    if (roll - value) * (inducer - value) > 0:
        return min(max(roll, 0), max(value, HIGHEST_SET))
    return max(value + (roll > value) - (roll < value), 0)


@lru_cache(maxsize=256)
def default_dice(inducer: int, ladder: Ladder = LADDER) -> tuple[Die, ...]:
    """Return the d10s, and at most one smaller die, whose mean is nearest the inducer.

    A tie goes to the set with fewer dice, and then to the one with the larger die.
    """
    if inducer == 0:
        return ()
    tens = 2 * inducer // (D10 + 1)
    pools = [(D10,) * tens + extra for extra in ((), *((sides,) for sides in ladder))]
    best = min(filter(None, pools), key=lambda pool: (abs(sum(pool) + len(pool) - 2 * inducer), len(pool)))
    return tuple(map(Die, best))


class Engine(Model):
    values: list[EngineValue] = list(OF_THE_FALL)
    """The values, in the order in which they turn."""
    levels: dict[str, NonNegativeInt] = {}

    def get(self, value_id: str) -> EngineValue | None:
        for value in self.values:
            if value.id == value_id:
                return value
        return None

    def named(self, typed: str) -> EngineValue:
        return find(typed, {value.name: value for value in self.values}, "The Engine has no value")

    def level(self, value_id: str, holder: int | None = None) -> int:
        return self.levels.get(_key(value_id, holder), 0)

    def set(self, value_id: str, level: int, holder: int | None = None) -> None:
        if self.get(value_id):
            self.levels[_key(value_id, holder)] = level

    @property
    def world_levels(self) -> dict[str, int]:
        """The level of each value that belongs to the whole world, by name."""
        return {value.name: self.level(value.id) for value in self.values if value.scope is Scope.WORLD}

    def retire(self, value_id: str) -> None:
        """Remove a value and its links. A value that is left with no inducer keeps its level."""
        self.values = [
            value.but(inducers=tuple(each for each in value.inducers if each != value_id))
            for value in self.values
            if value.id != value_id
        ]
        self.levels = {key: level for key, level in self.levels.items() if key.partition("@")[0] != value_id}

    def forget(self, holder: int) -> None:
        self.levels = {key: level for key, level in self.levels.items() if not key.endswith(f"@{holder}")}

    def gauges(self, world: World) -> Iterator[tuple[EngineValue, Gauge, str]]:
        """Yield every gauge in turning order, with its value and its name."""
        for value in self.values:
            for holder, name in _holders(value.scope, world):
                yield value, Gauge(value.id, holder), f"{value.name} of {name}" if name else value.name

    def _moving(self, world: World) -> Iterator[tuple[EngineValue, Gauge, str]]:
        """Yield those of the `gauges` that a turn of the Engine can change."""
        for value, gauge, name in self.gauges(world):
            spared = value.id == DEGENERATION and not world.people[gauge.holder or 0].degenerates
            if not spared and value.id not in world.stilled:
                yield value, gauge, name

    def name_of(self, inducer: str) -> str:
        value = self.get(inducer)
        return value.name if value else inducer.title()

    def _sources(self, inducer: str, target: Gauge, world: World) -> list[Gauge]:
        """Return an inducer's local gauge, or all of its gauges where none is local. The highest counts."""
        source, value = self.get(inducer), self.get(target.value)
        if source is None or value is None or inducer in world.stilled:
            return []
        if source.scope is value.scope:
            return [Gauge(inducer, target.holder)]
        if (source.scope, value.scope) == (Scope.COLONY, Scope.CHARACTER):
            dweller = world.people.get(target.holder or 0)
            return [Gauge(inducer, dweller.colony)] if dweller and dweller.colony else []
        return [Gauge(inducer, holder) for holder, _ in _holders(source.scope, world)]

    def force(self, rise: Rise, world: World) -> int:
        """Return the level of the inducer behind a rise."""
        levels = (self.level(*source) for source in self._sources(*rise, world))
        return 1 if rise.inducer == EXILE else max(levels, default=0)

    def _rises(self, value: EngineValue, gauge: Gauge, world: World) -> list[Rise]:
        exiled = value.id == DEGENERATION and world.people[gauge.holder or 0].colony is None
        return [Rise(inducer, gauge) for inducer in ([EXILE] if exiled else value.inducers)]

    def rises(self, world: World) -> dict[Rise, str]:
        """Return every rise that an action could resist, with the name of what it raises."""
        return {
            rise: name
            for value, gauge, name in self._moving(world)
            if value.change is Change.CONDITIONAL
            for rise in self._rises(value, gauge, world)
            if rise.inducer not in world.stilled
        }

    def turn(self, resisted: Collection[Rise], roller: Roller, world: World) -> tuple[Step, ...]:
        """Change every level once, each step seeing those before it."""
        steps = []
        for value, gauge, name in self._moving(world):
            before = self.level(*gauge)
            faces, pushing, stopped = self._move(value, gauge, resisted, roller, world)
            step = Step(
                gauge=gauge,
                name=name,
                change=value.change,
                before=before,
                after=self.level(*gauge),
                pushed_by=tuple(self.name_of(rise.inducer) for rise in pushing),
                resisted=tuple(self.name_of(rise.inducer) for rise in stopped),
                faces=faces,
            )
            steps.append(step)
        return tuple(steps)

    def turn_unrecorded(self, resisted: Collection[Rise], roller: Roller, world: World) -> None:
        """Do what `turn` does without describing the steps, which takes as long as making them."""
        for value, gauge, _ in self._moving(world):
            self._move(value, gauge, resisted, roller, world)

    def _move(
        self, value: EngineValue, gauge: Gauge, resisted: Collection[Rise], roller: Roller, world: World
    ) -> tuple[tuple[Face, ...], list[Rise], list[Rise]]:
        """Change one level. Return the dice that were rolled, the rises that pushed it and those that were stopped."""
        level, rises = self.level(*gauge), self._rises(value, gauge, world)
        faces: tuple[Face, ...] = ()
        pushing, stopped = [], []
        if value.change is Change.STEADY:
            level += 1
        elif value.change is Change.IMMANENT and rises:
            inducer, pushing = self.force(rises[0], world), rises[:1]
            faces = tuple(die.roll(roller) for die in _dice(value, inducer, world))
            level = immanent(level, inducer, total(faces))
        elif value.change is Change.CONDITIONAL:
            stopped = [rise for rise in rises if rise in resisted]
            pushing = [rise for rise in rises if rise not in resisted and self.force(rise, world)]
            level += world.rise(len(pushing))
        self.set(value.id, level, gauge.holder)
        return faces, pushing, stopped

    def forecast(self, resisted: Collection[Rise], contested: Collection[Rise], world: World) -> tuple[Forecast, ...]:
        """Return the bounds on each level after the next turn. `contested` rises may yet be resisted."""
        low, high = self.model_copy(deep=True), self.model_copy(deep=True)
        forecasts = []
        for value, gauge, name in self._moving(world):
            level, rises = self.level(*gauge), self._rises(value, gauge, world)
            ends = [level + (value.change is Change.STEADY)]
            if value.change is Change.IMMANENT and rises:
                inducers = _telling(range(low.force(rises[0], world), high.force(rises[0], world) + 1), level)
                ends = [immanent(level, each, roll) for each in inducers for roll in _ends(_dice(value, each, world))]
            elif value.change is Change.CONDITIONAL:
                free = [rise for rise in rises if rise not in resisted]
                certain = sum(low.force(rise, world) > 0 and rise not in contested for rise in free)
                possible = sum(high.force(rise, world) > 0 for rise in free)
                ends = [level + world.rise(certain), level + world.rise(possible)]
            low.set(value.id, min(ends), gauge.holder)
            high.set(value.id, max(ends), gauge.holder)
            forecasts.append(Forecast(name=name, level=level, low=min(ends), high=max(ends)))
        return tuple(forecasts)


def _telling(inducers: range, level: int) -> set[int]:
    """Return the inducer levels that can set an immanent value's bounds: ten at each end and each side of `level`."""
    return {*inducers[:D10], *inducers[-D10:], *(each for each in range(level - D10, level + D10) if each in inducers)}


def _holders(scope: Scope, world: World) -> Iterable[tuple[int | None, str]]:
    if scope is Scope.WORLD:
        return ((None, ""),)
    if scope is Scope.COLONY:
        return world.colonies.items()
    return [(holder, dweller.name) for holder, dweller in world.people.items()]


def _dice(value: EngineValue, inducer: int, world: World) -> tuple[Die, ...]:
    return default_dice(inducer, world.ladder) if value.dice is None else value.dice


def _ends(dice: Collection[Die]) -> tuple[int, int]:
    """Return the lowest and highest totals that the dice can roll."""
    low = sum(1 if die.sign > 0 else -die.sides for die in dice)
    return low, low + sum(die.sides - 1 for die in dice)
