"""Background work that is done on request, one run at a time for each key."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from timaeus_service.transactions import Unavailable

log = logging.getLogger(__name__)

K = TypeVar("K", bound=Hashable)


class Errands(Generic[K]):
    """Requests that come during a run are served by one more run. Nothing stays alive between runs."""

    def __init__(self, work: Callable[[K], Awaitable[None]], on_failure: Callable[[K], None]) -> None:
        self._work = work
        self._on_failure = on_failure
        self._running: dict[K, asyncio.Task[None]] = {}
        self._wanted: set[K] = set()
        self._stopped = False

    def request(self, key: K) -> None:
        self._wanted.add(key)
        if key not in self._running and not self._stopped:
            self._running[key] = asyncio.create_task(self._run(key))

    async def _run(self, key: K) -> None:
        try:
            while key in self._wanted:
                self._wanted.remove(key)
                await self._work(key)
        except Unavailable as error:
            log.error("Background work must wait. %s", error)
            self._on_failure(key)
        except Exception:
            log.exception("Background work failed, and will be tried again")
            self._on_failure(key)
        finally:
            del self._running[key]

    async def finished(self, key: K, patience: float) -> None:
        if task := self._running.get(key):
            await asyncio.wait([task], timeout=patience)

    async def stop(self, grace: float) -> None:
        """Give what is running some seconds to finish. The database says what is left for the next start."""
        self._stopped = True
        if tasks := list(self._running.values()):
            _, late = await asyncio.wait(tasks, timeout=grace)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
