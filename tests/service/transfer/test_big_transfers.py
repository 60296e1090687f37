"""Exports and imports that go in many steps: what others see meanwhile, and what an interruption leaves."""

import asyncio
import gzip
import json
from contextlib import asynccontextmanager
from unittest import mock

import pytest

from tests.harness.databases import both_databases
from timaeus_cogs.ui import files
from timaeus_rules.refusal import Refusal
from timaeus_service.core.caller import Caller, Person, Place
from timaeus_service.core.unit_of_work import UnitOfWork
from timaeus_service.privacy.purging import purge_hidden
from timaeus_service.transfer import exports, imports
from timaeus_storage.queries import bulk


@pytest.fixture(autouse=True)
def _small_steps(monkeypatch):
    monkeypatch.setattr(bulk, "_PAGE", 3)
    monkeypatch.setattr(bulk, "_BATCH", 4)
    monkeypatch.setattr(imports, "_BATCH_BYTES", 2000)


def call_by(table, person, channel):
    return Caller(channel.id + 1, Place(table.guild.id, channel.id), Person(person.id, "Greta"))


def campaigns_with_rows(table):
    tables = ("record", "journal", "award", "prose", "post", "holder", "binding", "deadline")
    query = " union ".join(["select id from campaign", *(f"select campaign_id from {each}" for each in tables)])
    return sorted(each for (each,) in table.rows(query))


async def begin_import(table, channel, between_steps):
    """Import the table's own export, and run something after the first of the transactions that store it."""
    content, writing, waiting = await table.gm.downloads("campaign export"), UnitOfWork.writing, [between_steps]

    def interrupted(books, **options):
        in_between = waiting and table.rows("select 1 from record where campaign_id = 2")
        return after(waiting.pop(), books, options) if in_between else writing(books, **options)

    @asynccontextmanager
    async def after(action, books, options):
        await action()
        async with writing(books, **options) as visit:
            yield visit

    with mock.patch.object(UnitOfWork, "writing", interrupted):
        service = table.env.bot.service
        await service.imports.import_(call_by(table, table.gm, channel), mock.AsyncMock(return_value=content))


@both_databases
async def test_a_campaign_is_out_of_sight_until_it_is_whole(playing):
    for _ in range(3):
        await playing.ben.reacts(post := await playing.ana.writes(), "🎲")
        await playing.gm.reacts(post, "🎲")
    service, channel, seen = playing.env.bot.service, playing.guild.create_text_channel("new"), []

    async def look():
        await service.retention.purge()
        seen.extend(await service.campaigns.run_by(call_by(playing, playing.gm, playing.channel)))
        seen.extend(each.name for each in await service.exports.listed())

    await begin_import(playing, channel, look)
    assert seen == ["Poseidonis", "Poseidonis"]
    before, after = await playing.gm.export(), await playing.gm.export(channel)
    assert after["history"][:-1] == before["history"]
    assert after["campaign"]["awards"] == before["campaign"]["awards"]
    assert len(after["campaign"]["awards"]) == 6


@both_databases
@pytest.mark.threaded
async def test_an_import_that_was_cut_off_is_cleared_away(playing):
    with pytest.raises(asyncio.CancelledError):
        await begin_import(
            playing, playing.guild.create_text_channel("new"), mock.Mock(side_effect=asyncio.CancelledError)
        )
    assert campaigns_with_rows(playing) == [1, 2]
    await playing.restart(minutes=1)
    await playing.wait(minutes=10)
    assert campaigns_with_rows(playing) == [1]


async def test_an_import_whose_channel_is_taken_meanwhile_leaves_nothing(playing):
    channel = playing.guild.create_text_channel("new")
    with pytest.raises(Refusal, match="belongs to Rival"):
        await begin_import(
            playing, channel, lambda: playing.gm.does("campaign create", name="Rival", game="drives", where=channel)
        )
    assert campaigns_with_rows(playing) == [1, 3]


@both_databases
async def test_a_purge_in_batches_leaves_nothing_and_touches_no_other(playing):
    await playing.ben.reacts(await playing.ana.writes(), "🎲")
    channel = playing.guild.create_text_channel("new")
    (await playing.gm.imports(await playing.gm.export(), channel)).accepted()
    before, books = await playing.gm.export(channel), playing.env.bot.service.exports._unit_of_work
    async with books.writing() as visit:
        await visit.store.bulk.hide(1)
        assert await visit.store.bulk.purge_batch(1)
    assert "no campaign" in (await playing.ana.tries("me")).text
    await purge_hidden(books, 1)
    assert campaigns_with_rows(playing) == [2]
    assert await playing.gm.export(channel) == before


@pytest.mark.threaded
async def test_exports_take_turns(playing):
    service, steps, take, write = playing.env.bot.service, [], exports._Snapshot.take, exports._write
    caller = call_by(playing, playing.gm, playing.channel)

    async def export():
        async with service.exports.for_caller(caller):
            pass

    with (
        mock.patch.object(exports._Snapshot, "take", lambda self: steps.append("begun") or take(self)),
        mock.patch.object(exports, "_write", lambda *given: write(*given) or steps.append("written")),
    ):
        await asyncio.gather(*(export() for _ in range(3)))
    assert steps == ["begun", "written"] * 3


async def test_a_big_export_is_packed_and_a_bigger_one_is_left_to_the_host(playing, monkeypatch):
    whole = await playing.gm.export()
    monkeypatch.setattr(files, "UPLOAD_LIMIT", 5000)
    assert json.loads(gzip.decompress(await playing.gm.downloads("campaign export"))) == whole
    monkeypatch.setattr(files, "LARGEST_PACKED", 100)
    assert "timaeus export 1" in await playing.gm.is_refused("campaign export")
    assert "Your GM can" in await playing.ana.is_refused("campaign export")
