"""No token or secret reaches the log of the real process, at its most talkative and with tracebacks in it."""

import json
import re

import discord
import pytest

from tests.harness.process.crashes import set_up
from tests.harness.process.loopback import TOKEN, loopback_discord, until
from timaeus_bot.client import Timaeus
from timaeus_service.core import journal
from timaeus_storage.tables import ProseRow

DIFFICULTY, WORDS = 137, "the heir is a changeling"


def break_things():
    """Errors that quote what they were given, as libraries' do: a request, its header, and a row."""
    write, edit = journal.write, discord.Interaction.edit_original_response

    async def write_a_bad_row(campaign, command, request_id):
        records = await write(campaign, command, request_id)
        if command == "Pause":
            await campaign.store.insert(ProseRow(campaign_id=0, key="", seat=None, text=campaign.row.document))
        return records

    async def quote_the_request(interaction, **page):
        if not (page.get("content") or "").startswith("Sorry") and "Ice" in str([e.to_dict() for e in page["embeds"]]):
            raise RuntimeError(f"{interaction.followup.url} with Authorization: Bot {TOKEN}")
        await edit(interaction, **page)

    journal.write, discord.Interaction.edit_original_response = write_a_bad_row, quote_the_request


def fail_to_start():
    async def quote_the_token(bot):
        raise RuntimeError(bot.http.token)

    Timaeus.setup_hook = quote_the_token


@pytest.mark.usefixtures("ready_folder")
async def test_in_play(tmp_path):
    async with (
        loopback_discord() as server,
        server.timaeus(tmp_path, prepare=break_things, TIMAEUS_LOG_LEVEL="debug") as life,
    ):
        await life.connected()
        await set_up(server)
        await server.does(server.ana, "task", what=WORDS, skill="Dance")
        await server.does(server.gm, "gm rule", task="1", difficulty=DIFFICULTY)
        faults = ["429", "lost"]
        server.fault = lambda request: faults.pop(0) if faults and "/webhooks/" in request else None
        for command in ("gm queue", "campaign pause", "engine show"):
            await (await server.asks(server.gm, command)).answered()
        await until(lambda: "IntegrityError" in life.log and "RuntimeError" in life.log)
    tokens = [TOKEN, *server.backend.interaction_tokens]
    assert [secret for secret in (*tokens, WORDS) if secret in life.log] == []
    assert not re.search(rf"(?<!line )(?<![\w,.:/-]){DIFFICULTY}\b", life.log)


async def test_as_json(tmp_path):
    async with (
        loopback_discord() as server,
        server.timaeus(tmp_path, prepare=fail_to_start, TIMAEUS_LOG_FORMAT=" JSON") as life,
    ):
        assert await life.ended() == 1
    *_, last = map(json.loads, life.log.splitlines())
    assert (last["level"], last["message"]) == ("error", "Stopped by an error")
    assert last["logger"].startswith("timaeus_bot.")
    assert last["traceback"].endswith("RuntimeError: [hidden]")


@pytest.mark.parametrize("level", ["debug", "error"])
async def test_in_the_error_that_stops_it(tmp_path, level):
    async with (
        loopback_discord() as server,
        server.timaeus(tmp_path, prepare=fail_to_start, TIMAEUS_LOG_LEVEL=level) as life,
    ):
        assert await life.ended() == 1
    assert "RuntimeError: [hidden]" in life.log
    assert TOKEN not in life.log
