"""Finding what a typed name means. A near miss is asked about, never guessed at."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from timaeus_rules.refusal import Refusal
from timaeus_rules.text import fold, listing, quote

T = TypeVar("T")

_NEAR_MISS = 72
_MOST_LISTED = 16
_SHORT_NAME = 4


def known(typed: str, options: Mapping[str, T]) -> T | None:
    """The option with this name, if there is one."""
    wanted = fold(typed)
    return next((option for name, option in options.items() if fold(name) == wanted), None)


def find(typed: str, options: Mapping[str, T], missing: str) -> T:
    """The option with this name. `missing` starts the refusal, as in "Ione has no skill"."""
    option = known(typed, options)
    if option is None:
        raise Refusal(f"{missing} called {quote(typed)}. {hint(typed, options)}".strip())
    return option


def hint(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest name, or else lists the names."""
    choices = list(names)
    if near := process.extractOne(typed, choices, scorer=fuzz.WRatio, processor=fold, score_cutoff=_NEAR_MISS):
        return f"Did you mean {near[0]}?"
    if len(choices) > _MOST_LISTED:
        choices[_MOST_LISTED:] = [f"one of {len(choices) - _MOST_LISTED} more"]
    return f"Choose {listing(choices, 'or')}." if choices else ""


def misspelling_of(typed: str, names: Iterable[str]) -> str | None:
    """The name from which a new one differs by so little that it is probably a slip."""
    near = process.extractOne(typed, list(names), scorer=OSA.distance, processor=fold, score_cutoff=1)
    return near[0] if near and near[1] and len(typed) > _SHORT_NAME else None


def containing(typed: str, names: Iterable[str]) -> list[str]:
    """The names that a half-typed one could become, those that start with it first."""
    wanted = fold(typed)
    matches = [name for name in names if wanted in fold(name)]
    return sorted(matches, key=lambda name: not fold(name).startswith(wanted))
