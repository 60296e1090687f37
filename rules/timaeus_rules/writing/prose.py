"""The type of a field that can hold people's writing, and how such a field is stored.

In JSON the bot's own words are a string, and a `Writing` is an object that lists its spans:

    {"spans": [{"text": "Caulk the triremes", "by": "1234", "id": "5f0c2a9e41d7"}]}

Dump or validate a model with a `Shelf` as pydantic's context, and the field holds a key instead, while its JSON lies
on the shelf. The journal's patches then hold no copy of anyone's words.
"""

import re
from collections.abc import Callable
from hashlib import blake2b
from typing import Annotated, Any, NotRequired

from pydantic import (
    ConfigDict,
    PlainSerializer,
    PlainValidator,
    SerializationInfo,
    TypeAdapter,
    ValidationInfo,
    with_config,
)
from typing_extensions import TypedDict

from timaeus_rules.writing.signed import Span, Writer, Writing, of_spans

Json = Any
KEY = re.compile(r'(?<=")[0-9a-f]{16}(?=")')
"""Matches whatever may be a key to the shelf, in some JSON."""

_STRICT = ConfigDict(extra="forbid", strict=True, hide_input_in_errors=True)


@with_config(_STRICT)
class _StoredSpan(TypedDict):
    text: str
    by: NotRequired[Writer]
    id: NotRequired[str]
    instead: NotRequired[str]


@with_config(_STRICT)
class _StoredWriting(TypedDict):
    spans: list[_StoredSpan]


_STORED = TypeAdapter(_StoredWriting)


def to_json(text: str) -> Json:
    if not isinstance(text, Writing):
        return text
    defaults = Span._field_defaults
    return {"spans": [{k: v for k, v in span._asdict().items() if v != defaults.get(k)} for span in text.spans]}


def from_json(stored: Json) -> str:
    if isinstance(stored, str):
        return stored
    spans = [Span(**span) for span in _STORED.validate_python(stored)["spans"]]
    has_one_writer = len(spans) == 1 and spans[0].by and spans[0].text  # Nearly every text has, and needs no merging.
    return Writing(*spans) if has_one_writer else of_spans(spans)


def rewritten(value: Json, rewrite: Callable[[str], str]) -> Json:
    """Return a copy of any stored JSON, in which each writing has been put through `rewrite`."""
    if isinstance(value, Writing):
        return to_json(rewrite(value))
    if isinstance(value, list):
        return [rewritten(each, rewrite) for each in value]
    if not isinstance(value, dict):
        return value
    if len(value) == 1 and isinstance(value.get("spans"), list):
        return to_json(rewrite(from_json(value)))
    return {key: rewritten(each, rewrite) for key, each in value.items()}


def writings_in(value: Json) -> list[str]:
    """Return every writing in some stored JSON."""
    found: list[str] = []

    def note(text: str) -> str:
        found.append(text)
        return ""

    rewritten(value, note)
    return found


class Shelf(dict[str, Json]):
    """A mapping from each key to the stored text that it stands for."""


def _key_of(text: str) -> str:
    return blake2b(repr(getattr(text, "spans", text)).encode(), digest_size=8).hexdigest()


def _write(text: str, info: SerializationInfo) -> Json:
    if not text or not isinstance(info.context, Shelf):
        return to_json(text)
    info.context[key := _key_of(text)] = to_json(text)
    return key


def _read(stored: Json, info: ValidationInfo) -> str:
    return from_json(info.context[stored] if stored and isinstance(info.context, Shelf) else stored)


def _write_if_signed(text: str, info: SerializationInfo) -> Json:
    return _write(text, info) if isinstance(text, Writing) else text


def _read_if_signed(stored: Json, info: ValidationInfo) -> str:
    is_key = isinstance(stored, str) and isinstance(info.context, Shelf) and stored in info.context
    return _read(stored, info) if is_key else from_json(stored)


Prose = Annotated[str, PlainValidator(_read), PlainSerializer(_write)]
MaybeProse = Annotated[str, PlainValidator(_read_if_signed), PlainSerializer(_write_if_signed)]
"""A field that mostly holds the bot's words, and is stored as a plain string unless it has someone's writing."""
