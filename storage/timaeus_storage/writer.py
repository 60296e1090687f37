"""A process's one writer, at which commands take turns. Those that come together share one commit."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from sqlalchemy.exc import DBAPIError

from timaeus_storage.backend import Backend
from timaeus_storage.errors import Leased, Locked, StorageError, Unavailable
from timaeus_storage.lines import COMMIT, Line
from timaeus_storage.session import Session
from timaeus_storage.statements import plain

MOST_IN_A_BATCH = 16
# Each has its own name, so that going back to one that was never made cannot undo another command.
_SAVEPOINTS = [(plain(f"SAVEPOINT c{n}"), plain(f"ROLLBACK TO SAVEPOINT c{n}")) for n in range(MOST_IN_A_BATCH)]


@dataclass
class _Batch:
    """One transaction. Each command after its first has a savepoint, so that it can be refused by itself."""

    line: Line
    tried: int = 0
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
        """The last that someone had to wait for."""
        self._shut_out: StorageError | None = None
        """Why the last try for a connection failed, if it did."""
        self.closed = False

    @asynccontextmanager
    async def session(self, *, everywhere: bool) -> AsyncIterator[Session]:
        """Leaves only when what was done inside is on the disk."""
        outage, refusal = self._outage, None
        await self._take_turn()
        try:
            if self._outage and self._outage is not outage:  # Or else each in the line would wait it out in turn.
                raise self._outage
            if self._batch and (everywhere or self._batch.tried == MOST_IN_A_BATCH):
                await self._commit()
            batch = self._batch = self._batch or _Batch(await self._line())
            place, batch.tried = batch.tried, batch.tried + 1
            prelude = _SAVEPOINTS[place][:1] if place else self._backend.begin_writing(everywhere=everywhere)
            session = Session(batch.line, prelude, saves=True)
            try:
                yield session
                await session.finish()
            except BaseException as error:
                if not (place and session.prelude):
                    await self._take_back(batch, place, error)
                if batch.ended.is_set() or not isinstance(error, Exception):
                    raise
                refusal = error  # It may rest on what others have done, and so must wait to see that stand.
            if everywhere or not self._in_line:
                await self._commit()
            elif not place:
                self._see_to(batch)
        finally:
            self._turn.release()
        await batch.ended.wait()
        if failure := batch.failure or refusal:
            raise failure

    async def _take_turn(self) -> None:
        self._in_line += 1
        try:
            await self._turn.acquire()
        finally:
            self._in_line -= 1

    async def _line(self) -> Line:
        if self.closed:
            raise Unavailable(self._backend.where, "the bot is stopping", "It has let go of the database.")
        try:
            return await self._reach()
        except Leased:
            raise Unavailable(self._backend.where, "the bot is being replaced", "Another has its lease.") from None
        except Unavailable as error:
            self._outage = error
            raise

    async def _reach(self) -> Line:
        try:
            line = await self._backend.writer()
        except (Leased, Unavailable) as error:
            self._shut_out = error
            raise
        self._shut_out = None
        return line

    async def _take_back(self, batch: _Batch, place: int, error: BaseException) -> None:
        """Only the one command, if the transaction has lived through its error."""
        explained = self._backend.explain(error)
        if isinstance(explained, Locked):
            self._outage = explained
        lost = True
        try:
            if place and not isinstance(explained, Unavailable):
                with suppress(DBAPIError, OSError):
                    await batch.line.run(_SAVEPOINTS[place][1])
                    lost = False
        finally:
            if lost:
                beside = Unavailable(self._backend.where, "a command beside it failed", "See that one's error.")
                await self._abandon(batch, explained if isinstance(explained, Unavailable) else beside)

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
            await batch.line.run(COMMIT)
        except Exception as error:  # noqa: BLE001 - each command in the batch raises it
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
        await batch.line.roll_back()

    async def renew(self) -> bool:
        """Says whether it did. A writer that is busy needs no other sign of life."""
        if self._turn.locked() or self._in_line or self._batch or self.closed:
            if self._shut_out:
                raise self._shut_out
            return False
        async with self._turn:
            await self._backend.renew(await self._reach())
        return True

    async def close(self) -> None:
        """Lets the commands that are in line finish first."""
        async with self._turn:
            self.closed = True
            await self._commit()
            await self._backend.close()
        await asyncio.gather(*self._stragglers)
