"""`timaeus check` on the loopback Discord, with each fault planted."""

import os
import re
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import discord
import pytest

from tests.harness.command_line import timaeus
from tests.harness.databases import both_databases, on_postgres, query
from tests.harness.process.loopback import SENDS, TOKEN, loopback_discord, until
from timaeus_bot import load_settings
from timaeus_bot.checking import findings, registration, trial
from timaeus_bot.hosting.backups import repository_of
from timaeus_cogs.ui.access.permissions import NEEDED, OPTIONAL
from timaeus_storage.backup.files import Occasion

POLICY = "https://example.org/privacy"
PRIVATE = (TOKEN, "Symposium", "Greta", "hunter2", "secret.example", "Poseidonis")
TRIED = ["Channel", "Post", "Edit", "Picture", "Reaction", "History", "Thread", "Private thread", "Webhook"]
_ours = registration._ours
_commands = []


@pytest.fixture
async def host(tmp_path, monkeypatch, migrated_sqlite):
    """A host on whom nothing is wrong. Every client in this process is pointed at the loopback Discord."""

    async def worked_out_once(settings):
        _commands[:] = _commands or await _ours(settings)
        return _commands

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(registration, "_ours", worked_out_once)
    shutil.copy(migrated_sqlite, tmp_path)
    async with loopback_discord() as server:
        with server.in_process():
            monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
            monkeypatch.setenv("TIMAEUS_PRIVACY_POLICY_URL", POLICY)
            server.message_content = True
            server.application = {"bot_public": False, "privacy_policy_url": POLICY}
            ours = await worked_out_once(load_settings())
            server.backend.commands[None] = {(each["name"], each["type"]): each for each in ours}
            grant(server)
            yield server


def grant(server, guild=None, **changes):
    guild = server.backend.guilds[(guild or server.guild).id]
    allowed = NEEDED | OPTIONAL
    allowed.update(**changes)
    role = next(role for role in guild.roles.values() if role.managed)
    server.backend.edit_role(guild.id, role.id, {"permissions": allowed.value})


def rows_of(output):
    """The verdict, the subject and the text of each row."""
    assert [each for each in PRIVATE if each in output] == []
    return re.findall(r"^(ok|note|FAILED) +(.{17})(.*)", re.sub(r"\n {25}", " ", output), re.MULTILINE)


async def troubles(*arguments):
    """Run the check, and return its rows that are not ok, each as one line."""
    result = await timaeus("check", *arguments)
    rows = [f"{verdict} {subject.strip()}: {text}" for verdict, subject, text in rows_of(result.output)]
    assert result.exit_code == any(row.startswith("FAILED") for row in rows), result.output
    return [row for row in rows if not row.startswith("ok")]


async def finds(expected, *arguments):
    found = await troubles(*arguments)
    assert re.fullmatch(f"{expected}.*", "\n".join(found)), found


def things(server):
    backend = server.backend
    return {each: list(backend.messages.get(each, ())) for each in backend.channels}, list(backend.webhooks)


async def test_without_a_channel_it_only_reads(host, tmp_path):
    asked, database = [], (tmp_path / "timaeus.db").read_bytes()
    host.fault = asked.append
    assert await troubles() == []
    assert {request.split()[0] for request in asked} == {"GET"}
    assert [file.name for file in tmp_path.iterdir()] == ["timaeus.db"]
    assert (tmp_path / "timaeus.db").read_bytes() == database


@both_databases
async def test_beside_a_running_bot_it_tries_everything_and_leaves_no_trace(host, tmp_path, database_url):
    host.backend.commands.clear()
    tables = ("campaign", "journal", "record", "post")
    async with host.timaeus(tmp_path, TIMAEUS_DATABASE_URL=database_url) as life:
        await life.connected()
        await host.does(host.gm, "campaign create", name="Poseidonis", game="atlantis")
        await until(lambda: not query(database_url, "select id from post where pending"))
        before = things(host), [query(database_url, f"select * from {each} order by id") for each in tables]
        result = await timaeus("check", "--channel", f"https://discord.com/channels/{host.guild.id}/{host.channel.id}")
        rows = rows_of(result.output)
        assert (result.exit_code, {verdict for verdict, _, _ in rows}) == (0, {"ok"}), result.output
        assert {*TRIED, "Tidying", "Events", "Commands", "Database"} <= {subject.strip() for _, subject, _ in rows}
        assert "deletion, edit, post and reaction" in rows[[each[1].strip() for each in rows].index("Events")][2]
        assert (things(host), [query(database_url, f"select * from {each} order by id") for each in tables]) == before
        await host.does(host.ana, "me")
    assert life.log.count("Connected as") <= 1
    assert not re.search("WARNING|ERROR|Disconnecting", life.log)

    query(database_url, "update post set pending = true", "update journal set at = '2020-01-01 00:00:00'")
    await finds("note Database: .* could not yet be sent")
    query(database_url, "update campaign set game = 'chess'")
    await finds("FAILED Database: .*not installed: chess")


@pytest.mark.parametrize(
    ("token", "expected"),
    [("", "There is none"), ("not.the.token", "Discord rejected"), ("two wörds", "The token has a space")],
)
async def test_the_token(host, monkeypatch, token, expected):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    await finds(f"FAILED Token: {expected}")


async def test_a_discord_that_is_in_trouble_or_hangs_up_or_is_silent(host, monkeypatch):
    host.fault = lambda _: "503"
    await finds("FAILED Token: Discord is in trouble")
    host.fault = lambda _: "lost"
    await finds("FAILED Token: Discord cannot be reached")
    host.fault = lambda _: "hang"
    monkeypatch.setattr(findings, "PATIENCE_SECONDS", 0.05)
    await finds("FAILED Token: Discord gave no answer")
    host.unhang.set()


NOTHING = "$"
COMMANDS_ONLY = {"scopes": ["applications.commands"], "permissions": "0"}


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"flags": 0}, "note Message Content: It is off"),
        ({"flags": 1 << 18}, NOTHING),
        ({"bot_public": True}, "note Public Bot: It is on"),
        ({"privacy_policy_url": None}, "note Privacy policy"),
        ({"bot_require_code_grant": True}, "FAILED Installation: .*Code Grant"),
        ({"interactions_endpoint_url": "https://secret.example/"}, "FAILED Application: .*Endpoint URL"),
        ({"integration_types_config": {"1": {}}}, "FAILED Installation: .*tick Guild Install"),
        ({"integration_types_config": {"0": {}, "1": {}}}, "note Installation: .*untick User Install"),
        ({"install_params": COMMANDS_ONLY}, "note Installation: Discord's own link"),
        ({"install_params": {"scopes": ["bot"], "permissions": str(NEEDED.value)}}, NOTHING),
    ],
)
async def test_the_application(host, fields, expected):
    host.application |= fields
    await finds(expected)


async def test_settings_that_disagree_with_the_application(host, monkeypatch):
    host.message_content = False
    monkeypatch.setenv("TIMAEUS_DISCORD_MESSAGE_CONTENT", "true")
    monkeypatch.setenv("TIMAEUS_DISCORD_APPLICATION_ID", "5")
    await finds("FAILED Application: application_id.*\nFAILED Message Content")


async def test_the_commands(host, monkeypatch):
    registered = host.backend.commands[None]
    registered["rules", 1] = {**registered["rules", 1], "options": []}
    del registered["me", 1]
    await finds("FAILED Commands: .* in 2 commands")
    registered.clear()
    await finds("FAILED Commands: Discord has none yet")


async def test_only_the_commands_of_the_games_on_offer_are_expected(host, monkeypatch):
    monkeypatch.setattr(registration, "_ours", _ours)
    monkeypatch.setenv("TIMAEUS_GAMES", "drives")
    await finds("FAILED Commands: Discord's list differs")


async def test_the_servers(host):
    other = host.add_server("The other Symposium").guild
    grant(host, other, embed_links=False)
    grant(host, manage_threads=False)
    await finds(f"FAILED Servers: .*{other.id}.* lacks Embed Links.*\nnote Servers: .* without Manage Threads")
    for guild in (other, host.guild):
        grant(host, guild, embed_links=False, administrator=True)
    assert await troubles() == []
    host.backend.guilds.clear()
    await finds("FAILED Servers: The bot is in none")


async def test_the_gateway(host, monkeypatch):
    host.gateway.disallowed_intents = discord.Intents.message_content.flag
    await finds("FAILED Gateway: .*refused the Message Content.*\nnote Channel", "--channel", host.channel.id)
    monkeypatch.setenv("TIMAEUS_DISCORD_MESSAGE_CONTENT", "false")
    monkeypatch.setattr("tests.harness.process.gateway.MOST_SERVERS", 0)
    await finds("FAILED Gateway: .*Raise shards")
    host.logins_left = 99
    await finds("FAILED Gateway: Only 99 of the day's 1000 logins")


async def test_it_listens_on_the_shard_of_the_channel(host, monkeypatch):
    monkeypatch.setenv("TIMAEUS_DISCORD_SHARDS", "3")
    other = host.add_server("The other Symposium", shard=(2, 3))
    grant(host, other.guild)
    assert await troubles("--channel", f"<#{other.channel.id}>") == []


@pytest.mark.parametrize(
    ("step", "request_"),
    [
        ("Post", SENDS),
        ("Edit: .*\nFAILED Picture", r"PATCH /channels/\d+/messages/\d+"),
        ("Reaction", r"PUT .*/reactions/.*"),
        ("History", r"GET /channels/\d+/messages"),
        ("Thread", r"POST .*/messages/\d+/threads"),
        ("Private thread", r"POST /channels/\d+/threads"),
        ("Webhook", r"POST /webhooks/.*"),
    ],
)
async def test_a_request_that_fails_is_named_and_the_rest_is_tidied_away(host, step, request_):
    before = things(host)
    host.fault = lambda request: "503" if re.fullmatch(request_, request) else None
    await finds(f"FAILED {step}: .*HTTP 503", "--channel", host.channel.id)
    assert things(host) == before


async def test_what_cannot_be_deleted_is_named(host):
    grant(host, manage_threads=False)
    expected = (
        "note Servers.*\nnote Private thread: .*Manage Threads.*\n{} Tidying: .*delete the thread “Timaeus check”"
    )
    await finds(expected.format("note"), "--channel", host.channel.id)
    host.fault = lambda request: "503" if request.startswith("DELETE /channels") else None
    await finds(expected.format("FAILED") + " and the post", "--channel", host.channel.id)


async def test_with_only_the_needed_permissions_nothing_fails(host):
    grant(host, **{name: False for name, value in OPTIONAL if value})
    before, found = things(host), await troubles("--channel", host.channel.id)
    expected = ["Servers", "Channel", "Thread", "Private thread", "Webhook"]
    assert [row.partition(":")[0] for row in found] == [f"note {each}" for each in expected]
    assert things(host) == before


async def test_in_a_thread(host):
    thread = host.backend.create_thread(host.channel.id, "Poseidonis", host.gm.id)
    before = things(host)
    await finds("note Thread: .*in a thread already.*\nnote Private thread", "--channel", thread.id)
    assert things(host) == before


async def test_a_channel_that_cannot_be_used(host):
    async def refused(why, channel_id):
        await finds(f"FAILED Channel: {why}", "--channel", channel_id)

    def denying(**denied):
        overwrites = {host.guild.default_role: discord.PermissionOverwrite(**denied)}
        return host.guild.create_text_channel("Poseidonis", overwrites=overwrites).id

    await refused("There is no such channel", 10**17)
    await refused("The bot lacks View Channel", denying(view_channel=False))
    await refused("The bot lacks Attach Files there", denying(attach_files=False))
    await refused("Nobody can post there", host.guild.create_category("Poseidonis").id)
    result = await timaeus("check", "--channel", "#general")
    assert (result.exit_code, "Copy Link" in result.stderr) == (1, True)


async def test_an_event_that_never_comes(host, monkeypatch):
    emit = host.backend.emit
    monkeypatch.setattr(host.backend, "emit", lambda event, payload: "REACTION" in event or emit(event, payload))
    monkeypatch.setattr(trial, "ECHO_SECONDS", 0.3)
    await finds("FAILED Events: The gateway did not tell of the reaction. ", "--channel", host.channel.id)


async def test_a_database_of_another_version_is_left_as_it_is(host, database_url):
    query(database_url, "update alembic_version set version_num = '0001'")
    await finds("note Database: It is from an earlier version")
    assert query(database_url, "select version_num from alembic_version") == [("0001",)]
    query(database_url, "update alembic_version set version_num = '9999'")
    await finds("FAILED Database: .*newer version")


def damage(file):
    with file.open("r+b") as opened:
        opened.seek(-4096, os.SEEK_END)
        opened.write(b"\xff" * 4096)


async def test_a_damaged_or_lost_database(host, tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    backup = repository_of(load_settings()).add(Occasion.MANUAL)
    damage(tmp_path / "timaeus.db")
    await finds("FAILED Database: ~/timaeus.db is damaged")
    (tmp_path / "timaeus.db").unlink()
    await finds("FAILED Database: .* is missing or empty, but there are backups")
    backup.unlink()
    assert await troubles() == []
    assert not (tmp_path / "timaeus.db").exists()


async def test_the_key_and_the_backups(host, tmp_path, monkeypatch):
    repository = repository_of(load_settings())
    backup = repository.back_up(repository.place_for(Occasion.SCHEDULED, datetime.now(UTC) - timedelta(days=3)))
    await finds("note Backups: .* is 72 hours old")
    damage(backup)
    (tmp_path / "timaeus.key").write_text("hunter2")
    await finds("FAILED Key: .*not a key.*\nFAILED Backups: .* is damaged")
    (tmp_path / "timaeus.key").unlink()
    backup.unlink()
    monkeypatch.setenv("TIMAEUS_BACKUP_INTERVAL_HOURS", "0")
    await finds("note Backups: None are scheduled")
    monkeypatch.setattr(os, "access", lambda *_: False)  # The tests may be run by root, who can write anywhere.
    await finds("FAILED Database: This user cannot write.*\nFAILED Backups: This user cannot write")


@on_postgres
async def test_a_postgresql_that_refuses_shows_no_password(host, database_url, monkeypatch):
    monkeypatch.setenv("TIMAEUS_DATABASE_URL", re.sub(r"//([^@/]*@)?", "//nobody:hunter2@", database_url, count=1))
    await finds("FAILED Database: Cannot use the database at its address")
