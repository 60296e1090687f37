"""Seeing, getting and erasing one's data."""

import json

import discord

from tests.fixtures.make import play
from tests.harness.databases import both_databases
from tests.harness.table import read

ANAS = ("oleanders", "Soundings", "triremes", "beacons", "Kathmandu")


async def erase(person):
    return (await person.presses(await person.does("privacy erase"), "Erase my data")).accepted()


def left_of(table, person, *words):
    disk, needles = (
        table.on_disk(),
        (*(word.encode() for word in words), str(person.id).encode(), person.id.to_bytes(8)),
    )
    return [needle for needle in needles if needle in disk]


def numbers(value):
    if isinstance(value, dict | list):
        return [number for each in (value.values() if isinstance(value, dict) else value) for number in numbers(each)]
    return [value] if isinstance(value, int) else []


@both_databases
async def test_erasing_leaves_no_trace_on_disk_and_a_game_that_goes_on(server):
    ana, gm = server.ana, server.gm
    await play(server)
    server.rows(f"update holder set name = 'Anastasia' where user_id = {ana.id}")
    await gm.does("gm set", subject="Anastasia's year", fact="counters", to="3")
    await ana.does("task", what="success", skill="History")
    copy = server.guild.create_text_channel("copy")
    before = await gm.export()
    (await gm.imports(before, copy)).accepted()

    assert (await ana.does("privacy show")).text.count("Poseidonis in The Symposium (seated)") == 2
    mine = (await ana.downloads("privacy export")).decode()
    assert [word for word in (*ANAS, "Anastasia") if word not in mine] == []
    assert [word for word in ("Forged", "Rally", "harbour") if word in mine] == []
    assert len(left_of(server, ana, *ANAS, "Anastasia")) >= len(ANAS) + 2

    assert "backups" in (await erase(ana)).text
    # An export does not carry the names that people went by before, so the copy cannot know this one for hers.
    assert server.rows("select distinct campaign_id from record where body like '%Anastasia%'") in ([], [(2,)])
    assert left_of(server, ana, *ANAS, '"Ana"', "Ana ", "Ana's") == []
    assert "nothing about you" in (await ana.does("privacy show")).text
    for where in (server.channel, copy):
        after = await gm.export(where)
        assert "Rally the guard" in json.dumps(after)
        for key in ("rolls", "characters", "engine"):
            assert numbers(after["overview"][key]) == numbers(before["overview"][key])
    assert "Ana" not in read(server.board())
    (await gm.imports(after, server.guild.create_text_channel("again"))).accepted()
    await ana.does("campaign join")
    await gm.does("character give", name="Ione", player=ana)
    await server.close_year()


async def test_one_who_handed_their_seat_over_is_erased_and_their_successor_is_not(playing):
    await playing.ana.does("vignette", text="Frost on the oleanders.")
    await playing.ana.does("campaign handover", to=playing.cleo)
    await playing.cleo.does("task", what="Caulk the triremes", skill="Engineering")
    assert b"oleanders" not in await playing.cleo.downloads("privacy export")
    await erase(playing.ana)
    assert left_of(playing, playing.ana, "oleanders", '"Ana"') == []
    assert "Caulk the triremes" in (await playing.gm.does("gm queue")).text


async def test_the_only_gm_can_be_erased_and_the_last_person_takes_the_campaign_along(playing):
    assert "only GM" in (await playing.gm.does("privacy erase")).text
    await erase(playing.gm)
    assert left_of(playing, playing.gm, "Greta", "harbour") == []
    assert playing.posts("the campaign is paused")
    role = playing.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
    playing.env.backend.add_member_role(playing.guild.id, playing.ben.id, role.id)
    await playing.ben.does("campaign gm", player=playing.ben)
    await playing.ben.does("campaign resume")
    (await playing.ben.presses(await playing.ben.does("year advance"), "Close the year")).accepted()
    await erase(playing.ana)
    await erase(playing.ben)
    assert b"Poseidonis" not in playing.on_disk()
