"""A reaction that cannot be saved when it is made counts later, or its giver is told."""

import asyncio

import pytest

from tests.service.core.test_outages import locked
from timaeus_bot.hosting.backups import repository_of
from timaeus_storage.backends import sqlite
from timaeus_storage.backup.files import Occasion
from timaeus_storage.backup.restoring import restore

pytestmark = pytest.mark.threaded


@pytest.fixture
def engine():
    return "sqlite"


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(sqlite, "_LOCK_SECONDS", 0.05)


async def test_reactions_on_old_posts_outlast_a_locked_database_and_a_restart(table):
    ben, file = table.ben, table.env.bot.unsaved_reactions
    added, withdrawn, regretted = [await table.ana.writes() for _ in range(3)]
    await ben.reacts(withdrawn, "❄️")
    await table.wait(days=15)
    with locked(table):
        await ben.reacts(added, "🎲")
        await ben.unreacts(withdrawn, "❄️")
        await ben.reacts(regretted, "🎲")
        await ben.unreacts(regretted, "🎲")
        await table.simulation.stop()
    assert file.stat().st_mode & 0o777 == 0o600
    await table.simulation.start()
    assert (await table.counters(table.ana), await table.counters(table.ana, "Stop the ice")) == (1, 20)
    assert not file.exists()


async def test_a_reaction_that_waited_does_not_count_after_a_restore(table):
    post, shelf = await table.ana.writes(), repository_of(table.simulation.settings)
    backup = await asyncio.to_thread(shelf.add, Occasion.MANUAL)
    await table.wait(minutes=5)
    with locked(table):
        await table.ben.reacts(post, "🎲")
        await table.simulation.stop()
    await table.wait(minutes=5)
    await asyncio.to_thread(restore, backup, shelf)
    await table.simulation.start()
    assert await table.counters(table.ana) == 0


async def test_the_giver_is_told_once_if_not_even_the_file_can_be_written(table):
    posts = [await table.ana.writes() for _ in range(2)]
    (file := table.env.bot.unsaved_reactions).mkdir()
    with locked(table):
        for post in posts:
            await table.ben.reacts(post, "🎲")
    file.rmdir()
    assert table.pinged(table.post("I cannot save awards just now")) == {table.ben.id}
    assert table.post(f"/{posts[0].id}>")
    await table.wait(minutes=1)
    assert await table.counters(table.ana) == 2
