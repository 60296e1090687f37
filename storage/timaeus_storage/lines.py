"""A connection that is kept open, on which transactions are begun and ended by plain statements."""

from collections.abc import Mapping
from typing import Any, Self

from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from timaeus_storage.one_trip import OneTripConnection
from timaeus_storage.statements import Found, Prepared, Request, plain

COMMIT, _ROLLBACK = plain("COMMIT"), plain("ROLLBACK")


class Line:
    def __init__(self, connection: AsyncConnection, driver: Any) -> None:
        self.connection, self.driver = connection, driver
        self._sqlite = driver if isinstance(driver, OneTripConnection) else None

    @classmethod
    async def to(cls, engine: AsyncEngine) -> Self:
        connection = await engine.connect()
        return cls(connection, (await connection.get_raw_connection()).driver_connection)

    @property
    def is_open(self) -> bool:
        lost = self._sqlite is None and self.driver.is_closed()
        return not (lost or self.connection.closed or self.connection.invalidated)

    async def run(self, *requests: Request[Any]) -> list[Found]:
        """In order. On SQLite they all go in one trip to aiosqlite's thread."""
        if not self.is_open:
            raise ConnectionError("the connection is closed")
        if self._sqlite:
            steps = [(each.prepared.for_sqlite, each.values) for each in requests]
            return await self._sqlite.visit(lambda sqlite: [compiled.run(sqlite, values) for compiled, values in steps])
        return [await self._run_one(*each) for each in requests]

    async def _run_one(self, prepared: Prepared[Any], values: Mapping[str, Any]) -> Found:
        result = await self.connection.execute(prepared.statement, values)
        if result.is_insert:
            return [result.inserted_primary_key or ()]
        return result.all() if result.returns_rows else []

    async def roll_back(self) -> None:
        """Afterwards it is either in no transaction, or closed."""
        try:
            await self.run(_ROLLBACK)
        except (DBAPIError, OSError):
            if not (self._sqlite and self.is_open and not self._sqlite.in_transaction):
                await self.close()
        except BaseException:
            await self.close()
            raise

    async def close(self) -> None:
        if not self.connection.closed:
            await self.connection.invalidate()
            await self.connection.close()
