"""Fixtures shared by all the tests."""

import asyncio
import os
import shutil
from contextlib import nullcontext
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import NullPool, create_engine

from tests.harness.databases import (
    copy_postgres,
    empty_postgres,
    migrated_postgres,
    own_postgres,
    share_compiled_statements,
)
from tests.harness.openings import STEPS, Opening
from tests.harness.process.loopback import preload
from tests.harness.shortcuts import settle_when_at_rest, sqlite_on_the_event_loop
from tests.harness.table import NO_BACKUPS, Table, open_table
from timaeus_cogs.plugins.registry import routes
from timaeus_service.core import unit_of_work
from timaeus_storage import migrations
from timaeus_storage.urls import is_postgres

routes()  # A test may word or read any game's events without starting a bot.
share_compiled_statements()
settle_when_at_rest()
preload("tests.harness.process.preloaded")

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def _settings_from_outside():
    return [name for name in os.environ if name.startswith("TIMAEUS_") or name == "DISCORD_TOKEN"]


@pytest.fixture(autouse=True)
def _no_settings_from_outside(monkeypatch):
    for name in _settings_from_outside():
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def _sqlite_on_the_event_loop(request):
    """Tests of races, locks and durability are marked `threaded`, and go without."""
    with nullcontext() if request.node.get_closest_marker("threaded") else sqlite_on_the_event_loop():
        yield


@pytest.fixture
def faces(monkeypatch):
    """A list of the faces that the next dice will show. After those, dice fall as they will."""
    loaded, roll = [], unit_of_work.roll_die
    monkeypatch.setattr(unit_of_work, "roll_die", lambda sides: loaded.pop(0) if loaded else roll(sides))
    return loaded


@pytest.fixture
def engine(request):
    return getattr(request, "param", request.config.option.engine)


@pytest.fixture
def database_url(request, engine, tmp_path, monkeypatch):
    """An empty database, which any settings that are loaded will name."""
    if engine == "sqlite":
        return f"sqlite+aiosqlite:///{tmp_path / 'timaeus.db'}"
    is_replaced = {"server", "migrated_url"} & {*request.fixturenames}
    monkeypatch.setenv("TIMAEUS_DATABASE_URL", url := own_postgres() if is_replaced else empty_postgres())
    return url


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    """An empty database with its tables made. Copying it is far quicker than running every migration."""
    file = tmp_path_factory.mktemp("migrated") / "timaeus.db"
    with create_engine(f"sqlite:///{file}", poolclass=NullPool).begin() as connection:
        migrations.upgrade(connection)
    file.chmod(0o600)
    return file


def _make_tables(url, folder, migrated_sqlite):
    if is_postgres(url):
        copy_postgres(migrated_postgres(), url)
    else:
        shutil.copy(migrated_sqlite, folder)


@pytest.fixture
def migrated_url(database_url, tmp_path, migrated_sqlite):
    """The database of `database_url`, with its tables made."""
    _make_tables(database_url, tmp_path, migrated_sqlite)
    return database_url


@pytest.fixture
def ready_folder(migrated_url, tmp_path):
    """A bot that starts in `tmp_path` finds its tables made, and does not begin by backing them up."""
    (tmp_path / "config.toml").write_text(NO_BACKUPS)


def _engine_of(test):
    return getattr(getattr(test, "callspec", None), "params", {}).get("engine", test.config.option.engine)


@pytest.fixture(scope="session")
def openings(request, tmp_path_factory, migrated_sqlite):
    """What the fixtures `table`, `playing` and `writing` start from, by their engine and then by their names."""

    async def play(engine, name, steps, after=None):
        folder, postgres = tmp_path_factory.mktemp(name), None
        if engine == "sqlite":
            shutil.copy(migrated_sqlite, folder)
        else:
            os.environ["TIMAEUS_DATABASE_URL"] = postgres = empty_postgres(name)
        async with open_table(folder, after, NO_BACKUPS) as table:
            await steps(table)
        return Opening.of(table, postgres)

    def both(engine):
        seated = asyncio.run(play(engine, "table", Table.set_up))
        started = asyncio.run(play(engine, "playing", Table.start, seated))
        return {
            "writing": asyncio.run(play(engine, "writing", Table.keep_posts, started)),
            "playing": started,
            "table": seated,
        }

    wanted = {_engine_of(test) for test in request.session.items if "table" in getattr(test, "fixturenames", ())}
    with mock.patch.dict(os.environ), sqlite_on_the_event_loop():
        for name in _settings_from_outside():
            del os.environ[name]
        # SQLite comes first, since the environment goes on naming PostgreSQL.
        engines = ("sqlite", "postgres") if os.environ.get("TEST_POSTGRES_URL") else ("sqlite",)
        return {engine: both(engine) for engine in engines if engine in wanted}


@pytest.fixture(scope="session")
def opening_of(tmp_path_factory, migrated_sqlite):
    """A function that plays `steps(table, *arguments)` on SQLite once, and returns the opening that they leave."""
    made = {}

    async def play(steps, *arguments):
        if (key := (steps, *arguments)) not in made:
            shutil.copy(migrated_sqlite, folder := tmp_path_factory.mktemp(steps.__name__))
            async with open_table(folder, config=NO_BACKUPS) as table:
                await steps(table, *arguments)
            made[key] = Opening.of(table)
        return made[key]

    return play


@pytest.fixture
async def server(request, tmp_path, engine, database_url, migrated_sqlite, openings, opening_of):
    """The bot in a server with four people. It has no campaign, unless the test asks for `table` or `playing`."""
    opening = next((each for name, each in openings.get(engine, {}).items() if name in request.fixturenames), None)
    if engine == "sqlite" and (steps := [each for name, each in STEPS.items() if name in request.fixturenames]):
        opening = await opening_of(*steps)
    if not opening:
        _make_tables(database_url, tmp_path, migrated_sqlite)
    config = "" if request.node.get_closest_marker("daily_backups") else NO_BACKUPS
    async with open_table(tmp_path, opening, config) as table:
        yield table


@pytest.fixture
async def table(server):
    """Greta's campaign before its start. Ana plays Ione and Ben plays Theron; Cleo has no seat."""
    if not server.opening:
        await server.set_up()
    return server


@pytest.fixture
async def playing(table):
    """The same campaign in the reflexive phase of year 1."""
    if not table.opening:
        await table.start()
    return table


@pytest.fixture
async def writing(playing):
    """The same again, where the bot has all its optional permissions and keeps what the players type."""
    if not playing.opening:
        await playing.keep_posts()
    return playing
