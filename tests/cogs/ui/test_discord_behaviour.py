"""What Discord does with missing permissions, outages, old messages, other applications' posts and idle threads."""

import asyncio
from unittest import mock

import pytest

from tests.harness.databases import both_databases
from tests.harness.simulator.permissions import grant_optional
from tests.harness.simulator.pluralkit import pluralkit_at
from tests.harness.simulator.servers import unavailable
from tests.harness.table import read
from timaeus_storage.database import Database


async def rewords(person, message, text):
    answer = await person.submits(await person.menu("Edit or delete", message), text=text)
    (answer if text.strip() else await person.goes_ahead(answer)).accepted()


async def test_without_embed_links_cards_and_their_edits_wait_and_the_gm_is_told_once(playing):
    await playing.ana.does("task", what="Dance", skill="Dance", dice="none")
    playing.forbid(playing.channel, "embed_links")
    await playing.gm.does("gm rule", task="1", difficulty=5)
    await playing.ben.does("task", what="Climb", skill="Music", dice="none")
    await playing.wait(minutes=5)
    assert playing.pinged(playing.post("give me Embed Links")) == {playing.gm.id}
    assert playing.board()
    assert not playing.posts("Climb")
    playing.forbid(playing.channel)
    await playing.wait(minutes=20)
    assert "Too low" in read(playing.post("task #1"))
    assert playing.post("task #2").embeds


@both_databases
async def test_a_server_that_is_unavailable_gets_its_time_back_and_its_reactions_counted(playing):
    post = await playing.ana.writes()
    await playing.wait(hours=47)
    async with unavailable(playing):
        await playing.ben.reacts(post, "🎲")
        await playing.wait(hours=3)
    assert (await playing.phase(), await playing.counters(playing.ana)) == ((1, "reflexive"), 1)
    assert playing.post("that time is given back")
    await playing.wait(minutes=59)
    assert await playing.phase() == (1, "reflexive")
    await playing.wait(minutes=2)
    assert await playing.phase() == (1, "actions")


async def test_an_outage_of_one_server_is_remembered_across_a_restart(playing):
    await playing.wait(hours=38)
    async with unavailable(playing):
        await playing.wait(hours=6)
        await playing.restart(minutes=1)
        await playing.wait(hours=6)
    await playing.wait(hours=9, minutes=58)
    assert await playing.phase() == (1, "reflexive")
    await playing.wait(minutes=4)
    assert await playing.phase() == (1, "actions")


async def test_what_another_application_posted_is_posted_anew(playing):
    ana, backend = playing.ana, playing.env.backend
    await ana.does("task", what="Dance", skill="Dance", dice="none")
    await ana.does("say", text="By card.")
    await grant_optional(playing)
    await ana.does("say", text="By webhook.")
    said = playing.post("By card."), playing.post("By webhook.")
    trial = playing.env.create_user("Timaeus on trial").id
    for message in backend.messages[playing.channel.id].values():
        if message.author_id == backend.bot_user.id and not message.webhook_id:
            message.author_id = trial
    for hook in backend.webhooks.values():
        hook.creator_id = trial
    playing.strict.expected_codes |= {50005, 50013}
    playing.forbid(playing.channel, "manage_messages")
    await playing.gm.does("gm rule", task="1", difficulty=5)
    assert "Too low" in read(playing.posts("task #1")[-1])
    await rewords(ana, said[0], "")
    await rewords(ana, said[1], "Anew.")
    assert playing.post("Anew.").author.name == "Ione"
    assert len(playing.posts("Manage Messages can remove it")) == 2
    assert playing.rows("select id from post where pending") == []


@pytest.mark.parametrize("in_forum", [False, True], ids=["a thread", "a forum post"])
async def test_a_campaigns_own_thread_is_kept_open_until_it_is_archived(server, in_forum):
    backend = server.env.backend
    server.channel = server.thread(server.guild.create_forum_channel("games") if in_forum else None)
    await server.gm.does("campaign create", name="Poseidonis", game="drives")

    async def stays_open():
        backend.edit_channel(server.channel.id, {}, thread_metadata={"archived": True})
        await server.env.settle()
        return not backend.get_channel(server.channel.id).thread_metadata.archived

    assert await stays_open()
    await server.simulation.stop()
    assert not await stays_open()
    await server.simulation.start()
    assert not backend.get_channel(server.channel.id).thread_metadata.archived
    await server.gm.does("campaign archive")
    assert not await stays_open()


async def test_edits_of_old_messages_are_merged_and_hold_up_no_new_post(playing):
    await playing.ana.does("task", what="Dance", skill="Dance", dice="none")
    await playing.wait(hours=2)
    playing.strict.old_edits_left = 0
    playing.strict.expected_codes.add(30046)
    await playing.gm.does("gm rule", task="1", difficulty=5)
    for dice in (2, 3, 4):
        await playing.gm.does("award", player=playing.ben, dice=dice)
        assert playing.post(f"{dice} dice for")
    assert "Too low" not in read(playing.post("task #1"))
    assert playing.strict.old_edits_refused == 1
    playing.strict.old_edits_left = 2
    await playing.wait(seconds=16)
    assert "Too low" in read(playing.post("task #1"))
    assert playing.rows("select id from post where pending") == []


async def test_award_dice_opens_its_form_before_any_write_or_lookup(table):
    async with pluralkit_at(table) as pluralkit:
        post = await pluralkit.posts(table.ana, "Anyone")
        with mock.patch.object(Database, "write", side_effect=asyncio.InvalidStateError):
            forms = [await person.menu("Award dice", post) for person in (table.ben, table.ana)]
        assert pluralkit.asked == []
        (await table.ben.submits(forms[0], dice="2", motivation="stop the ice")).accepted()
        assert "yourself" in (await table.ana.submits(forms[1])).text
    assert await table.counters(table.ana, "Stop the ice") == 22


async def test_speech_meant_for_a_deleted_channel_is_not_moved_to_play(playing):
    ana, aside = playing.ana, playing.guild.create_text_channel("aside")
    await playing.gm.does("campaign bind", purpose="talk", channel=aside)
    playing.env.inject_error("POST", f"/channels/{aside.id}/messages", status=503)
    await ana.does("say", text="Psst.", where=aside)
    playing.env.backend.delete_channel(aside.id)
    playing.strict.expected_codes.add(10003)
    await playing.wait(minutes=1)
    assert not playing.posts("Psst.")
    assert playing.post("Its channel has been deleted")


@pytest.mark.parametrize("state", ["archived", "locked"])
async def test_speech_deleted_in_a_closed_thread_goes_or_the_gm_is_told(playing, state):
    thread = playing.thread()
    await playing.ana.does("say", text="Rash words.", where=thread)
    form = await playing.ana.menu("Edit or delete", playing.post("Rash words.", thread), where=thread)
    setattr(playing.env.backend.get_channel(thread.id).thread_metadata, state, True)
    playing.strict.expected_codes |= {50083, 160005}
    await playing.ana.goes_ahead(await playing.ana.submits(form, text=""))
    left = len(playing.posts("Rash words.", thread)), len(playing.posts("Manage Messages can remove it"))
    assert left == ((1, 1) if state == "locked" else (0, 0))


async def test_a_scene_deleted_after_play_has_moved_is_not_left_in_the_old_channel(playing):
    await playing.ana.does("task", what="Dance", skill="Dance", dice="none")
    form = await playing.ana.presses(playing.post("task #1"), "Scene")
    (await playing.ana.submits(form, scene="She whirls.")).accepted()
    await playing.gm.does("gm rule", task="1", difficulty=5)
    new = playing.guild.create_text_channel("new")
    await playing.gm.does("campaign bind", purpose="play", channel=new)
    await rewords(playing.ana, playing.post("She whirls."), "")
    assert playing.posts("She whirls.") + playing.posts("She whirls.", new) == []
    assert "Too low" in read(playing.post("task #1", new))


async def test_a_servers_own_emoji_can_be_typed_by_its_name(table):
    kraken, coin = table.guild.create_emoji("kraken"), table.guild.create_emoji("obol")
    await table.ana.does("motivation add", name="Rule", emoji=":kraken:")
    await table.gm.does("campaign set", setting="year-emoji", value=":obol:")
    for emoji in (kraken, coin):
        await table.ben.reacts(await table.ana.writes(), f"{emoji.name}:{emoji.id}")
    assert (await table.counters(table.ana, "Rule"), await table.counters(table.ana)) == (1, 1)


@pytest.mark.parametrize("obstacle", ["another application", "a locked thread"])
async def test_the_gm_is_told_of_a_deleted_scene_that_stays_on_its_card(playing, obstacle):
    ana, backend, thread = playing.ana, playing.env.backend, playing.thread()
    parent, playing.channel = playing.channel, thread
    await playing.gm.does("campaign bind", purpose="play", channel=thread, where=parent)
    await ana.does("task", what="Dance", skill="Dance", dice="none")
    (await ana.submits(await ana.presses(playing.post("task #1"), "Scene"), scene="She whirls.")).accepted()
    await playing.gm.does("gm rule", task="1", difficulty=5)
    form = await ana.menu("Edit or delete", card := playing.post("She whirls."))
    if obstacle == "a locked thread":
        backend.get_channel(thread.id).thread_metadata.locked = True
    else:
        backend.get_message(thread.id, card.id).author_id = playing.env.create_user("Timaeus on trial").id
    playing.strict.expected_codes |= {50005, 50013, 50083, 160005}
    await ana.goes_ahead(await ana.submits(form, text=""))
    (notice,) = (each for place in (thread, parent) for each in playing.posts("Manage Messages can remove", place))
    assert str(card.id) in read(notice)
