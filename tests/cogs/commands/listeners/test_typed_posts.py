"""What people type in the channel reaches the chronicle."""

import re
from contextlib import asynccontextmanager
from unittest import mock

import pytest
from sqlalchemy import Engine, event

from tests.harness.simulator.pluralkit import pluralkit_at
from tests.harness.table import labels, read
from timaeus_cogs.commands.listeners import channel_scan


@pytest.fixture
def statements():
    """The SQL that is run during the test."""
    seen = []

    def note(connection, cursor, statement, *rest):
        seen.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    yield seen
    event.remove(Engine, "before_cursor_execute", note)


@pytest.mark.parametrize("game", ["atlantis", "drives", "cities"])
@pytest.mark.usefixtures("hearing")
async def test_a_new_campaign_keeps_posts_and_tells_the_table_and_each_newcomer(server, game):
    await server.gm.does("campaign create", name="Ys", game=game)
    await server.ana.writes("Before I had a seat.")
    await server.ana.does("campaign join")
    await server.gm.writes("The bells ring under the sea.")
    await server.ana.writes("I hear them. ((do I?))")
    assert await server.story() == ["The bells ring under the sea.", "I hear them."]
    for post in (server.post("is the GM of a new campaign"), server.post("Ana joins")):
        assert re.search("kept,? for the (chronicle|book)", read(post))
        assert "Leave my posts out" in labels(post)


async def test_an_old_campaign_keeps_nothing_until_its_gm_says_so(playing):
    assert "Message Content" in await playing.gm.is_refused("campaign set", setting="story", value="posts")
    playing.simulation.message_content = True
    await playing.restart(seconds=1)
    early = await playing.ana.writes("Too early.")
    await playing.wait(minutes=1)
    await playing.gm.does("campaign set", setting="story", value="posts")
    await playing.ana.member.edit(early, "Too early, and edited.")
    await playing.ana.writes("In time.")
    assert await playing.story() == ["In time."]
    assert "is kept, for the chronicle" in read(playing.post("sets story to posts"))


@pytest.mark.parametrize(
    ("switch", "setting", "asks"), [(False, True, False), (True, False, False), (True, None, True)]
)
async def test_the_intent_is_asked_for_only_where_discord_will_grant_it(server, switch, setting, asks):
    simulation = server.simulation
    wishes = simulation.settings.discord.model_copy(update={"message_content": setting})
    simulation.settings, simulation.message_content = simulation.settings.model_copy(update={"discord": wishes}), switch
    await server.restart(seconds=1)
    assert server.env.bot.intents.message_content is asks


async def test_only_seated_people_in_the_play_channel_and_its_open_threads_are_kept(writing):
    table = writing
    talk, office = (table.guild.create_text_channel(name) for name in ("talk", "office"))
    await table.gm.does("campaign bind", purpose="talk", channel=talk)
    await table.gm.does("campaign bind", purpose="gm", channel=office)
    await table.cleo.writes("An onlooker's word.")
    for place in (talk, office, table.thread(talk), table.thread(private=True)):
        await table.gm.writes("Not for the book.", place)
    await table.ana.writes("// an aside")
    await table.ana.writes("In a thread.", table.thread())
    await table.ben.writes("In the channel.")
    assert await table.story() == ["In a thread.", "In the channel."]
    assert b"Not for the book" not in table.on_disk()


async def test_a_post_takes_one_write_and_no_request_and_a_message_elsewhere_no_query(writing, statements):
    elsewhere, private = writing.guild.create_text_channel("memes"), writing.thread(private=True)
    await writing.ana.writes("A first post.")
    requests = len(writing.env.backend.http_requests)
    statements.clear()
    await writing.ana.member.delete(message := await writing.ana.writes("A cat.", elsewhere))
    await writing.gm.writes("A plot.", private)
    assert (statements, message.channel.id) == ([], elsewhere.id)
    await writing.ana.writes("A second post.")
    changes = [each.split()[:3] for each in statements if not each.startswith(("SELECT", "BEGIN", "PRAGMA"))]
    assert changes == [["INSERT", "INTO", "journal"], ["INSERT", "INTO", "record"]]
    assert len(writing.env.backend.http_requests) == requests


async def test_edits_and_deletions_follow_and_leave_no_old_words(writing):
    ana = writing.ana
    first, second, third, aside = [await ana.writes(each) for each in ("Zebra.", "Yak.", "Xerus.", "((Wait.))")]
    await ana.writes("Last.")
    await ana.member.edit(first, "Aardvark.")
    await ana.member.delete(second)
    await ana.member.edit(third, "// never mind")
    await ana.member.edit(aside, "Badger.")
    assert await writing.story() == ["Aardvark.", "Badger.", "Last."]
    assert not [word for word in (b"zebra", b"yak.", b"xerus") if word in writing.on_disk().lower()]


async def test_a_blank_edit_a_purge_and_a_deleted_thread_leave_the_text(writing):
    thread, backend = writing.thread(), writing.env.backend
    blank, *purged = [await writing.ana.writes(each) for each in ("One.", "Two.", "Three.")]
    await writing.ana.writes("Four.", thread)
    await writing.ana.member.edit(blank, "")
    backend.bulk_delete_messages(writing.channel.id, [each.id for each in purged])
    backend.delete_channel(thread.id)
    await writing.env.settle()
    assert await writing.story() == ["One.", "Two.", "Three.", "Four."]


async def test_a_deletion_follows_in_an_archived_campaign(writing):
    post = await writing.ana.writes("Regretted.")
    await writing.gm.does("campaign archive")
    await writing.restart(seconds=1)
    await writing.ana.writes("After the end.")
    await writing.ana.member.delete(post)
    assert await writing.story() == []


async def test_someone_can_leave_their_posts_out_even_after_leaving_and_coming_back(writing):
    ana = writing.ana
    await ana.writes("Kept.")
    (await ana.presses(writing.post("sets story to posts"), "Leave my posts out")).accepted()
    await ana.does("campaign leave")
    await ana.does("campaign join")
    left_out = await ana.writes("Left out.")
    assert "left out" in (await writing.ben.menu("Keep in the chronicle", left_out)).text
    await writing.wait(minutes=1)
    await ana.finds("Keep my posts")
    await ana.member.edit(left_out, "Left out, and edited.")
    await ana.writes("Kept again.")
    assert await writing.story() == ["Kept.", "Kept again."]


@pytest.mark.parametrize("deletes", ["before", "after", "never"])
async def test_a_proxied_post_is_kept_once_and_has_its_writer(writing, deletes):
    hook = writing.guild.create_webhook(writing.channel, "Tupperhook")
    await writing.ben.writes("Well, I think that the wall will hold, whatever the ice and the kings may do. Yes. No.")
    original = await writing.ana.writes("Ione: Yes.")
    if deletes == "before":
        await writing.ana.member.delete(original)
    await hook.send("Yes.", username="Ione of the Tides")
    if deletes == "after":
        await writing.ana.member.delete(original)
    await writing.cleo.writes("x: An onlooker's proxy.")
    await hook.send("An onlooker's proxy.", username="Ione")
    assert (await writing.story())[1:] == ["Yes."]
    assert "Ione of the Tides" in (await writing.ben.does("chronicle year")).text
    (await writing.ana.presses(await writing.ana.does("privacy erase"), "Erase my data")).accepted()
    assert (await writing.story())[1:] == []


async def test_posts_are_in_the_catch_up_and_the_search_but_not_in_the_log(writing):
    await writing.wait(hours=7)
    first = await writing.ana.writes("The gulls are gone.")
    await writing.gm.writes("So are the fish.")
    assert (
        f"Greta and Ana wrote 2 posts. [Read from the first](<{first.jump_url}>)"
        in (await writing.ben.does("catchup")).text
    )
    assert "The gulls are gone" in (await writing.ben.does("chronicle search", words="gulls")).text
    assert "wrote a post" not in (await writing.ben.does("log")).text


@asynccontextmanager
async def bot_away(table):
    await table.wait(minutes=10)
    await table.simulation.stop()
    await table.wait(hours=1)
    yield
    await table.wait(hours=1)
    await table.simulation.start()


@pytest.mark.parametrize("game", ["atlantis", "drives"])
async def test_what_was_posted_edited_and_deleted_while_the_bot_was_off_is_found(server, game):
    ana, ben = server.ana, server.ben
    await server.gm.does("campaign create", name="Ys", game=game)
    await server.keep_posts()
    for person in (ana, ben):
        await person.does("campaign join")
    hook, thread = server.guild.create_webhook(server.channel, "Tupperhook"), server.thread()
    edited, deleted = await ana.writes("Zebra."), await ben.writes("Yak.", thread)
    await ana.writes("i: Proxied.")
    await hook.send("Proxied.", username="Ione")
    async with bot_away(server):
        await ana.member.edit(edited, "Aardvark.")
        await ben.member.delete(deleted)
        await ben.writes("Second, in a thread.", thread)
        await server.cleo.writes("An onlooker.")
        await server.gm.writes("A plot.", server.thread(private=True))
        await hook.send("Under a known name.", username="Ione")
        await hook.send("Under a stranger's name.", username="Nobody")
    story = ["Aardvark.", "Proxied.", "Second, in a thread.", "Under a known name."]
    assert await server.story() == story
    await server.restart(minutes=2)
    assert await server.story() == story
    assert b"Yak." not in server.on_disk()


async def test_a_purge_or_a_hidden_history_during_an_absence_deletes_nothing(writing):
    posts = [await person.writes(f"Line {n}.") for n, person in enumerate((writing.ana, writing.ben) * 2)]
    async with bot_away(writing):
        writing.env.backend.bulk_delete_messages(writing.channel.id, [each.id for each in posts[:3]])
    async with bot_away(writing):
        writing.forbid(writing.channel, "read_message_history")
    assert len(await writing.story()) == 4


async def test_more_new_posts_than_a_rescan_usually_reads_are_all_kept(writing, monkeypatch):
    monkeypatch.setattr(channel_scan, "MOST_POSTS", 3)
    async with bot_away(writing):
        for number in range(6):
            await writing.ana.writes(f"Line {number}.")
    assert await writing.story() == [f"Line {number}." for number in range(6)]


async def test_pluralkit_is_asked_who_wrote_a_post_whose_original_was_missed(writing):
    async with pluralkit_at(writing) as pluralkit, bot_away(writing):
        await pluralkit.posts(writing.ben, "Theron")
        await pluralkit.posts(writing.cleo, "Ione")
    assert await writing.story() == ["A proxied line."]
    assert writing.rows("SELECT author FROM record WHERE kind = 'table.kept'") == writing.rows(
        f"SELECT seat FROM holder WHERE user_id = {writing.ben.id}"
    )


async def test_the_wish_to_be_left_out_goes_with_the_person_through_handovers(writing):
    ana, ben, cleo = writing.ana, writing.ben, writing.cleo
    await ana.finds("Leave my posts out")
    await ana.confirms("campaign handover", to=cleo)
    await ana.does("campaign join")
    await ana.writes("Ana, in a new seat.")
    await ana.does("campaign leave")
    await ben.confirms("campaign handover", to=ana)
    await ben.does("campaign join")
    for person, words in ((ana, "Ana, in Ben's seat."), (ben, "Ben."), (cleo, "Cleo.")):
        await person.writes(words)
    assert await writing.story() == ["Ben.", "Cleo."]


async def test_a_proxys_quotation_of_the_post_that_it_answers_is_never_kept(writing):
    hook = writing.guild.create_webhook(writing.channel, "Tupperhook")
    heckle = await writing.cleo.writes("An onlooker's zebra.")
    reply = f"> [Reply to](<{heckle.jump_url}>) @Cleo\n> An onlooker's zebra.\n"
    await writing.ana.writes("i: Hush.")
    await hook.send(f"{reply}Hush.", username="Ione")
    async with bot_away(writing):
        await hook.send(f"{reply}Hush, I said.", username="Ione")
        await hook.send("> So it is written.\nAnd so it is.", username="Ione")
    assert await writing.story() == ["Hush.", "Hush, I said.", "> So it is written.\nAnd so it is."]


async def test_a_post_that_was_made_an_aside_can_be_made_story_again(writing):
    post = await writing.ana.writes("Zebra.")
    await writing.ben.writes("Yak.")
    for text in ("((Zebra, or perhaps not.))", "Aardvark."):
        await writing.ana.member.edit(post, text)
    assert await writing.story() == ["Aardvark.", "Yak."]


async def test_a_post_that_is_deleted_while_it_waits_to_be_kept_is_not_kept(writing):
    posts = writing.env.bot.service.typed_posts
    with mock.patch.object(posts, "posted") as held:
        await writing.ana.member.delete(await writing.ana.writes("Regretted."))
    await posts.posted(*held.call_args.args)
    assert await writing.story() == []
