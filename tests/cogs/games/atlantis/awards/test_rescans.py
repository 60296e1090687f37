"""Putting right the reactions that the bot did not hear of."""

from unittest import mock

import pytest

from tests.harness.simulator.pluralkit import pluralkit_at
from tests.harness.simulator.reactions import Reactions, books
from timaeus_cogs.commands.listeners import rescans


@pytest.fixture
def reactions(table):
    with Reactions(table).installed() as installed:
        yield installed


async def gateway(table, event):
    with table.env._bot_scope():
        table.env.bot.dispatch(event)
    await table.env.settle()


def unheard(table):
    return mock.patch.object(table.env.backend, "subscribers", [])


async def test_what_changed_while_the_bot_was_off_is_put_right_once(table, reactions):
    ana, ben, gm, backend = table.ana, table.ben, table.gm, table.env.backend
    crowd = [table.env.create_user(f"onlooker{number}").id for number in range(120)]
    latecomer = table.person("Dion")
    await latecomer.does("campaign join")
    forum, stale, archived = table.guild.create_forum_channel("scenes"), table.thread(), table.thread()
    await gm.does("campaign bind", purpose="talk", channel=forum)
    backend.get_channel(stale.id).thread_metadata.archived = True
    await table.wait(minutes=1)
    places = (table.thread(), table.thread(forum), archived, table.guild.create_text_channel("general"))
    elsewhere = [await ana.writes(where=where) for where in places]
    dropped, swapped, doubled, crowded, ignored = [await ana.writes() for _ in range(5)]
    for post in (dropped, swapped, doubled):
        await ben.reacts(post, "🎲")
    await reactions.supers(ben, doubled, "🎲")
    assert await table.counters(ana) == 3

    async with pluralkit_at(table) as pluralkit:
        await table.simulation.stop()
        for post in (dropped, swapped, doubled):
            await ben.unreacts(post, "🎲")
        await gm.reacts(swapped, "🎲")
        await reactions.supers(gm, dropped, "❄")
        for post in (*elsewhere, await pluralkit.posts(ana, "Theron")):
            await ben.reacts(post, "🎲")
        for user_id in (*crowd, ana.id, table.cleo.id, latecomer.id):
            backend.add_reaction(table.channel.id, crowded.id, "🎲", user_id)
        await ben.reacts(ignored, "😂")
        thread = backend.get_channel(archived.id).thread_metadata
        thread.archived, thread.archive_timestamp = True, table.env.now().isoformat()
        await table.wait(hours=1)
        await table.simulation.start()
        givers = table.rows("select giver, sum(dice) from award group by giver order by giver")
        assert [dice for _, dice in givers] == [2, 5, 1]
        assert (await table.counters(ana), await table.counters(ana, "Stop the ice")) == (7, 21)
        assert set(reactions.listed) == {post.id for post in (*elsewhere[:3], dropped, swapped, doubled, crowded)} | {
            *pluralkit.asked
        }
        before = books(table)
        await table.restart()
        assert (books(table), len(pluralkit.asked)) == (before, 1)


async def test_awards_stand_on_a_post_that_was_cleared_or_deleted_and_in_a_closed_year(playing, reactions):
    ana, ben, gm, backend = playing.ana, playing.ben, playing.gm, playing.env.backend
    final = await ana.writes()
    await ben.reacts(final, "❄️")
    await playing.close_year()
    await ana.does("vignette", text="Snow falls.")
    await gm.does("report", text="Ice creaks.")
    heard, several, deleted = [await ana.writes() for _ in range(3)]
    for post in (heard, several, deleted, playing.post("Snow falls")):
        await ben.reacts(post, "🎲")
    await gm.reacts(several, "🎲")
    await ana.reacts(playing.post("Ice creaks"), "🎲")
    backend.clear_reactions(playing.channel.id, heard.id)
    await playing.env.settle()
    await playing.simulation.stop()
    for post in (several, playing.post("Snow falls")):
        backend.clear_reactions(playing.channel.id, post.id)
    await ana.member.delete(deleted)
    await ben.unreacts(final, "❄️")
    await ana.unreacts(playing.post("Ice creaks"), "🎲")
    await playing.simulation.start()
    before = books(playing)
    await playing.restart()
    assert books(playing) == before
    assert (await playing.counters(ana), await playing.counters(ana, "Stop the ice")) == (5, 21)
    assert playing.rows("select dice from award where receiver = (select seat from holder where name = 'Greta')") == [
        (0,)
    ]
    assert playing.post("Ice creaks").id not in reactions.listed


@pytest.mark.parametrize("workers", [4, 0], ids=["in its turn", "when the others have not got to it"])
async def test_the_rescan_comes_before_a_deadline_and_survives_bad_channels(playing, monkeypatch, workers):
    monkeypatch.setattr(rescans, "_AT_ONCE", workers)
    ana, ben = playing.ana, playing.ben
    hidden, flaky = playing.guild.create_text_channel("hidden"), playing.thread()
    await playing.gm.does("campaign bind", purpose="talk", channel=hidden)
    playing.forbid(hidden, "view_channel")
    posts = [await ana.writes(), await ana.writes(where=flaky)]
    await playing.gm.does("deadline set", when="1h")
    await playing.wait(minutes=59, seconds=40)
    await playing.simulation.stop()
    for post in posts:
        await ben.reacts(post, "🎲")
    await playing.wait(seconds=30)
    playing.env.inject_error("GET", f"/channels/{flaky.id}/messages", status=503)
    await playing.simulation.start()
    assert playing.rows("select command from journal order by id")[-2:] == [("React",), ("Deadline",)]
    await playing.wait(minutes=6)
    assert await playing.counters(ana) == 2


async def test_a_lost_connection_is_made_up_for_without_undoing_what_happens_meanwhile(table, reactions):
    ana, ben, backend = table.ana, table.ben, table.env.backend
    taken_off, put_on = await ana.writes(), await ana.writes()
    await gateway(table, "disconnect")
    with unheard(table):
        await ben.reacts(taken_off, "🎲")
        await ben.reacts(put_on, "🎲")

    def meanwhile():
        backend.add_reaction(table.channel.id, put_on.id, "❄️", table.gm.id)
        reactions.on_listing = lambda: backend.remove_reaction(table.channel.id, taken_off.id, "🎲", ben.id)

    reactions.on_listing = meanwhile
    await gateway(table, "ready")
    assert reactions.on_listing is None
    assert (await table.counters(ana), await table.counters(ana, "Stop the ice")) == (1, 21)

    reactions.listed.clear()
    for event in ("disconnect", "resumed"):
        await gateway(table, event)
    assert reactions.listed == []

    unread = await table.guild.create_webhook(table.channel).send("Hail.", username="Ione")
    table.env.inject_error("GET", f"/channels/{table.channel.id}/messages/{unread.id}", status=503)
    await ben.reacts(unread, "🎲")
    await table.wait(seconds=61)
    assert await table.counters(ana) == 2


async def test_the_menu_recounts_a_post_from_before_the_window(table):
    post = await table.ana.writes()
    await table.restart(days=15)
    await table.simulation.stop()
    await table.ben.reacts(post, "🎲", "2️⃣")
    await table.simulation.start()
    assert await table.counters(table.ana) == 0
    assert "You have no seat" in (await table.cleo.menu("Recount awards", post)).text
    answer = await table.ana.menu("Recount awards", post)
    assert "brought up to date" in answer.text
    assert "Ben gave 2 dice" in answer.text
    before = books(table)
    assert "nothing had been missed" in (await table.ben.menu("Recount awards", post)).text
    assert books(table) == before


async def test_a_rescan_that_a_restart_cut_short_still_reaches_back_to_the_first_absence(table, monkeypatch):
    thread = table.thread()
    post = await table.ana.writes(where=thread)
    await table.simulation.stop()
    await table.ben.reacts(post, "🎲")
    await table.wait(hours=1)
    archive = table.env.backend.get_channel(thread.id).thread_metadata
    archive.archived, archive.archive_timestamp = True, table.env.now().isoformat()
    await table.wait(hours=1)
    with monkeypatch.context() as patch:
        patch.setattr(rescans, "_AT_ONCE", 0)
        await table.simulation.start()
    assert await table.counters(table.ana) == 0
    await table.restart(minutes=5)
    assert (await table.counters(table.ana), table.rows("select unread_since from pulse")) == (1, [(None,)])
