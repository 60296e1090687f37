"""A process's one writer, at which commands take turns. Those that come together share one commit."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from sqlalchemy.exc import DBAPIError, OperationalError
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlmodel.ext.asyncio.session import AsyncSession

from timaeus_storage.backend import Backend
from timaeus_storage.errors import Leased, Locked, StorageError, Unavailable

MOST_IN_A_BATCH = 16


@dataclass
class _Batch:
    """One transaction. Each command after its first is a savepoint, so that it can be refused by itself."""

    connection: AsyncConnection
    commands: int = 0
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    failure: BaseException | None = None


class Writer:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._turn = asyncio.Lock()
        self._in_line = 0
        self._batch: _Batch | None = None
        self._stragglers: set[asyncio.Task[None]] = set()
        self._outage: Unavailable | None = None
        self.closed = False

    @asynccontextmanager
    async def session(self, *, everywhere: bool) -> AsyncIterator[AsyncSession]:
        """Leaves only when what was done inside is on the disk."""
        outage = self._outage
        async with self._taking_turns():
            if self.closed:
                raise self._stopping()
            if self._outage and self._outage is not outage:  # Or else each in the line would wait it out in turn.
                raise self._outage
            if everywhere:
                await self._commit()
            batch = self._batch = self._batch or await self._begin(everywhere)
            try:
                async with self._session_in(batch) as session, session.begin():
                    yield session
            except BaseException as error:
                await self._recover(batch, error)
                raise
            batch.commands += 1
            if everywhere or not self._in_line or batch.commands == MOST_IN_A_BATCH:
                await self._commit()
            elif batch.commands == 1:
                self._see_to(batch)
        await batch.ended.wait()
        if batch.failure:
            raise batch.failure

    @asynccontextmanager
    async def _taking_turns(self) -> AsyncIterator[None]:
        self._in_line += 1
        try:
            await self._turn.acquire()
        finally:
            self._in_line -= 1
        try:
            yield
        finally:
            self._turn.release()

    async def _begin(self, everywhere: bool) -> _Batch:
        try:
            return _Batch(await self._backend.begin(everywhere=everywhere))
        except Leased:
            raise Unavailable(self._backend.where, "the bot is being replaced", "Another has its lease.") from None
        except Exception as error:
            if isinstance(explained := self._backend.explain(error), Unavailable):
                self._outage = explained
            raise

    @staticmethod
    def _session_in(batch: _Batch) -> AsyncSession:
        joining = "create_savepoint" if batch.commands else "rollback_only"
        return AsyncSession(batch.connection, expire_on_commit=False, join_transaction_mode=joining)

    async def _recover(self, batch: _Batch, error: BaseException) -> None:
        """After trouble with the database itself, the savepoint is not trusted to have kept the others' work."""
        explained = self._backend.explain(error)
        if isinstance(explained, Locked):
            self._outage = explained
        if isinstance(explained, Unavailable):
            await self._abandon(batch, explained)
        elif not batch.commands or isinstance(error, OperationalError) or batch.connection.invalidated:
            await self._abandon(batch, Unavailable(self._backend.where, "a command beside it failed", "See its error."))

    def _see_to(self, batch: _Batch) -> None:
        """Those who are in line may all be refused or cancelled, so a commit joins the line behind them."""

        async def commit_in_turn() -> None:
            async with self._turn:
                if self._batch is batch:
                    await self._commit()

        self._stragglers.add(task := asyncio.create_task(commit_in_turn()))
        task.add_done_callback(self._stragglers.discard)

    async def _commit(self) -> None:
        if (batch := self._batch) is None:
            return
        try:
            await batch.connection.commit()
        except Exception as error:  # noqa: BLE001 - each command in the batch raises it
            await batch.connection.invalidate()  # Nothing else is sure to end a transaction whose commit has failed.
            await self._abandon(batch, self._backend.explain(error, committing=True))
        except BaseException:
            await self._abandon(batch, StorageError("A commit was cut short, and may have happened."))
            raise
        else:
            self._batch = None
            batch.ended.set()

    async def _abandon(self, batch: _Batch, failure: BaseException) -> None:
        self._batch, batch.failure = None, failure
        batch.ended.set()
        with suppress(DBAPIError, OSError):
            await batch.connection.rollback()

    def _stopping(self) -> Unavailable:
        return Unavailable(self._backend.where, "the bot is stopping", "It has let go of the database.")

    async def renew(self) -> None:
        if self._turn.locked() or self._in_line or self._batch:
            await self._backend.renew(writer_is_idle=False)
            return
        async with self._turn:
            if not self.closed:
                await self._backend.renew(writer_is_idle=True)

    async def close(self) -> None:
        """Lets the commands that are in line finish first."""
        async with self._turn:
            self.closed = True
            await self._commit()
            await self._backend.close()
        await asyncio.gather(*self._stragglers)
