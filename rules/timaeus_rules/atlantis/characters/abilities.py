"""Affinities and skills: how they are written, and what makes a set of them legal."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from pydantic import NonNegativeInt

from timaeus_rules.core.models import Value
from timaeus_rules.parsing.lists import ListItem, read_entries, read_items, read_names, write_name
from timaeus_rules.parsing.names import hint
from timaeus_rules.parsing.text import counted, fold, listing, quote, read_line, straighten
from timaeus_rules.refusal import Refusal

UNSUPPORTED = 10
"""The highest skill that needs no supports, and the most that one can stand above its lower support."""
MOST_SKILLS = 60
ABILITY_NAME_LIMIT = 40
NO_SKILL = "none"

_SUPPORTS_TITLE = re.compile(r"^(?:supports?:|supported by:?|from|based on) ", re.IGNORECASE)


class Ability(Value):
    name: str
    level: NonNegativeInt
    supports: tuple[str, ...] = ()

    def __str__(self) -> str:
        supports = f" ({', '.join(map(write_name, self.supports))})" if self.supports else ""
        return f"{write_name(self.name)} {self.level}{supports}"


class Growth(NamedTuple):
    name: str
    before: int
    after: int


def read_abilities(text: str) -> tuple[Ability, ...]:
    """Read a list such as "Politics 20 (History, Philosophy), History 10, Philosophy 10"."""
    abilities, blanks = read_with_blanks(text)
    if blanks:
        raise _unreadable(blanks[0])
    return abilities


def read_with_blanks(text: str) -> tuple[tuple[Ability, ...], list[str]]:
    """Return the abilities, and the names of those that came without a level, which stand at 0."""
    entries = read_entries(text, title="skills?|affinit(?:y|ies)")
    names = [entry.name for entry in entries]
    abilities: dict[str, Ability] = {}
    for entry in entries:
        ability = _ability(entry, names)
        if abilities.setdefault(fold(ability.name), ability) is not ability:
            raise Refusal(f"{ability.name} is listed twice. Keep one.")
    return tuple(abilities.values()), [
        ability.name for ability, entry in zip(abilities.values(), entries, strict=True) if entry.number is None
    ]


def _unreadable(typed: str) -> Refusal:
    return Refusal(
        f"I cannot read {quote(typed)}. Write a name and a level, with any supports in brackets: "
        "Politics 20 (History, Philosophy), History 10."
    )


def _ability(entry: ListItem, others: Collection[str]) -> Ability:
    misread_level = entry.number is None and re.search(r"\d|[:=]$", entry.name + entry.note[:1])
    if not entry.name or misread_level or re.search(r"[,;()\[\]]", entry.name):
        raise _unreadable(entry.typed)
    name, level = read_line(straighten(entry.name), "The name of a skill or affinity", ABILITY_NAME_LIMIT), entry.number
    if level and level < 0:
        raise Refusal(f"{name} cannot be below 0.")
    if entry.signed or re.search(r"(?:[>→]| to| by)$", fold(name)):
        raise Refusal(f"I cannot read {quote(entry.typed)}. Give the name and its new level, as in History 12.")
    if fold(name) == NO_SKILL:
        raise Refusal(f"{quote(name)} stands for having no skill. Choose another name.")
    note = _SUPPORTS_TITLE.sub("", straighten(entry.note))
    supports = read_items(note, others)
    return Ability(name=name, level=level or 0, supports=tuple(supports if supports[1:] else read_names(note, others)))


def merge(old: Sequence[Ability], changes: Iterable[Ability]) -> tuple[Ability, ...]:
    """Return the old abilities with some changed or added. Supports that are not named again stay."""
    merged = {fold(ability.name): ability for ability in old}
    for change in changes:
        before = merged.get(fold(change.name), change)
        merged[fold(change.name)] = before.but(level=change.level, supports=change.supports or before.supports)
    return tuple(merged.values())


def write_abilities(abilities: Iterable[Ability], separator: str = ", ") -> str:
    return separator.join(map(str, abilities))


def spent(abilities: Iterable[Ability]) -> int:
    return sum(ability.level for ability in abilities)


def rests_on(sheet: Mapping[str, Ability], upper: str, lower: str) -> bool:
    """Say whether one ability is another, or is supported by it at any remove. All go by their folded names."""
    reached, waiting = {upper}, [upper]
    while waiting:
        ability = sheet.get(waiting.pop())
        found = set(map(fold, ability.supports if ability else ())) - reached
        reached |= found
        waiting += found
    return lower in reached


def possible_supports(sheet: Mapping[str, Ability], skill: str) -> list[Ability]:
    """Return the abilities on a sheet that could support a skill without making a circle."""
    return [each for key, each in sheet.items() if not rests_on(sheet, key, fold(skill))]


def check_affinities(affinities: Sequence[Ability], points: int, skill_only: Collection[str] = ()) -> None:
    for affinity in affinities:
        if fold(affinity.name) in map(fold, ("Philosophy", *skill_only)):
            raise Refusal(f"{affinity.name} cannot be an affinity. Take it as a skill instead.")
        if affinity.supports:
            raise Refusal(f"{affinity.name} is an affinity, and needs no supports. Leave the brackets out.")
    check_budget(affinities, "affinity", points)
    if not affinities:
        return
    lowest, highest = (pick(affinities, key=lambda affinity: affinity.level) for pick in (min, max))
    if highest.level > (most := lowest.level + lowest.level // 2):
        raise Refusal(
            f"The highest affinity may exceed the lowest by at most half the lowest. With {lowest}, "
            f"{highest.name} can be at most {most}, not {highest.level}, which is {highest.level - most} too high. "
            "Even them out."
        )


def check_skills(
    skills: Sequence[Ability], affinities: Sequence[Ability], points: int, affinity_only: Collection[str] = ()
) -> None:
    if len(skills) > MOST_SKILLS:
        raise Refusal(f"A sheet holds at most {MOST_SKILLS} skills, and this has {len(skills)}. Merge some.")
    inborn = {fold(affinity.name) for affinity in affinities}
    everything = {fold(ability.name): ability for ability in (*affinities, *skills)}
    for skill in skills:
        if fold(skill.name) in inborn:
            raise Refusal(f"{skill.name} is an affinity already, and rolls like a skill. List it only there.")
        if fold(skill.name) in map(fold, affinity_only):
            raise Refusal(f"At this table {skill.name} can only be an affinity. Choose another skill.")
        _check_supports(skill, everything)
    try:
        TopologicalSorter({fold(skill.name): map(fold, skill.supports) for skill in skills}).prepare()
    except CycleError as cycle:
        names = listing(everything[name].name for name in cycle.args[1][1:])
        raise Refusal(f"{names} support each other in a circle. Give one of them other supports.") from None
    check_budget(skills, "skill", points)


def _check_supports(skill: Ability, everything: dict[str, Ability]) -> None:
    if skill.level <= UNSUPPORTED and not skill.supports:
        return
    names = [fold(name) for name in skill.supports]
    if len(names) != 2 or len({*names, fold(skill.name)}) != 3:
        raise Refusal(
            f"A skill above {UNSUPPORTED} names two different supports, neither of them itself. "
            f"Write it like {skill.name} {skill.level} (one support, another)."
        )
    for name in skill.supports:
        if fold(name) not in everything:
            others = (ability.name for ability in everything.values() if ability is not skill)
            raise Refusal(
                f"{skill.name} is supported by {quote(name)}, which is not on the sheet. "
                f"Add it, or name another. {hint(name, others)}"
            )
    lower = min((everything[name] for name in names), key=lambda support: support.level)
    if skill.level > lower.level + UNSUPPORTED:
        raise Refusal(
            f"A skill can be at most {UNSUPPORTED} above its lower support. With {lower.name} {lower.level}, "
            f"{skill.name} can be at most {lower.level + UNSUPPORTED}. Lower it, or raise {lower.name}."
        )


def check_budget(abilities: Sequence[Ability], what: str, points: int) -> None:
    if (over := spent(abilities) - points) > 0:
        raise Refusal(
            f"That spends {spent(abilities)} {what} points, and age and schooling give {points}. "
            f"Take off {counted(over, 'point')}."
        )
