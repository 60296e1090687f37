"""Working on a whole history at once without holding up the event loop.

A thread does not help while C code keeps the interpreter's lock, as the garbage collector and the JSON parser do.
"""

import gc
import io
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

_NEVER = 2**31 - 1
_FOR_PEOPLE, _TERSE = json.JSONEncoder(ensure_ascii=False, indent=1), json.JSONEncoder(separators=(",", ":"))


class _FullCollections:
    """One would go over every row and event of the history, and free none of them."""

    def __init__(self) -> None:
        self._holders = 0
        self._usual = gc.get_threshold()

    @asynccontextmanager
    async def put_off(self) -> AsyncIterator[None]:
        if not self._holders:
            self._usual = gc.get_threshold()
            gc.set_threshold(*self._usual[:2], _NEVER)
        self._holders += 1
        try:
            yield
        finally:
            self._holders -= 1
            if not self._holders:
                gc.set_threshold(*self._usual)


bulky = _FullCollections().put_off
"""Decorates a coroutine that holds a whole history in memory."""


def write_json(document: object, *, terse: bool = False) -> bytes:
    """In pieces. A terse one is ASCII, which takes a quarter of the memory to read that one emoji would make it."""
    content = io.BytesIO()
    for piece in (_TERSE if terse else _FOR_PEOPLE).iterencode(document):
        content.write(piece.encode())
    return content.getvalue()


def read_json(content: bytes) -> Any:
    """Each call of the hook lets other threads run."""
    return json.loads(content, object_hook=lambda each: each)
