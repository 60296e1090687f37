"""The health check, the metrics, and syncing commands."""

import asyncio
import socket

import aiohttp
import discord
import pytest
from aiohttp.test_utils import unused_port
from prometheus_client.parser import text_string_to_metric_families
from typer.testing import CliRunner

from tests.harness.process.loopback import loopback_discord, until
from timaeus_bot import client
from timaeus_bot.cli import app
from timaeus_bot.monitor import WELL, check
from timaeus_bot.process import monitoring
from timaeus_bot.settings import MonitorSettings


async def metrics(port):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as answer:
        families = text_string_to_metric_families(await answer.text())
    return {each.name.removeprefix("timaeus_"): each.value for family in families for each in family.samples}


async def health(port):
    result = await asyncio.to_thread(CliRunner().invoke, app, ["health"], env={"TIMAEUS_MONITOR_PORT": str(port)})
    return result.exit_code, result.output.strip()


@pytest.mark.usefixtures("ready_folder")
async def test_the_real_process_is_well_while_it_runs(tmp_path):
    port = unused_port()
    assert "health check is off" in (await health(""))[1]
    async with loopback_discord() as server, server.timaeus(tmp_path, TIMAEUS_MONITOR_PORT=str(port)) as life:
        await until(lambda: "Connected as" in life.log, 60)
        assert await health(port) == (0, "Timaeus is well.")
    assert await health(port) == (1, f"Nothing answers at http://127.0.0.1:{port}/health.")


async def test_a_port_that_is_taken_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        async with loopback_discord() as server, server.timaeus(tmp_path, TIMAEUS_MONITOR_PORT=str(port)) as life:
            assert await life.ended() == 1
    assert f"Cannot listen on port {port} of 127.0.0.1: Address already in use." in life.log


async def test_the_metrics_show_what_is_behind(playing):
    bot, settings = playing.env.bot, MonitorSettings(port=unused_port())
    async with monitoring(bot, settings):
        before = await metrics(settings.port)
        assert (
            before["connected"],
            before["outbox_posts"],
            before["outbox_age_seconds"],
            before["late_deadlines"],
        ) == (1, 0, 0, 0)
        playing.forbid(playing.channel, "send_messages")
        playing.strict.expected_codes.add(50013)
        await playing.ana.does("task", what="Dance", skill="Dance")
        await playing.wait(minutes=2)
        playing.rows("update deadline set wake_at = '2020-01-01 00:00:00.000000'")
        after = await metrics(settings.port)
        assert after["command_seconds_count"] == before["command_seconds_count"] + 1
        assert after["outbox_posts"] >= 1
        assert (after["outbox_age_seconds"], after["late_deadlines"]) == (120, 1)
        assert await check(settings) == WELL
        await bot.on_disconnect()
        assert await check(settings) == "Timaeus is not connected to Discord."
        assert (await metrics(settings.port))["connected"] == 0


async def test_commands_are_synced_only_when_ours_or_discords_have_changed(server, monkeypatch):
    async def restart():
        syncs.clear()
        await server.restart()
        return len(syncs)

    async def counted(tree):
        syncs.append(await sync(tree))

    syncs, sync = [], discord.app_commands.CommandTree.sync
    monkeypatch.setattr(client.Tree, "sync", counted)
    assert await restart() == 0
    await server.cleo.does("help")
    server.env.backend.commands[None].popitem()
    assert (await restart(), await restart()) == (1, 0)
    server.simulation.settings = server.simulation.settings.model_copy(update={"games": ("drives",)})
    assert await restart() == 1
