"""discord.py's own retries, which simcord skips, and a stop while Discord does not answer."""

import os
import re
import signal

import pytest

from tests.harness.process.loopback import loopback_discord, until
from timaeus_bot.delivery import courier
from timaeus_cogs.ui.access.permissions import NEEDED, OPTIONAL


def retry_soon():
    courier.FIRST_RETRY /= 100


@pytest.mark.usefixtures("ready_folder")
async def test_no_post_is_doubled_or_held_up_by_a_retry_and_the_bot_stops_while_one_hangs(tmp_path):
    async with loopback_discord() as server:
        backend, faults = server.backend, {}
        role = next(role for role in backend.guilds[server.guild.id].roles.values() if role.managed)
        backend.edit_role(server.guild.id, role.id, {"permissions": (NEEDED | OPTIONAL).value})
        server.fault = lambda request: next((faults.pop(each) for each in faults if re.match(each, request)), None)

        def said(text):
            return [each for each in backend.messages[server.channel.id].values() if each.content == text]

        async with server.timaeus(tmp_path, prepare=retry_soon) as life:
            await until(lambda: "Connected as" in life.log)
            await server.does(server.gm, "campaign create", name="Poseidonis", game="atlantis")
            faults[rf"POST /webhooks/(?!{backend.application_id})"] = "done, but 502"
            for text in ("One.", "Two."):
                await server.does(server.gm, "say", text=text, character="Solon")
            await until(lambda: said("Two."))
            assert (faults, len(said("One."))) == ({}, 1)

            await server.does(server.ana, "campaign join")
            await server.does(server.gm, "campaign start")
            await until(lambda: server.posts("📌"))
            faults["PATCH /channels"] = "old edits capped"
            await server.does(server.gm, "campaign pause")
            await until(lambda: not faults)
            await server.does(server.gm, "campaign resume")
            await until(lambda: server.posts("resumes the campaign"))

            faults |= {r"POST /channels/\d+/messages": "hang", r"GET /guilds/\d+/threads": "hang"}
            await server.does(server.ben, "campaign join")
            await until(lambda: not faults)
            os.kill(life.process.pid, signal.SIGTERM)
            await until(lambda: life.process.exitcode is not None, 10)  # As `docker stop` waits.
            assert life.process.exitcode == 0
        server.unhang.set()
