"""Finding what a typed name means. A near miss is asked about, never guessed at."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from timaeus_rules.parsing.text import bare, fold, listing, quote
from timaeus_rules.refusal import Refusal

T = TypeVar("T")

_NEAR_MISS = 72
_MOST_LISTED = 16
_MOST_OFFERED = 3
_SHORT_NAME = 4
_WORD = re.compile("[a-z]+")
_JOINS = re.compile(r"[ _'.-]")


def known(typed: str, options: Mapping[str, T]) -> T | None:
    """Return the option with this name, or None if there is none."""
    for wanted in dict.fromkeys((fold(typed), bare(typed).removeprefix("@"))):
        for name, option in options.items():
            if fold(name) == wanted:
                return option
    return None


def meant(typed: str, options: Mapping[str, T]) -> T | None:
    """Return the option with this name, or else the only one that differs just in spaces and punctuation, or None."""
    if (option := known(typed, options)) is not None:
        return option
    wanted = _JOINS.sub("", bare(typed))
    alike = [option for name, option in options.items() if wanted and _JOINS.sub("", bare(name)) == wanted]
    return alike[0] if alike and all(each == alike[0] for each in alike) else None


def find(typed: str, options: Mapping[str, T], missing: str) -> T:
    """Return the option that a name means, or refuse. `missing` starts the refusal, as in "Ione has no skill"."""
    option = meant(typed, options)
    if option is None:
        raise Refusal(f"{missing} called {quote(typed)}. {hint(typed, options)}".strip())
    return option


def find_name(typed: str, names: Iterable[str], missing: str) -> str:
    """Return the one of some names that is meant, or refuse as `find` does."""
    return find(typed, {name: name for name in names}, missing)


def nearest(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names that could have been meant: those a typing slip away, or else those most alike."""
    wanted, choices = bare(typed), list(names)
    if close := slips(wanted, choices):
        return close[:_MOST_OFFERED]
    if len(wanted) < _SHORT_NAME - 1:
        return [name for name in choices if wanted and fold(name).startswith(wanted)][:_MOST_OFFERED]
    near = process.extract(
        wanted, choices, scorer=fuzz.WRatio, processor=fold, score_cutoff=_NEAR_MISS, limit=_MOST_OFFERED
    )
    return [name for name, score, _ in near if score == near[0][1]]


def slips(wanted: str, names: list[str]) -> list[str]:
    """Return the closest names within one wrong, missing or swapped letter, or within two for a long word."""
    allowed = min(len(wanted) // _SHORT_NAME, 2)
    near = process.extract(wanted, names, scorer=OSA.distance, processor=fold, score_cutoff=allowed, limit=None)
    return [name for name, distance, _ in near if distance == near[0][1]]


def respelled(typed: str, words: Iterable[str]) -> str | None:
    """Return the phrase with its misspellings of `words` corrected, or None if it has none."""
    phrase, choices = bare(typed), list(words)
    meant = {word: next(iter(slips(word, choices)), word) for word in set(_WORD.findall(phrase))}
    mended = _WORD.sub(lambda word: meant[word[0]], phrase)
    return mended if mended != phrase else None


def hint(typed: str, names: Iterable[str]) -> str:
    """Return a sentence that offers the nearest names, or else lists the names."""
    choices = list(names)
    if near := nearest(typed, choices):
        return f"Did you mean {listing(near, 'or')}?"
    if len(choices) > _MOST_LISTED:
        choices[_MOST_LISTED:] = [f"one of {len(choices) - _MOST_LISTED} more"]
    return f"Choose {listing(choices, 'or')}." if choices else ""


def misspelling_of(typed: str, names: Iterable[str]) -> str | None:
    """Return the existing name of which a new one is probably a misspelling, or None."""
    if len(typed) <= _SHORT_NAME:
        return None
    near = process.extractOne(typed, list(names), scorer=OSA.distance, processor=fold, score_cutoff=1)
    return near[0] if near and near[1] else None


def containing(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names that contain a half-typed one. Those that start with it come first."""
    wanted = fold(typed)
    matches = [name for name in names if wanted in fold(name)]
    return sorted(matches, key=lambda name: not fold(name).startswith(wanted))
