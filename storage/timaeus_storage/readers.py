"""A few connections for reading. Each transaction sees one moment, and waits for no writer."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from timaeus_storage.backend import Backend
from timaeus_storage.lines import Line
from timaeus_storage.session import Session

_AT_ONCE = 8


class Readers:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._room = asyncio.Semaphore(_AT_ONCE)
        self._idle: list[Line] = []
        self.closed = False

    @asynccontextmanager
    async def session(self) -> AsyncIterator[Session]:
        async with self._room:
            line = await self._line()
            try:
                yield Session(line, self._backend.begin_reading, saves=False)
            finally:
                await line.roll_back()
                self._idle.append(line)
                if self.closed:
                    await self.close()

    async def _line(self) -> Line:
        while self._idle:
            if (line := self._idle.pop()).is_open:
                return line
            await line.close()
        return await self._backend.reader()

    async def close(self) -> None:
        self.closed = True
        while self._idle:
            await self._idle.pop().close()
