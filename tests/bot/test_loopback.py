"""The loopback Discord shards as the real one does."""

import asyncio

import aiohttp
import pytest

from tests.harness.process.loopback import TOKEN, loopback_discord, until


async def log_in(session, discord, message):
    socket = await session.ws_connect(f"ws://{discord.address}/gateway/test")
    await socket.receive_json()
    await socket.send_json(message)
    return socket, await socket.receive_json()


async def test_a_connection_hears_only_its_shard():
    async with loopback_discord() as discord, aiohttp.ClientSession() as session:
        odd = discord.add_server("Odd", shard=(1, 2))
        logins = [await log_in(session, discord, {"op": 2, "d": {"shard": [shard, 2]}}) for shard in (0, 1, 1)]
        assert discord.gateway.shards == {0: 1, 1: 2}
        for guild in (odd.guild, discord.guild):
            discord.backend.emit("TYPING_START", {"guild_id": str(guild.id)})
        for (socket, ready), guild in zip(logins, (discord.guild, odd.guild, odd.guild), strict=True):
            assert [each["id"] for each in ready["d"]["guilds"]] == [str(guild.id)]
            assert (await socket.receive_json())["d"]["id"] == str(guild.id)
            assert (await socket.receive_json())["d"] == {"guild_id": str(guild.id)}
        assert (await log_in(session, discord, {"op": 6, "d": {}}))[1] == {"op": 9, "d": False}


async def test_the_servers_are_listed_a_page_at_a_time():
    async with loopback_discord() as discord, aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as http:
        ids = sorted([discord.guild.id, *(discord.add_server("More").guild.id for _ in range(4))])
        for cursor, page in (({}, ids[:2]), ({"after": ids[1]}, ids[2:4]), ({"before": ids[3]}, ids[1:3])):
            answer = await http.get(f"http://{discord.address}/api/users/@me/guilds", params={"limit": 2, **cursor})
            assert [int(each["id"]) for each in await answer.json()] == page


@pytest.mark.usefixtures("ready_folder")
async def test_two_sharded_processes_are_told_apart(tmp_path):
    async with loopback_discord() as discord:
        odd = discord.add_server("Odd", shard=(1, 2))
        async with discord.timaeus(tmp_path, TIMAEUS_DISCORD_SHARDS="2") as first:
            await first.connected(shards=2)
            await asyncio.gather(discord.does(discord.ana, "help"), discord.does(odd.people[1], "help"))
            async with discord.timaeus(tmp_path, log="second.txt", TIMAEUS_DATABASE_URL="second.db") as second:
                assert not second.shards
                await second.connected()
                assert discord.gateway.shards == {0: 2, 1: 1}
            await until(lambda: discord.gateway.shards == {0: 1, 1: 1})
