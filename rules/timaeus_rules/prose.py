"""Marking people's writing inside a state, so that it can be stored apart and erased.

To the rules a `Prose` field is a plain string. Dump or validate a model with a `Shelf` as pydantic's context,
and the field holds a key instead, while the text lies on the shelf.
"""

from hashlib import blake2b
from typing import Annotated

from pydantic import AfterValidator, PlainSerializer, SerializationInfo, ValidationInfo


class Shelf(dict[str, str]):
    """Texts by their keys."""


def _shelve(text: str, info: SerializationInfo) -> str:
    if not text or not isinstance(info.context, Shelf):
        return text
    key = blake2b(text.encode(), digest_size=8).hexdigest()
    info.context[key] = text
    return key


def _take_down(key: str, info: ValidationInfo) -> str:
    return info.context[key] if key and isinstance(info.context, Shelf) else key


Prose = Annotated[str, AfterValidator(_take_down), PlainSerializer(_shelve)]
