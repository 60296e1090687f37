"""Campaigns, their channels, seats and settings."""

import discord
import pytest

from tests.harness.table import Person, read


async def test_creating_needs_manage_channels_and_a_free_channel(server):
    assert "no campaign in this channel" in await server.ana.is_refused("campaign join")
    assert "/campaign create" in (await server.ana.does("help")).text
    assert "Manage Channels" in await server.ana.is_refused("campaign create", name="Mine", game="atlantis")
    assert "Ice" in await server.gm.is_refused("campaign create", name="Cold", game="atlantis", ice=-1)
    await server.gm.does("campaign create", name="Poseidonis", game="atlantis", ice=50)
    for where in (server.channel, server.thread()):
        assert "belongs to Poseidonis" in await server.gm.is_refused(
            "campaign create", where=where, name="B", game="atlantis"
        )
    overview = await server.overview()
    assert {key: overview[key] for key in ("game", "name", "phase", "paused", "deadline", "engine")} == {
        "game": "atlantis",
        "name": "Poseidonis",
        "phase": "setup",
        "paused": False,
        "deadline": None,
        "engine": {"Ice": 50, "Assault": 0, "Disintegration": 0, "Decadence": 0},
    }


async def test_campaigns_in_one_server_are_apart(table):
    other, hugo = table.guild.create_text_channel("other"), table.person("Hugo", organiser=True)
    await hugo.does("campaign create", where=other, name="Mu", game="atlantis")
    await hugo.does("campaign start", where=other)
    assert "Ask Greta" in await hugo.is_refused("campaign start")
    assert "no seat" in await table.gm.is_refused("campaign export", where=other)
    assert "belongs to another" in await table.gm.is_refused("campaign bind", purpose="talk", channel=other)
    assert await table.phase() == (1, "setup")


async def test_commands_work_in_threads_and_forum_posts(table):
    forum = table.guild.create_forum_channel("scenes")
    assert "forum" in await table.gm.is_refused("campaign bind", purpose="play", channel=forum)
    await table.gm.does("campaign bind", purpose="talk", channel=forum)
    for where in (table.thread(), table.thread(forum)):
        assert "Ione" in (await table.ana.does("character sheet", where=where)).text
    await table.gm.does("campaign unbind", channel=forum)
    assert "no campaign" in await table.ana.is_refused("character sheet", where=table.thread(forum))


async def test_each_post_of_a_forum_can_have_its_own_campaign(server):
    forum = server.guild.create_forum_channel("games")
    first, second, chat = (server.thread(forum) for _ in range(3))
    await server.gm.does("campaign create", where=first, name="First", game="atlantis")
    await server.gm.does("campaign create", where=second, name="Second", game="atlantis")
    names = [(await server.gm.export(where))["overview"]["name"] for where in (first, second, chat)]
    assert names == ["First", "Second", "First"]
    assert server.posts("Second", second)


async def test_the_chronicle_gets_a_copy_of_the_story_and_no_bookkeeping(table):
    chronicle = table.guild.create_text_channel("chronicle")
    await table.gm.does("campaign bind", purpose="chronicle", channel=chronicle)
    await table.gm.does("campaign start")
    await table.gm.does("vignette", text="Snow.")
    await table.close_year()
    assert [post.embeds[0].title for post in table.posts(where=chronicle)] == [
        "A vignette for year 1",
        "Year 1 in summary",
    ]
    assert table.posts("Year 1 in summary")


async def test_leaving_and_rejoining_keeps_the_character_and_dice(table):
    await table.ana.does("campaign leave")
    assert "no seat" in await table.ana.is_refused("pyramid show")
    (await table.ana.presses(table.posts()[0], "Join")).accepted()
    assert await table.counters(table.ana, "Stop the ice") == 20
    assert "already" in await table.ana.is_refused("campaign join")


async def test_the_gm_decides_who_sits(table):
    assert "Only the GM" in await table.ana.is_refused("campaign remove", player=table.ben)
    await table.gm.confirms("campaign remove", player=table.ben)
    assert "removed you" in await table.ben.is_refused("campaign join")
    await table.gm.does("campaign set", setting="joining", value="closed")
    assert "closed" in await table.cleo.is_refused("campaign join")
    await table.gm.does("campaign add", player=table.cleo)
    assert [player["name"] for player in (await table.overview())["players"]] == ["Greta", "Ana", "Cleo"]


async def test_a_table_always_has_a_gm(table):
    assert "only GM" in await table.gm.is_refused("campaign leave")
    assert "Only the GM" in await table.ana.is_refused("campaign gm", player=table.ana)
    await table.gm.confirms("campaign gm", player=table.ana)
    await table.gm.does("campaign leave")
    await table.ana.does("campaign start")
    assert "only GM" in await table.ana.is_refused("campaign gm", player=table.ana, gm=False)


async def test_a_server_manager_can_name_a_new_gm(table):
    role = table.guild.create_role("admins", permissions=discord.Permissions(manage_guild=True))
    manager = Person(table, table.guild.add_member(table.env.create_user("Mo"), roles=[role]))
    await manager.confirms("campaign gm", player=table.cleo)
    await table.cleo.does("campaign start")
    assert table.posts("Cleo is now a GM")


async def test_a_pause_stops_rolls_but_not_awards(playing):
    await playing.gm.does("campaign pause")
    assert "/campaign resume" in await playing.ana.is_refused("task", what="Dance", skill="Dance")
    assert "paused" in await playing.gm.is_refused("phase next")
    await playing.ben.does("award", player=playing.ana, dice=2)
    assert ((await playing.overview())["paused"], await playing.counters(playing.ana)) == (True, 2)


async def test_an_archived_campaign_is_read_only_and_can_come_back(playing):
    await playing.gm.does("campaign archive")
    assert "archived" in await playing.ben.is_refused("award", player=playing.ana, dice=1)
    await playing.ben.reacts(await playing.ana.writes(), "🎲")
    assert await playing.counters(playing.ana) == 0
    await playing.gm.does("campaign resume")
    await playing.gm.does("phase next")
    assert await playing.phase() == (1, "actions")


async def test_an_archived_campaigns_buttons_do_not_work_on_its_successor(playing):
    old = await playing.gm.does("year advance")
    await playing.gm.does("campaign archive")
    await playing.gm.does("campaign create", name="Mu", game="atlantis")
    await playing.gm.does("campaign start")
    assert "no longer in this channel" in (await playing.gm.presses(old, "Close the year")).text
    assert await playing.phase() == (1, "vignette")


async def test_settings(table):
    await table.gm.does("campaign set", setting="Timezone", value="new york")
    await table.gm.does("campaign set", setting="Reflexive length", value="36h")
    listed = (await table.ana.does("campaign settings")).text
    assert "timezone America/New_York" in listed
    assert "reflexive-length 1 day 12 hours" in listed
    assert "sets reflexive-length" in read(table.posts()[-1])
    for setting, value, cause in [
        ("chps", "on", "Did you mean chips?"),
        ("chips", "maybe", "on or off"),
        ("timezone", "Europe/Pariss", "Did you mean Europe/Paris?"),
        ("year-emoji", "❄", "already means"),
        ("ladder", "d10 d12", "falls"),
    ]:
        assert cause in await table.gm.is_refused("campaign set", setting=setting, value=value)
    assert "Only the GM" in await table.ana.is_refused("campaign set", setting="chips", value="on")


async def test_help_and_status_follow_the_phase_and_the_asker(playing):
    answer = await playing.ana.does("help")
    assert "Dice come from the others" in answer.text
    assert "Hand in Ione's action" in (await playing.ana.presses(answer, "My turn")).text
    assert "no seat" in (await playing.cleo.does("help")).text
    status = (await playing.cleo.does("campaign status")).text
    for fact in ("Year 1, reflexive rolls", "Waiting for Ana and Ben", "❄️ Stop the ice: 20 counters", "Ice 10"):
        assert fact in status


async def test_an_archived_campaign_can_be_reached_by_name(playing):
    await playing.gm.does("campaign archive")
    await playing.gm.does("campaign create", name="Mu", game="atlantis")
    assert "Poseidonis" in (await playing.gm.does("campaign export", campaign="Poseidonis")).text
    assert "another campaign" in await playing.gm.is_refused("campaign resume", campaign="Poseidonis")
    await playing.gm.does("campaign archive")
    await playing.gm.does("campaign resume", campaign="Poseidonis")
    assert await playing.phase() == (1, "reflexive")


async def test_a_gm_cannot_bind_a_channel_where_they_may_not_write(table):
    news = table.guild.create_text_channel(
        "news", overwrites={table.gm.member: discord.PermissionOverwrite(send_messages=False)}
    )
    assert "may not write" in await table.gm.is_refused("campaign bind", purpose="chronicle", channel=news)


@pytest.mark.parametrize("sat_before", [False, True])
async def test_a_seat_is_handed_over_with_all_that_it_has(playing, sat_before):
    for command in ("campaign join", "campaign leave") * sat_before:
        await playing.cleo.does(command)
    assert "has a seat already" in await playing.ana.is_refused("campaign handover", to=playing.ben)
    assert "Only the GM" in await playing.ben.is_refused("campaign handover", to=playing.cleo, player=playing.ana)
    await playing.ana.confirms("campaign handover", to=playing.cleo)
    notice = playing.post("Cleo takes over Ana's seat")
    assert "The harbour freezes" in (await playing.cleo.presses(notice, "Catch up")).text
    assert await playing.counters(playing.cleo, "Stop the ice") == 20
    assert "no seat" in await playing.ana.is_refused("task", what="Dance", skill="Dance")
    assert "make your philosopher king" in (await playing.ana.does("campaign join")).text


@pytest.mark.parametrize(
    ("flag", "name"),
    [
        ("send_messages_in_threads", "Send Messages in Threads"),
        ("embed_links", "Embed Links"),
        ("attach_files", "Attach Files"),
        ("view_channel", "View Channel"),
    ],
)
async def test_the_doctor_names_what_is_missing_and_where(playing, flag, name):
    talk = playing.guild.create_text_channel("talk")
    await playing.gm.does("campaign bind", purpose="talk", channel=talk)
    assert "every permission" in (await playing.gm.does("campaign doctor")).text
    playing.forbid(talk, flag)
    assert f"⚠️ <#{talk.id}>, for table talk. I lack {name}." in (await playing.ana.does("campaign doctor")).text


async def test_the_last_player_awaited_leaves_the_server(playing):
    await playing.ana.is_ready()
    playing.env.backend.remove_member(playing.guild.id, playing.ben.id)
    await playing.wait(minutes=2)
    overview = await playing.overview()
    assert (overview["phase"], [each["name"] for each in overview["characters"]]) == ("actions", ["Ione", "Theron"])


async def test_someone_joins_while_a_task_with_dice_is_open(playing):
    await playing.ana.does("task", what="Dance", skill="Dance", dice="2d10", pools="❄️")
    await playing.cleo.does("campaign join")
    assert len((await playing.overview())["players"]) == 4
