"""The command line, and the real process against a loopback Discord."""

import os
import signal
from urllib.parse import parse_qs, urlsplit

import discord
import pytest
import simcord
from typer.testing import CliRunner

from tests.harness.process.crashes import rows
from tests.harness.process.loopback import TOKEN, loopback_discord, until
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
    async with loopback_discord() as server, server.timaeus(tmp_path, token="not.the.token") as life:
        assert await life.ended() == 1
    assert len(life.log.splitlines()) == 3
    assert life.log.startswith("Discord rejected the token")


@pytest.mark.parametrize("signum", [signal.SIGTERM, signal.SIGINT])
async def test_it_connects_and_stops_cleanly(tmp_path, signum):
    async with loopback_discord() as server, server.timaeus(tmp_path) as life:
        await until(lambda: "Connected as" in life.log)
        os.kill(life.process.pid, signum)
        assert await life.ended() == 0
    assert [line.split()[2] for line in life.log.splitlines()] == ["INFO"] * 3
    assert {file.name for file in tmp_path.iterdir()} - {"log.txt", "timaeus.db.lock", "timaeus.key.lock"} == {
        "timaeus.key",
        "timaeus.db",
        "timaeus.db.commands",
    }
    assert (tmp_path / "timaeus.db").stat().st_mode & 0o777 == 0o600


async def test_a_second_process_is_refused_until_the_first_is_killed(tmp_path):
    (tmp_path / "link.db").symlink_to("timaeus.db")
    async with loopback_discord() as server:
        async with server.timaeus(tmp_path) as first:
            await first.connected()
            async with server.timaeus(tmp_path, log="second.txt", TIMAEUS_DATABASE_URL="link.db") as second:
                assert await second.ended() == 1
            assert second.log.startswith("Another Timaeus is running on the database at")
            await server.does(server.ana, "help")
        async with server.timaeus(tmp_path) as third:
            await third.connected()


@pytest.mark.usefixtures("ready_folder")
async def test_a_new_client_starts_beside_one_that_was_never_closed():
    async with simcord.run(old := create_bot(load_settings())) as env:
        await env.restart_bot(create_bot(load_settings()))
        await env.bot.close()
        await old.service.close()


def test_the_invite_asks_for_the_least():
    result = CliRunner().invoke(app, ["invite"], env={"DISCORD_TOKEN": TOKEN})
    assert parse_qs(urlsplit(result.stdout.strip()).query) == {
        "client_id": ["123456789012345678"],
        "scope": ["bot applications.commands"],
        "permissions": ["395673988160"],
    }
    assert "--application-id" in CliRunner().invoke(app, ["invite"], env={"DISCORD_TOKEN": "nonsense"}).stderr


def test_no_intent_is_privileged():
    assert create_bot(load_settings()).intents == discord.Intents(
        guilds=True, guild_reactions=True, guild_messages=True
    )


@pytest.mark.usefixtures("ready_folder")
async def test_it_is_sharded_only_when_the_settings_say_so(monkeypatch):
    assert not isinstance(create_bot(load_settings()), discord.AutoShardedClient)
    monkeypatch.setenv("TIMAEUS_DISCORD_SHARDS", "2")
    async with simcord.run(create_bot(load_settings())) as env:
        guild = env.create_guild(shard_id=1)
        answer = await guild.add_member(env.create_user("Ana")).slash(guild.create_text_channel("play"), "help")
        assert (env.bot.shard_count, "no campaign in this channel" in answer.response.content) == (2, True)
        await env.bot.service.close()


def test_the_demo_plays_three_years_and_leaves_nothing_behind(tmp_path):
    result = CliRunner().invoke(app, ["demo"], env={"TIMAEUS_DATABASE_URL": "real.db"}, catch_exceptions=False)
    marks = [mark for year in (1, 2, 3) for mark in (f"─ Year {year} ─", f"Year {year} in summary")]
    places = [result.stdout.index(mark) for mark in marks]
    assert places == sorted(places)
    assert not any(raw in result.stdout for raw in ("<@", "<#", "<t:", "</", "**"))
    assert "Ben in 🧵 The turning point of year 2" in result.stdout
    assert "Timaeus in 🧵 The banquet (card updated)" in result.stdout
    assert "a very large ship" not in result.stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["taken.html", "book.pdf", "nowhere/book.md"])
def test_the_demo_writes_its_book_only_to_a_new_file(tmp_path, name):
    (taken := tmp_path / "taken.html").write_text("Mine")
    result = CliRunner().invoke(app, ["demo", "--book", str(tmp_path / name)])
    assert (result.exit_code, result.stdout, taken.read_text()) == (1, "", "Mine")
    assert "a new file" in result.stderr


def test_the_saga_runs_from_the_first_frost_to_the_eulogies(tmp_path):
    path = tmp_path / "saga.md"
    arguments = ["demo", "--saga", "--book", str(path)]
    result = CliRunner().invoke(app, arguments, env={"COLUMNS": "200"}, catch_exceptions=False)
    assert "((Ben, it is year ONE))" in result.stdout
    book = path.read_text("utf-8")
    marks = ["Somebody else is having your winter", "How much stouter?", "Kemet is founded", "Theron dies"]
    marks += [
        "She landed on some sheep",
        "Atlantis is sunk",
        "Whose is it?",
        "where she pushed",
        "leave out the sweeper",
    ]
    places = [book.index(mark) for mark in marks]
    assert places == sorted(places)
    assert "year ONE" not in book


async def test_the_clocks_run_only_while_every_shard_is_up(tmp_path):
    (tmp_path / "config.toml").write_text("[discord]\nshards = 2")
    bot, started = create_bot(load_settings(tmp_path / "config.toml")), []
    bot._sweeper.connected = lambda: started.append(True)
    await bot.on_shard_ready(0)
    await bot.on_resumed()
    assert started == []
    await bot.on_shard_ready(1)
    await bot.on_shard_disconnect(1)
    await bot.on_shard_ready(1)
    assert started == [True, True]


@pytest.mark.usefixtures("ready_folder")
async def test_a_shard_that_logs_in_anew_forgets_a_server_that_removed_it_meanwhile(tmp_path):
    async with loopback_discord() as server, server.timaeus(tmp_path, TIMAEUS_DISCORD_SHARDS="1") as life:
        await life.connected()
        other = server.add_server("The Academy")
        for gm in (server.gm, other.people[0]):
            await server.does(gm, "campaign create", name="Poseidonis", game="drives")
        await until(lambda: "Connected as" in life.log)
        del server.backend.guilds[server.guild.id]
        await server.gateway.connections[0].socket.send_json({"op": 9, "d": False})
        assert await until(lambda: rows(tmp_path, "select id from campaign where left_at not null")) == [(1,)]


@pytest.mark.usefixtures("ready_folder")
async def test_the_bot_connects_without_an_intent_that_the_flags_promise_and_the_gateway_refuses(tmp_path):
    async with loopback_discord() as server:
        server.message_content, server.gateway.disallowed_intents = True, discord.Intents.message_content.flag
        async with server.timaeus(tmp_path) as life:
            await life.connected()
            await server.does(server.gm, "campaign create", name="Poseidonis", game="atlantis")
            refused = await (await server.asks(server.gm, "say", auto=True)).answered()
    assert "Message Content intent" in refused.text
    assert life.log.count("Discord has refused the Message Content intent") == 1
    assert "Traceback" not in life.log
