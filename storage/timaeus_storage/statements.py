"""Statements that are built and compiled once, since that costs more than running them."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar, overload

from sqlalchemy import Delete, Insert, Select, TextClause, Update, text
from sqlalchemy.dialects.sqlite import pysqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.sql.compiler import SQLCompiler
from sqlmodel.sql.expression import SelectOfScalar

from timaeus_storage.rows import Row

T = TypeVar("T")
Statement = Select[*tuple[Any, ...]] | Insert | Update | Delete | TextClause
Found = Sequence[Sequence[Any]]
"""A query's rows, or for an insert one row with the new id."""

_SQLITE = pysqlite.dialect()


def kinds_in(statement: Statement) -> list[type[Row] | None]:
    """For each thing that it selects, the kind of row, or None for a single column."""
    selected = statement.column_descriptions if isinstance(statement, Select) else ()
    return [each["expr"] if isinstance(each["expr"], type) else None for each in selected]


class Prepared(Generic[T]):
    """For what every command runs. Called with the values of its parameters, it gives a request."""

    @overload
    def __init__(self, statement: SelectOfScalar[T]) -> None: ...

    @overload
    def __init__(self: "Prepared[Any]", statement: Statement) -> None: ...

    def __init__(self, statement: Statement) -> None:
        self.statement = statement

    def __call__(self, **values: Any) -> "Request[T]":
        return Request(self, values)

    @cached_property
    def kinds(self) -> list[type[Row] | None]:
        return kinds_in(self.statement)

    @cached_property
    def for_sqlite(self) -> "_Compiled":
        return _Compiled(self.statement)


def plain(sql: str) -> "Request[Any]":
    return Prepared(text(sql))()


class Request(NamedTuple, Generic[T]):
    prepared: Prepared[T]
    values: Mapping[str, Any]


class _Compiled:
    """SQLAlchemy's text for a statement, and its conversions of times and truth values on the way in and out."""

    def __init__(self, statement: Statement) -> None:
        compiled = statement.compile(dialect=_SQLITE)
        assert isinstance(compiled, SQLCompiler)
        binds = [(name, compiled.binds[name]) for name in compiled.positiontup or ()]
        columns = statement.selected_columns if isinstance(statement, Select) else ()
        self._sql, self._names = compiled.string, [name for name, _ in binds]
        self._constants = {name: bind.value for name, bind in binds if not bind.required}
        self._inward = _by_place([bind.type.dialect_impl(_SQLITE).bind_processor(_SQLITE) for _, bind in binds])
        self._outward = _by_place([each.type.dialect_impl(_SQLITE).result_processor(_SQLITE, None) for each in columns])

    def run(self, connection: sqlite3.Connection, values: Mapping[str, Any]) -> Found:
        values = {**self._constants, **values}
        try:
            cursor = connection.execute(self._sql, _converted([values[name] for name in self._names], self._inward))
            if cursor.description is None:
                return [(cursor.lastrowid,)]
            return [_converted(list(row), self._outward) for row in cursor.fetchall()]
        except sqlite3.Error as error:
            raise DBAPIError.instance(self._sql, None, error, sqlite3.Error) from None


Conversions = list[tuple[int, Callable[[Any], Any]]]


def _by_place(conversions: Sequence[Callable[[Any], Any] | None]) -> Conversions:
    return [(place, convert) for place, convert in enumerate(conversions) if convert]


def _converted(values: list[Any], conversions: Conversions) -> list[Any]:
    for place, convert in conversions:
        values[place] = convert(values[place])
    return values
