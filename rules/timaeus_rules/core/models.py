"""The two kinds of stored model: parts of a state, which change, and values, which do not."""

from copy import deepcopy
from enum import Enum
from functools import cache
from types import NoneType
from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """A part of a state. Validation errors leave the input out, because it may be a secret.

    A validator is built when it is first needed, since most of the 300 models are only ever read as parts of others.
    """

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True, defer_build=True)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        """Copy the model deeply, as every command does first. A state is a tree, so no memo is needed."""
        twin = self.__copy__()
        fields = vars(twin)
        for name, value in fields.items():
            kind: type = type(value)
            if not _is_shared(kind):
                fields[name] = _copied(value)
        return twin


class Value(Model):
    """An immutable model, which copies of a state can share."""

    model_config = ConfigDict(frozen=True)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self

    def but(self, **changes: object) -> Self:
        """Return a copy with some fields changed."""
        return self.model_copy(update=changes)


@cache
def _is_shared(kind: type) -> bool:
    """Say whether copies of a state can share values of this type. A tuple in a state holds only immutable values."""
    return issubclass(kind, (NoneType, int, str, tuple, Enum, Value))


def _copied(value: object) -> object:
    kind: type = type(value)
    if _is_shared(kind):
        return value
    if type(value) is list:
        return list(map(_copied, value))
    if type(value) is dict:
        return {key: _copied(each) for key, each in value.items()}
    return value.__deepcopy__() if isinstance(value, Model) else deepcopy(value)
