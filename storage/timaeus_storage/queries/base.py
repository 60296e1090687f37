"""What the groups of queries share."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar, overload

from sqlalchemy import ColumnElement, Delete, Insert, Select, Update, bindparam
from sqlmodel import col
from sqlmodel.ext.asyncio.session import AsyncSession
from sqlmodel.sql.expression import SelectOfScalar

from timaeus_rules.core.seats import Audiences
from timaeus_storage.columns import Whole
from timaeus_storage.rows import Row
from timaeus_storage.shards import Share
from timaeus_storage.tables import RecordRow

T = TypeVar("T")

CAMPAIGN = bindparam("campaign", type_=Whole)
"""A query that every command runs is built once, with parameters like this, since building costs as much as running."""
_AT_A_STRETCH = 250


def is_for(audiences: Audiences, record: type[RecordRow] = RecordRow) -> ColumnElement[bool]:
    """Return the condition that a record is for any of these audiences."""
    named, fragment = col(record.audience).in_(audiences.named), audiences.fragment
    return named if fragment is None else named | col(record.audience).contains(fragment)


class Queries:
    """The base of each group of queries. It holds the session, and the share of campaigns that this process serves."""

    def __init__(self, session: AsyncSession, share: Share) -> None:
        self._session = session
        self._share = share

    @overload
    async def _all(self, query: SelectOfScalar[T], **values: object) -> list[T]: ...

    @overload
    async def _all(self, query: Select[*tuple[Any, ...]], **values: object) -> list[Any]: ...

    async def _all(self, query: Any, **values: object) -> list[Any]:
        return list((await self._session.exec(query, params=values)).all())

    async def _first(self, query: SelectOfScalar[T], **values: object) -> T | None:
        return next(iter(await self._all(query, **values)), None)

    async def _lookup(self, kind: type[Row], query: Any, **values: object) -> list[Any]:
        """Run a query that only changes to one kind of row can affect, and flush first only if there are some.

        Any other query flushes all changes first. Those in the middle of a command use this, so that it flushes once.
        """
        session = self._session
        if session.autoflush and any(isinstance(row, kind) for row in (*session.new, *session.dirty)):
            await session.flush()
        with session.no_autoflush:
            return await self._all(query, **values)

    async def _many(self, query: SelectOfScalar[T]) -> list[T]:
        """Read a list that grows with a campaign's age, and give the event loop a turn between its stretches."""
        found = await self._session.stream_scalars(query.execution_options(yield_per=_AT_A_STRETCH))
        return [row async for stretch in found.partitions() for row in stretch]

    async def _change(
        self, statement: Insert | Update | Delete, values: Sequence[Mapping[str, Any]] | Mapping[str, Any] | None = None
    ) -> int:
        """Change rows without loading them, and return how many. Row objects that were read earlier are not updated."""
        await self._session.flush()
        self._session.info.clear()
        return (await (await self._session.connection()).execute(statement, values)).rowcount
