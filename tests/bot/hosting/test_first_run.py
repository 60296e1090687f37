"""The first `timaeus`, in a real terminal and on the loopback Discord."""

import shutil
from contextlib import closing

from tests.harness.process.loopback import TOKEN, loopback_discord, until
from tests.harness.process.terminal import Terminal
from timaeus_bot import load_settings
from timaeus_cogs.ui.access.invite import invite_link


async def test_from_no_token_to_a_greeting(tmp_path, migrated_sqlite):
    shutil.copy(migrated_sqlite, tmp_path)
    saved, config = tmp_path / "timaeus.token", tmp_path / "config.toml"
    config.write_text('[discord]\ntoken = ""')
    with closing(Terminal()) as terminal:
        async with loopback_discord() as server, server.timaeus(tmp_path, token="", prepare=terminal.attach) as life:
            server.backend.guilds[server.guild.id].members[
                server.backend.bot_user.id
            ].joined_at = server.backend.now_iso()
            await terminal.answer("Paste the token (it will not show): ", "the.client.secret")
            await terminal.shows("Discord rejected the token")
            assert not saved.exists()
            await terminal.answer("to retry (it will not show): ", f' "Bot {TOKEN}" ')
            await terminal.answer("then press Enter: ", "")
            await life.connected()
            await until(lambda: server.posts("To begin"))
            await terminal.shows("The database is at")
    marks = [
        "New Application",
        "Reset Token",
        "only you can read",
        "Public Bot  ",
        invite_link(server.backend.application_id),
    ]
    places = [terminal.screen.index(mark) for mark in marks]
    assert places == sorted(places)
    assert TOKEN not in terminal.screen
    assert "the.client.secret" not in terminal.screen
    assert saved.stat().st_mode & 0o777 == 0o600
    assert load_settings(config).discord.token.get_secret_value() == TOKEN


def test_any_other_token_comes_before_the_saved_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "timaeus.token").write_text("saved\n")
    assert load_settings().discord.token.get_secret_value() == "saved"
    monkeypatch.setenv("DISCORD_TOKEN", "given")
    assert load_settings().discord.token.get_secret_value() == "given"
