"""A database that has gone missing, and the backups that must outlive it."""

import asyncio
import shutil
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from tests.harness.command_line import timaeus
from tests.harness.databases import empty_postgres, query
from tests.harness.table import open_table
from timaeus_bot import create_bot, load_settings
from timaeus_bot.hosting.backups import repository_of
from timaeus_bot.hosting.first_start import DatabaseMissing
from timaeus_storage.backup.files import Occasion
from timaeus_storage.backup.rotation import rotate


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def refusal_to_start():
    bot = create_bot(load_settings())
    with pytest.raises(DatabaseMissing) as error:
        await bot.setup_hook()
    await bot.close()
    return str(error.value)


def campaigns(file):
    return [number for (number,) in query(str(file), "select id from campaign order by id")]


@pytest.mark.parametrize(
    ("engine", "lose"),
    [
        ("sqlite", lambda file: file.unlink()),
        ("sqlite", lambda file: file.write_bytes(b"")),
        ("postgres", lambda _: empty_postgres()),
    ],
    indirect=["engine"],
)
async def test_a_start_stops_and_its_advice_brings_the_campaign_back(server, tmp_path, lose):
    await server.gm.does("campaign create", name="Poseidonis", game="atlantis")
    await server.wait(minutes=1)
    backup = (await timaeus("backup")).stdout.strip()
    await server.simulation.stop()
    lose(server.database)
    for _ in range(2):
        assert f"timaeus restore {backup}\n" in await refusal_to_start()
    assert (await timaeus("restore", backup)).exit_code == 0
    await server.simulation.start()
    assert (await server.overview())["name"] == "Poseidonis"
    assert list(tmp_path.glob("damaged-*")) == []


async def test_starting_afresh_on_purpose_keeps_the_last_good_backup(tmp_path, database_url, engine, monkeypatch):
    monkeypatch.setenv("TIMAEUS_BACKUP_INTERVAL_HOURS", "1")
    monkeypatch.setenv("TIMAEUS_BACKUP_KEEP", "1")
    async with open_table(tmp_path) as table:
        await table.gm.does("campaign create", name="Poseidonis", game="atlantis")
        await table.wait(minutes=90)
        assert "already" in (await timaeus("start-afresh")).stderr
        await table.simulation.stop()
        empty_postgres() if engine == "postgres" else table.database.unlink()
        assert "timaeus start-afresh" in await refusal_to_start()
        assert (await timaeus("start-afresh")).exit_code == 0
        await table.simulation.start()
        await table.gm.does("campaign create", name="Another with the same id", game="drives")
        await table.wait(hours=2)
    games = [query(str(file), "select id, game from campaign") for file in sorted(tmp_path.glob("backups/*"))]
    assert games == [[(1, "atlantis")], [(1, "drives")]]


async def test_a_missing_volume_is_noticed_although_the_backups_are_on_it(tmp_path, monkeypatch):
    monkeypatch.setenv("TIMAEUS_DATABASE_URL", "volume/timaeus.db")
    async with open_table(tmp_path) as table:
        await table.gm.does("campaign create", name="Poseidonis", game="atlantis")
        await table.simulation.stop()
        (tmp_path / "volume").rename(tmp_path / "unmounted")
        assert "not mounted" in await refusal_to_start()
        shutil.rmtree(tmp_path / "volume")
        (tmp_path / "unmounted").rename(tmp_path / "volume")
        await table.simulation.start()
        assert (await table.overview())["name"] == "Poseidonis"


@pytest.fixture
async def two_campaigns(server):
    """The bot is stopped. The backup `early.db` is from before the second campaign was made."""
    await server.gm.does("campaign create", name="Poseidonis", game="atlantis")
    await timaeus("backup", "early.db")
    await server.wait(minutes=1)
    await server.gm.does("campaign create", where=server.guild.create_text_channel("b"), name="Ys", game="drives")
    await server.simulation.stop()
    return server


async def back_up_on(*days):
    """Make a scheduled backup on each of these days from now, keeping one, and return the files that are left."""
    repository, now = repository_of(load_settings()), datetime.now(UTC)
    for day in days:
        with time_machine.travel(now + timedelta(days=day), tick=False):
            await asyncio.to_thread(repository.add, Occasion.SCHEDULED)
            rotate(repository, Occasion.SCHEDULED, 1, timedelta(days=30))
    return [backup.file for backup in repository.backups()]


def go_back(table):
    shutil.copy("early.db", table.database)


async def test_a_last_copy_holds_only_the_lost_campaign_and_goes_when_that_is_back(two_campaigns, caplog):
    await back_up_on(0)
    go_back(two_campaigns)
    last_copy, newest = await back_up_on(1, 2, 400)
    assert (campaigns(last_copy), campaigns(newest)) == ([2], [1])
    assert (b"Poseidonis" in last_copy.read_bytes(), last_copy.name.endswith("-last-copy.db")) == (False, True)
    assert f"{last_copy} is kept" in caplog.text

    assert (await timaeus("restore", last_copy)).exit_code == 0
    await two_campaigns.simulation.start()
    assert "Ys" in (await two_campaigns.gm.does("privacy show")).text
    await two_campaigns.simulation.stop()
    assert last_copy not in await back_up_on(401)


@pytest.mark.parametrize("column", ["deleted_at", "left_at"])
async def test_a_lost_campaign_that_was_given_up_is_kept_only_while_it_could_be_taken_back(two_campaigns, column):
    query("timaeus.db", f"update campaign set {column} = created_at where id = 2")
    await back_up_on(0)
    go_back(two_campaigns)
    assert [campaigns(file) for file in await back_up_on(29)] == [[2], [1]]
    assert [campaigns(file) for file in await back_up_on(31)] == [[1]]


async def test_a_campaign_that_was_purged_on_purpose_is_not_kept(two_campaigns):
    await back_up_on(0)
    ((created_at,),) = query("timaeus.db", "select created_at from campaign where id = 2")
    go_back(two_campaigns)
    query(
        "timaeus.db",
        "create table if not exists purged (campaign_id, created_at)",
        f"insert into purged (campaign_id, created_at) values (2, '{created_at}')",
    )
    assert [campaigns(file) for file in await back_up_on(1)] == [[1]]


async def test_a_newer_backup_that_cannot_be_read_is_no_copy(two_campaigns, tmp_path):
    await back_up_on(0)
    (tmp_path / "backups" / "timaeus-20260101T120000Z-manual.db").write_text("Garbage. " * 50)
    go_back(two_campaigns)
    last_copy, _, _ = await back_up_on(1)
    assert campaigns(last_copy) == [2]
