"""What was erased or deleted stays so when a backup is restored, and each table is told."""

import asyncio

from tests.cogs.commands.story.test_scenes import private_scene
from tests.cogs.commands.story.test_voices import rewords
from tests.cogs.commands.table.test_anonymous_requests import presses, rules_out
from tests.harness.databases import both_databases
from tests.harness.table import text_of
from tests.service.privacy.test_authorship import entry
from tests.service.privacy.test_privacy import erase, left_of
from tests.service.upkeep.test_retention import delete
from timaeus_bot.hosting.backups import repository_of
from timaeus_storage.backup.files import Occasion
from timaeus_storage.backup.restoring import restore


async def back_up(table):
    file = await asyncio.to_thread(repository_of(table.simulation.settings).add, Occasion.MANUAL)
    await table.wait(hours=1)
    return file


async def go_back(table, backup):
    await table.simulation.stop()
    await asyncio.to_thread(restore, backup, repository_of(table.simulation.settings))
    await table.wait(minutes=1)
    await table.simulation.start()


@both_databases
async def test_erasures_and_deletions_are_made_again_and_the_table_is_told(playing, engine):
    ana, ben = playing.ana, playing.ben
    await ana.does("say", text="Frost on the oleanders.")
    for text in ("Regretted words.", "Withdrawn words.", "Lasting words."):
        await ben.does("say", text=text)
    moment, backup = playing.env.now(), await back_up(playing)
    await erase(ana)
    await rewords(ben, playing.post("Regretted"), "")
    await ben.presses(await entry(ben, "withdrawn"), "Take it out")
    for _ in range(2 if engine == "sqlite" else 1):  # What is carried over is worked out in SQLite either way.
        before = len(playing.messages())
        await go_back(playing, backup)
        assert left_of(playing, ana, "oleanders", "Regretted") == []
        assert (await ben.does("chronicle search", words="words")).text.startswith("1 entry")
        await playing.wait(hours=49 if engine == "sqlite" else 0, minutes=1)
        since = playing.messages()[before:]
        assert f"<t:{int(moment.timestamp())}" in text_of(*since)
        assert not any(ana.id in playing.pinged(post) for post in since)


async def test_subjects_that_are_ruled_out_and_a_pause_that_was_asked_for_outlast_a_restore(playing):
    backup = await back_up(playing)
    await rules_out(playing.ana, "spiders")
    await presses(playing.ben, "Ask for a pause")
    await go_back(playing, backup)
    await playing.wait(days=3)
    turn = await playing.gm.does("me")
    assert ("spiders" in turn.text, "Someone has asked for a pause" in turn.text) == (True, True)
    await playing.gm.goes_ahead(await playing.gm.presses(turn, "Resume play"))
    await playing.wait(days=1)
    assert await playing.phase() == (1, "reflexive")


async def test_someone_who_came_back_after_erasing_is_not_erased_from_a_later_backup(playing):
    await erase(playing.ana)
    await playing.ana.does("campaign join")
    await playing.ana.does("note write", name="Return", text="Frost on the oleanders.")
    await go_back(playing, await back_up(playing))
    assert "oleanders" in (await playing.ana.does("note show", name="Return")).text


async def test_a_deleted_campaign_is_deleted_again_and_can_still_be_undeleted(playing):
    backup = await back_up(playing)
    (await delete(playing.gm)).accepted()
    await go_back(playing, backup)
    assert (await playing.ana.tries("me")).refused
    await playing.gm.does("campaign undelete")
    await playing.ana.does("me")


async def test_a_campaign_that_was_undeleted_stays(playing):
    backup = await back_up(playing)
    (await delete(playing.gm)).accepted()
    await playing.gm.does("campaign undelete")
    await go_back(playing, backup)
    await playing.ana.does("me")


async def test_words_that_were_edited_out_or_made_secret_do_not_come_back(playing):
    ana, gm = playing.ana, playing.gm
    await ana.does("say", text="Call me on 555-0199 tonight.")
    await gm.does("note write", name="Traitor", text="It is Theron.")
    backup = await back_up(playing)
    await rewords(ana, playing.post("555-0199"), "Call me tonight.")
    await gm.does("note write", name="Traitor", text="It is Theron.", secret=True)
    await go_back(playing, backup)
    assert playing.post("Call me tonight.")
    assert b"555-0199" not in playing.on_disk()
    assert playing.rows("select count(text) from deletion") == [(0,)]
    assert "no note" in await ana.is_refused("note show", name="Traitor")
    assert "It is Theron." in (await gm.does("note show", name="Traitor")).text


async def test_a_post_that_was_edited_and_then_used_in_a_form_keeps_its_last_words(writing):
    post = await writing.ana.writes("Frost on the zebras.")
    backup = await back_up(writing)
    await writing.ana.member.edit(post, "Frost on the oleanders.")
    (await writing.ana.submits(await writing.ana.does("vignette"), text="^")).accepted()
    writing.forbid(writing.channel, "read_message_history")  # Or the rescan would put it right.
    await go_back(writing, backup)
    assert await writing.story() == ["Frost on the oleanders."]


async def test_a_private_scene_is_over_since_its_thread_may_have_other_members_by_now(writing):
    thread = await private_scene(writing)
    backup = await back_up(writing)
    await writing.ana.confirms("campaign handover", to=writing.cleo)
    await go_back(writing, backup)
    assert writing.posts("The cellar is over", thread)


async def test_an_agreement_to_show_a_private_scene_stays_taken_back(writing):
    await private_scene(writing)
    for person in (writing.ana, writing.gm):
        await person.finds("Show a private scene when the story ends…")
    backup = await back_up(writing)
    await writing.ana.finds("Keep a private scene private after all…")
    await go_back(writing, backup)
    history = (await writing.ana.export())["history"]
    assert [each["event"]["agrees"] for each in history if each["kind"] == "table.scene-consent"] == [True, True, False]
