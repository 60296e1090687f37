"""Walking through a JSON text of any length, while holding only a window of it in memory.

The standard library's parser reads every value that fits in the window. A longer list or object is entered, and read
one member at a time.

A streaming parser such as ijson would not do. It names no line for a fault, holds a text of any length in memory before
that can be refused, and silently turns half of a surrogate pair into a question mark.
"""

import json
import math
import re
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from timaeus_rules.core.validation import Path, require

DEEPEST = 24
WINDOW = 512 * 1024
"""The window's size in characters. An export's longest text, a piece of sealed secrets, takes two thirds of it."""
TOO_LONG = object()
"""The result for a list or an object that is too long to read at once, and has to be entered."""
_MOST_DIGITS = 20
_FREE_PIECES, _LEAST_PER_PIECE = 100_000, 64
"""Past the free pieces, a file must average this many characters a piece. Millions of tiny ones would take minutes."""
_SPACE = re.compile(r"[ \t\n]*")
_CUT_SHORT = "the end of the file, which is cut short"
_SLIPS = {
    "//": "a comment, which JSON does not allow",
    "/*": "a comment, which JSON does not allow",
    "``": "a Markdown fence, which is no part of the JSON",
    "'": "a single quote, where JSON needs a double one",
    "“": "a curly quote, where JSON needs a straight one",
    "”": "a curly quote, where JSON needs a straight one",
    "\xa0": "a no-break space, where JSON needs a plain one",
}


class NotJson(Exception):
    """The text is not JSON. The message names the line and the mistake, as in "line 3 has a comment"."""


class Faulty(NamedTuple):
    """A stand-in for a value that the parser's hooks refuse, since a hook does not know where in the file it is."""

    fault: str


def _whole(digits: str) -> int | Faulty:
    return int(digits) if len(digits) <= _MOST_DIGITS else Faulty("is too large a number")


def _real(digits: str) -> float | Faulty:
    return number if math.isfinite(number := float(digits)) else Faulty("is not a finite number")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        found[key] = Faulty("is given twice") if key in found else value
    return found


_PARSER = json.JSONDecoder(parse_int=_whole, parse_float=_real, parse_constant=_real, object_pairs_hook=_object)


class Scanner:
    """A position in the text, which only moves forward. Each `path` names the value at that position, for errors."""

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks = chunks
        self._text, self._at, self._ended = "", 0, False
        self._lines_passed = self._characters_passed = self._pieces = 0

    def peek(self) -> str:
        """Pass any spaces, and return the next character, or nothing at the end of the text."""
        self._fill()
        if spaces := _SPACE.match(self._text, self._at):
            self._at = spaces.end()
        self._fill()
        return self._text[self._at : self._at + 1]

    def line(self) -> int:
        self.peek()
        return self._line_at(self._at)

    def piece(self, path: Path) -> Any:
        """Read the next value. If it is a list or an object that cannot be read in one go, return `TOO_LONG`."""
        opening = self.peek()
        self._pieces += 1
        allowed = _FREE_PIECES + (self._characters_passed + self._at) // _LEAST_PER_PIECE
        require(self._pieces <= allowed, path[:-1], "holds far more values than an export of its size")
        try:
            value, self._at = _PARSER.raw_decode(self._text, self._at)
        except RecursionError:
            return TOO_LONG
        except json.JSONDecodeError as error:
            # Whether it is too long or has a mistake, reading it member by member will show.
            if opening in ("[", "{"):
                return TOO_LONG
            fits = self._ended or (error.pos - self._at < WINDOW // 2 and not error.msg.startswith("Unterminated"))
            require(fits, path, "is a far longer text than any in an export")
            if error.msg.startswith("Unterminated"):
                raise self._mistake(len(self._text), "") from None
            raise self._mistake(error.pos, error.msg.removesuffix(" at").lower()) from None
        return value

    def enter(self, path: Path) -> Iterator[Any]:
        """Yield each index of the next list, or each key of the next object. The caller must pass each value."""
        require(len(path) < DEEPEST, path[:4], f"is nested over {DEEPEST} deep")
        closing = "}" if self.peek() == "{" else "]"
        self._at += 1
        for index in count() if self.peek() != closing else ():
            yield self._key(path) if closing == "}" else index
            if self.peek() == closing:
                break
            self._pass(",")
            if self.peek() in ("]", "}"):
                raise NotJson(f"line {self.line()} has a comma before a closing bracket")
        self._at += 1

    def skip(self, path: Path) -> None:
        if self.piece(path) is TOO_LONG:
            for step in self.enter(path):
                self.skip((*path, step))

    def go_to(self, step: str | int, path: Path) -> bool:
        """Move to one member of the next list or object, and say whether there is such a member."""
        for each in self.enter(path) if self.peek() in ("[", "{") else ():
            if each == step:
                return True
            self.skip((*path, each))
        return False

    def finish(self) -> None:
        if self.peek():
            raise self._mistake(self._at, "extra data")

    def _key(self, path: Path) -> Any:
        if self.peek() != '"':
            raise self._mistake(self._at, "expecting a name in double quotes")
        key = self.piece(path)
        self._pass(":")
        return key

    def _pass(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._mistake(self._at, f"expecting '{mark}'")
        self._at += 1

    def _fill(self) -> None:
        while len(self._text) - self._at < WINDOW and not self._ended:
            self._lines_passed += self._text.count("\n", 0, self._at)
            self._characters_passed += self._at
            chunk = next(self._chunks, None)
            self._text, self._at, self._ended = self._text[self._at :] + (chunk or ""), 0, chunk is None

    def _line_at(self, position: int) -> int:
        return 1 + self._lines_passed + self._text.count("\n", 0, position)

    def _mistake(self, position: int, otherwise: str) -> NotJson:
        rest = self._text[position : position + 2]
        slips = (slip for start, slip in _SLIPS.items() if rest.startswith(start))
        slip = next(slips, f"a mistake ({otherwise})") if rest else _CUT_SHORT
        return NotJson(f"line {self._line_at(position)} has {slip}")
