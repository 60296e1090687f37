"""Real databases of both kinds, and a look inside them from outside the bot."""

import asyncio
import atexit
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, nullcontext
from functools import cache
from operator import call
from threading import Lock
from urllib.parse import urlsplit

import asyncpg
import pytest
from sqlalchemy import Engine, event

from timaeus_storage import migrations
from timaeus_storage.backends import postgres, sqlite
from timaeus_storage.urls import is_postgres, path_of

both_databases = pytest.mark.parametrize("engine", ["sqlite", "postgres"], indirect=True)
on_postgres = pytest.mark.parametrize("engine", ["postgres"], indirect=True)


class _CompiledStatements(dict):
    """SQLAlchemy's key for a statement begins with its engine's dialect. This goes by the dialect's class instead."""

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, statement):
        super().__setitem__((type(key[0]), *key[1:]), statement)


def share_compiled_statements():
    """Each test's bot has new engines, and compiling the same statements for each takes an eighth of a flow test."""
    cache = _CompiledStatements()
    event.listen(Engine, "engine_connect", lambda connection: connection.execution_options(compiled_cache=cache))


def _open_sqlite(url, read_only=False):
    # A connection that may write would, on closing, tidy up after a crash before the bot could be seen to.
    return closing(sqlite3.connect(f"{path_of(url).as_uri()}?mode={'ro' if read_only else 'rw'}", uri=True))


def _in_another_thread(function, *arguments):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(function, *arguments).result()


class _Session:
    """A blocking connection to PostgreSQL, which is opened when it is first used."""

    NAME = "the tests"

    def __init__(self, url):
        self._url, self._loop, self._connection, self._turn = url, None, None, Lock()

    async def _fetch(self, statements):
        self._connection = self._connection or await asyncpg.connect(
            self._url, statement_cache_size=0, server_settings={"application_name": self.NAME}
        )
        return [[tuple(row) for row in await self._connection.fetch(each)] for each in statements][-1]

    def fetch(self, statements):
        with self._turn:
            self._loop = self._loop or asyncio.new_event_loop()
            return _in_another_thread(self._loop.run_until_complete, self._fetch(statements))

    def close(self, run=_in_another_thread):
        if self._connection:
            run(self._loop.run_until_complete, self._connection.close())
        if self._loop:
            self._loop.close()
        self._loop = self._connection = None


_kept = {}
"""The sessions with the server and with the tests' own databases, by URL. Each new one costs PostgreSQL a process."""


def _keep_session(url):
    _kept[url] = session = _Session(url)
    atexit.register(session.close, run=call)  # No thread can start by then, and no other loop is running.


def query(url, *statements, read_only=False):
    """The rows of the last statement. It blocks, so that nothing in the test's own loop moves meanwhile."""
    if not is_postgres(url):
        with _open_sqlite(url, read_only) as connection, connection:
            return [connection.execute(each).fetchall() for each in statements][-1]
    with nullcontext(_kept[url]) if url in _kept else closing(_Session(url)) as session:
        return session.fetch(statements)


def contents(url):
    """Every row of every table, by table."""
    if not is_postgres(url):
        with _open_sqlite(url) as connection:
            tables = connection.execute("select name from sqlite_master where type = 'table'").fetchall()
            return {name: connection.execute(f"select * from {name}").fetchall() for (name,) in tables}
    tables = [name for (name,) in query(url, "select tablename from pg_tables where schemaname = 'public'")]
    rows = query(url, " union all ".join(f"select '{name}', t::text from {name} t" for name in tables))
    return {name: sorted(row for table, row in rows if table == name) for name in tables}


def cut_connections(url):
    """As a restart of the server would, except that `query` keeps its own."""
    name = urlsplit(url).path[1:]
    theirs = f"from pg_stat_activity where datname = '{name}' and application_name != '{_Session.NAME}'"
    while query(os.environ["TEST_POSTGRES_URL"], f"select pg_terminate_backend(pid) {theirs}"):
        pass


@contextmanager
def refusing_connections(url):
    server, allow = os.environ["TEST_POSTGRES_URL"], f"alter database {urlsplit(url).path[1:]} allow_connections"
    query(server, f"{allow} false")
    try:
        cut_connections(url)
        yield
    finally:
        query(server, f"{allow} true")


@cache
def _own_database(server, name):
    if server not in _kept:
        _keep_session(server)
    query(server, f"drop database if exists {name}", f"create database {name} {_quickest_strategy(server)}")
    url = server.replace(f"{urlsplit(server).netloc}{urlsplit(server).path}", f"{urlsplit(server).netloc}/{name}", 1)
    _keep_session(url)
    return url


def own_postgres(name="one"):
    """Each of pytest's processes has its own. It still holds whatever the last test left there."""
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "no PostgreSQL is installed, or scripts/test was not used"
        )
    return _own_database(server, f"timaeus_test_{os.environ.get('PYTEST_XDIST_WORKER', 'main')}_{name}")


def empty_postgres(name="one"):
    cut_connections(url := own_postgres(name))
    query(url, "drop schema public cascade", "create schema public")
    return url


@cache
def migrated_postgres():
    """An empty database with its tables made, to be copied."""
    _in_another_thread(asyncio.run, migrate(url := empty_postgres("migrated")))
    return url


@cache
def _quickest_strategy(server):
    """PostgreSQL 15 began to copy a database through its log, which takes twice as long."""
    ((version,),) = query(server, "show server_version_num")
    return "strategy file_copy" if int(version) >= 150000 else ""


def copy_postgres(source, url):
    """Replace a database with a copy of another, which is far quicker than migrating it and playing in it."""
    name, template = (urlsplit(each).path[1:] for each in (url, source))
    server = os.environ["TEST_POSTGRES_URL"]
    create = f"create database {name} template {template} {_quickest_strategy(server)}"
    for each in (source, url):
        _kept[each].close()
    query(server, f"drop database {name} with (force)", create)


def engine_for(url):
    return postgres.make_engine(url) if is_postgres(url) else sqlite.make_engine(url, "BEGIN")


async def migrate(url, revision=None):
    engine = engine_for(url)
    async with engine.begin() as connection:
        await connection.run_sync(migrations.upgrade, revision)
    await engine.dispose()
