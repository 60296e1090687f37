"""The base of every table's rows, which note their own changes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from sqlalchemy import MetaData, Table
from sqlmodel import SQLModel

Key = tuple[Any, ...]


@dataclass(slots=True, eq=False)
class Watch:
    """How a transaction hears that one of its rows has changed."""

    unsaved: dict[int, "Row"]
    """The transaction's own list, by `id`, in the order in which the rows must be written."""
    key: Key | None = None
    """The primary key, once the row is in the database."""
    changed: frozenset[str] = frozenset()
    deleted: bool = False


class Row(SQLModel):
    # Altering a table on SQLite means copying it, which loses any constraint that has no name.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )

    def __init__(self, **columns: Any) -> None:
        """SQLModel does not validate a table's rows either, and is slow about it."""
        self.__dict__.update(_defaults(type(self)), **columns)

    @classmethod
    def table(cls) -> Table:
        return cls.metadata.tables[str(cls.__tablename__)]

    @classmethod
    def as_stored(cls, columns: Iterable[tuple[str, Any]], watch: Watch) -> Self:
        row: Self = cls.__new__(cls)
        row.__dict__.update(columns)
        row.put_under(watch)
        return row

    def put_under(self, watch: Watch) -> None:
        object.__setattr__(self, "__pydantic_private__", {"watch": watch})

    def watch(self) -> Watch | None:
        """None until a transaction has it."""
        return self.__pydantic_private__["watch"] if self.__pydantic_private__ else None

    def __setattr__(self, name: str, value: Any) -> None:
        if self.__pydantic_private__ and self.__dict__[name] != value:
            watch = self.__pydantic_private__["watch"]
            if not watch.deleted:
                watch.changed |= {name}
                watch.unsaved[id(self)] = self
        self.__dict__[name] = value


@cache
def _defaults(kind: type[Row]) -> dict[str, Any]:
    return {name: None if field.is_required() else field.default for name, field in kind.model_fields.items()}
