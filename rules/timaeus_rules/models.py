"""The two kinds of stored model: parts of a state, which change, and values, which do not."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """A part of a state. Validation errors leave the input out, because it may be a secret."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True)


class Value(Model):
    """An immutable model, which copies of a state can share."""

    model_config = ConfigDict(frozen=True)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed."""
        return self.model_copy(update=changes)
