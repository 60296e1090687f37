"""Opening the database, and its two kinds of transaction."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlmodel.ext.asyncio.session import AsyncSession

from timaeus_storage import claims, migrations
from timaeus_storage.errors import Locked, StorageError, Unavailable, unavailable
from timaeus_storage.store import Store

_READERS = 4
_LOCK_SECONDS = 5
_commits = ContextVar("commits", default=0)


def commits_here() -> int:
    """Goes up with each commit that the current task makes, so that a later failure is not taken for the command's."""
    return _commits.get()


def resolve_url(text: str, folder: Path) -> str:
    """A checked URL with the async driver and an absolute path. A relative path starts from `folder`."""
    try:
        url = make_url(text) if "://" in text else URL.create("sqlite", database=text)
    except (ArgumentError, ValueError):
        raise ValueError("it is not a database URL; write it like sqlite:///timaeus.db") from None
    if url.get_backend_name() != "sqlite":
        raise ValueError(f"only SQLite is supported, not {url.get_backend_name()}")
    if url.database in (None, "", ":memory:"):
        raise ValueError("it names no file; write it like sqlite:///timaeus.db")
    path = (folder / Path(url.database or "").expanduser()).absolute()
    return url.set(drivername="sqlite+aiosqlite", database=str(path)).render_as_string()


def path_of(url: str) -> Path:
    return Path(make_url(resolve_url(url, Path.cwd())).database or "")


def _engine(url: str, *, begin: str, connections: int, pragmas: tuple[str, ...]) -> AsyncEngine:
    engine = create_async_engine(
        url, pool_size=connections, max_overflow=0, hide_parameters=True, connect_args={"timeout": _LOCK_SECONDS}
    )

    @event.listens_for(engine.sync_engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        # Left to itself the driver begins transactions late, and a read-then-write can lose an update.
        connection.isolation_level = None
        cursor = connection.cursor()
        for pragma in pragmas:
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


_OVERWRITE = "secure_delete=ON"
"""Some builds of SQLite only mark what is erased as free."""
_DURABLE = ("journal_mode=WAL", "synchronous=FULL")


class Database:
    """One writer, which takes commands in turn, and a few readers, which never wait for it."""

    def __init__(self, url: str) -> None:
        self._url = resolve_url(url, Path.cwd())
        self.path = path_of(self._url)
        self._writer = _engine(
            self._url, begin="BEGIN IMMEDIATE", connections=1, pragmas=(*_DURABLE, "foreign_keys=ON", _OVERWRITE)
        )
        self._readers = _engine(self._url, begin="BEGIN", connections=_READERS, pragmas=("query_only=ON",))
        self._turn = asyncio.Lock()
        self._claim = ExitStack()
        self._closed = False
        self._lockouts = 0

    async def migrate(self) -> None:
        """Claim the database for this process, and create it or bring it up to date in one transaction."""
        self._claim.enter_context(claims.claim(self.path))
        self._closed = False
        # Foreign keys stay off here: with them on, copying a table to alter it deletes its children.
        engine = _engine(self._url, begin="BEGIN IMMEDIATE", connections=1, pragmas=_DURABLE)
        try:
            if not self.path.exists():
                self.path.touch(mode=0o600)
            async with engine.begin() as connection:
                await connection.run_sync(migrations.upgrade)
        except (OSError, DBAPIError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error.strerror
            raise StorageError(f"Cannot open the database at {self.path}: {cause}.") from error
        finally:
            await engine.dispose()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Store]:
        """Commits durably on leaving, or not at all. Never wait for the network inside."""
        lockouts = self._lockouts
        async with self._turn:
            if self._closed:
                raise Unavailable(self.path, "the bot is stopping", "It has let go of the file.")
            if lockouts != self._lockouts:  # Or else each in the line would wait for the lock in turn.
                raise Locked(self.path)
            try:
                with self._naming_causes():
                    async with AsyncSession(self._writer, expire_on_commit=False) as session, session.begin():
                        yield Store(session)
            except Locked:
                self._lockouts += 1
                raise
        _commits.set(_commits.get() + 1)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Store]:
        with self._naming_causes():
            async with AsyncSession(self._readers, autoflush=False) as session:
                yield Store(session)

    @contextmanager
    def _naming_causes(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            if passing := unavailable(error.orig, self.path):
                raise passing from error
            raise

    async def close(self) -> None:
        """Lets the commands that are in line finish first."""
        async with self._turn:
            self._closed = True
            with self._claim:
                await self._readers.dispose()
                await self._writer.dispose()
