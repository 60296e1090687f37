"""The modifiers that people name for a task: reading, checking and striking them."""

import re
from collections.abc import Iterable

from timaeus_rules.atlantis.actions.world import ExpandColony
from timaeus_rules.atlantis.lookup import named_skill
from timaeus_rules.atlantis.state import AtlantisTurn, State
from timaeus_rules.atlantis.tasks.effective_skill import is_supported
from timaeus_rules.atlantis.tasks.modifiers import DECLINES, EDGES_AND_FLAWS, Kind
from timaeus_rules.atlantis.tasks.task import Agent, Claim, Figure, StatistId, Task
from timaeus_rules.parsing.lists import read_entries, read_items, read_names
from timaeus_rules.parsing.names import hint, known
from timaeus_rules.parsing.text import check_range, fold, quote, read_line, straighten
from timaeus_rules.refusal import Refusal

MOST_CLAIMS = 20
HIGHEST_AMOUNT = 999
_LONGEST_MODIFIER = 200
_DECLINE = "decline"
WORDS = (Kind.DRAMA, Kind.MARGINAL, *DECLINES)
"""The modifiers that are named by one word, and count once."""

_EDGE_OR_FLAW = re.compile(r"(?:an? )?((?:minor|major) (?:edge|flaw))\b[ :(-]*(.*?)\)?", re.IGNORECASE)
_PREPARATION = re.compile(r"\+?(\d{1,6})? ?prep(?:arations?)?[ :]*(\d{1,6})?")
_NEXT_EDGE_OR_FLAW = re.compile(
    r"(?:^| and | & | \+ | )(?=(?:an? |(?<!\ba )(?<!\ban ))m(?:in|aj)or (?:edge|flaw))", re.I
)
_PROJECT = re.compile(r"project[ :]+(.+?)(?: \+\d+)?", re.IGNORECASE)
_STATIST = re.compile(r"statist[ :]+", re.IGNORECASE)


def claim(turn: AtlantisTurn, task: Task, text: str) -> None:
    """Add the modifiers in a list with commas to the task."""
    named = [_read(turn.state, task, item) for item in _items(turn.state, task, text) if fold(item) != _DECLINE]
    if len({each.kind for each in named if each.kind in DECLINES}) > 1:
        raise Refusal("A task is either physical or mental, and only that decline counts. Name one of them.")
    for new in named:
        _check(turn, task, new)
        if new.kind not in EDGES_AND_FLAWS:
            task.claims = [old for old in task.claims if not _same(old, new)]
        task.claims.append(new.but(once=True) if new.kind in DECLINES and turn.actor.id != task.seat else new)
        task.nodded |= turn.actor.gm
        if len(task.claims) > MOST_CLAIMS:
            raise Refusal(f"A task can have at most {MOST_CLAIMS} modifiers. Keep those that matter most.")


def project_label(name: str, years: int) -> str:
    """Return a project as it is offered among a roll's modifiers, and read back from them."""
    return f"Project: {name} +{years}"


def strike(state: State, task: Task, text: str) -> None:
    """Take the modifiers in a list with commas off the task. To strike decline is to waive it."""
    for item in _items(state, task, text):
        wanted = Kind.PHYSICAL if fold(item) == _DECLINE else item
        struck = known(item, {old.name: old for old in task.claims if not old.unseen}) or _read(state, task, wanted)
        if struck.kind in (Kind.PHYSICAL, Kind.MENTAL):
            task.claims = [*(old for old in task.claims if old.kind not in DECLINES), Claim(kind=Kind.NO_DECLINE)]
            continue
        match = next((old for old in task.claims if _same(old, struck)), None)
        if match is None:
            raise Refusal(f"Task #{task.number} has no modifier {quote(item)}. Its card lists those it has.")
        task.claims.remove(match)


def _items(state: State, task: Task, text: str) -> list[str]:
    """Return each modifier of a list. The reason for an edge or flaw may hold any words, even "and"."""
    doer, folded = state.doer(task), fold(text)
    names = [*WORDS, *EDGES_AND_FLAWS, *(each.name for each in state.statists.values())]
    names += [each.name for each in task.claims]
    names += [f"{word}{each.name}" for each in state.projects for word in ("", "project ")]
    names += [] if isinstance(doer, Figure) else [each.name for each in doer.abilities.values()]
    for helper in (each for each in state.characters.values() if fold(each.name) in folded):
        names += [helper.name, *(f"{helper.name} {each.name}" for each in helper.abilities.values())]
    names = [name for name in names if name and fold(name).split()[0] in folded]
    # A project's label is taken whole, since its name may hold any words and numbers.
    pieces = re.split(r"(?im)(?:^|(?<=[,;])) *(project: [^,;\n]+ \+\d+) *(?:[,;]|$)", text)
    items, text = pieces[1::2], "\n".join(pieces[::2])
    for phrase in read_items(text, names, title="modifiers"):
        first, *edges = _NEXT_EDGE_OR_FLAW.split(phrase)
        for each in read_names(first, names):
            items += [entry.typed for entry in read_entries(each, names)] if re.search(r"\d", each) else [each]
        for edge in edges:
            more = re.fullmatch(r"((?:an? )?\w+ \w+) (?:and|&|\+) (.+)", edge)
            items += [more[1], *_items(state, task, more[2])] if more else [edge]
    return items


def _same(old: Claim, new: Claim) -> bool:
    if old.kind is not new.kind:
        return old.kind in DECLINES and new.kind in DECLINES
    if new.kind is Kind.PREPARATION:
        return old.name == new.name
    return old.helper == new.helper if new.helper is not None else fold(new.name) in ("", fold(old.name))


def _read(state: State, task: Task, item: str) -> Claim:
    doer, item = state.doer(task), read_line(item, "A modifier", _LONGEST_MODIFIER)
    own = {} if isinstance(doer, Figure) else doer.abilities
    if ability := known(item, own) or known(item, {f"{a.name} {a.level}": a for a in own.values()}):
        return Claim(kind=Kind.OTHER_SKILL, name=ability.name)
    if _PROJECT.fullmatch(item) and (project := _read_project(state, task, item)):
        return project
    statists = {each.name: each for each in state.statists.values()}
    if statist := known(item, statists) or known(_name_beside_number(item), statists):
        return Claim(kind=Kind.STATIST, name=statist.name, statist=statist.id)
    found = _read_word(item) or _read_project(state, task, item) or _read_helper(state, task, item)
    if found := found or _read_measure(item, own):
        return found
    names = [
        *own,
        *(each.name for each in state.projects),
        *(each.name for each in state.characters.values()),
        *(each.name for each in state.statists.values()),
        *WORDS,
        *EDGES_AND_FLAWS,
    ]
    near = hint(item, names)
    raise Refusal(
        f"I do not know the modifier {quote(item)}. {near + ' ' if near.endswith('?') else ''}A modifier is "
        "another skill of the character's, a helper (Theron: Physics), Atlantis, a project, 3 preparation, a minor or "
        "major edge or flaw, marginal, physical, mental, or a name with a number (Library 30)."
    )


def _name_beside_number(item: str) -> str:
    entries = read_entries(item)
    return entries[0].name_with_note if len(entries) == 1 and entries[0].number is not None else item


def _read_word(item: str) -> Claim | None:
    word = fold(item) if fold(item) in WORDS else fold(item).removesuffix(" decline").removesuffix("ly relevant")
    if word in WORDS:
        return Claim(kind=Kind(word))
    if found := _EDGE_OR_FLAW.fullmatch(straighten(item)):
        reason = read_line(found[2], "The reason for an edge or flaw") if found[2] else ""
        return Claim(kind=Kind(fold(found[1])), name=reason, amount=0)
    if found := _PREPARATION.fullmatch(word):
        units = check_range(int(found[1] or found[2] or 1), "Preparation", 1, HIGHEST_AMOUNT)
        return Claim(kind=Kind.PREPARATION, amount=units)
    return None


def _read_project(state: State, task: Task, item: str) -> Claim | None:
    """Read a project. Its years are looked up for its holder, and for anyone else are a number that needs the nod."""
    projects, labelled = {each.name: each for each in state.projects}, _PROJECT.fullmatch(item)
    project = known(item, projects) or (known(labelled[1], projects) if labelled else None)
    if not (project := project or known(_name_beside_number(item), projects)):
        return None
    amount = None if project.holder == task.doer else min(project.years, HIGHEST_AMOUNT)
    return Claim(kind=Kind.PREPARATION, name=project.name, amount=amount)


def _read_helper(state: State, task: Task, item: str) -> Claim | None:
    """Read a helper, as in "Theron: Physics", "Theron's Physics", or "Theron" for the task's own skill."""
    for helper in sorted(state.characters.values(), key=lambda character: -len(character.name)):
        if found := re.fullmatch(rf"{re.escape(fold(helper.name))}(?:(?:'s |[ :(]+)(.+?)\)?)?", fold(item)):
            skill = named_skill(helper, found[1]) if found[1] else named_skill(helper, task.skill or "none")
            return Claim(kind=Kind.HELPER, name=skill, helper=helper.id)
    return None


def _read_measure(item: str, own_skills: Iterable[str]) -> Claim | None:
    statist = _STATIST.match(item)
    entries = read_entries(item[statist.end() :] if statist else item)
    if len(entries) != 1 or entries[0].number is None or entries[0].signed or not entries[0].name:
        return None
    name = read_line(entries[0].name_with_note, "A modifier's name")
    if skill := known(name, {skill: skill for skill in own_skills}):
        return Claim(kind=Kind.OTHER_SKILL, name=skill)
    amount = check_range(entries[0].number, f"The number for {name}", 0, HIGHEST_AMOUNT)
    return Claim(kind=Kind.STATIST if statist else Kind.MEASURE, name=name, amount=amount)


def _check(turn: AtlantisTurn, task: Task, new: Claim) -> None:
    if isinstance(task.doer, Agent):
        raise Refusal("A statist gets no modifiers. Leave them out.")
    if new.statist is not None:
        _check_supporter(turn.state, task, new.statist)
    if new.kind is Kind.DRAMA and turn.actor.id == task.seat and not turn.actor.gm:
        raise Refusal("Drama is the GM's gift, and is never asked for. Leave it out.")
    if new.kind is Kind.DRAMA and turn.seats[task.seat].gm:
        raise Refusal("Drama is never for a GM's character. Leave it out.")
    if new.kind is Kind.NO_DECLINE and turn.actor.id == task.seat and not turn.actor.gm:
        raise Refusal("Decline applies by itself, and only the GM can waive it. Leave that out.")
    if new.kind is Kind.OTHER_SKILL and new.name == task.skill:
        raise Refusal(f"{task.skill} is the skill being rolled, and cannot also be a modifier. Leave it out.")
    if new.kind is Kind.HELPER and new.helper == task.doer:
        raise Refusal("A character cannot be their own helper. Name the other skill by itself.")
    if new.kind is Kind.HELPER and (task.action or task.resists):
        raise Refusal("In the actions phase a character helps only through the support action. Leave it out.")


def _check_supporter(state: State, task: Task, statist: StatistId) -> None:
    name = state.statists[statist].name
    if not is_supported(state, state.doer(task), statist):
        raise Refusal(f"{name} does not support {state.doer(task).name}: it no longer can, or they are no king of it.")
    if task.action and task.action.kind == ExpandColony.key and task.action.statist == statist:
        raise Refusal(f"{name} cannot support its own expansion. Leave it out.")
