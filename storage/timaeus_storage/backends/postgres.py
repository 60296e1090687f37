"""PostgreSQL: one database, which several processes can divide between them by shard."""

from collections.abc import Callable
from typing import Any

import asyncpg
from sqlalchemy import NullPool, event, func, select
from sqlalchemy.exc import DBAPIError, DisconnectionError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from timaeus_storage import migrations
from timaeus_storage.backends import leases
from timaeus_storage.backends.connecting import Connector, Unreachable
from timaeus_storage.backends.interface import READERS_POOL, Precaution, discard, is_open
from timaeus_storage.errors import Leased, Locked, StorageError, Unavailable
from timaeus_storage.shards import Share
from timaeus_storage.urls import shown

_NEWS = "timaeus"
_GONE = ("08", "57P", "25P03", "53300")
"""The beginnings of the SQLSTATEs that mean a lost or refused connection."""
_DRIVER_CUT_OFF = ("connection is closed", "cannot switch to state")
"""The beginnings of asyncpg's own errors for a connection that the server has ended between two statements."""


def make_engine(
    url: str, isolation: str = "READ COMMITTED", *, patient: bool = False, pooled: bool = False
) -> AsyncEngine:
    return create_async_engine(
        "postgresql+asyncpg://",
        async_creator=Connector(url, patient=patient).connect,
        hide_parameters=True,
        isolation_level=isolation,
        **(READERS_POOL if pooled else {"poolclass": NullPool}),
    )


def cause_of(error: DBAPIError) -> str:
    """Return an error's cause without its details or any complaint about a value, which quote what people wrote."""
    cause = error.orig and error.orig.__cause__
    state = getattr(cause, "sqlstate", None) or ""
    message = None if state.startswith("22") else getattr(cause, "message", None)
    return message or f"{type(cause or error.orig).__name__} {state}".strip()


def _means_lost(error: BaseException) -> bool:
    """Say whether an error comes of a lost connection. SQLAlchemy wraps only some of the driver's errors."""
    if isinstance(error, DBAPIError):
        cause = error.orig and error.orig.__cause__
        is_gone = error.connection_invalidated or _state_of(error).startswith(_GONE)
        return is_gone or (cause is not None and _means_lost(cause))
    if isinstance(error, asyncpg.InterfaceError | asyncpg.InternalClientError):
        return str(error).startswith(_DRIVER_CUT_OFF)
    return isinstance(error, ConnectionError | TimeoutError) or _state_of(error).startswith(_GONE)


def _state_of(error: BaseException) -> str:
    return getattr(getattr(error, "orig", error), "sqlstate", None) or ""


def _refuse_if_lost(connection: Any, *_: object) -> None:
    """Have the pool replace a connection that the server has closed. A ping would cost a round trip."""
    if connection.driver_connection.is_closed():
        raise DisconnectionError


class Postgres:
    def __init__(self, url: str, share: Share, on_news: Callable[[], None]) -> None:
        self._url, self._share, self._on_news = url, share, on_news
        self.where = shown(url)
        reading = make_engine(url, "REPEATABLE READ", pooled=True)
        event.listen(reading.sync_engine, "checkout", _refuse_if_lost)
        self.reading, self.writing = reading.execution_options(postgresql_readonly=True), make_engine(url)
        self._writer: AsyncConnection | None = None
        self._driver: Any = None
        """The asyncpg connection that underlies the writer."""
        self._writer_pid = 0

    async def open(self, precaution: Precaution | None) -> None:
        engine = make_engine(self._url, patient=True)
        try:
            async with engine.begin() as connection:
                await leases.shut_gate(connection)
                if migrations.is_old(await connection.run_sync(migrations.revision_of)):
                    if await leases.any_are_held(connection):
                        raise Leased("The tables must change, which waits until every older Timaeus has stopped.")
                    if precaution:
                        await precaution()
                await connection.run_sync(migrations.upgrade)
            await self.writer()
        except DBAPIError as error:
            if isinstance(passing := self.explain(error), Unavailable):
                raise passing from None
            raise StorageError(f"Cannot open the database at {self.where}: {cause_of(error)}.") from None
        finally:
            await engine.dispose()

    async def writer(self) -> AsyncConnection:
        """Return the write connection. The lease is lost with it, and is taken again when it is reopened."""
        if (lost := self._writer) and is_open(lost) and not self._driver.is_closed():
            return lost
        await self.close()
        writer = await self.writing.connect()
        try:
            driver: Any = (await writer.get_raw_connection()).driver_connection
            await driver.add_listener(_NEWS, self._hear)
            # The id that a connection is told at its start is made up, if it goes through a pooler.
            self._writer_pid = await writer.scalar(select(func.pg_backend_pid())) or 0
            await leases.shut_gate(writer)
            if await writer.run_sync(migrations.revision_of) != migrations.revisions()[0]:
                raise Leased("Another version of Timaeus has changed the tables.")
            await leases.take(writer, self._share)
            await writer.commit()
        except BaseException:
            await discard(writer)
            raise
        self._writer, self._driver = writer, driver
        driver.add_termination_listener(self._miss)
        if lost:
            self._on_news()
        return writer

    def _miss(self, _: Any) -> None:
        self._on_news()

    def _hear(self, _driver: Any, sender: int, *_: str) -> None:
        if sender != self._writer_pid:
            self._on_news()

    async def begin_writing(self, writer: AsyncConnection, *, everywhere: bool) -> None:
        await writer.execute(leases.ALONE if everywhere else leases.SIDE_BY_SIDE)
        if everywhere:
            await writer.exec_driver_sql(f"NOTIFY {_NEWS}")

    async def renew(self, writer: AsyncConnection) -> None:
        async with writer.begin():
            await leases.renew(writer)

    def explain(self, error: BaseException, *, committing: bool = False) -> BaseException:
        if _means_lost(error):
            if committing:
                return StorageError("The connection to PostgreSQL was lost during a commit, which may have happened.")
            return Unreachable(self.where, "The connection was lost")
        if not isinstance(error, DBAPIError):
            return error
        match _state_of(error):
            case "55P03" | "40P01":
                return Locked(self.where)
            case "53100":
                return Unavailable(self.where, "the disk is full", "Free some space, and Timaeus will carry on.")
            case "25006" | "42501":
                return Unavailable(self.where, "the database cannot be written", f"PostgreSQL says: {cause_of(error)}.")
        return StorageError(f"PostgreSQL refused a statement: {cause_of(error)}.\n{error.statement}")

    async def scrub(self) -> None:
        """Do nothing. Old rows stay in the server's files until it has vacuumed and used the space again."""

    async def close(self) -> None:
        if self._writer:
            self._driver.remove_termination_listener(self._miss)
            await discard(self._writer)
