"""What differs between SQLite and PostgreSQL."""

from collections.abc import Awaitable, Callable
from typing import Protocol

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

Precaution = Callable[[], Awaitable[None]]
"""What to do before the tables of a database that has been used are changed."""


class Backend(Protocol):
    where: str
    """For messages, and so without any password."""
    readers: AsyncEngine
    """Each of its transactions sees one moment, and waits for no writer."""

    async def open(self, precaution: Precaution | None) -> None:
        """Claim this process's part of the database, and create the tables or bring them up to date."""

    async def begin(self, *, everywhere: bool) -> AsyncConnection:
        """The writer's connection, in a new transaction. `everywhere` shuts other processes out meanwhile."""

    async def renew(self, *, writer_is_idle: bool) -> None:
        """Show that this process is alive, or raise `Leased` if another has taken its place."""

    def explain(self, error: BaseException, *, committing: bool = False) -> BaseException:
        """What to raise for an error: `Unavailable` if it may pass and has changed nothing."""

    async def scrub(self) -> None:
        """After an erasure, get rid of what copies of the old rows can be reached."""

    async def close(self) -> None: ...
