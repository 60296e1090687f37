"""A recount finds only what would have counted when it was made, and still finds all of that."""

import asyncio
from contextlib import asynccontextmanager
from unittest import mock

import pytest

from tests.harness.databases import both_databases, query
from tests.harness.simulator.pluralkit import pluralkit_at
from tests.harness.simulator.reactions import books
from timaeus_bot.hosting.backups import repository_of
from timaeus_storage.backup.files import Occasion
from timaeus_storage.backup.restoring import restore


def awarded(table):
    """The dice of every award in the newest campaign."""
    newest = "select max(id) from campaign"
    return table.rows(f"select coalesce(sum(dice), 0) from award where campaign_id = ({newest})")[0][0]


@asynccontextmanager
async def away(table):
    await table.simulation.stop()
    yield
    await table.wait(minutes=2)
    await table.simulation.start()


async def nothing_is_found(table, *posts):
    before = awarded(table)
    await table.restart(minutes=2)
    for post in posts:
        assert "nothing had been missed" in (await table.gm.menu("Recount awards", post)).text
    assert awarded(table) == before


async def another_restart_changes_no_row(table):
    rows = books(table)
    await table.restart(minutes=2)
    assert books(table) == rows


async def test_an_emoji_that_gains_a_meaning_counts_only_from_then_on(table):
    ana, ben, gm = table.ana, table.ben, table.gm
    first, second, third = [await ana.writes() for _ in range(3)]
    await ben.reacts(first, "❤️", "⭐", "🌊")
    async with away(table):
        await ben.reacts(second, "❤️")
    await ana.does("motivation add", name="Love", emoji="❤️")
    await ana.does("motivation edit", motivation="Stop the ice", emoji="🌊")
    await gm.does("campaign set", setting="year-emoji", value="⭐")
    await nothing_is_found(table, first, second)
    await another_restart_changes_no_row(table)
    assert awarded(table) == 0
    assert "Not counted: Ben's ❤️." in (await ben.menu("Explain awards", second)).text

    await ben.unreacts(second, "❤️")
    async with away(table):
        await ben.reacts(second, "❤️")
        await gm.reacts(first, "❤️")
        await ben.reacts(third, "❤️")
    await ben.unreacts(first, "⭐")
    await ben.reacts(first, "⭐")
    assert (await table.counters(ana), await table.counters(ana, "Love")) == (1, 3)


async def test_the_menu_on_a_post_too_old_for_a_baseline_finds_only_what_has_always_counted(table):
    post = await table.ana.writes()
    await table.ben.reacts(post, "❤️")
    await table.restart(days=15)
    await table.ana.does("motivation add", name="Love", emoji="❤️")
    async with away(table):
        await table.gm.reacts(post, "🎲")
    answer = await table.ben.menu("Recount awards", post)
    assert "Not counted: Ben's ❤️." in answer.text
    assert (await table.counters(table.ana), await table.counters(table.ana, "Love")) == (1, 0)


async def test_taking_a_seat_returning_to_one_or_being_handed_one_changes_no_award(table):
    ana, ben, cleo, dion = table.ana, table.ben, table.cleo, table.person("Dion")
    anas, bens, cleos, withdrawn = await ana.writes(), await ben.writes(), await cleo.writes(), await ana.writes()
    await ben.reacts(withdrawn, "🎲")
    await cleo.reacts(anas, "🎲")
    await dion.reacts(bens, "🎲")
    await ana.reacts(cleos, "🎲")
    assert str(cleo.id).encode() not in table.on_disk()
    await ben.does("campaign leave")
    await ben.reacts(anas, "🎲")
    await ben.unreacts(withdrawn, "🎲")
    await ana.reacts(bens, "🎲")
    await cleo.does("campaign join")
    await ben.does("campaign join")
    await nothing_is_found(table, anas, bens, cleos, withdrawn)
    await cleo.confirms("campaign handover", to=dion)
    await nothing_is_found(table, bens)
    assert awarded(table) == 1


async def test_a_channel_counts_only_while_it_is_the_campaigns(table):
    ana, ben, gm = table.ana, table.ben, table.gm
    talk = table.guild.create_text_channel("talk")
    posts = [await ana.writes(where=where) for where in (talk, table.thread(talk), None, None)]
    await ben.reacts(posts[0], "🎲")
    await ben.reacts(posts[1], "🎲")
    await ben.reacts(posts[2], "🎲")
    await gm.does("campaign bind", purpose="talk", channel=talk)
    await gm.does("campaign archive")
    await ben.unreacts(posts[2], "🎲")
    await ben.reacts(posts[3], "🎲")
    await gm.does("campaign resume")
    await nothing_is_found(table, *posts[2:])
    sure = await gm.presses(await gm.does("campaign delete"), "Delete it")
    await gm.presses(sure, "Yes, delete it for everyone")
    await gm.reacts(posts[3], "🎲")
    await gm.does("campaign undelete")
    await nothing_is_found(table, posts[3])
    assert awarded(table) == 1
    async with away(table):
        await gm.reacts(posts[1], "🎲")
    assert awarded(table) == 2


async def test_an_import_into_the_same_channel_keeps_the_awards_of_its_file(table):
    ana, ben, gm = table.ana, table.ben, table.gm
    kept, later = await ana.writes(), await ana.writes()
    await ben.reacts(kept, "🎲")
    export = await gm.export()
    await ben.unreacts(kept, "🎲")
    await ben.reacts(later, "🎲", "3️⃣")
    await gm.does("campaign archive")
    await table.wait(minutes=5)
    (await gm.imports(export)).accepted()
    await nothing_is_found(table, kept, later)
    assert await table.counters(ana) == 1


async def test_an_undo_does_not_wake_what_was_done_to_a_final_award(playing):
    ana, ben, gm = playing.ana, playing.ben, playing.gm
    dropped, raised = await ana.writes(), await ana.writes()
    for post in (dropped, raised):
        await ben.reacts(post, "❄️")
    await playing.close_year()
    await ben.unreacts(dropped, "❄️")
    await ben.reacts(raised, "3️⃣")
    preview = await gm.does("undo")
    (await gm.presses(preview, preview.labels[0])).accepted()
    assert (await playing.phase())[0] == 1
    await nothing_is_found(playing, dropped, raised)
    assert await playing.counters(ana, "Stop the ice") == 22


async def test_a_proxied_post_gives_its_author_only_what_counted_for_them_at_the_time(table):
    ana, cleo, gm = table.ana, table.cleo, table.gm
    async with pluralkit_at(table) as pluralkit:
        anas, cleos = await pluralkit.posts(ana, "Ione"), await pluralkit.posts(cleo, "Stranger")
        await gm.reacts(anas, "🛡️")
        await gm.reacts(cleos, "🎲")
        await ana.does("motivation add", name="Guard", emoji="🛡️")
        await cleo.does("campaign join")
        await gm.reacts(anas, "🎲")
        await nothing_is_found(table, anas, cleos)
        assert (await table.counters(ana), await table.counters(ana, "Guard"), awarded(table)) == (1, 0, 1)
        await table.ben.reacts(cleos, "🎲")
        assert await table.counters(cleo) == 1


async def test_a_restore_brings_back_the_dice_of_its_backup_and_no_others(table):
    ana, ben, gm = table.ana, table.ben, table.gm
    shelf = repository_of(table.simulation.settings)
    withdrawn, old = await ana.writes(), await ana.writes()
    await ben.reacts(withdrawn, "🎲")
    backup = await asyncio.to_thread(shelf.add, Occasion.MANUAL)
    await table.wait(hours=1)
    new = await ana.writes()
    await ben.unreacts(withdrawn, "🎲")
    for post in (old, new):
        await ben.reacts(post, "🎲", "3️⃣")
    async with away(table):
        await asyncio.to_thread(restore, backup, shelf)
        await table.wait(minutes=5)
        await ben.reacts(await ana.writes(), "❄️")
    assert (await table.counters(ana), await table.counters(ana, "Stop the ice")) == (1, 21)
    await nothing_is_found(table, withdrawn, old, new)
    await another_restart_changes_no_row(table)
    await gm.reacts(old, "🎲")
    async with away(table):
        await gm.reacts(new, "🎲")
    assert await table.counters(ana) == 3


@both_databases
async def test_an_upgrade_finds_what_it_missed_and_nothing_that_the_released_version_ignored(table):
    ana, ben, url = table.ana, table.ben, table.simulation.settings.database.url
    early = await ana.writes()
    await ben.reacts(early, "❤️")
    await table.wait(hours=1)
    await ana.does("motivation add", name="Love", emoji="❤️")
    await table.wait(hours=1)
    late = await ana.writes()
    async with away(table):
        for name in ("conditions", "baseline", "ignored", "outage"):
            query(url, f"drop table {name}")
        for name in ("application_id", "stranded_at"):
            query(url, f"drop index ix_campaign_{name}", f"alter table campaign drop {name}")
        for name in ("sieves", "posts", "play", "play_entries", "secrets", "campaign_id_year_id"):
            query(url, f"drop index ix_record_{name}")
        for name in ("journal_commands", "journal_undos", "journal_campaign_id_seat_id", "deletion_campaign_id_key"):
            query(url, f"drop index ix_{name}")
        for name in ("journal", "deletion"):
            query(url, f"create index ix_{name}_campaign_id on {name} (campaign_id)")
        query(url, "create index ix_record_campaign_id_year on record (campaign_id, year)")
        query(url, "alter table record drop sieve", "update alembic_version set version_num = '0003'")
        await ben.reacts(late, "🎲")
    await nothing_is_found(table, early)
    assert (await table.counters(ana), await table.counters(ana, "Love")) == (1, 0)


async def test_reactions_that_the_bot_could_not_see_count_when_it_is_let_back_in(table):
    post = await table.ana.writes()
    table.forbid(table.channel, "view_channel")
    with mock.patch.object(table.env.backend, "subscribers", []):
        await table.ben.reacts(post, "🎲")
    table.forbid(table.channel)
    await table.wait(seconds=1)
    assert awarded(table) == 1


@pytest.mark.parametrize("tries_again", [True, False], ids=["tried again", "cut short by a restart"])
async def test_a_baseline_that_fails_lets_nothing_through(table, tries_again):
    post = await table.ana.writes()
    await table.ben.reacts(post, "❤️")
    table.env.inject_error("GET", f"/channels/{table.channel.id}/messages", status=503)
    await table.ana.does("motivation add", name="Love", emoji="❤️")
    await table.wait(minutes=6 * tries_again)
    async with away(table):
        await table.gm.reacts(post, "❤️")
    assert awarded(table) == tries_again
