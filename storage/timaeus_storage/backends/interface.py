"""What differs between SQLite and PostgreSQL."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from sqlalchemy import AsyncAdaptedQueuePool
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

MOST_READERS = 4
"""More would not be quicker, since one interpreter serves them all, and each takes over a megabyte."""
READERS_POOL: dict[str, Any] = {
    "poolclass": AsyncAdaptedQueuePool,
    "pool_size": MOST_READERS,
    # `Database` keeps to the limit. The pool would not wake a waiting reader if those ahead failed to connect.
    "max_overflow": -1,
    "pool_use_lifo": True,
    "pool_reset_on_return": None,  # Closing a session has rolled it back already.
}

Precaution = Callable[[], Awaitable[None]]
"""A step to run before the tables are made or changed. If it raises an error, they are left as they are."""


class Backend(Protocol):
    where: str
    """The database's location for use in messages, and so without any password."""
    reading: AsyncEngine
    """The engine for reads. Each of its transactions sees one moment, and cannot write."""
    writing: AsyncEngine
    """The engine for writes. Only `writer` connects to it."""

    async def open(self, precaution: Precaution | None) -> None:
        """Claim this process's part of the database, and create the tables or bring them up to date."""

    async def writer(self) -> AsyncConnection:
        """Return the one write connection, reopened if it was lost. Raise `Leased` if another has taken over."""

    async def begin_writing(self, writer: AsyncConnection, *, everywhere: bool) -> None:
        """Begin a write transaction. With `everywhere`, other processes cannot write until it ends."""

    async def renew(self, writer: AsyncConnection) -> None:
        """Show that this process is alive."""

    def explain(self, error: BaseException, *, committing: bool = False) -> BaseException:
        """Return what to raise for an error: `Unavailable` if the failure is temporary and has changed nothing."""

    async def scrub(self) -> None:
        """After an erasure, remove any copies of the old rows that can be reached."""

    async def close(self) -> None:
        """Close the writer's connection, and give up the claim."""


def is_open(connection: AsyncConnection) -> bool:
    return not (connection.closed or connection.invalidated)


async def discard(connection: AsyncConnection) -> None:
    """Close a connection in whatever state it is. The database rolls back what has not been committed."""
    if not connection.closed:
        await connection.invalidate()
        await connection.close()
