"""Seeing, getting and erasing one's data."""

import json
from unittest import mock

import discord
import pytest

from tests.cogs.commands.story.test_voices import rewords
from tests.fixtures.make import play
from tests.harness.table import read
from tests.service.transfer.test_import import check_moved_whole
from timaeus_service.privacy import erasure
from timaeus_storage.errors import Unavailable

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


async def test_erasing_leaves_no_trace_on_disk_and_a_game_that_goes_on(server):
    ana, gm = server.ana, server.gm
    await play(server)
    server.rows(f"update holder set name = 'Anastasia' where user_id = {ana.id}")
    await gm.does("gm set", subject="Anastasia's year", fact="counters", to="3")
    await ana.does("task", what="success", skill="History")
    copy = server.guild.create_text_channel("copy")
    before = await gm.export()
    (await gm.imports(before, copy)).accepted()
    check_moved_whole(before, await gm.export(copy))

    assert (await ana.does("privacy show")).text.count("Poseidonis in The Symposium (seated)") == 2
    mine = (await ana.downloads("privacy export")).decode()
    assert [word for word in (*ANAS, "Anastasia") if word not in mine] == []
    assert [word for word in ("Forged", "Rally", "harbour") if word in mine] == []
    assert len(left_of(server, ana, *ANAS, "Anastasia")) >= len(ANAS) + 2

    assert "backups" in (await erase(ana)).text
    assert left_of(server, ana, *ANAS, "Anastasia", '"Ana"', "Ana ", "Ana's") == []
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
    await playing.ana.confirms("campaign handover", to=playing.cleo)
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
    await playing.ben.confirms("campaign gm", player=playing.ben)
    await playing.ben.does("campaign resume")
    (await playing.ben.presses(await playing.ben.does("year advance"), "Close the year")).accepted()
    await erase(playing.ana)
    await erase(playing.ben)
    assert b"Poseidonis" not in playing.on_disk()


async def test_a_campaign_that_another_gm_prepared_outlives_its_only_gm(server):
    await server.gm.does("campaign create", name="Poseidonis", game="drives")
    await server.gm.does("note write", name="The well", text="It leads to Mu.")
    await server.gm.confirms("campaign handover", to=server.ana)
    await erase(server.ana)
    assert b"It leads to Mu." in server.on_disk()


@pytest.mark.parametrize(
    ("restarts", "engine"), [(False, "sqlite"), (True, "sqlite"), (False, "postgres")], indirect=["engine"]
)
async def test_an_erasure_that_is_interrupted_finishes_by_itself(playing, restarts):
    await playing.ana.does("say", text="Frost on the oleanders.")
    outage = Unavailable("timaeus.db", "its disk has gone", "Put it back.")
    with mock.patch.object(erasure, "_erase_records", side_effect=outage):
        assert "finish by itself" in (await erase(playing.ana)).text
    assert left_of(playing, playing.ana, "oleanders")
    await (playing.restart(seconds=1) if restarts else playing.wait(minutes=2))
    assert left_of(playing, playing.ana, "oleanders") == []


async def test_a_deleted_scene_is_not_brought_back_by_undoing_the_years_close(playing):
    ana, gm = playing.ana, playing.gm
    await ana.does("action declare", kind="other", what="Thaw", skill="Dance", dice="none", scene="Oleanders burn.")
    await gm.does("gm rule", task="1", difficulty=5)
    await playing.close_year()
    await rewords(ana, playing.post("Oleanders"), "")
    (await gm.presses(await gm.does("undo"), "Undo")).accepted()
    assert await playing.phase() == (1, "reflexive")
    await playing.close_year()
    assert playing.posts("Oleanders") == []
    assert b"leanders" not in playing.on_disk() + await playing.ben.downloads("campaign export")
