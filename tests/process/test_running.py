"""The command line, and the real process against a loopback Discord."""

import signal
from urllib.parse import parse_qs, urlsplit

import discord
import pytest
import simcord
from typer.testing import CliRunner

from tests.harness.loopback import TOKEN, loopback_discord, timaeus
from timaeus_bot import create_bot, load_settings
from timaeus_bot.cli import app


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("arguments", [[], ["run"]])
def test_with_no_token_it_says_what_to_do(arguments, tmp_path):
    result = CliRunner().invoke(app, arguments)
    assert result.exit_code == 1
    assert "DISCORD_TOKEN" in result.stderr
    assert list(tmp_path.iterdir()) == []


async def test_a_rejected_token_gets_a_few_lines(tmp_path):
    async with loopback_discord() as address, timaeus(address, tmp_path, "not.the.token") as process:
        lines = (await process.communicate())[1].decode().splitlines()
    assert (process.returncode, len(lines)) == (1, 3)
    assert "rejected the token" in lines[0]


@pytest.mark.parametrize("signum", [signal.SIGTERM, signal.SIGINT])
async def test_it_connects_and_stops_cleanly(tmp_path, signum):
    async with loopback_discord() as address, timaeus(address, tmp_path, TOKEN) as process:
        log = await process.stderr.readuntil(b"Connected as")
        process.send_signal(signum)
        log = (log + (await process.communicate())[1]).decode()
    assert process.returncode == 0
    assert [line.split()[2] for line in log.splitlines()] == ["INFO"] * 3
    assert TOKEN not in log
    assert [file.name for file in tmp_path.iterdir()] == ["timaeus.db"]


def test_the_invite_asks_for_the_least():
    result = CliRunner().invoke(app, ["invite"], env={"DISCORD_TOKEN": TOKEN})
    assert parse_qs(urlsplit(result.stdout.strip()).query) == {
        "client_id": ["123456789012345678"],
        "scope": ["bot applications.commands"],
        "permissions": ["274878024768"],
    }
    assert "--application-id" in CliRunner().invoke(app, ["invite"], env={"DISCORD_TOKEN": "nonsense"}).stderr


def test_no_intent_is_privileged():
    assert create_bot(load_settings()).intents == discord.Intents(
        guilds=True, guild_reactions=True, guild_messages=True
    )


async def test_it_is_sharded_only_when_the_settings_say_so(monkeypatch):
    assert not isinstance(create_bot(load_settings()), discord.AutoShardedClient)
    monkeypatch.setenv("TIMAEUS_DISCORD_SHARDS", "2")
    async with simcord.run(create_bot(load_settings())) as env:
        guild = env.create_guild(shard_id=1)
        answer = await guild.add_member(env.create_user("Ana")).slash(guild.create_text_channel("play"), "help")
        assert (env.bot.shard_count, answer.response.embeds[0].title) == (2, "Timaeus")
        await env.bot.service.close()


def test_the_demo_plays_three_years_and_leaves_nothing_behind(tmp_path):
    result = CliRunner().invoke(app, ["demo"], env={"TIMAEUS_DATABASE_URL": "real.db"}, catch_exceptions=False)
    marks = [mark for year in (1, 2, 3) for mark in (f"─ Year {year} ─", f"Year {year} in summary")]
    places = [result.stdout.index(mark) for mark in marks]
    assert places == sorted(places)
    assert not any(raw in result.stdout for raw in ("<@", "<t:", "**"))
    assert list(tmp_path.iterdir()) == []


def test_the_saga_runs_from_the_first_frost_to_the_eulogies():
    result = CliRunner().invoke(app, ["demo", "--saga"], env={"COLUMNS": "200"}, catch_exceptions=False)
    marks = ["Kemet is founded", "Kleito enters", "Theron dies", "Kleito is now played", "the Fall of Atlantis"]
    marks += ["The Dawn of human history begins", "Year 61 in summary", "A eulogy for the world", "100%"]
    places = [result.stdout.index(mark) for mark in marks]
    assert places == sorted(places)
