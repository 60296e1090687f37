"""Copying a whole database into an empty one, of either kind, and checking the copy row by row."""

from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, contextmanager
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, MetaData, Table, func, insert, inspect, select, text, tuple_
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection

from timaeus_storage import migrations
from timaeus_storage.backends import file_lock, leases, sqlite
from timaeus_storage.database import require_driver
from timaeus_storage.errors import InUse, NotOurs, StorageError
from timaeus_storage.tables import TABLES
from timaeus_storage.urls import is_postgres, path_of, shown

_PAGE = 500

Values = dict[str, Any]


async def copy(source_url: str, target_url: str, *, moving: bool = True, replacing: bool = False) -> dict[str, int]:
    """Copy a database, and return the number of rows in each table. The target gets all of them or none.

    The source is only read. With `moving`, nobody may be playing on either, since what they did meanwhile would be left
    behind. Only with `replacing` may the target have campaigns, which are then lost.
    """
    if shown(source_url) == shown(target_url):
        raise StorageError(f"{shown(source_url)} would be copied onto itself. Name another database.")
    if not is_postgres(source_url) and not path_of(source_url).is_file():
        raise StorageError(f"There is no database at {shown(source_url)}.")
    with _failing_to(f"copy {shown(source_url)} to {shown(target_url)}" if moving else f"back up {shown(source_url)}"):
        async with AsyncExitStack() as stack:
            source = await _open(stack, source_url, writing=False, alone=moving)
            revision = await source.run_sync(migrations.revision_of)
            if revision is None:
                raise NotOurs(f"{shown(source_url)} is not a Timaeus database.")
            migrations.refuse_newer(revision, shown(source_url))
            target = await _open(stack, target_url, writing=True, alone=moving)
            await target.run_sync(_make_room, revision, shown(target_url), replacing)
            theirs = await target.run_sync(_tables)
            ours = await source.run_sync(_tables, list(theirs))
            for name, table in theirs.items():
                async for page in _pages(source, ours[name]):
                    await target.execute(insert(table), page)
            await _carry_counters(source, target, theirs)
            counts = {name: await _verify(source, ours[name], target, table) for name, table in theirs.items()}
            await target.commit()
            return counts


async def has_tables(url: str) -> bool:
    """Return whether a database has Timaeus's tables."""
    with _failing_to(f"read {shown(url)}"):
        async with AsyncExitStack() as stack:
            connection = await _open(stack, url, writing=False, alone=False)
            return await connection.run_sync(migrations.revision_of) is not None


@contextmanager
def _failing_to(deed: str) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, OSError) as error:
        raise StorageError(f"Cannot {deed}: {_cause_of(error)}.") from None


def _cause_of(error: DBAPIError | OSError) -> str:
    if isinstance(error, OSError):
        return error.strerror or type(error).__name__
    if not hasattr(error.orig, "sqlstate"):
        return str(error.orig)
    from timaeus_storage.backends.postgres import cause_of

    return "the connection to PostgreSQL was lost" if error.connection_invalidated else cause_of(error)


async def _open(stack: AsyncExitStack, url: str, *, writing: bool, alone: bool) -> AsyncConnection:
    """Connect, in a transaction that lasts as long as the stack and is rolled back unless it has been committed."""
    require_driver(url)
    if is_postgres(url):
        from timaeus_storage.backends.postgres import make_engine

        engine = make_engine(url, "READ COMMITTED" if writing else "REPEATABLE READ", patient=True)
    else:
        if alone:
            stack.enter_context(file_lock.claim(path_of(url)))
        if writing:
            path_of(url).touch(mode=0o600)
        engine = sqlite.make_engine(url, "BEGIN", "foreign_keys=ON" if writing else "query_only=ON")
    stack.push_async_callback(engine.dispose)
    connection = await stack.enter_async_context(engine.connect())
    if alone and is_postgres(url):
        await leases.shut_gate(connection)
        if await leases.any_are_held(connection):
            raise InUse(f"Timaeus is running on the database at {shown(url)}. Stop it first.")
    return connection


def _tables(connection: Connection, names: Sequence[str] | None = None) -> dict[str, Table]:
    """Return the tables as the database has them, since it may be older. Each follows those that it refers to."""
    metadata = MetaData()
    metadata.reflect(connection, only=names)
    return {table.name: table for table in metadata.sorted_tables if table.name != migrations.BOOKKEEPING}


def _make_room(target: Connection, revision: str, name: str, replacing: bool) -> None:
    """Give the target empty tables at a revision. A database with tables but no campaigns counts as empty."""
    if (found := migrations.revision_of(target)) is None and inspect(target).get_table_names():
        raise StorageError(f"{name} has tables that are not Timaeus's. Copy into an empty database.")
    if found is not None:
        migrations.refuse_newer(found, name)
        tables = _tables(target)
        if not replacing and target.scalar(select(func.count()).select_from(tables["campaign"])):
            raise StorageError(f"{name} has campaigns already, and none is overwritten. Copy into an empty database.")
        if foreign := tables.keys() - TABLES.tables.keys():
            raise StorageError(
                f"{name} has a table that is not Timaeus's, {min(foreign)}. Copy into an empty database."
            )
        for table in reversed(tables.values()):
            table.drop(target)
        target.execute(text(f"DROP TABLE {migrations.BOOKKEEPING}"))
    migrations.upgrade(target, revision)


def _in_utc(value: object) -> object:
    """Give a time its zone, and return any other value as it is. SQLite keeps times in UTC, and does not say so."""
    if not isinstance(value, datetime):
        return value
    return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)


async def _pages(connection: AsyncConnection, table: Table) -> AsyncIterator[list[Values]]:
    """Yield a table's rows in pages, by primary key. Texts sort by their bytes, the one order both databases have."""
    keys = list(table.primary_key)
    bytewise = connection.dialect.name == "postgresql"
    order = [key.collate("C") if bytewise and key.type.python_type is str else key for key in keys]
    query = first = select(table).order_by(*order).limit(_PAGE)
    while rows := (await connection.execute(query)).mappings().all():
        yield [{name: _in_utc(value) for name, value in row.items()} for row in rows]
        query = first.where(tuple_(*order) > tuple(rows[-1][key.name] for key in keys))


async def _verify(source: AsyncConnection, original: Table, target: AsyncConnection, copied: Table) -> int:
    count, pages = 0, _pages(target, copied)
    async for page in _pages(source, original):
        if page != await anext(pages, None):
            break
        count += len(page)
    else:
        if await anext(pages, None) is None:
            return count
    raise StorageError(f"The copy of the table {original.name} differs from it, somewhere after row {count}.")


async def _carry_counters(source: AsyncConnection, target: AsyncConnection, tables: dict[str, Table]) -> None:
    """Carry the id counters over. Buttons hold a campaign's id, so not even a purged one's is given out again."""
    if source.dialect.name == "postgresql":
        last = await source.scalar(text("SELECT pg_sequence_last_value(pg_get_serial_sequence('campaign', 'id'))"))
    else:
        last = await source.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = 'campaign'"))
    if target.dialect.name != "postgresql":
        await target.execute(text("DELETE FROM sqlite_sequence WHERE name = 'campaign'"))
        await target.execute(text("INSERT INTO sqlite_sequence VALUES ('campaign', :last)"), {"last": last or 0})
        return
    for name, table in tables.items():
        if "id" in table.c and table.c.id.server_default is not None:
            highest = max(await target.scalar(select(func.max(table.c.id))) or 0, (name == "campaign" and last) or 0)
            await target.execute(
                select(func.setval(func.pg_get_serial_sequence(name, "id"), max(highest, 1), highest > 0))
            )
        await target.execute(text(f'ANALYZE "{name}"'))
