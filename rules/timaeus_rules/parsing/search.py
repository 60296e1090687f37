"""Finding a page, a command or the like by any of its words, in spite of plurals, tenses and slips of the thumb."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeVar

from timaeus_rules.parsing.names import slips
from timaeus_rules.parsing.text import fold

K = TypeVar("K")

_WORD = re.compile(r"[^\W_]+")
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_EMPTY_WORDS = re.compile(
    "a|about|an|and|are|as|at|be|by|can|do|does|for|from|her|his|how|i|if|in|into|is|it|its|my|of|on|or|s|that|the"
    "|their|this|to|was|we|what|when|where|who|why|with|you|your"
)
_ENDINGS = (
    (r"(?<=..)ie[sd]$", "y"),
    (r"(?<=.[^su])s$", ""),
    (r"^(.*[aeiouy].*[^e]|[aeiouy].)e?(?:ing|ed)$", r"\1"),
    (r"(?<=..)e$", ""),
    (r"([^ls])\1$", r"\1"),
)
_IN_A_NAME, _IN_BOLD, _MOST_IN_TEXT = 12, 5, 4
_SHORTEST_START = 3


@dataclass(frozen=True)
class Entry:
    """Something to be found. Its names count for most, and then whatever its text has in bold."""

    names: tuple[str, ...]
    text: str = ""


class _Index(NamedTuple):
    words: frozenset[str]
    weights: Counter[str]
    names: frozenset[tuple[str, ...]]
    terms: frozenset[tuple[str, ...]]


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(fold(text)) if not _EMPTY_WORDS.fullmatch(word)]


@lru_cache(maxsize=8192)
def stem_of(word: str) -> str:
    """Return a word in small letters without its ending."""
    for ending, replacement in _ENDINGS:
        word = re.sub(ending, replacement, word)
    return word


def stems(text: str) -> tuple[str, ...]:
    """Return a text's telling words without their endings, so that "colonies" and "colony" are alike."""
    return tuple(map(stem_of, _words(text)))


@lru_cache(maxsize=1024)
def _index(entry: Entry) -> _Index:
    names, terms = (frozenset(map(stems, each)) for each in (entry.names, _BOLD.findall(entry.text)))
    weights = Counter({stem: min(count, _MOST_IN_TEXT) for stem, count in Counter(stems(entry.text)).items()})
    for phrases, weight in ((names, _IN_A_NAME), (terms, _IN_BOLD)):
        weights.update({stem: weight for phrase in phrases for stem in phrase})
    return _Index(frozenset(_words(" ".join((*entry.names, entry.text)))), weights, names, terms)


def _readings(word: str, known: list[str]) -> set[str]:
    """Return the stems that a typed word may stand for: its own, or else those of words that it begins or misspells."""
    if stem_of(word) in map(stem_of, known):
        return {stem_of(word)}
    begun = [each for each in known if len(word) >= _SHORTEST_START and each.startswith(word)]
    return set(map(stem_of, begun or slips(word, known)))


def _read(typed: str, indexes: Iterable[_Index]) -> list[set[str]]:
    """Return the stems that each typed word may stand for."""
    known = sorted({word for index in indexes for word in index.words})
    return [_readings(word, known) for word in _words(typed)]


def mentioned(typed: str, entries: Mapping[K, Entry]) -> list[K]:
    """Return the keys of the entries of which a whole name is among the typed words."""
    indexes = {key: _index(entry) for key, entry in entries.items()}
    said = set[str]().union(*_read(typed, indexes.values()))
    return [key for key, index in indexes.items() if any(name and said.issuperset(name) for name in index.names)]


def search(typed: str, entries: Mapping[K, Entry]) -> list[K]:
    """Return the keys of the entries that have the most of the typed words, the best first. Ties keep their order."""
    indexes = {key: _index(entry) for key, entry in entries.items()}
    words, wanted = _words(typed), _read(typed, indexes.values())

    def is_among(phrases: frozenset[tuple[str, ...]]) -> bool:
        return any(len(each) == len(wanted) and all(map(set.__contains__, wanted, each)) for each in phrases)

    def merit(index: _Index) -> tuple[int, bool, bool, bool, int]:
        weights = [max((index.weights[stem] for stem in readings), default=0) for readings in wanted]
        is_exact = index.words.issuperset(words)
        return sum(map(bool, weights)), is_among(index.names), is_among(index.terms), is_exact, sum(weights)

    merits = {key: merit(index) for key, index in indexes.items()}
    most = max((found for found, *_ in merits.values()), default=0)
    return sorted((key for key in merits if most and merits[key][0] == most), key=merits.__getitem__, reverse=True)
