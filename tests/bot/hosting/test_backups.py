"""`timaeus backup` and `timaeus restore`, and the backups that the bot makes by itself."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.harness.databases import both_databases, migrate, query
from tests.harness.process.crashes import rows, set_up
from tests.harness.process.loopback import loopback_discord, until
from tests.harness.table import open_table, read
from timaeus_bot import create_bot, load_settings
from timaeus_bot.cli import app
from timaeus_storage import migrations
from timaeus_storage.database import Database
from timaeus_storage.errors import StorageError

pytestmark = [pytest.mark.threaded, pytest.mark.daily_backups]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def database(tmp_path, migrated_sqlite):
    shutil.copy(migrated_sqlite, tmp_path)
    made = Database("timaeus.db")
    await made.migrate()
    await made.close()
    return tmp_path / "timaeus.db"


def timaeus(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def execute(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def backups_in(folder):
    return sorted(file.name for file in (folder / "backups").iterdir())


async def test_a_running_bot_carries_on_from_a_restored_backup(tmp_path):
    async with loopback_discord() as discord, discord.timaeus(tmp_path) as life:
        await life.connected()
        await set_up(discord)
        await discord.does(discord.ana, "task", what="Heave", skill="Dance", dice="none")
        await until(lambda: not rows(tmp_path, "select 1 from post where pending"))
        discord.fault = lambda request: "503" if request.startswith("POST /channels") else None
        await discord.does(discord.gm, "award", player=discord.ben, dice=7)
        assert (await asyncio.to_thread(timaeus, "backup", "copy.db")).exit_code == 0
        discord.fault = lambda _: None
        await discord.does(discord.gm, "gm rule", task="1", difficulty=5)
        await discord.does(discord.ana, "task", what="Forgotten", skill="Dance")
        await until(lambda: discord.posts("Forgotten") and discord.posts("Too low"))

        result = await asyncio.to_thread(timaeus, "restore", "copy.db")
        assert "before-restore.db" in result.stdout
        await life.connected()
        await discord.does(discord.ana, "task", what="Afresh", skill="Dance")
        await until(lambda: not rows(tmp_path, "select 1 from post where pending"))

        assert len(discord.posts("7 dice")) == 1
        assert discord.posts("task #1") == discord.posts("Heave\n\nEffective") != []
        assert discord.posts("Too low") == []
        assert discord.posts("task #3") == discord.posts("Afresh")
        stale = await (await discord.presses(discord.ana, discord.posts("Forgotten")[0], "Choose dice")).answered()
        assert not stale.accepted
    assert "ERROR" not in life.log


async def test_an_old_backup_gives_time_back_and_reuses_no_campaigns_id(playing):
    copy = timaeus("backup").stdout.strip()
    await playing.cleo.tries("campaign join")
    await playing.gm.does("campaign create", where=playing.guild.create_text_channel("b"), name="B", game="atlantis")
    await playing.simulation.stop()
    await playing.wait(days=30)
    assert timaeus("restore", copy).exit_code == 0
    await playing.simulation.start()
    assert await playing.phase() == (1, "reflexive")
    assert playing.pinged(playing.posts()[-1]) >= {playing.ana.id, playing.ben.id}, read(playing.posts()[-1])
    await playing.gm.does("campaign create", where=playing.guild.create_text_channel("c"), name="C", game="atlantis")
    assert playing.rows("select id from campaign") == [(1,), (3,)]


async def test_the_schedule_outlives_restarts_and_keeps_the_newest(tmp_path, monkeypatch):
    monkeypatch.setenv("TIMAEUS_BACKUP_INTERVAL_HOURS", "2")
    monkeypatch.setenv("TIMAEUS_BACKUP_KEEP", "2")
    async with open_table(tmp_path) as table:
        mine = Path(timaeus("backup").stdout.strip())
        await table.wait(hours=3)
        await table.restart(minutes=30)
        assert len(backups_in(tmp_path)) == 2
        await table.wait(hours=3)
    assert backups_in(tmp_path) == [mine.name, *(f"timaeus-20260101T0{hour}0000Z-scheduled.db" for hour in (4, 6))]
    assert {file.stat().st_mode & 0o777 for file in mine.parent.iterdir()} == {0o600}


@both_databases
async def test_no_migration_is_tried_without_a_backup(tmp_path, database_url, monkeypatch):
    monkeypatch.setenv("TIMAEUS_BACKUP_INTERVAL_HOURS", "0")
    await migrate(database_url, "0001")
    (tmp_path / "backups").write_text("In the way.")
    bot = create_bot(load_settings())
    with pytest.raises(StorageError, match="Cannot back up"):
        await bot.setup_hook()
    await bot.close()
    assert query(database_url, "select * from alembic_version") == [("0001",)]
    (tmp_path / "backups").unlink()
    async with open_table(tmp_path) as table:
        assert table.rows("select * from alembic_version") == [(migrations.revisions()[0],)]
    (backup,) = (tmp_path / "backups").glob("*-before-migration.db")
    assert query(str(backup), "select * from alembic_version") == [("0001",)]


def _tear(file):
    data = file.read_bytes()
    file.write_bytes(data[:8192] + b"\xff" * 4096 + data[12288:])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: execute(file, "update alembic_version set version_num = '9999'"), "newer version"),
        (lambda file: execute(file, "drop table campaign"), "not a Timaeus database"),
        (lambda file: file.write_text("My notes. " * 50), "not a database"),
        (lambda file: file.write_text(""), "not a Timaeus database"),
        (lambda file: file.write_bytes(file.read_bytes()[:20000]), "malformed"),
        (_tear, "Cannot restore"),
        (Path.unlink, "no file"),
    ],
)
def test_a_bad_backup_is_refused_by_name(database, tmp_path, spoil, cause):
    timaeus("backup", "copy.db")
    spoil(tmp_path / "copy.db")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    result = timaeus("restore", "copy.db")
    assert (result.exit_code, "copy.db" in result.stderr, cause in result.stderr) == (1, True, True)
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_damaged_or_missing_database_can_be_restored(database, tmp_path):
    timaeus("backup", "copy.db")
    database.write_text("Garbage. " * 50)
    assert timaeus("restore", "copy.db").exit_code == 0
    assert [file.read_text()[:8] for file in tmp_path.glob("damaged-*")] == ["Garbage."]
    database.unlink()
    assert "no database" in timaeus("backup").stderr
    assert timaeus("restore", "copy.db").exit_code == 0
    assert rows(tmp_path, "select count(*) from campaign") == [(0,)]


def test_a_backup_overwrites_nothing(database):
    assert "exists already" in timaeus("backup", database).stderr
    assert timaeus("backup", ".").stdout != timaeus("backup", ".").stdout
