"""`timaeus copy`, and the backups of a PostgreSQL database that are made the same way."""

import asyncio
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.fixtures.make import FOLDERS
from tests.harness.databases import contents, cut_connections, empty_postgres, on_postgres, query
from timaeus_bot import load_settings
from timaeus_bot.cli import app
from timaeus_storage.backup import copying
from timaeus_storage.backup.files import KEY_TABLE
from timaeus_storage.database import Database
from timaeus_storage.keyring import Keyring


@pytest.fixture(autouse=True)
def _in_a_folder_with_an_old_database(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FOLDERS[0] / "database.sqlite", "old.db")


async def timaeus(*arguments):
    return await asyncio.to_thread(CliRunner().invoke, app, arguments, catch_exceptions=False)


async def test_play_goes_on_in_the_copy(playing):
    await playing.ana.does("task", what="Heave", skill="Dance", dice="none")
    query("timaeus.db", "update sqlite_sequence set seq = 41")
    before, url = await playing.gm.export(), empty_postgres()
    await playing.simulation.stop()
    result = await timaeus("copy", "--to", url)
    assert "Copied 1 campaign from" in result.stdout, result.stderr
    playing.simulation.settings = load_settings()
    playing.simulation.settings.database.url = url
    await playing.simulation.start()
    assert await playing.gm.export() == before
    await playing.gm.does("gm rule", task="1", difficulty=5)
    assert playing.post("task #1") == playing.post("Too low")
    await playing.gm.does("campaign create", where=playing.guild.create_text_channel("b"), name="B", game="drives")
    assert playing.rows("select id from campaign order by id") == [(1,), (42,)]


@on_postgres
@pytest.mark.usefixtures("migrated_url")
async def test_there_and_back_by_way_of_a_backup_changes_no_row(monkeypatch):
    monkeypatch.setattr(copying, "_PAGE", 7)
    assert (await timaeus("copy", "--from", "old.db")).exit_code == 0
    assert (await timaeus("backup", "back.db")).exit_code == 0
    there, back = ({name: set(rows) for name, rows in contents(file).items()} for file in ("old.db", "back.db"))
    assert back == there | {KEY_TABLE: {tuple(Keyring(Path("timaeus.db")).keys())}}


@on_postgres
async def test_a_restore_waits_for_the_bot_to_stop_and_reuses_no_number(playing, tmp_path):
    await playing.ana.does("task", what="Heave", skill="Dance", dice="none")
    await timaeus("backup", "copy.db")
    await playing.gm.does("gm rule", task="1", difficulty=5)
    await playing.ana.does("task", what="Forgotten", skill="Dance")
    assert "Stop it first" in (await timaeus("restore", "copy.db")).stderr
    await playing.simulation.stop()
    assert "before-restore.db" in (await timaeus("restore", "copy.db")).stdout
    await playing.wait(minutes=1)
    await playing.simulation.start()
    await playing.ana.does("task", what="Afresh", skill="Dance")
    assert (playing.posts("Too low"), playing.post("Afresh")) == ([], playing.post("task #3"))
    assert len(list(tmp_path.glob("backups/*-before-restore.db"))) == 1
    assert list(tmp_path.glob("**/.*partial*")) == []


@on_postgres
async def test_a_restore_into_an_empty_database(database_url):
    assert (await timaeus("restore", "old.db")).exit_code == 0
    assert query(database_url, "select id from campaign") == [(1,)]


async def test_a_copy_that_differs_is_found_out_and_not_kept(monkeypatch):
    monkeypatch.setattr(copying, "_PAGE", 20)
    carry, url = copying._carry_counters, empty_postgres()

    async def carry_and_spoil(source, target, tables):
        await carry(source, target, tables)
        await target.exec_driver_sql("update record set body = body || ' ' where id = 30")

    monkeypatch.setattr(copying, "_carry_counters", carry_and_spoil)
    result = await timaeus("copy", "--from", "old.db", "--to", url)
    assert (result.exit_code, "the table record differs" in result.stderr) == (1, True)
    assert query(url, "select 1 from pg_tables where schemaname = 'public'") == []


async def test_nothing_is_overwritten_or_copied_from_under_a_running_bot():
    url = empty_postgres()
    query(url, "create table notes (line text)")
    assert "not Timaeus's" in (await timaeus("copy", "--from", "old.db", "--to", url)).stderr
    query(url, "drop table notes")
    await timaeus("copy", "--from", "old.db", "--to", url)
    assert "has campaigns already" in (await timaeus("copy", "--from", "old.db", "--to", url)).stderr
    running = Database(url)
    await running.migrate()
    assert "Stop it first" in (await timaeus("copy", "--from", url, "--to", "new.db")).stderr
    await running.close()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "Give --to"),
        (("--from", "none.db", "--to", "new.db"), "There is no database at"),
        (("--from", "old.db", "--to", "./old.db"), "onto itself"),
        (("--from", "notes.txt", "--to", "new.db"), "not a database"),
        (("--from", "old.db", "--to", "notes.txt"), "not a database"),
        (("--from", "old.db", "--to", "mysql://me:secret@localhost/db"), "--to cannot be used"),
        (("--from", "old.db", "--to", "postgres://me:secret@/db?host={here}&connect_timeout=1"), "cannot be reached"),
        (("--from", "postgres:///db?host={here}/a", "--to", "postgres:///db?host={here}/b"), "cannot be reached"),
    ],
)
async def test_a_bad_request_is_refused_by_its_cause(tmp_path, arguments, cause):
    (tmp_path / "notes.txt").write_text("My notes. " * 50)
    result = await timaeus("copy", *(each.format(here=tmp_path) for each in arguments))
    assert (result.exit_code, cause in result.stderr, "secret" in result.output) == (1, True, False), result.output
    assert (tmp_path / "notes.txt").read_text() == "My notes. " * 50
    assert not (tmp_path / "new.db").exists()


@on_postgres
@pytest.mark.parametrize("step", ["_carry_counters", "_verify"])
async def test_a_backup_that_is_cut_off_says_so_and_leaves_no_file(migrated_url, tmp_path, monkeypatch, step):
    carry_on = getattr(copying, step)

    async def cut_off(*arguments):
        await asyncio.to_thread(cut_connections, migrated_url)
        return await carry_on(*arguments)

    monkeypatch.setattr(copying, step, cut_off)
    result = await timaeus("backup", "back.db")
    assert result.exit_code == 1
    assert result.stderr.endswith(": the connection to PostgreSQL was lost.\n")
    assert list(tmp_path.glob("*back.db*")) == []
