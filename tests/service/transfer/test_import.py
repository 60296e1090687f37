"""Moving a campaign with /campaign export and /campaign import."""

import json
from datetime import datetime, timedelta, timezone

from tests.harness.databases import both_databases
from tests.harness.table import Person, read


def elsewhere(table):
    """Another server, and its channel, with Greta and Ana in it and Hosea, who has never played."""
    guild = table.simulation.create_server("The Academy")
    roles = [guild.roles["members"], guild.roles["organisers"]]
    known = [Person(table, guild.add_member(each.member.user, roles=roles)) for each in (table.gm, table.ana)]
    hosea = Person(table, table.simulation.add_member(guild, "Hosea", organiser=True))
    return guild.create_text_channel("anew"), *known, hosea


def check_moved_whole(before, after):
    assert (after["overview"], after["seats"]) == (before["overview"], before["seats"])
    assert after["history"][:-1] == before["history"]
    assert [after["campaign"][key] for key in ("state", "awards")] == [
        before["campaign"][key] for key in ("state", "awards")
    ]


async def test_a_campaign_moves_whole_and_touches_no_other(playing):
    """The test of erasing moves a fuller campaign, and makes the same comparison."""
    await playing.ben.reacts(await playing.ana.writes(), "🎲")
    for number in "12":
        await playing.ana.does("task", what="Heave", skill="Dance", dice="1d10", pools="❄️")
        await playing.gm.does("gm rule", task=number, difficulty=4)
    playing.rows("update record set voided = true where kind = 'atlantis.task-ended' and topic = 'task:2'")
    before, (rows, posts) = await playing.gm.export(), playing.snapshot()
    assert [roll["task"] for roll in before["overview"]["rolls"]] == [1]
    channel, gm, ana, hosea = elsewhere(playing)
    await playing.wait(hours=1)
    (await gm.imports(before, channel)).accepted()

    after = await gm.export(channel)
    check_moved_whole(before, after)
    notice, board = playing.messages(channel)
    assert "Greta has brought this campaign here." in read(notice)
    assert board == playing.board(channel)
    assert not playing.pinged(notice) | playing.pinged(board)
    now, posts_now = playing.snapshot()
    assert posts_now == posts
    assert [name for name in rows.keys() - {"pulse", "sqlite_sequence"} if not set(rows[name]) <= set(now[name])] == []
    assert playing.rows("select distinct command from journal where campaign_id = 2") == [("Import",)]

    await gm.confirms("campaign handover", to=hosea, player=ana, where=channel)
    assert "#3" in (await hosea.does("task", what="Look around", skill="History", where=channel)).text


@both_databases
async def test_times_saved_in_another_zone_are_the_same_times(playing):
    await playing.ben.reacts(await playing.ana.writes(), "🎲")
    before, saved = await playing.gm.export(), await playing.gm.export()
    for part, key in (saved["campaign"]["deadline"], "due_at"), (saved["campaign"]["awards"][0], "given_at"):
        part[key] = datetime.fromisoformat(part[key]).astimezone(timezone(timedelta(hours=5.5))).isoformat()
    channel, gm, *_ = elsewhere(playing)
    (await gm.imports(saved, channel)).accepted()
    after = await gm.export(channel)
    assert after["campaign"]["deadline"] == before["campaign"]["deadline"]
    assert after["campaign"]["awards"] == before["campaign"]["awards"]


async def test_a_stranger_becomes_a_gm_and_a_passed_deadline_starts_afresh(playing):
    await playing.ana.does("notify", direct=True)
    export = await playing.gm.export()
    await playing.gm.does("campaign pause")
    await playing.wait(days=5)
    channel, _, ana, hosea = elsewhere(playing)
    (await hosea.imports(export, channel)).accepted()
    overview = (await hosea.export(channel))["overview"]
    assert [each["name"] for each in overview["players"] if each["gm"]] == ["Greta", "Hosea"]
    assert "starts afresh" in read(*playing.posts(where=channel))
    assert "direct message" not in (await ana.does("notify", where=channel)).text
    await playing.wait(hours=47)
    assert (await hosea.export(channel))["overview"]["phase"] == "reflexive"
    await playing.wait(hours=2)
    assert (await hosea.export(channel))["overview"]["phase"] == "actions"


async def test_a_paused_campaign_keeps_its_time_and_an_award_counts_once(playing):
    await playing.ben.reacts(post := await playing.ana.writes(), "🎲")
    await playing.wait(hours=8)
    await playing.gm.does("campaign archive")
    export = await playing.gm.export()
    await playing.wait(days=9)
    (await playing.gm.imports(export)).accepted()
    assert await playing.overview() == export["overview"]
    await playing.gm.does("campaign resume")
    await playing.ben.reacts(post, "🎲\ufe0f")
    assert await playing.counters(playing.ana) == 1
    await playing.ben.unreacts(post, "🎲", "🎲\ufe0f")
    assert await playing.counters(playing.ana) == 0
    await playing.wait(hours=39)
    assert await playing.phase() == (1, "reflexive")
    await playing.wait(hours=2)
    assert await playing.phase() == (1, "actions")


async def test_refusals_name_the_way_out_and_change_nothing(playing):
    whole, free = await playing.gm.export(), playing.guild.create_text_channel("free")
    damaged = json.loads(json.dumps(whole))
    damaged["history"][-1]["event"]["calls"] = [99]
    for person, export, where, words in (
        (playing.ana, whole, free, "Manage Channels"),
        (playing.gm, whole, None, "/campaign archive"),
        (playing.gm, await playing.ana.export(), free, "a player's export"),
        (playing.gm, whole | {"format": 7}, free, "format 7"),
        (playing.gm, damaged, free, "names a seat that the table does not have"),
        (playing.gm, b"\x89PNG\r\n", free, "line 1"),
    ):
        file = ("campaign.json", export if isinstance(export, bytes) else json.dumps(export).encode())
        assert words in await person.is_refused("campaign import", file=file, where=where)
