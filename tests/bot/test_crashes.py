"""A few of the kills that `scripts/bench crashes` makes by the hundred, and Discord at its worst."""

import asyncio
import os
import re
import resource
import shutil
import signal

import pytest

from tests.harness.process.crashes import Play, allow_reposting, crash, forget_sends_in_doubt, rows
from tests.harness.process.loopback import SENDS, loopback_discord, until
from tests.harness.process.reposts import Typist, delete_first
from tests.harness.rules.atlantis import IONE
from tests.harness.table import NO_BACKUPS
from timaeus_bot.delivery import courier
from timaeus_cogs.ui.request import DONE


@pytest.fixture
async def discord(tmp_path, migrated_sqlite):
    shutil.copy(migrated_sqlite, tmp_path)
    (tmp_path / "config.toml").write_text(NO_BACKUPS)
    async with loopback_discord() as loopback:
        yield loopback


async def create(discord):
    await discord.does(discord.gm, "campaign create", name="Poseidonis", game="atlantis")
    await until(discord.posts)


def meeting(pattern, *faults):
    """The next requests that match meet these faults, one each."""
    left = list(faults)
    return lambda request: left.pop(0) if left and re.fullmatch(pattern, request) else None


def hurry():
    courier.FIRST_RETRY, courier.SLOW_SECONDS = courier.FIRST_RETRY / 200, 0.3


async def test_kills_lose_and_double_nothing(tmp_path):
    tally, breaches = await crash(tmp_path, 3, seed=1, fault_rate=0.03)
    assert breaches == []
    assert tally["commands sent"]
    assert tally["posts typed as a character"]


@pytest.mark.parametrize(("prepare", "copies"), [(None, 1), (forget_sends_in_doubt, 2)])
async def test_a_kill_between_a_send_and_its_record(discord, tmp_path, prepare, copies):
    async with discord.timaeus(tmp_path) as life:
        await life.connected()
        await create(discord)

        def kill(event, payload):
            if event == "MESSAGE_CREATE" and "joins" in payload["content"]:
                os.kill(life.process.pid, signal.SIGKILL)

        discord.backend.subscribers.append(kill)
        await discord.asks(discord.ana, "campaign join")
        await life.ended()
        discord.backend.subscribers.remove(kill)
    async with discord.timaeus(tmp_path, prepare=prepare):
        await until(lambda: not rows(tmp_path, "select 1 from post where pending"))
    assert len(discord.posts("Ana joins")) == copies


@pytest.mark.parametrize(
    ("prepare", "kills_at", "breaches"),
    [
        (None, ["MESSAGE_CREATE", "MESSAGE_CREATE", "MESSAGE_DELETE"], []),
        (delete_first, ["MESSAGE_DELETE"], ["Line1 is not whole in the channel", "Line1 is in the chronicle 0 times"]),
    ],
)
async def test_a_kill_at_each_step_from_a_post_to_its_copy(discord, tmp_path, prepare, kills_at, breaches):
    allow_reposting(discord)
    typist, lives = Typist(discord, discord.ana), []

    def kill(event, payload):
        if event == kills_at[len(lives) - 1] and (event == "MESSAGE_DELETE" or payload.get("webhook_id")):
            os.kill(lives[-1].process.pid, signal.SIGKILL)

    for _ in kills_at:
        async with discord.timaeus(tmp_path, prepare=prepare) as life:
            lives.append(life)
            if not typist.typed:
                await life.connected()
                await create(discord)
                await discord.does(discord.ana, "campaign join")
                await discord.does(discord.ana, "character create", **IONE)
                await discord.does(discord.ana, "say", auto=True)
                discord.backend.subscribers.append(kill)
                await typist.types(long=True, picture=True)
            await life.ended()
        assert typist.lost() == breaches[:1]
    discord.backend.subscribers.remove(kill)
    async with discord.timaeus(tmp_path):
        await until(lambda: not rows(tmp_path, "select 1 from post where pending"))
    assert list(typist.audit(Play(discord, str(tmp_path / "timaeus.db"), None))) == breaches
    assert typist.replaced == 1


async def test_a_post_and_an_answer_outlast_every_fault(discord, tmp_path):
    async with discord.timaeus(tmp_path, prepare=hurry) as life:
        await life.connected()
        await create(discord)
        discord.fault = meeting(SENDS, "429", "503", "429", "lost")
        await discord.does(discord.ana, "campaign join")
        await until(lambda: not rows(tmp_path, "select 1 from post where pending"))
        assert len(discord.posts("Ana joins")) == 1

        discord.fault = meeting("POST /interactions/.*", "lost")
        unsure = await (await discord.asks(discord.ben, "campaign join")).answered()
        assert "Nothing changed, because I could not get through to Discord" in unsure.text

        discord.fault = meeting("PATCH /webhooks/.*", "lost")
        joined = await discord.asks(discord.ben, "campaign join")
        await until(lambda: joined.text == DONE)
    assert "Traceback" not in life.log


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="Only Linux can limit another process")
async def test_a_commit_that_the_disk_refuses_changes_nothing_and_play_goes_on(discord, tmp_path):
    async with discord.timaeus(tmp_path) as life:
        await life.connected()
        await create(discord)
        await until(lambda: not rows(tmp_path, "select 1 from post where pending"))
        pid, limit = life.process.pid, resource.RLIMIT_FSIZE
        usual = resource.prlimit(pid, limit)
        resource.prlimit(pid, limit, ((tmp_path / "timaeus.db-wal").stat().st_size + 5000, usual[1]))
        refused = await (await discord.asks(discord.ana, "campaign join")).answered()
        resource.prlimit(pid, limit, usual)
        assert "Nothing changed, because the disk is full" in refused.text
        await discord.does(discord.ana, "campaign join")
        await until(lambda: discord.posts("Ana joins"))
    assert "Check its free space" in life.log
    assert "Traceback" not in life.log


async def test_a_channel_that_hangs_holds_up_no_other(discord, tmp_path):
    async with discord.timaeus(tmp_path, prepare=hurry) as life:
        await life.connected()
        await create(discord)
        await discord.does(discord.ana, "campaign join")
        chronicle = discord.guild.create_text_channel("chronicle")
        await discord.does(discord.gm, "campaign bind", purpose="chronicle", channel=chronicle)
        await discord.does(discord.gm, "campaign start")
        discord.fault = meeting(f"POST /channels/{chronicle.id}/messages", "hang")
        await discord.does(discord.gm, "vignette", text="Snow.")
        await discord.does(discord.gm, "report", text="Frost.")
        await discord.does(discord.ben, "campaign join")
        await until(lambda: discord.posts("Ben joins"))
        await asyncio.sleep(0.1)
        assert discord.posts(where=chronicle) == []
        discord.unhang.set()
        await until(lambda: not rows(tmp_path, "select 1 from post where pending"))
    assert discord.posts(where=chronicle) == [*discord.posts("Snow.", chronicle), *discord.posts("Frost.", chronicle)]
    assert len(discord.posts("Snow.", chronicle)) == 1
