"""The Engine: values that drive each other, held as data."""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import NamedTuple

from pydantic import NonNegativeInt

from timaeus_rules.atlantis.pyramids import D10, LADDER, Ladder
from timaeus_rules.dice import Die, Face, Roller, total
from timaeus_rules.models import Model, Value
from timaeus_rules.names import find

HIGHEST_SET = 999
DISINTEGRATION = "disintegration"
ICE = "ice"


class Change(StrEnum):
    STEADY = "steady"
    """+1 a year."""
    IMMANENT = "immanent"
    """Rolled, and drawn toward its inducer."""
    CONDITIONAL = "conditional"
    """+1 a year from each inducer, unless resisted."""


class EngineValue(Value):
    id: str
    name: str
    change: Change
    inducers: tuple[str, ...] = ()
    level: NonNegativeInt = 0


class Rise(NamedTuple):
    """What one inducer does to one conditional value."""

    inducer: str
    target: str


class Step(Value):
    """One value's change in one year."""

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


WORLD = (
    EngineValue(id=ICE, name="Ice", change=Change.STEADY),
    EngineValue(id="assault", name="Assault", change=Change.IMMANENT, inducers=(ICE,)),
    EngineValue(id=DISINTEGRATION, name="Disintegration", change=Change.CONDITIONAL, inducers=(ICE, "assault")),
    EngineValue(id="decadence", name="Decadence", change=Change.IMMANENT, inducers=(DISINTEGRATION,)),
)


def immanent(value: int, inducer: int, roll: int) -> int:
    """The roll, if it lies on the inducer's side of the value; otherwise one step toward the roll."""
    if (roll - value) * (inducer - value) > 0:
        return roll
    return value + (roll > value) - (roll < value)


def default_dice(inducer: int, ladder: Ladder = LADDER) -> tuple[Die, ...]:
    """D10s and at most one smaller die, with the mean nearest the inducer.

    Of two equally near, the one with fewer dice, and then the one with the larger.
    """
    if inducer == 0:
        return ()
    tens = 2 * inducer // (D10 + 1)
    pools = [(D10,) * tens + extra for extra in ((), *((sides,) for sides in ladder))]
    best = min(filter(None, pools), key=lambda pool: (abs(sum(pool) + len(pool) - 2 * inducer), len(pool)))
    return tuple(map(Die, best))


class Engine(Model):
    values: list[EngineValue] = list(WORLD)
    """In the order in which they turn."""

    def __getitem__(self, value_id: str) -> EngineValue:
        return next(value for value in self.values if value.id == value_id)

    def named(self, typed: str) -> EngineValue:
        return find(typed, {value.name: value for value in self.values}, "The Engine has no value")

    def set(self, value_id: str, level: int) -> None:
        self.values = [value.but(level=level) if value.id == value_id else value for value in self.values]

    @property
    def atlantis(self) -> int:
        """The city's potency."""
        return max(100 - self[DISINTEGRATION].level, 0)

    @property
    def rises(self) -> list[Rise]:
        """Everything that an action could resist."""
        conditional = (value for value in self.values if value.change is Change.CONDITIONAL)
        return [Rise(inducer, value.id) for value in conditional for inducer in value.inducers]

    def turn(self, resisted: Collection[Rise], roller: Roller, ladder: Ladder = LADDER) -> tuple[Step, ...]:
        """Change every value once, each step seeing those before it."""
        steps = []
        for value in self.values:
            steps.append(self._step(value, resisted, roller, ladder))
            self.set(value.id, steps[-1].after)
        return tuple(steps)

    def _step(self, value: EngineValue, resisted: Collection[Rise], roller: Roller, ladder: Ladder) -> Step:
        step = Step(name=value.name, change=value.change, before=value.level, after=value.level + 1)
        inducers = [self[inducer] for inducer in value.inducers]
        if value.change is Change.IMMANENT:
            faces = tuple(die.roll(roller) for die in default_dice(inducers[0].level, ladder))
            after = immanent(value.level, inducers[0].level, total(faces))
            return step.but(after=after, faces=faces, pushed_by=(inducers[0].name,))
        if value.change is Change.CONDITIONAL:
            stopped = tuple(each.name for each in inducers if Rise(each.id, value.id) in resisted)
            pushing = tuple(each.name for each in inducers if each.level and each.name not in stopped)
            return step.but(after=value.level + len(pushing), pushed_by=pushing, resisted=stopped)
        return step

    def forecast(
        self, resisted: Collection[Rise], contested: Collection[Rise], ladder: Ladder = LADDER
    ) -> tuple[Forecast, ...]:
        """Bounds on each value after the next turn. `contested` rises may yet be resisted."""
        ranges = {value.id: range(value.level, value.level + 1) for value in self.values}
        for value in self.values:
            low, high = _bounds(value, ranges, resisted, contested, ladder)
            ranges[value.id] = range(low, high + 1)
        return tuple(
            Forecast(name=value.name, level=value.level, low=ranges[value.id][0], high=ranges[value.id][-1])
            for value in self.values
        )


def _bounds(
    value: EngineValue,
    ranges: Mapping[str, range],
    resisted: Collection[Rise],
    contested: Collection[Rise],
    ladder: Ladder,
) -> tuple[int, int]:
    if value.change is Change.IMMANENT:
        ends = [
            immanent(value.level, inducer, roll)
            for inducer in ranges[value.inducers[0]]
            for dice in [default_dice(inducer, ladder)]
            for roll in (len(dice), sum(die.sides for die in dice))
        ]
        return min(ends), max(ends)
    if value.change is Change.CONDITIONAL:
        free = [rise for inducer in value.inducers if (rise := Rise(inducer, value.id)) not in resisted]
        certain = sum(ranges[rise.inducer][0] > 0 and rise not in contested for rise in free)
        return value.level + certain, value.level + sum(ranges[rise.inducer][-1] > 0 for rise in free)
    return value.level + 1, value.level + 1
