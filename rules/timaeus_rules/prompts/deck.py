"""A game's prompts and names, read from the contents of its data files."""

import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from timaeus_rules.parsing.names import hint
from timaeus_rules.parsing.text import NAME_LIMIT, tidy
from timaeus_rules.refusal import Refusal

TEXT_LIMIT = 500
_ID = re.compile(r"[a-z0-9-]{1,34}")
"""An id must fit in the id of a form, beside those of a campaign, a character and a post."""
_SLOT = re.compile(r"\{([^{}]*)\}")
_SECOND_STOP = re.compile(r"(?<=[?!…]”)\.")
_COMPARISONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
_CONDITION = re.compile(r"(not )?(\w+)|(\w+) ?(<=|>=|[<=>]) ?([0-9]{1,6})")


class BadPrompts(ValueError):
    """A file of prompts cannot be used. The message names the entry and the cause."""


class Condition(NamedTuple):
    fact: str
    sign: str
    number: int

    def holds(self, facts: Mapping[str, int]) -> bool:
        return bool(_COMPARISONS[self.sign](facts.get(self.fact, 0), self.number))


@dataclass(frozen=True)
class Prompt:
    id: str
    about: str
    """The topic, such as "ice" or "motivation"."""
    parts: Mapping[str, str]
    """The `text`, and whatever else the game fills its forms with. Each may have slots, such as "{who}"."""
    when: tuple[Condition, ...] = ()
    tags: tuple[str, ...] = ()
    """The hard subjects that it touches without naming them."""

    @cached_property
    def slots(self) -> frozenset[str]:
        return frozenset(slot for text in self.parts.values() for slot in _SLOT.findall(text))

    def filled(self, slots: Mapping[str, str]) -> dict[str, str]:
        """Return the parts with their slots filled. Braces in what fills a slot are only text.

        A quoted question or exclamation ends its sentence, so the full stop after it is dropped.
        """
        return {
            name: _SECOND_STOP.sub("", _SLOT.sub(lambda found: slots[found[1]], text))
            for name, text in self.parts.items()
        }


@dataclass(frozen=True)
class Vocabulary:
    """What a game's prompts may be about, ask of a campaign, and hold."""

    topics: Collection[str]
    facts: Collection[str]
    slots: Collection[str]
    parts: Mapping[str, int] = field(default_factory=dict)
    """The parts that a prompt may have beside its text, each with its greatest length."""
    recurring: Collection[str] = ()
    """The lists of names from which a campaign keeps to a few, so that the same tribes or places come up again."""
    check: Callable[[Mapping[str, str]], None] = lambda parts: None
    """Raises a `Refusal` if the game could make no use of a prompt's parts, whose slots are not yet filled."""


@dataclass(frozen=True)
class Deck:
    vocabulary: Vocabulary
    prompts: Mapping[str, Prompt] = field(default_factory=dict)
    names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Lists of names for people and places. Each list is also a slot."""

    def with_files(self, files: Mapping[str, Mapping[str, object]]) -> Self:
        """Return the deck with the contents of some files added, or raise `BadPrompts`. The keys name the files."""
        deck = self
        for add in (Deck._with_names, Deck._with_prompts):
            for name, contents in files.items():
                try:
                    _require_among(contents, ("defaults", "names", "prompts"), "section")
                    deck = add(deck, contents)
                except BadPrompts as error:
                    raise BadPrompts(f"{name}: {error}") from None
        return deck

    def _with_names(self, contents: Mapping[str, object]) -> Self:
        names = dict(self.names)
        for kind, listed in _section(contents, "names").items():
            added = _items(listed, f"The names under {kind}")
            if kind in self.vocabulary.slots or not added or max(map(len, added)) > NAME_LIMIT:
                raise BadPrompts(
                    f"The list {kind} needs a title that is no slot's, and names of at most {NAME_LIMIT} characters."
                )
            names[kind] = tuple(dict.fromkeys((*names.get(kind, ()), *added)))
        return replace(self, names=names)

    def _with_prompts(self, contents: Mapping[str, object]) -> Self:
        prompts, defaults, entries = dict(self.prompts), _section(contents, "defaults"), _section(contents, "prompts")
        for key in entries:
            try:
                if key in prompts or not _ID.fullmatch(key):
                    raise BadPrompts("Its id must be new, and have at most 34 small letters, digits and hyphens.")
                prompts[key] = self._read(key, {**defaults, **_section(entries, key)})
            except BadPrompts as error:
                raise BadPrompts(f"The prompt {key} cannot be used. {error}") from None
        return replace(self, prompts=prompts)

    def _read(self, key: str, entry: Mapping[str, object]) -> Prompt:
        known, limits = self.vocabulary, {"text": TEXT_LIMIT, **self.vocabulary.parts}
        _require_among(entry, ("about", "when", "tags", *limits), "key")
        parts = {name: _text(entry[name], name, limit) for name, limit in limits.items() if entry.get(name, "") != ""}
        if "text" not in parts or "about" not in entry:
            raise BadPrompts("It needs a text, and a topic under about.")
        when = tuple(map(_condition, _items(entry.get("when", ""), "Its conditions")))
        prompt = Prompt(key, str(entry["about"]), parts, when, _items(entry.get("tags", ""), "Its tags"))
        _require_among([prompt.about], known.topics, "topic")
        _require_among([each.fact for each in when], known.facts, "fact")
        _require_among(sorted(prompt.slots), (*known.slots, *self.names), "slot")
        try:
            known.check(parts)
        except Refusal as refusal:
            raise BadPrompts(str(refusal)) from None
        return prompt


def _section(contents: Mapping[str, object], name: str) -> Mapping[str, object]:
    if not isinstance(section := contents.get(name, {}), Mapping):
        raise BadPrompts(f"{name} must be a section of its own, with its title in single square brackets.")
    return section


def _require_among(names: Collection[str], known: Collection[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise BadPrompts(f'There is no {what} called "{name}". {hint(name, known)}')


def _text(value: object, name: str, limit: int) -> str:
    if not isinstance(value, str) or not 0 < len(text := tidy(value)) <= limit:
        raise BadPrompts(f"Its {name} must be a text in quotes, of at most {limit} characters.")
    if re.search("[{}]", _SLOT.sub("", text)):
        raise BadPrompts(f"Its {name} has a brace that is not closed. Write a slot like {{who}}.")
    return text


def _items(value: object, what: str) -> tuple[str, ...]:
    """Read a list, or a text with commas."""
    items = value.split(",") if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(each, str) for each in items):
        raise BadPrompts(f"{what} must be a list of texts, or one text with commas.")
    return tuple(filter(None, map(tidy, items)))


def _condition(text: str) -> Condition:
    if not (found := _CONDITION.fullmatch(text.lower())):
        raise BadPrompts(f'I cannot read the condition "{text}". Write them like "high, not fallen, age >= 50".')
    negated, flag, fact, sign, number = found.groups()
    return Condition(flag, "=" if negated else ">", 0) if flag else Condition(fact, sign, int(number))
