"""Commands take turns at the writer, and each stands or falls by itself. Readers see one moment, and save nothing."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime

import pytest
from sqlalchemy.exc import IntegrityError

from tests.harness.databases import both_databases, query
from timaeus_storage.database import Database
from timaeus_storage.errors import Unavailable
from timaeus_storage.tables import BindingRow, CampaignRow, HolderRow

pytestmark = [both_databases, pytest.mark.threaded]


@pytest.fixture
async def database(migrated_url):
    opened = Database(migrated_url)
    await opened.migrate()
    yield opened
    await opened.close()


def stored(url):
    return sorted(number for (number,) in query(url, "select guild_id from campaign"))


async def write(database, number, then=None):
    async with database.write() as store:
        row = CampaignRow(guild_id=number, game="", version=2**40, document="", created_at=datetime.now(UTC))
        await store.insert(row)
        if then:
            await then(store)


async def refuse(_):
    raise LookupError


async def break_a_key(store):
    store.add(HolderRow(campaign_id=-1, seat=1, user_id=1, name="a secret"))


async def test_nobody_hears_before_their_commit(database, database_url):
    async def write_and_look(number):
        await write(database, number)
        return number in stored(database_url)

    assert all(await asyncio.gather(*map(write_and_look, range(4))))


@pytest.mark.parametrize("trouble", [refuse, break_a_key])
async def test_one_that_fails_takes_no_other_with_it(database, database_url, trouble):
    failing = {0, 2, 3, 6}
    writes = (write(database, number, trouble if number in failing else None) for number in range(7))
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert {number for number, result in enumerate(results) if result} == failing
    assert stored(database_url) == [1, 4, 5]
    assert "secret" not in "".join(map(str, results))


async def test_one_that_gives_up_its_place_in_line_holds_up_no_commit(database, database_url):
    async def cancel_the_next_as_it_is_called(store):
        asyncio.get_running_loop().call_soon(second.cancel)

    first = asyncio.create_task(write(database, 1, cancel_the_next_as_it_is_called))
    second = asyncio.create_task(write(database, 2))
    await asyncio.wait_for(first, 10)
    assert (second.cancelled(), stored(database_url)) == (True, [1])


async def test_a_read_that_gives_way_waits_for_those_in_line_but_for_no_latecomer(database):
    first_may_end, last_may_end = asyncio.Event(), asyncio.Event()

    async def count(giving_way):
        async with database.read(giving_way=giving_way) as store:
            return len(await store.bulk.undeleted())

    async with asyncio.timeout(10), asyncio.TaskGroup() as group:
        group.create_task(write(database, 1, lambda _: first_may_end.wait()))
        group.create_task(write(database, 2))
        patient = group.create_task(count(True))
        group.create_task(write(database, 3, lambda _: last_may_end.wait()))
        assert await count(False) == 0
        first_may_end.set()
        assert await patient == 2
        last_may_end.set()


async def test_a_lost_connection_fails_only_the_command_that_had_it(database, database_url):
    async def lose_it(store):
        await (await store._session.connection()).invalidate()

    writes = write(database, 1), write(database, 2, lose_it), write(database, 3)
    results = await asyncio.gather(*writes, return_exceptions=True)
    assert ([each is None for each in results], stored(database_url)) == ([True, False, True], [1, 3])


async def test_a_command_that_is_cancelled_at_any_step_is_whole_or_absent(database, database_url):
    async def seat(store):
        store.add(HolderRow(campaign_id=1, seat=1, user_id=1, name="Ana"))

    await write(database, 1)
    for steps in range(0, 60, 3):
        cancelled = asyncio.create_task(write(database, 2, seat))
        for _ in range(steps):
            await asyncio.sleep(0.00001)
        cancelled.cancel()
        await asyncio.wait([cancelled])
        await write(database, 3)
        found = stored(database_url), query(database_url, "select seat from holder")
        assert found in [([1, 3], []), ([1, 2, 3], [(1,)])], f"after {steps} steps"
        query(database_url, "delete from holder", "delete from campaign where guild_id > 1")


async def test_a_commit_that_fails_leaves_nothing_for_the_next(database, database_url, engine):
    async def fail_at_the_commit(store):
        if engine == "sqlite":
            await (await store._session.connection()).exec_driver_sql("pragma defer_foreign_keys = on")
        await break_a_key(store)
        await store.flush()

    if engine == "postgres":
        query(database_url, "alter table holder alter constraint fk_holder_campaign_id deferrable initially deferred")
    results = await asyncio.gather(write(database, 1, fail_at_the_commit), write(database, 2), return_exceptions=True)
    assert ([each is None for each in results], stored(database_url)) == ([False, True], [2])


async def test_closing_lets_the_line_finish_and_then_refuses(database, database_url):
    results = await asyncio.gather(
        write(database, 1), write(database, 2), database.close(), write(database, 3), return_exceptions=True
    )
    assert (stored(database_url), results[:3], results[3].cause) == ([1, 2], [None] * 3, "the bot is stopping")


async def flush_a_bad_row(store):
    await break_a_key(store)
    await store.flush()


async def insert_bad_rows(store):
    await store.bulk.insert_all(HolderRow, [{"seat": 1, "user_id": 1, "name": ""}], campaign_id=-1)


@pytest.mark.parametrize("fail", [flush_a_bad_row, insert_bad_rows])
async def test_an_error_that_is_caught_does_not_pass_for_success(database, database_url, fail):
    async def swallow(store):
        with suppress(IntegrityError):
            await fail(store)

    results = await asyncio.gather(write(database, 1), write(database, 2, swallow), return_exceptions=True)
    assert ([type(each) for each in results], stored(database_url)) == ([type(None), RuntimeError], [1])


async def test_a_row_is_one_object_and_its_changes_are_written_in_order_until_it_is_deleted(database, database_url):
    await write(database, 1)
    async with database.write() as store:
        await store.insert(old := HolderRow(campaign_id=1, seat=1, user_id=1, name="Ana"))
        assert (await store.campaigns.standing(1)).holders[0] is old
        await store.delete(old)
        store.add(new := HolderRow(campaign_id=1, seat=3, user_id=1, name="Ben"))
        store.add(never := HolderRow(campaign_id=1, seat=2, user_id=2, name="Cleo"))
        await store.delete(never)
        await store.flush()
        old.name = never.name = new.name = "Dov"
    async with database.read() as store:
        (await store.campaigns.standing(1)).holders[0].name = "Eir"
        await store.flush()
    assert query(database_url, "select seat, name from holder") == [(3, "Dov")]


async def test_a_reader_sees_one_moment_and_its_rows_outlast_it(database):
    await write(database, 1)
    async with database.read() as store:
        row = await store.campaigns.get(1)
        await write(database, 2)
        assert await store.bulk.undeleted() == [1]
    assert row.guild_id == 1


async def test_a_reader_cannot_write(database, database_url):
    await write(database, 1)
    with pytest.raises(Unavailable, match="cannot be written"):
        async with database.read() as store:
            await store.bulk.set_application([1], 7)


async def test_a_campaigns_bindings_follow_what_the_transaction_adds_and_deletes(database):
    await write(database, 1)
    async with database.write() as store:
        assert await store.campaigns.bindings(1) == []
        store.add(*(BindingRow(campaign_id=1, channel_id=each, venue="talk") for each in (8, 7)))
        first, second = await store.campaigns.bindings(1)
        await store.delete(first)
        assert (await store.campaigns.bindings(1), second.channel_id) == ([second], 8)
        await store.bulk.hide(1)
        assert await store.campaigns.bindings(1) == []
