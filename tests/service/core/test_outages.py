"""A full disk, a locked database, a failed answer, and one person sending too much."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.harness.table import open_table
from timaeus_cogs.ui.request import APOLOGY, DONE, Request
from timaeus_storage import database
from timaeus_storage.backends import sqlite

pytestmark = pytest.mark.threaded

SCENE = "The snow falls on the harbour. " * 90


@pytest.fixture
def engine():
    return "sqlite"


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(sqlite, "_LOCK_SECONDS", 0.05)


@contextmanager
def logging_that(table, cause):
    """The host gets lines that name the cause, and no traceback."""
    yield
    lines, table.strict.breaches = table.strict.breaches, []
    assert lines
    assert [line for line in lines if cause not in line or "Traceback" in line] == []
    assert all(cause in str(error) for error in table.env.errors)
    table.env._errors.clear()  # simcord keeps even those that the client has dealt with.


@contextmanager
def locked(table):
    with logging_that(table, "has locked the database"), closing(sqlite3.connect(table.database)) as other:
        other.execute("begin immediate")
        yield


@contextmanager
def full(table):
    """SQLite's own limit on a file's pages gives the error that a full disk does."""
    writer = table.env.bot.service._database._backend._writer.sync_connection.connection.driver_connection._conn
    writer.execute("pragma max_page_count = 1")
    with logging_that(table, "the disk is full"):
        yield
    writer.execute("pragma max_page_count = 1000000000")


@pytest.mark.parametrize(("outage", "cause"), [(full, "the disk is full"), (locked, "has locked the database")])
async def test_the_person_is_told_why_and_keeps_their_text(playing, outage, cause):
    await playing.ana.does("task", what="Dance", skill="Dance")
    form = await playing.ana.presses(playing.post("task #1"), "Scene")
    before = playing.snapshot()
    with outage(playing):
        answer = await playing.ana.submits(form, scene=SCENE)
        await playing.ana.does("campaign status")
    assert "Nothing changed" in answer.text
    assert cause in answer.text
    assert playing.snapshot() == before
    (await playing.ana.submits(await playing.ana.presses(answer, "Correct it"))).accepted()
    assert playing.posts(SCENE.strip())


async def test_posts_and_reactions_wait_and_a_deadline_is_put_off(playing):
    kept, withdrawn = await playing.ana.writes(), await playing.ana.writes()
    await playing.gm.does("deadline set", when="1h")
    await playing.wait(minutes=59)
    playing.env.inject_error("POST", "/channels/*/messages", status=503)
    await playing.gm.does("award", player=playing.ben, dice=7)
    with locked(playing):
        await playing.ben.reacts(kept, "🎲")
        await playing.ben.reacts(withdrawn, "🎲")
        await playing.ben.unreacts(withdrawn, "🎲")
        await playing.wait(minutes=2)
    await playing.wait(minutes=20)
    assert playing.post("7 dice")
    assert await playing.counters(playing.ana) == 1
    assert await playing.phase() == (1, "reflexive")
    await playing.wait(hours=2)
    assert await playing.phase() == (1, "actions")


async def test_a_command_that_committed_is_never_said_to_have_failed(playing, monkeypatch):
    playing.env.inject_error("PATCH", "/webhooks/*", status=503)
    assert (await playing.gm.tries("award", player=playing.ana, dice=2)).text == DONE
    monkeypatch.setattr(Request, "say", lambda *_: 1 / 0)
    assert (await playing.gm.tries("award", player=playing.ana, dice=2)).text.startswith(DONE)
    assert (await playing.gm.tries("campaign status")).text.startswith(APOLOGY)
    assert ["ZeroDivisionError" in line for line in playing.strict.verdict()] == [True, True]
    assert await playing.counters(playing.ana) == 4


async def test_one_person_who_sends_too_much_waits_without_touching_the_database(tmp_path, migrated_url, monkeypatch):
    monkeypatch.setenv("TIMAEUS_LIMITS_COMMANDS_PER_MINUTE", "3")
    async with open_table(tmp_path) as table:
        gm = table.gm
        await gm.does("campaign create", name="Poseidonis", game="atlantis")
        await table.ana.does("campaign join")
        await gm.does("campaign start")
        form = await gm.does("report")
        with monkeypatch.context() as patch:
            patch.delattr(database.Database, "read")
            patch.delattr(database.Database, "write")
            answers = [
                await gm.tries("help"),
                await gm.presses(table.board(), "My turn"),
                await gm.submits(form, text="Frost."),
            ]
        assert all("too many commands in a minute" in answer.text for answer in answers)
        assert "Frost." in answers[-1].text
        await table.ana.does("help")
        await table.wait(seconds=61)
        await gm.does("help")
        assert list(table.env.bot._allowances._cache) == [gm.id]
