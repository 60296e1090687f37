"""Rebuilding the Engine: its values, links, order and dice, and the Dawn's."""

from collections.abc import Sequence
from dataclasses import dataclass

from timaeus_rules.atlantis.characters.people import CITY
from timaeus_rules.atlantis.lookup import new_name
from timaeus_rules.atlantis.state import AtlantisCommand, AtlantisTurn, Chore, State
from timaeus_rules.atlantis.world import news
from timaeus_rules.atlantis.world.arc import Law
from timaeus_rules.atlantis.world.engine import (
    DECREMENT,
    DISINTEGRATION,
    HIGHEST_SET,
    OF_THE_DAWN,
    Change,
    EngineValue,
    Scope,
)
from timaeus_rules.atlantis.world.notices import notify
from timaeus_rules.core.game import require_gm
from timaeus_rules.parsing.dice import read_dice
from timaeus_rules.parsing.lists import read_names
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import check_range, fold, listing
from timaeus_rules.refusal import Refusal

MOST_VALUES = 30


def _require_engineer(turn: AtlantisTurn) -> None:
    """Refuse all but the GM and whoever has the Engine chore, until a paradigm shift opens the Engine to everyone."""
    if turn.state.arc.holds(Law.ENGINE):
        require_gm(turn.actor, turn.seats, Chore.ENGINE)


def _add(state: State, value: EngineValue) -> None:
    if len(state.engine.values) >= MOST_VALUES:
        raise Refusal(f"The Engine has at most {MOST_VALUES} values. Retire one with /engine retire.")
    state.engine.values.append(value.but(name=new_name(state, value.name, "A value's name")))


def _linked(state: State, value: EngineValue, change: str | None, inducers: str | None) -> EngineValue:
    if change:
        value = value.but(change=find(change, {each.value: each for each in Change}, "There is no way to change"))
    if inducers is not None:
        names = read_names(inducers, [each.name for each in state.engine.values])
        value = value.but(inducers=tuple(dict.fromkeys(state.engine.named(name).id for name in names)))
    wanted = {Change.STEADY: range(1), Change.IMMANENT: range(1, 2), Change.CONDITIONAL: range(1, MOST_VALUES)}
    if value.id in value.inducers or len(value.inducers) not in wanted.get(value.change, range(MOST_VALUES)):
        raise Refusal(
            "Inducers are the values that drive this one. A steady value has no inducers, and rises by 1 a year. An "
            "immanent one has one, and is rolled toward it. A conditional one has one or more, and rises by 1 for "
            "each that is not resisted. None is its own. Give them with commas, or write none."
        )
    return value


def _recovery(state: State, retired: Sequence[EngineValue]) -> str:
    wears_down = {DISINTEGRATION: state.stands(CITY), DECREMENT: bool(state.colonies)}
    names = listing(each.name for each in retired if wears_down.get(each.id))
    return names and f" The cities would get back all the potency that {names} took from them."


def _workings(state: State, value: EngineValue) -> news.Workings:
    inducers = tuple(map(state.engine.name_of, value.inducers))
    return news.Workings(name=value.name, change=value.change, inducers=inducers, dice=value.dice)


@dataclass(frozen=True)
class AddValue(AtlantisCommand):
    name: str
    change: str
    inducers: str = ""
    scope: str = "world"
    level: int = 0

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        _require_engineer(turn)
        state = turn.state
        scope = find(self.scope, {each.value: each for each in Scope}, "There is no scope")
        value = EngineValue(id=f"value-{turn.context.next_id()}", name=self.name, change=Change.RAISED, scope=scope)
        _add(state, _linked(state, value, self.change, self.inducers))
        for each, gauge, _ in state.engine.gauges(state.world):
            if each.id == value.id:
                state.engine.set(value.id, check_range(self.level, "A level", 0, HIGHEST_SET), gauge.holder)
        notify(turn, news.ValueAdded(value=_workings(state, state.engine.values[-1])), historic=True)


@dataclass(frozen=True)
class ChangeValue(AtlantisCommand):
    value: str
    name: str | None = None
    change: str | None = None
    inducers: str | None = None
    dice: str | None = None
    position: int | None = None
    """The value's place in the order of turning, from 1."""

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        _require_engineer(turn)
        state, values = turn.state, turn.state.engine.values
        old = value = state.engine.named(self.value)
        if self.change or self.inducers is not None:
            value = _linked(state, value, self.change, self.inducers)
        if self.name:
            value = value.but(name=new_name(state, self.name, "A value's name"))
        if self.dice:
            value = value.but(dice=None if fold(self.dice) == "default" else read_dice(self.dice))
            if value.change is not Change.IMMANENT or any(die.sides > HIGHEST_SET for die in value.dice or ()):
                raise Refusal(f"Only an immanent value is rolled, with dice of at most {HIGHEST_SET} sides.")
        place = values.index(old) + 1
        if self.position is not None:
            place = check_range(self.position, "Its position", 1, len(values))
        values.remove(old)
        values.insert(place - 1, value)
        notify(turn, news.ValueChanged(value=_workings(state, value), step=place))


@dataclass(frozen=True)
class RetireValue(AtlantisCommand):
    value: str

    while_paused = True

    def run(self, turn: AtlantisTurn) -> None:
        _require_engineer(turn)
        value = turn.state.engine.named(self.value)
        driven = listing(each.name for each in turn.state.engine.values if value.id in each.inducers)
        turn.warn(
            f"{value.name} would leave the Engine, and its level would be forgotten."
            + (f" It would no longer drive {driven}." if driven else "")
            + _recovery(turn.state, [value])
        )
        turn.state.engine.retire(value.id)
        notify(turn, news.ValueRetired(name=value.name), historic=True)


@dataclass(frozen=True)
class BeginDawn(AtlantisCommand):
    """Begin the Dawn with a new Engine, beside the old one or in its place."""

    model: str
    keep_old: bool = True

    chore = Chore.ENGINE

    def run(self, turn: AtlantisTurn) -> None:
        state, engine = turn.state, turn.state.engine
        if not state.arc.fall:
            raise Refusal("The Dawn comes after the Fall, and Atlantis still stands. /gm set can make it fall.")
        model = find(self.model, OF_THE_DAWN, "There is no model")
        if engine.values and not self.keep_old:
            old = listing(each.name for each in engine.values)
            turn.warn(f"{old} would leave the Engine, with all their levels.{_recovery(state, engine.values)}")
            for value in list(engine.values):
                engine.retire(value.id)
        for value in model:
            if engine.get(value.id):
                raise Refusal(f"The Engine has that model's {engine.name_of(value.id)} already.")
            _add(state, value.but(inducers=tuple(each for each in value.inducers if engine.get(each))))
        state.arc.dawn = True
        names = tuple(value.name for value in model)
        notify(turn, news.DawnBegun(values=names, keeps_old=self.keep_old), historic=True)
