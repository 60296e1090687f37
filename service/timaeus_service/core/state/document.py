"""A campaign's live state as one JSON document, and the patches between its versions."""

import copy
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Self

import jsonpatch
from pydantic_core import from_json, to_json

from timaeus_rules.core.game import Game, S
from timaeus_rules.core.models import Model
from timaeus_rules.writing.prose import Shelf
from timaeus_service.core.state.table import TableState

OFF_THE_RECORD = ("ruled_out", "subjects_untold")
"""The fields of the table that change without a journal entry, and that no patch may therefore touch."""


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _differing(one: Any, other: Any) -> tuple[Any, Any]:
    """Return both values without the keys on which they agree, which would slow jsonpatch a hundredfold."""
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return one, other
    left, right = dict(one), dict(other)
    for key in one.keys() & other.keys():
        if one[key] == other[key]:
            del left[key], right[key]
        else:
            left[key], right[key] = _differing(one[key], other[key])
    return left, right


@dataclass(frozen=True)
class Stored:
    """A document as stored. Patches cover only `body`, where a text is just a key, so they keep no erased words."""

    body: dict[str, Any]
    prose: Shelf

    @classmethod
    def read(cls, text: str) -> Self:
        document = from_json(text)
        return cls(document["body"], Shelf(document["prose"]))

    def write(self) -> str:
        return to_json({"body": self.body, "prose": self.prose}).decode()

    def patched(self, patches: Iterable[str]) -> dict[str, Any]:
        body = copy.deepcopy(self.body)
        for patch in patches:
            body = jsonpatch.apply_patch(body, json.loads(patch), in_place=True)
        return body

    def patch_to(self, other: "Stored") -> str:
        sides = _differing(self.body, other.body)
        for table in (side["table"] for side in sides if "table" in side):
            for name in OFF_THE_RECORD:
                table.pop(name, None)
        return compact(jsonpatch.make_patch(*sides).patch)


class Document(Generic[S]):
    def __init__(self, table: TableState, state: S | Callable[[], S]) -> None:
        self.table = table
        self._state = state

    @classmethod
    def load(cls, stored: Stored, game: Game[S, object]) -> Self:
        """Load a stored document. The game's state is parsed on first use, since most posts never need it."""

        def read() -> S:
            return game.state_type.model_validate(stored.body["state"], context=stored.prose)

        return cls(TableState.model_validate(stored.body["table"], context=stored.prose), read)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and (self.table, self.state) == (other.table, other.state)

    @property
    def state(self) -> S:
        if not isinstance(self._state, Model):
            self._state = self._state()
        return self._state

    @state.setter
    def state(self, state: S) -> None:
        self._state = state

    def store(self) -> Stored:
        shelf = Shelf()
        state = self.state.model_dump(mode="json", context=shelf)
        return Stored({"table": self.table.model_dump(mode="json", context=shelf), "state": state}, shelf)
