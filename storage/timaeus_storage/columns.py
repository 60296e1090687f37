"""The type of a column of whole numbers."""

from typing import Any

from sqlalchemy import BigInteger
from sqlalchemy.ext.compiler import compiles


class Whole(BigInteger):
    """64 bits in either database, so that what fits one fits the other."""


@compiles(Whole, "sqlite")
def _as_sqlite_calls_it(*_: Any, **__: Any) -> str:
    """Only under this name does SQLite give out ids."""
    return "INTEGER"
