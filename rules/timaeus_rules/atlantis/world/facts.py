"""Every number and fact that the GM can correct, and that a stake can change."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from timaeus_rules.atlantis.actions import RESIST_AGE
from timaeus_rules.atlantis.characters.abilities import spent
from timaeus_rules.atlantis.characters.people import (
    CITY,
    PURE,
    Character,
    Nature,
    Routine,
    Schooling,
    Statist,
    affinities_allowed,
)
from timaeus_rules.atlantis.dice.pyramids import D10, MOST_IN_POOL, MOST_PYRAMIDS, Pyramid, Row
from timaeus_rules.atlantis.lookup import OLDEST, find_item, named_place, named_skill, new_name, own_pools, place_name
from timaeus_rules.atlantis.state import CHIPS, AtlantisTurn, Player, State
from timaeus_rules.atlantis.tasks.task import Action, PoolId
from timaeus_rules.atlantis.world import notices
from timaeus_rules.atlantis.world.arc import Condition, Fall
from timaeus_rules.atlantis.world.engine import HIGHEST_SET, Gauge
from timaeus_rules.atlantis.world.news import Correction
from timaeus_rules.core.game import require_impartial
from timaeus_rules.core.models import Model
from timaeus_rules.core.seats import Seat, Seats, present
from timaeus_rules.core.settings import is_off, switch
from timaeus_rules.parsing.dice import read_terms
from timaeus_rules.parsing.lists import read_items, read_names
from timaeus_rules.parsing.names import find, find_name
from timaeus_rules.parsing.text import check_range, counted, fold, listing, quote, read_line, read_number, straighten
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.signed import Writing, joined

MOST_LISTED = 30
_read_flag = switch("").read


@dataclass(frozen=True)
class Fact:
    read: Callable[[], object]
    write: Callable[[AtlantisTurn, str], None]

    def __str__(self) -> str:
        value = self.read()
        if isinstance(value, bool):
            return "yes" if value else "no"
        return "none" if value in (None, "") else value if isinstance(value, Writing) else str(value)


Subjects = dict[str, Callable[[], dict[str, Fact]]]
"""Things that have facts, by name, each with a function that returns its facts by name."""


def _amount(read: Callable[[], int], store: Callable[[int], object], low: int = 0, high: int = HIGHEST_SET) -> Fact:
    """Return a numeric fact, which a signed number such as +2 or -2 changes by that much."""

    def write(_: AtlantisTurn, text: str) -> None:
        number, relative = read_number(text, "That fact"), straighten(text).strip()[0] in "+-"
        store(check_range(max(read() + number, low) if relative else number, "That fact", low, high))

    return Fact(read, write)


def _number(owner: Model, field: str, low: int = 0, high: int = HIGHEST_SET) -> Fact:
    return _amount(lambda: getattr(owner, field) or 0, partial(setattr, owner, field), low, high)


def _beyond(owner: Model, field: str, used: int) -> Fact:
    """Return a numeric fact that is stored whole, but is read and set as what is left after `used`."""
    return _amount(lambda: max(getattr(owner, field) - used, 0), lambda left: setattr(owner, field, left + used))


def _field(owner: Model, field: str, parse: Callable[[str], object], show: Callable[[], object] | None = None) -> Fact:
    return Fact(show or partial(getattr, owner, field), lambda _, text: setattr(owner, field, parse(text)))


def _flag(owner: Model, field: str) -> Fact:
    return _field(owner, field, _read_flag)


def _choice(kind: type[StrEnum], text: str) -> StrEnum:
    return find(text, {each.value: each for each in kind}, "There is no choice")


def _names(text: str) -> list[str]:
    names = [] if is_off(text) else [read_line(name, "An item of that list") for name in read_items(text)]
    check_range(len(names), "The number of items", 0, MOST_LISTED)
    return names


def _character(state: State, who: Character) -> dict[str, Fact]:
    def set_heritage(heritage: int) -> None:
        if len(who.affinities) not in affinities_allowed(heritage):
            raise Refusal(f"Heritage {heritage} does not go with {len(who.affinities)} affinities. Use /gm correct.")
        who.heritage = heritage

    def end_life(_: AtlantisTurn, text: str) -> None:
        life = find_name(text, ("safe", "forfeit", "dead"), "A life has no state")
        who.forfeit, who.fate = life == "forfeit", "dies" if life == "dead" else None

    def keep_total(text: str) -> Routine | None:
        if is_off(text):
            return None
        number, _, skill = text.strip().partition(" ")
        total = check_range(read_number(number, "A kept total"), "A kept total", 0, HIGHEST_SET)
        if who.aging and not skill:
            return who.aging.but(total=total)
        if not skill:
            raise Refusal("Give the total and the skill that it is judged against, such as 20 Medicine.")
        action = Action(kind=RESIST_AGE.key, character=who.id)
        return Routine(
            action=action, what="aging", total=total, skill=named_skill(who, skill), year=state.year.number - 1
        )

    def keep_routines(text: str) -> list[Routine]:
        kept = {each.what: each for each in who.routines}
        return [] if is_off(text) else [find(name, kept, "There is no routine") for name in read_names(text, kept)]

    return {
        "life": Fact(lambda: "dead" if who.fate else "forfeit" if who.forfeit else "safe", end_life),
        "age": _number(who, "age", 1, OLDEST),
        "place": _field(who, "place", partial(named_place, state), lambda: place_name(state, who.place)),
        "king": _flag(who, "king"),
        "heritage": _amount(lambda: who.heritage, set_heritage, 0, PURE),
        "parents": _field(who, "parents", lambda text: tuple(_names(text)), lambda: ", ".join(who.parents)),
        "schooling": _field(who, "schooling", partial(_choice, Schooling)),
        "school-years": _number(who, "school_years"),
        "affinity-points": _beyond(who, "affinity_points", spent(who.affinities)),
        "skill-points": _beyond(who, "skill_points", spent(who.skills)),
        "starting-dice": _number(who, "starting_dice"),
        "physical-decline": _number(who, "physical_decline"),
        "mental-decline": _number(who, "mental_decline"),
        "aging-total": _field(who, "aging", keep_total, lambda: who.aging and who.aging.total),
        "routines": _field(
            who, "routines", keep_routines, lambda: joined(*(each.what for each in who.routines), between=", ")
        ),
    }


def _statist(state: State, statist: Statist) -> dict[str, Fact]:
    def rename(text: str) -> str:
        return new_name(state, text, "A statist's name")

    def remove(turn: AtlantisTurn, text: str) -> None:
        statist.gone = _read_flag(text)
        if statist.gone:
            turn.warn(_removal(state, statist))

    facts = {
        "potency": _beyond(statist, "potency", state.decay(statist.id)),
        "descriptors": _field(statist, "descriptors", _names, lambda: ", ".join(statist.descriptors)),
        "supports": _flag(statist, "supports"),
    }
    if statist.id != CITY:
        facts |= {"name": _field(statist, "name", rename), "gone": Fact(lambda: statist.gone, remove)}
    return facts | ({"age": _number(statist, "age")} if statist.nature is Nature.PERSON else {})


def _removal(state: State, statist: Statist) -> str:
    homeless = listing(each.name for each in state.characters.values() if each.place == statist.id)
    dice = sum(state.pools[pool].size for pool, each in state.motivations.items() if each.statist == statist.id)
    return (
        f"{statist.name} would leave the story for good, and any task of theirs would lapse."
        + (f" {homeless} would then live in no city." if homeless else "")
        + (f" The {counted(dice, 'die', 'dice')} that players keep for them would be lost." if dice else "")
    )


def _world(state: State) -> dict[str, Fact]:
    arc = state.arc

    def set_fall(turn: AtlantisTurn, text: str) -> None:
        if is_off(text) or fold(text) == "standing":
            arc.fall = arc.fell_in = None
        elif arc.fall:
            arc.fall = Fall(_choice(Fall, text))
        else:
            notices.fall(turn, Fall(_choice(Fall, text)))

    def conditions(text: str) -> list[Condition]:
        return [Condition(name=name, until=state.year.number + 1) for name in _names(text)]

    return {
        "fall": Fact(lambda: arc.fall or "standing", set_fall),
        "destruction": _number(arc, "destruction", 0, 99),
        "dawn": _flag(arc, "dawn"),
        "conditions": _field(arc, "conditions", conditions, lambda: ", ".join(each.name for each in arc.conditions)),
    }


def _assumption(state: State, name: str) -> dict[str, Fact]:
    holds = state.arc.assumptions
    return {"holds": Fact(lambda: holds[name], lambda _, text: holds.update({name: _read_flag(text)}))}


def _pool(state: State, pool: PoolId) -> dict[str, Fact]:
    def set_counters(counters: int) -> None:
        state.pools[pool] = state.pools[pool].but(counters=0).gain(counters)

    def set_pyramids(_: AtlantisTurn, text: str) -> None:
        shapes = [] if is_off(text) else [read_terms(shape) for shape in read_items(text)]
        pyramids = tuple(Pyramid(tuple(Row(width, die.sides) for width, die in shape)) for shape in shapes)
        if any(list(each.dice) != sorted(each.dice, reverse=True) or each.dice[0] > D10 for each in pyramids):
            raise Refusal("Write each pyramid from the bottom, largest dice first, with commas between pyramids.")
        check_range(len(pyramids), "The number of pyramids", 0, MOST_PYRAMIDS)
        state.pools[pool] = state.pools[pool].but(pyramids=pyramids).gain(0)

    return {
        "counters": _amount(lambda: state.pools[pool].counters, set_counters, 0, MOST_IN_POOL),
        "pyramids": Fact(lambda: ", ".join(map(str, state.pools[pool].pyramids)), set_pyramids),
    }


def _level(state: State, gauge: Gauge) -> dict[str, Fact]:
    return {
        "level": _amount(lambda: state.engine.level(*gauge), lambda to: state.engine.set(gauge.value, to, gauge.holder))
    }


def _player(player: Player) -> dict[str, Fact]:
    return {
        "chips": _number(player, "chips", 0, CHIPS),
        "characters": _number(player, "most_characters", 1, MOST_LISTED),
        "sits-out": _field(player, "sits_out", lambda text: None if is_off(text) else read_number(text, "The year")),
    }


def _holdings(state: State, seat: Seat) -> Subjects:
    """Return the subjects that are a seat's own, apart from characters: its player and its pools."""
    found: Subjects = {joined("player ", seat.signed_name): partial(_player, state.players[seat.id])}
    for name, pool in own_pools(state, seat.id).items():
        found[joined(seat.signed_name, f"'s {name}")] = partial(_pool, state, pool)
    return found


def subjects(state: State, seats: Seats) -> Subjects:
    """Return everything that has facts."""
    found: Subjects = {"world": partial(_world, state)}
    found |= {each.name: partial(_character, state, each) for each in state.characters.values()}
    found |= {each.name: partial(_statist, state, each) for each in state.statists.values()}
    found |= {name: partial(_level, state, gauge) for _, gauge, name in state.engine.gauges(state.world)}
    found |= {name: partial(_assumption, state, name) for name in state.arc.assumptions}
    for seat in present(seats):
        found |= _holdings(state, seats[seat])
    return found


def change(turn: AtlantisTurn, subject: str, fact: str, value: str) -> Correction:
    """Set one fact. A subject with a single fact needs no name for it."""
    subject, facts_of = find_item(subject, subjects(turn.state, turn.seats), "There is nothing")
    facts = facts_of()
    typed = "-".join(fact.split()) or (next(iter(facts)) if len(facts) == 1 else "")
    fact, found = find_item(typed, facts, f"{subject} has no fact")
    before = str(found)
    found.write(turn, read_line(value, "The new value", 1000))
    correction = Correction(subject=subject, fact=fact, before=before, after=str(found))
    _check_impartial(turn, correction)
    return correction


def _check_impartial(turn: AtlantisTurn, correction: Correction) -> None:
    """Refuse a stand-in who would correct what is their own. They may still move their character, or let them die."""
    state, actor = turn.state, turn.context.actor
    if actor and actor.stands_in and correction.fact != "place" and correction.after != "dead":
        own = (each.name for each in state.characters.values() if each.keeper == actor.id)
        if correction.subject in (*own, *_holdings(state, actor)):
            require_impartial(actor, actor.id, correction.subject)


def change_all(turn: AtlantisTurn, text: str) -> list[Correction]:
    """Apply a list of effects, such as "Ice: +5; Ione: life dead; Kemet: potency -3"."""
    changes, names = [], sorted(subjects(turn.state, turn.seats), key=len, reverse=True)
    any_name = "|".join(re.escape(straighten(name)) for name in names)
    # Within a line, a subject begins another effect if a colon or a signed number follows it.
    subject_at = re.compile(rf"^({any_name})[ :=]+|(?:,? and |, ?| )({any_name})(?: ?: ?| (?=[+-]\d))", re.IGNORECASE)
    for item in map(straighten, read_items(text, names, separators=";", title="effects")):
        first, *parts = (part for part in subject_at.split(item) if part is not None)
        for subject, rest in [first.rpartition(":")[::2]] * bool(first) + [*zip(parts[::2], parts[1::2], strict=True)]:
            if not subject or not rest.strip():
                raise Refusal(f"I cannot read {quote(item)}. Write effects like Ice: +5; Ione: life dead.")
            found = re.fullmatch(r"([^\W\d][\w-]*)[ :=]+(.+)", rest.strip())
            changes.append(change(turn, subject, *((found[1], found[2]) if found else ("", rest))))
    return changes
