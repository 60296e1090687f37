"""Opening the database, and its two kinds of transaction."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from importlib import util
from pathlib import Path

from sqlalchemy.exc import DBAPIError
from sqlmodel import select
from sqlmodel.ext.asyncio.session import AsyncSession

from timaeus_storage import migrations
from timaeus_storage.backends.interface import MOST_READERS, Backend, Precaution
from timaeus_storage.backends.sqlite import Sqlite
from timaeus_storage.errors import StorageError
from timaeus_storage.shards import WHOLE, Share
from timaeus_storage.store import Store
from timaeus_storage.urls import is_postgres, resolve_url
from timaeus_storage.writer import Writer

_commits = ContextVar("commits", default=0)


def commits_here() -> int:
    """Return how many commits this task has made, so that a failure after a commit is not taken for the command's."""
    return _commits.get()


def require_driver(url: str) -> None:
    if is_postgres(url) and not util.find_spec("asyncpg"):
        raise StorageError("PostgreSQL needs Timaeus's postgres extra. In its checkout, run: pip install '.[postgres]'")


def _backend(url: str, share: Share, on_news: Callable[[], None]) -> Backend:
    if not is_postgres(url):
        return Sqlite(url)
    require_driver(url)
    from timaeus_storage.backends.postgres import Postgres

    return Postgres(url, share, on_news)


class Database:
    """One writer, which takes commands in turn, and a few readers, which need not wait for it."""

    def __init__(self, url: str, share: Share = WHOLE, on_news: Callable[[], None] = lambda: None) -> None:
        """`on_news` is called when another process may have changed this one's campaigns."""
        self.share = share
        self._backend = _backend(resolve_url(url, Path.cwd()), share, on_news)
        self._writer, self._readers = Writer(self._backend), asyncio.Semaphore(MOST_READERS)
        self._closed = False
        self.where = self._backend.where

    async def migrate(self, precaution: Precaution | None = None) -> None:
        """Claim this process's share of the database, and create it or bring it up to date in one transaction."""
        with self._naming_causes():
            await self._backend.open(precaution)
        self._writer.closed = self._closed = False

    async def is_up_to_date(self) -> bool:
        """Say whether this version can read the tables as they are. It claims nothing, so a bot may be running."""
        with self._naming_causes():
            async with self._read_session() as session:
                revision = await (await session.connection()).run_sync(migrations.revision_of)
        migrations.refuse_newer(revision, "The database")
        return revision == migrations.revisions()[0]

    @asynccontextmanager
    async def write(self, *, everywhere: bool = False) -> AsyncIterator[Store]:
        """Open a transaction that commits durably on leaving, or not at all.

        Never wait for the network inside it. Only with `everywhere` may it touch what is outside the share. That holds
        up every process.
        """
        with self._naming_causes():
            async with self._writer.session(everywhere=everywhere) as session:
                yield Store(session, self.share)
        _commits.set(_commits.get() + 1)

    @asynccontextmanager
    async def read(self, *, giving_way: bool = False) -> AsyncIterator[Store]:
        """Open a read transaction. One that is `giving_way` first lets the writes that are in line finish."""
        if giving_way:
            await self._writer.give_way()
        with self._naming_causes():
            async with self._read_session() as session:
                yield Store(session, self.share)

    @asynccontextmanager
    async def _read_session(self) -> AsyncIterator[AsyncSession]:
        """Yield a session that sees one moment. Its rows can be changed, as in a preview, but it never saves them."""
        async with self._readers:
            session = AsyncSession(self._backend.reading, autoflush=False)
            try:
                yield session
            finally:
                try:
                    await (session.invalidate() if self._closed else session.close())
                except (DBAPIError, OSError):  # What has been read stands, even if the connection is lost afterwards.
                    await session.invalidate()

    async def renew(self) -> None:
        """Renew the lease. After the first call, the lease lapses unless this is called again every few seconds."""
        with self._naming_causes():
            if not await self._writer.renew():
                async with self._read_session() as session:
                    await session.exec(select(1))  # The writer may only seem busy, waiting for a server that is gone.

    async def scrub(self) -> None:
        await self._backend.scrub()

    @contextmanager
    def _naming_causes(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if (explained := self._backend.explain(error)) is error:
                raise
            raise explained.with_traceback(error.__traceback__) from None

    async def close(self) -> None:
        self._closed = True
        await self._backend.reading.dispose()
        await self._writer.close()
