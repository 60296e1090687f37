"""Real processes that divide one PostgreSQL database between them, against a loopback Discord."""

import asyncio
import os
import signal
from contextlib import AsyncExitStack
from datetime import timedelta
from random import Random

import pytest
from aiohttp.test_utils import unused_port

from tests.harness.databases import on_postgres, query, refusing_connections
from tests.harness.process.crashes import Play, audit, set_up
from tests.harness.process.loopback import loopback_discord, until
from timaeus_bot import process
from timaeus_bot.monitor import WELL, check
from timaeus_bot.settings import MonitorSettings
from timaeus_service.deadlines import firing
from timaeus_storage.backends import leases

pytestmark = on_postgres
NO_BACKUPS = {"TIMAEUS_BACKUP_INTERVAL_HOURS": "0"}


def short_leases():
    leases.SECONDS = 4


def short_leases_and_absences():
    short_leases()
    process._PULSE = firing._BLINK = firing._SHORT_ABSENCE = timedelta(seconds=1)


@pytest.fixture
async def discord():
    async with loopback_discord() as loopback:
        yield loopback


@pytest.fixture
async def launch(discord, tmp_path, database_url):
    async def launched(name, shard, **options):
        settings = {"DATABASE_URL": database_url, "DISCORD_SHARDS": "2", "DISCORD_SHARD_IDS": str(shard)}
        environment = {f"TIMAEUS_{key}": value for key, value in settings.items()}
        return await lives.enter_async_context(discord.timaeus(tmp_path, log=name, **environment, **options))

    async with AsyncExitStack() as lives:
        yield launched


async def test_one_is_killed_in_the_middle_of_play_and_its_standby_carries_on(discord, launch, database_url, tmp_path):
    other = discord.add_server("The Academy", shard=(1, 2))
    even, odd = await launch("even", 0), await launch("odd", 1)
    await asyncio.gather(even.connected(), odd.connected())
    standby = await launch("standby", 1)
    await asyncio.gather(set_up(discord), set_up(discord, other.people))
    calm, struck = Play(discord, database_url, Random(1)), Play(discord, database_url, Random(2), other.people)
    await until(lambda: "Standing by. Another Timaeus is serving shard 1." in standby.log)
    assert (even.shards, odd.shards, standby.shards) == ({0}, {1}, set())

    def kill_with_a_post_on_its_way(request):
        if request == f"POST /channels/{other.channel.id}/messages" and struck.faces_seen and odd.process.is_alive():
            odd.process.kill()

    async def play_through_the_kill():
        discord.fault = kill_with_a_post_on_its_way
        await struck.until(odd.ended())
        await standby.connected()
        await struck.until(struck.another_roll())

    await calm.until(play_through_the_kill())
    await calm.until(calm.another_roll())
    assert await audit(calm) + await audit(struck) == []

    query(database_url, "update deadline set due_at = now(), wake_at = now()", "notify timaeus")
    await until(lambda: len(query(database_url, "select 1 from journal where command = 'Deadline'")) == 2)
    assert await audit(calm) + await audit(struck) == []
    assert len(query(database_url, "select distinct campaign_id from journal where command = 'Deadline'")) == 2
    assert [line for line in (even.log + standby.log).splitlines() if " INFO " not in line] == []
    assert ["Backed up" in life.log for life in (even, odd, standby)] == [True, False, False]
    assert len(list(tmp_path.glob("backups/*-scheduled.db"))) == 1


@pytest.mark.usefixtures("migrated_url")
async def test_one_that_freezes_loses_its_lease_and_stands_by_when_it_wakes(discord, launch):
    old = await launch("old", 0, prepare=short_leases, **NO_BACKUPS)
    await old.connected()
    new = await launch("new", 0, prepare=short_leases, TIMAEUS_MONITOR_PORT=str(port := unused_port()), **NO_BACKUPS)
    await discord.does(discord.gm, "campaign create", name="Poseidonis", game="atlantis")
    await until(lambda: "Standing by" in new.log and discord.posts("Poseidonis"))
    assert (await check(MonitorSettings(port=port))).startswith(f"{WELL} It is standing by.")
    os.kill(old.process.pid, signal.SIGSTOP)
    await new.connected()
    joined = await discord.does(discord.ana, "campaign join")
    os.kill(old.process.pid, signal.SIGCONT)
    await until(lambda: "Standing by" in old.log and not old.shards)
    assert joined.text.startswith("Welcome")

    new.process.terminate()
    assert await new.ended() == 0
    await old.connected()
    await discord.does(discord.ben, "campaign join")
    await until(lambda: discord.posts("Ben"))
    assert [len(discord.posts(name)) for name in ("Ana", "Ben")] == [1, 1]


@pytest.mark.usefixtures("migrated_url")
async def test_while_the_database_is_down_people_are_told_and_then_the_bot_steps_back(discord, launch, database_url):
    life = await launch("log", 0, prepare=short_leases_and_absences)
    await life.connected()
    await discord.does(discord.gm, "campaign create", name="Poseidonis", game="atlantis")
    await discord.does(discord.ben, "campaign join")
    await discord.does(discord.gm, "campaign start")
    await until(lambda: "Connected as" in life.log)
    await until(lambda: not query(database_url, "select 1 from post where pending"))
    with refusing_connections(database_url):
        asked = await (await discord.asks(discord.ana, "campaign join")).answered()
        assert "Nothing changed, because the database cannot be reached" in asked.text
        await until(lambda: "Standing by" in life.log and not life.shards)
    await life.connected()
    await discord.does(discord.ana, "campaign join")
    await until(lambda: query(database_url, "select 1 from journal where command = 'Downtime'"))
    assert "Traceback" not in life.log or "lost during a commit" in life.log
