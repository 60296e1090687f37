"""From a file's bytes to plain JSON of a bounded size, however an editor has saved it."""

import codecs
import gzip
import io
import json
import math
import re
import zlib
from dataclasses import dataclass
from typing import Any, NamedTuple

from timaeus_rules.refusal import Refusal
from timaeus_rules.soundness import Path, Unsound, require
from timaeus_rules.text import shorten, tidy

MIB = 1024 * 1024
LARGEST_FILE = 64 * MIB
"""Packed or unpacked."""
MOST_VALUES = 2_500_000
DEEPEST = 24
LONGEST_TEXT = 20_000
LONGEST_IMAGE = 200_000
"""In base64. A portrait of pure noise, the worst for JPEG, takes under half of this."""
_MOST_DIGITS = 20
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_WIDEST = re.compile("[\U00010000-\U0010ffff]")
"""One of these, such as an emoji, would make every character of the text take four bytes."""
_GAP = re.compile(r"[\s,:]*")
_AGAIN = "Use the file as /campaign export gave it."
_SLIPS = {
    "//": "a comment, which JSON does not allow",
    "/*": "a comment, which JSON does not allow",
    "``": "a Markdown fence, which is no part of the JSON",
    "'": "a single quote, where JSON needs a double one",
    "“": "a curly quote, where JSON needs a straight one",
    "”": "a curly quote, where JSON needs a straight one",
    "\xa0": "a no-break space, where JSON needs a plain one",
}


class _Faulty(NamedTuple):
    """Stands in for a value that the parser's hooks refuse, since they do not know where they are."""

    fault: str


@dataclass(frozen=True)
class Source:
    text: str
    value: Any

    def refusal(self, unsound: Unsound) -> Refusal:
        path = "".join(f"[{step}]" if isinstance(step, int) else f".{shorten(step, 40)}" for step in unsound.path)
        where = tidy(path.lstrip(".")) or "the file"
        line = _line(self.text, _position(self.text, unsound.path))
        return Refusal(f"That file cannot be imported. On line {line}, {where} {unsound.fault}. {_AGAIN}")


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"That file holds over {LARGEST_FILE // MIB} MiB, which is the most that I import.")


def read(content: bytes) -> Source:
    text = _decode(_unpack(content))
    if not text or text.isspace():
        raise Refusal(f"That file is empty. {_AGAIN}")
    # Counted before parsing, because three bytes of text can become sixty of memory.
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise Refusal(f"That file holds over {MOST_VALUES:,} values, which is the most that I import.")
    try:
        value = json.loads(text, parse_int=_whole, parse_float=_real, parse_constant=_real, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        line = _line(text, error.pos)
        raise Refusal(f"That file is not JSON: line {line} has {_slip(text, error)}. {_AGAIN}") from None
    except RecursionError:
        raise Refusal(f"That file is nested over {DEEPEST} deep, and no export is. {_AGAIN}") from None
    return Source(text, value)


def _unpack(content: bytes) -> bytes:
    check_size(len(content))
    if content.startswith(b"PK\x03\x04"):
        raise Refusal("That is a zip archive. Unpack it, and import the .json file inside.")
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(LARGEST_FILE + 1)
        except (OSError, EOFError, zlib.error):
            raise Refusal("That gzip file is damaged or cut short. Download the export again.") from None
        check_size(len(content))
    return content


def _decode(content: bytes) -> str:
    encoding, pieces = json.detect_encoding(content), list[str]()
    try:
        # In pieces, between which other threads can run.
        for piece in codecs.iterdecode((content[at : at + MIB] for at in range(0, len(content), MIB)), encoding):
            pieces.append(_WIDEST.sub(_escaped, piece if pieces else piece.lstrip("\ufeff")))
        return "".join(pieces)
    except UnicodeDecodeError as error:
        before = "".join(pieces) + error.object[: error.start].decode(error.encoding, "replace")
        raise Refusal(
            f"That file is not UTF-8 or UTF-16 text: line {_line(before, len(before))} has a byte that is neither. "
            "If it has been edited, save it again as UTF-8."
        ) from None


def _escaped(character: re.Match[str]) -> str:
    return json.dumps(character[0]).strip('"')


def _slip(text: str, error: json.JSONDecodeError) -> str:
    rest = text[error.pos : error.pos + 2]
    if not text[error.pos :].strip() or error.msg.startswith("Unterminated"):
        return "the end of the file, which is cut short"
    if "trailing comma" in error.msg or (rest[0] in "]}" and text[: error.pos].rstrip().endswith(",")):
        return "a comma before a closing bracket"
    slips = (slip for start, slip in _SLIPS.items() if rest.startswith(start))
    return next(slips, f"a mistake ({error.msg.removesuffix(' at').lower()})")


def _whole(digits: str) -> int | _Faulty:
    return int(digits) if len(digits) <= _MOST_DIGITS else _Faulty("is too large a number")


def _real(digits: str) -> float | _Faulty:
    return number if math.isfinite(number := float(digits)) else _Faulty("is not a finite number")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        found[key] = _Faulty("is given twice") if key in found else value
    return found


def check_plain(value: object, path: Path = ()) -> None:
    """What holds of any JSON that is imported, whatever it means."""
    if isinstance(value, str):
        longest = LONGEST_IMAGE if path[-2:] == ("event", "image") else LONGEST_TEXT
        fits = len(value) <= longest or path[:-1] == ("campaign", "sealed")
        require(fits, path, f"can have at most {longest:,} characters")
        require(not _UNPRINTABLE.search(value), path, "has a control character")
    elif isinstance(value, _Faulty):
        raise Unsound(path, value.fault)
    elif isinstance(value, dict | list):
        require(len(path) < DEEPEST, path[:4], f"is nested over {DEEPEST} deep")
        for step, each in value.items() if isinstance(value, dict) else enumerate(value):
            check_plain(step, path)
            check_plain(each, (*path, step))


def _line(text: str, position: int) -> int:
    return 1 + (text.count("\n", 0, position) or text.count("\r", 0, position))


def _position(text: str, path: Path) -> int:
    """Where the value at a path begins, or else the nearest that would hold it."""
    position = _after_gap(text, 0)
    for step in path:
        if text[position] in "[{" and (found := _step_into(text, position, step)) is not None:
            position = found
    return position


def _step_into(text: str, start: int, step: str | int) -> int | None:
    skipper = json.JSONDecoder(parse_int=len, object_pairs_hook=len)
    position, index = _after_gap(text, start + 1), 0
    while text[position] not in "]}":
        key: object = index
        if text[start] == "{":
            key, position = skipper.raw_decode(text, position)
            position = _after_gap(text, position)
        if key == step:
            return position
        position, index = _after_gap(text, skipper.raw_decode(text, position)[1]), index + 1
    return None


def _after_gap(text: str, position: int) -> int:
    gap = _GAP.match(text, position)
    return gap.end() if gap else position
