"""Someone who leaves the server is treated as having left the table."""

import discord

from tests.harness.rules.atlantis import IONE
from tests.harness.table import Person


async def test_a_phase_ends_when_only_someone_who_has_gone_is_not_ready(playing):
    playing.leaves_server(playing.ben)
    await playing.ana.is_ready()
    await playing.wait(minutes=2)
    assert playing.post("Ben leaves the table")
    assert await playing.phase() == (1, "actions")


async def test_a_deadline_finds_out_who_has_gone_and_they_can_come_back(playing):
    playing.leaves_server(playing.ben)
    await playing.wait(days=3)
    assert playing.post("Ben leaves the table")
    assert not playing.posts("Ana leaves")
    assert "Ben" not in playing.board().embeds[0].description.partition("Waiting for")[2].splitlines()[0]
    playing.guild.add_member(playing.ben.member.user)
    await playing.ben.does("campaign join")
    assert "Theron" in (await playing.ben.does("character sheet")).text


async def test_nobody_loses_a_seat_because_discord_does_not_answer(playing):
    playing.env.inject_error("GET", "/guilds/*/members/*", status=503)
    await playing.ana.does("campaign status")
    await playing.wait(minutes=2)
    assert not playing.posts("leaves the table")


async def test_play_pauses_when_the_last_gm_has_gone_until_a_manager_names_another(table):
    await table.gm.does("campaign start")
    table.leaves_server(table.gm)
    await table.ana.does("campaign status")
    await table.wait(minutes=2)
    assert table.post("Greta was the only GM")
    assert "paused" in (await table.ana.does("me")).text
    role = table.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
    manager = Person(table, table.guild.add_member(table.env.create_user("Mo"), roles=[role]))
    await manager.confirms("campaign gm", player=table.ana)
    await table.ana.does("campaign resume")


async def test_only_a_member_who_can_view_play_is_sent_a_direct_message(playing):
    people = playing.ana, playing.ben, playing.cleo
    await playing.cleo.does("campaign join")
    await playing.cleo.does("character create", **IONE | {"name": "Kleito"})
    for person in people:
        await person.does("notify", direct=True)
    playing.set_view(playing.channel, playing.ana, False)
    playing.leaves_server(playing.ben)
    await playing.wait(hours=37)
    assert [len(person.member.user.dm_channel.history()) for person in people] == [0, 0, 1]
    log = (await playing.gm.does("log")).text
    assert ("Ben left" in log, "Ana left" in log) == (True, False)


async def test_a_gm_who_has_gone_is_noticed_in_free_play(server):
    await server.gm.does("campaign create", name="Marrow", game="drives")
    await server.ana.does("campaign join")
    await server.gm.does("campaign start")
    server.leaves_server(server.gm)
    await server.ana.does("campaign status")
    await server.wait(minutes=2)
    assert server.post("Greta was the only GM")
