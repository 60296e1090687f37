"""Scenes, open and private, and players' secret notes."""

import json
from unittest import mock

import pytest

from tests.harness.simulator.permissions import grant_optional
from tests.harness.table import controls, read
from timaeus_service.scenes import following


def members(table, thread):
    return set(table.env.backend.get_channel(thread.id).thread_members) - {table.env.backend.bot_user.id}


async def private_scene(table):
    await table.ana.does("scene open", title="The cellar", private=True)
    thread = table.thread_named("The cellar")
    await table.ana.writes("I have the hemlock.", thread)
    await table.ana.does("say", where=thread, text="Nobody must know.")
    await table.gm.writes("The hemlock is fresh.", thread)
    return thread


async def known_to(table, person):
    """All that someone can find out by the usual ways, and that the play channel shows."""
    answers = [await person.does(each) for each in ("me", "catchup", "log", "chronicle year", "note show")]
    answers.append(await person.does("chronicle search", words="hemlock"))
    files = json.dumps(await person.export()), (await person.downloads("chronicle book")).decode()
    return "\n".join((*(each.text for each in answers), *files, read(*table.messages()))).lower()


async def test_a_scene_has_a_thread_and_waits_for_its_cast_in_rounds(writing):
    table = writing
    answer = await table.ana.does("scene open", title="On the wall", cast="Theron")
    thread = table.thread_named("On the wall")
    assert f"<#{thread.id}>" in answer.text
    assert table.post("A scene begins, with Ana and Ben").content == f"<@{table.ben.id}>"
    assert f"On the wall, in <#{thread.id}>, waits for Ana and Ben." in read(table.board())
    await table.ana.writes("Ione climbs.", thread)
    await table.ben.writes("((one moment))", thread)
    await table.ben.writes("Elsewhere.")
    await table.wait(seconds=20)
    assert "waits for Ben." in read(table.board())
    assert "waits for you." in (await table.ben.does("me")).text
    await table.ben.does("say", where=thread, text="Theron follows.")
    assert "waits for Ana." in read(table.board())
    await table.ben.does("scene close", where=thread, summary="They saw the ice.")
    assert "They saw the ice." in read(table.post("is over", thread))
    assert "On the wall" not in read(table.board())
    played = [each["event"] for each in (await table.ben.export())["history"] if each["event"].get("in_scene")]
    assert ["Ione climbs" in str(each) or "Theron follows" in str(each) for each in played] == [0, 1, 1, 0]


async def test_a_cast_is_read_from_names_and_mentions(writing):
    await writing.ana.does("scene open", title="One", cast=f"<@{writing.gm.id}> and ben")
    assert writing.posts("with Greta, Ana and Ben")
    assert "Did you mean Theron" in await writing.ana.is_refused("scene open", title="Two", cast="Theorn")
    assert "no seat" in await writing.ana.is_refused("scene open", title="Two", cast=f"<@{writing.cleo.id}>")
    assert "open already" in await writing.ana.is_refused("scene open", title="one")
    await writing.ana.does("scene open", title="Two", cast="Greta")
    assert "Say which scene" in await writing.ana.is_refused("scene close")
    assert "cast" in await writing.ben.is_refused("scene close", scene="Two")


async def test_without_the_permissions_an_open_scene_is_in_the_channel_and_a_private_one_is_refused(playing):
    assert "Create Private Threads" in await playing.ana.is_refused("scene open", title="Hush", private=True)
    await playing.ana.does("scene open", title="On the wall", cast="Ben")
    opening = playing.post("Write and roll in this channel")
    await playing.ana.writes("The bot cannot read this, but knows who wrote it.")
    await playing.wait(seconds=20)
    assert "On the wall waits for Ben." in read(playing.board())
    (await playing.ben.submits(await playing.ben.presses(opening, "Close the scene"))).accepted()
    assert playing.posts("On the wall is over")
    assert await playing.story() == []


async def test_nobody_is_asked_for_the_summary_of_a_scene_that_they_cannot_close(playing):
    await playing.ana.does("scene open", title="On the wall", cast="Greta")
    opening = playing.post("A scene begins")
    for person in (playing.ben, playing.cleo):
        assert "that scene's cast" in (await person.presses(opening, "Close the scene")).text
    await playing.ana.does("scene close")
    assert "closed already" in (await playing.gm.presses(opening, "Close the scene")).text


async def test_a_scene_whose_thread_is_deleted_goes_on_in_the_channel(writing):
    await writing.ana.does("scene open", title="On the wall")
    writing.env.backend.delete_channel(writing.thread_named("On the wall").id)
    await writing.env.settle()
    await writing.ana.does("scene close")
    assert writing.posts("On the wall is over")


async def test_a_private_scene_is_known_only_to_its_cast_and_the_gm(writing):
    thread = await private_scene(writing)
    assert members(writing, thread) == {writing.ana.id, writing.gm.id}
    assert "moderators can read" in read(writing.post("This is a private scene", thread))
    (request,) = (each for each in writing.env.backend.http_requests if each.path.endswith("/threads"))
    assert request.json["invitable"] is False
    await writing.ana.does("note write", name="Hemlock", text="In the cellar.", secret=True)
    entry = await writing.gm.does("chronicle search", words="have hemlock")
    (option,) = controls(entry.messages[-1])[0]["options"]
    read_in_full = await writing.gm.chooses(entry, "Read one in full…", option["value"])
    (await writing.gm.presses(read_in_full, "Take it out")).accepted()
    for reader in (writing.ana, writing.gm):
        assert "nobody must know" in await known_to(writing, reader)
        assert b"hemlock" not in (await reader.downloads("chronicle book")).lower()
    known = await known_to(writing, writing.ben)
    assert not [
        each for each in ("hemlock", "cellar", "must know", "scene-", "amended", str(thread.id)) if each in known
    ]


async def test_a_moderator_in_a_private_thread_is_not_in_its_scene(writing):
    thread = await private_scene(writing)
    writing.set_view(thread, writing.ben, True)
    await writing.ben.writes("I am only looking.", thread)
    assert "whole table reads" in await writing.ben.is_refused("say", where=thread, text="Aha!")
    assert await writing.story() == ["I have the hemlock.", "The hemlock is fresh."]


async def test_a_private_thread_follows_the_seats(writing):
    thread = await private_scene(writing)
    await writing.ana.confirms("campaign handover", to=writing.cleo)
    assert members(writing, thread) == {writing.cleo.id, writing.gm.id}
    await writing.cleo.does("campaign leave")
    assert members(writing, thread) == {writing.gm.id}


async def test_a_private_scene_survives_an_export_and_an_import_as_a_secret(writing):
    await private_scene(writing)
    await writing.ben.does("scene open", title="On the wall")
    export, writing.channel = await writing.gm.export(), writing.guild.create_text_channel("new")
    (await writing.gm.imports(export)).accepted()
    assert await writing.story(writing.ana) == ["I have the hemlock.", "The hemlock is fresh."]
    assert "hemlock" not in await known_to(writing, writing.ben)
    assert "On the wall waits for" in read(writing.board())


@pytest.mark.parametrize("agreeing", [("ana",), ("ana", "gm")])
@pytest.mark.usefixtures("hearing")
async def test_the_end_shows_a_private_scene_only_if_its_whole_cast_agrees(server, agreeing):
    await grant_optional(server)
    await server.gm.does("campaign create", name="Ys", game="drives")
    for person in (server.ana, server.ben):
        await person.does("campaign join")
    await server.gm.does("campaign start")
    await server.ana.does("scene open", title="The cellar", private=True)
    await server.ana.writes("I have the hemlock.", thread := server.thread_named("The cellar"))
    await server.ana.does("scene close")
    for name in agreeing:
        (await getattr(server, name).presses(server.post("is over", thread), "Show it when the story ends")).accepted()
    assert await server.story(server.ben) == []
    await server.gm.confirms("drives end", text="They row home.")
    if "gm" not in agreeing:
        assert await server.story(server.ben) == []
        await server.gm.goes_ahead(await server.gm.finds("Show a private scene when the story ends…"))
    assert await server.story(server.ben) == ["I have the hemlock."]
    assert server.posts("can now be read by all, in the book: The cellar")


async def turning_point(table):
    await table.gm.does("gm stake", text="The sea gate.")
    while (await table.phase())[1] != "turning-point":
        await table.gm.ends_phase()
    return table.thread_named("The turning point of year 1")


async def test_a_turning_point_is_a_scene_whose_deadline_waits_for_a_lull(writing):
    thread = await turning_point(writing)
    assert f"is played in <#{thread.id}>" in read(writing.board())
    assert "ends with its phase" in await writing.gm.is_refused("scene close")
    await writing.wait(hours=71)
    await writing.ana.writes("Ione holds the gate.", thread)
    await writing.wait(hours=17)
    assert await writing.phase() == (1, "turning-point")
    assert writing.posts("Since the scene is still being played", thread)
    await writing.wait(hours=2)
    assert await writing.phase() == (1, "aftermath")
    assert writing.posts("is over", thread)


async def test_play_cannot_put_a_turning_point_off_by_more_than_its_length(writing):
    thread = await turning_point(writing)
    for _ in range(9):
        await writing.wait(hours=15, minutes=50)
        await writing.ana.writes("Still fighting.", thread)
    assert await writing.phase() == (1, "turning-point")
    await writing.wait(hours=2)
    assert await writing.phase() == (1, "aftermath")


async def test_a_players_secret_note_is_theirs_and_the_gms(playing):
    await playing.ben.does("note write", name="The king", text="He is old.")
    form = await playing.ana.does("note write", name="The king", secret=True)
    assert "Only you and the GM will see this" in json.dumps(form.result.modal)
    (await playing.ana.submits(form, text="I owe him hemlock.")).accepted()
    await playing.gm.does("note write", name="The king", text="And deaf.", secret=False)
    assert "Only Ana and the GM see this" in (await playing.gm.does("note show", name="The king")).text
    assert "I owe him" in (await playing.ana.does("note show", name="The king")).text
    assert "He is old" in (await playing.ben.does("note show", name="The king")).text
    assert "hemlock" not in await known_to(playing, playing.ben)
    await playing.ana.confirms("note remove", name="The king", secret=True)
    assert b"hemlock" not in playing.on_disk()


async def test_a_gms_reply_stays_within_a_players_secret_note(playing):
    await playing.ana.does("note write", name="Debt", text="I owe someone.", secret=True)
    question = await playing.gm.does("note write", name="Debt", text="You owe hemlock.")
    assert "only Ana and the GM" in (await playing.gm.presses(question, "Add mine to it")).text
    await playing.gm.does("note write", name="Debt", text="She will never pay.", secret=True)
    shown = (await playing.ana.does("note show", name="Debt")).text
    assert ("I owe someone.\nYou owe hemlock." in shown, "never pay" in shown) == (True, False)
    assert "hemlock" not in await known_to(playing, playing.ben)


async def test_nobody_is_left_thinking_that_their_posts_are_kept(writing):
    await writing.ben.finds("Leave my posts out")
    assert "Your posts are left out" in (await writing.ben.does("me")).text
    writing.simulation.message_content = False
    await writing.restart()
    assert "No posts are being kept" in (await writing.ana.does("me")).text
    await writing.ana.does("scene open", title="The docks")
    assert "write with /say" in read(writing.post("A scene begins"))


@pytest.mark.parametrize("is_off", [False, True])
async def test_a_roll_whose_scene_has_lost_its_thread_is_shown_in_the_channel(writing, is_off):
    writing.strict.expected_codes.add(10003)
    thread = await turning_point(writing)
    await writing.ana.does("task", where=thread, what="Hold the gate", skill="Alchemy", dice="none")
    if is_off:
        await writing.simulation.stop()
    writing.env.backend.delete_channel(thread.id)
    await (writing.simulation.start() if is_off else writing.env.settle())
    await writing.gm.does("gm rule", task="1", difficulty=3)
    await writing.ben.does("task", what="Man the wall", skill="Music", dice="none")
    assert [each for each in writing.posts("Hold the gate") if each.embeds]
    assert writing.posts("Man the wall")
    assert str(thread.id) not in read(writing.board())


async def test_a_scene_whose_announcement_is_blocked_is_played_in_the_channel(writing):
    writing.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    writing.strict.expected_codes.add(200000)
    await writing.ana.does("scene open", title="On the wall")
    await writing.ana.does("scene close", summary="They saw the ice.")
    assert writing.posts("They saw the ice.")
    assert not writing.rows("SELECT id FROM post WHERE pending")


async def test_where_posts_are_not_kept_a_scene_has_those_that_are_chosen(writing):
    await writing.gm.does("campaign set", setting="story", value="chosen")
    await writing.ana.does("scene open", title="The cellar", private=True)
    opening = read(writing.post("This is a private scene", writing.thread_named("The cellar")))
    assert "Plain posts are not kept" in opening
    await writing.ana.does("scene open", title="On the wall")
    thread = writing.thread_named("On the wall")
    (
        await writing.ben.menu("Keep in the chronicle", await writing.ana.writes("Ione climbs.", thread), thread)
    ).accepted()
    opened, kept = [each["event"] for each in (await writing.ben.export())["history"][-2:]]
    assert kept["in_scene"] == opened["in_scene"]


async def test_a_turning_point_from_before_scenes_gets_none_while_its_campaign_is_archived(writing):
    with mock.patch.object(following, "_follow_window"):
        await writing.gm.does("gm stake", text="The sea gate.")
        while (await writing.phase())[1] != "turning-point":
            await writing.gm.ends_phase()
        await writing.gm.does("campaign archive")
    (await writing.ana.presses(writing.post("sets story to posts"), "Leave my posts out")).accepted()
    assert not writing.posts("is played in")
    await writing.gm.does("campaign resume")
    assert writing.posts("is played in")


async def test_a_mention_of_a_private_scenes_thread_does_not_give_its_title_away(writing):
    await writing.ana.does("scene open", title="The cellar", private=True)
    await writing.gm.writes(f"Ana, see <#{writing.thread_named('The cellar').id}>, not <#{writing.channel.id}>.")
    assert await writing.story(writing.ben) == ["Ana, see #channel, not #play."]


async def test_all_of_it_can_be_reached_from_my_turn(writing):
    ana = writing.ana
    (await ana.submits(await ana.finds("Open a private scene"), title="The cellar", cast=["Ben"])).accepted()
    assert members(writing, writing.thread_named("The cellar")) == {ana.id, writing.ben.id, writing.gm.id}
    (await ana.submits(await ana.finds("Open a scene"), title="The docks")).accepted()
    assert writing.posts("A scene begins, with Greta, Ana and Ben")
    assert "You roll" in (await ana.submits(await ana.finds("Roll any dice"), dice="2d6")).text
    note = await ana.submits(await ana.finds("Write a secret note"), name="Debt", text="Ten talents.")
    assert "only you and the GM" in note.text
    (await ana.finds("Post as my character")).accepted()
    assert "stay as you type" in (await ana.finds("Stop posting as my character")).text
