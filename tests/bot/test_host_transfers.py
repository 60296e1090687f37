"""`timaeus export` and `timaeus import`."""

import asyncio
import gzip
import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.fixtures.make import FOLDERS
from tests.harness.databases import both_databases
from tests.harness.erasing import erase
from tests.harness.process.loopback import loopback_discord, until
from tests.harness.table import read
from timaeus_bot.cli import app


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def timaeus(*arguments, fails=False):
    result = await asyncio.to_thread(CliRunner().invoke, app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == fails, result.output
    return result.output


def saved(name):
    content = Path(name).read_bytes()
    return json.loads(gzip.decompress(content) if name.endswith(".gz") else content)


@both_databases
@pytest.mark.usefixtures("ready_folder")
async def test_a_campaign_leaves_and_arrives_beside_a_running_bot(tmp_path, database_url):
    async with loopback_discord() as discord:
        async with discord.timaeus(tmp_path, TIMAEUS_DATABASE_URL=database_url) as life:
            await life.connected()
            await discord.does(discord.gm, "campaign create", name="Marrow", game="drives")
            await discord.does(discord.ana, "campaign join")
            await discord.does(discord.gm, "note write", name="Bell", text="It rings for Ana.", secret=True)
            assert "marrow.json" in await timaeus("export", "MARROW")
            assert (tmp_path / "marrow.json").stat().st_mode & 0o777 == 0o600

            there = discord.guild.create_text_channel("anew")
            await timaeus("import", "marrow.json", "--server", discord.guild.id, "--channel", there.id)
            await until(lambda: discord.posts("The bot's host has brought this campaign here", there), 30)
            assert "It rings" in (await discord.does(discord.gm, "note show", name="Bell", where=there)).text
            assert not (
                await (await discord.asks(discord.ana, "note show", name="Bell", where=there)).answered()
            ).accepted
        assert "ERROR" not in life.log


@pytest.mark.parametrize("game", ["atlantis", "drives", "cities"])
async def test_the_host_gets_what_the_gm_does_from_a_released_database(game):
    folder = FOLDERS[0] / game
    shutil.copy(folder / "database.sqlite", "timaeus.db")
    if game == "cities":
        shutil.copy(folder / "key.txt", "timaeus.key")
    await timaeus("export", 1, "-o", "copy.json.gz")
    ours, gms = saved("copy.json.gz"), saved(str(folder / "export.json"))
    assert ours["overview"] == gms["overview"]
    assert len(ours["history"]) == len(gms["history"]) - 2, "a removed note and its removal are deleted for good"
    assert "revolution" not in json.dumps(ours)
    await timaeus("import", "copy.json.gz", "--server", 5, "--channel", 6)
    await timaeus("book", "copy.json.gz")


async def test_what_is_unclear_is_listed_and_nothing_is_overwritten(tmp_path):
    assert "no database" in await timaeus("export", "Marrow", fails=True)
    file = FOLDERS[0] / "drives/export.json"
    for channel in (6, 7):
        await timaeus("import", file, "--server", 5, "--channel", channel)
    assert "belongs to Marrow" in await timaeus("import", file, "--server", 5, "--channel", 7, fails=True)
    assert "No such file" in await timaeus("import", "gone.json", "--server", 5, "--channel", 8, fails=True)
    for wanted in (["Marrow"], ["Morrow"], []):
        listing = await timaeus("export", *wanted, fails=bool(wanted))
        assert [each in listing for each in ("1  Marrow (Drives and Traits)", "/channels/5/7")] == [True, True]
    (tmp_path / "marrow.json").write_text("Mine.")
    assert "File exists" in await timaeus("export", 2, fails=True)
    assert (tmp_path / "marrow.json").read_text() == "Mine."


async def test_a_campaign_whose_only_gm_was_erased_still_moves(playing):
    await erase(playing.env.bot.service, playing.gm.id)
    await timaeus("export", "Poseidonis")
    hosea, there = playing.person("Hosea", organiser=True), playing.guild.create_text_channel("anew")
    (await hosea.imports(saved("poseidonis.json"), there)).accepted()
    assert "joins it as a GM" in read(*playing.posts(where=there))
