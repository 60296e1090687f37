"""PostgreSQL: one database, which several processes can divide between them by shard."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import asyncpg
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from timaeus_storage import leases, migrations
from timaeus_storage.backend import Precaution
from timaeus_storage.errors import Leased, Locked, StorageError, Unavailable
from timaeus_storage.shares import Share
from timaeus_storage.urls import shown

OLDEST = 14
"""The first that can end an idle session."""
_READERS = 4
_CONNECT_SECONDS, _LOCK_SECONDS, _STATEMENT_SECONDS = 5, 60, 120
_NEWS = "timaeus"
_SESSION = {
    "application_name": "timaeus",
    "lock_timeout": f"{_LOCK_SECONDS}s",
    "tcp_keepalives_idle": str(leases.SECONDS),
    "tcp_keepalives_interval": "5",
}
_GONE = ("08", "57P", "25P03", "53300")
"""The beginnings of the SQLSTATEs that mean a lost or refused connection."""


class Unreachable(Unavailable):
    def __init__(self, where: str, why: str) -> None:
        super().__init__(where, "the database cannot be reached", f"{why.rstrip('.')}.")


def make_engine(url: str, *, connections: int = 1, patient: bool = False, **options: Any) -> AsyncEngine:
    """asyncpg reads the URL itself, as libpq would: with `sslmode`, `PGPASSWORD` and the like."""

    async def connect() -> Any:
        try:
            connection = await asyncpg.connect(
                url,
                timeout=_CONNECT_SECONDS,
                command_timeout=None if patient else _STATEMENT_SECONDS,
                server_settings=_SESSION,
            )
        except (OSError, ValueError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
            raise Unreachable(shown(url), f"Connecting gave: {str(error) or 'no answer'}") from None
        version, encoding = connection.get_server_version().major, connection.get_settings().server_encoding
        if version < OLDEST or encoding != "UTF8":
            await connection.close()
            raise StorageError(
                f"The database at {shown(url)} is PostgreSQL {version}, in {encoding}. "
                f"Timaeus needs {OLDEST} or later, and UTF8."
            )
        return connection

    return create_async_engine(
        "postgresql+asyncpg://",
        async_creator=connect,
        pool_size=connections,
        max_overflow=0,
        hide_parameters=True,
        **options,
    )


def why(error: DBAPIError) -> str:
    """Without the details, and without any complaint about a value, since those quote what people have written."""
    cause = error.orig and error.orig.__cause__
    state = getattr(cause, "sqlstate", None) or ""
    message = None if state.startswith("22") else getattr(cause, "message", None)
    return message or f"{type(cause or error.orig).__name__} {state}".strip()


class Postgres:
    def __init__(self, url: str, share: Share, on_news: Callable[[], None]) -> None:
        self._url, self._share, self._on_news = url, share, on_news
        self.where = shown(url)
        self.readers = make_engine(
            url,
            connections=_READERS,
            isolation_level="REPEATABLE READ",
            execution_options={"postgresql_readonly": True},
        )
        self._writer = make_engine(url, isolation_level="READ COMMITTED")
        self._connection: AsyncConnection | None = None
        self._driver: Any = None

    async def open(self, precaution: Precaution | None) -> None:
        engine = make_engine(self._url, patient=True, isolation_level="READ COMMITTED")
        try:
            async with engine.begin() as connection:
                await leases.shut_gate(connection)
                if migrations.is_old(await connection.run_sync(migrations.revision_of)):
                    if await leases.any_are_held(connection):
                        raise Leased("The tables must change, which waits until every older Timaeus has stopped.")
                    if precaution:
                        await precaution()
                await connection.run_sync(migrations.upgrade)
            await self._leased()
        except DBAPIError as error:
            if isinstance(passing := self.explain(error), Unavailable):
                raise passing from None
            raise StorageError(f"Cannot open the database at {self.where}: {why(error)}.") from None
        finally:
            await engine.dispose()

    async def _leased(self) -> AsyncConnection:
        """The writer's connection. If it has been lost then so has the lease, and both are taken again."""
        if self._connection and not self._driver.is_closed():
            return self._connection
        again = self._driver is not None
        await self._let_go()
        connection = self._connection = await self._writer.connect()
        driver = self._driver = (await connection.get_raw_connection()).driver_connection
        assert driver is not None
        try:
            await driver.add_listener(_NEWS, self._hear)
            async with connection.begin():
                await leases.shut_gate(connection)
                if await connection.run_sync(migrations.revision_of) != migrations.revisions()[0]:
                    raise Leased("Another version of Timaeus has changed the tables.")
                await leases.take(connection, self._share)
        except BaseException:
            await self._let_go()
            raise
        if again:
            await self.readers.dispose()
            self._on_news()
        return connection

    async def _let_go(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.invalidate()
            await connection.close()

    def _hear(self, driver: Any, sender: int, *_: str) -> None:
        if sender != driver.get_server_pid():
            self._on_news()

    async def begin(self, *, everywhere: bool) -> AsyncConnection:
        connection = await self._leased()
        try:
            await leases.begin_writing(connection, everywhere=everywhere)
            if everywhere:
                await connection.exec_driver_sql(f"NOTIFY {_NEWS}")
        except BaseException:
            with suppress(DBAPIError):
                await connection.rollback()
            raise
        return connection

    async def renew(self, *, writer_is_idle: bool) -> None:
        if writer_is_idle:
            connection = await self._leased()
            async with connection.begin():
                await leases.renew(connection)
        else:
            async with self.readers.connect() as reader:
                await reader.exec_driver_sql("SELECT 1")

    def explain(self, error: BaseException, *, committing: bool = False) -> BaseException:
        if not isinstance(error, DBAPIError | ConnectionError | TimeoutError):
            return error
        state = getattr(getattr(error, "orig", None), "sqlstate", None) or ""
        if not isinstance(error, DBAPIError) or error.connection_invalidated or state.startswith(_GONE):
            if committing:
                return StorageError("The connection to PostgreSQL was lost during a commit, which may have happened.")
            return Unreachable(self.where, "The connection was lost")
        match state:
            case "55P03" | "40P01":
                return Locked(self.where)
            case "53100":
                return Unavailable(self.where, "the disk is full", "Free some space, and Timaeus will carry on.")
            case "25006" | "42501":
                return Unavailable(self.where, "the database cannot be written", f"PostgreSQL says: {why(error)}.")
        return StorageError(f"PostgreSQL refused a statement: {why(error)}.\n{error.statement}")

    async def scrub(self) -> None:
        """Old rows stay in the server's files until it has vacuumed and used the space again."""

    async def close(self) -> None:
        await self.readers.dispose()
        await self._let_go()
        await self._writer.dispose()
