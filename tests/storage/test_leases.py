"""Several services on one PostgreSQL database."""

import asyncio
from contextlib import AsyncExitStack, nullcontext, suppress
from datetime import timedelta
from itertools import count
from unittest import mock

import pytest
import time_machine

from tests.harness.databases import cut_connections, engine_for, migrate, on_postgres, query
from tests.harness.erasing import erase
from tests.harness.process.loopback import until
from timaeus_cogs.plugins.registry import hosted
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_service.core.caller import Caller, Person, Place
from timaeus_service.service import Service
from timaeus_service.table.running import Start
from timaeus_service.table.seating import Join
from timaeus_storage.backends import leases
from timaeus_storage.errors import Leased, Unavailable
from timaeus_storage.shards import Share

pytestmark = on_postgres
with_tables = pytest.mark.usefixtures("migrated_url")

GRETA, ANA = Person(1, "Greta"), Person(2, "Ana")
_ids = count(1)


@pytest.fixture
async def start(database_url):
    async def started(shards, *ids):
        listener = mock.Mock()
        service = Service(database_url, listener, games=hosted(), share=Share(shards, frozenset(ids)))
        service.listener = listener
        stack.push_async_callback(service.close)
        await service.open()
        return service

    async with AsyncExitStack() as stack:
        yield started


def caller(shard, person=GRETA):
    server = (10**11 + shard) << 22
    return Caller(next(_ids), Place(server, server + 1), person)


async def found(service, shard):
    campaign = await service.campaigns.create(caller(shard), "Poseidonis", ATLANTIS, ATLANTIS.new())
    await service.campaigns.manage(caller(shard, ANA), Join())
    await service.campaigns.manage(caller(shard), Start())
    return campaign.id


async def test_no_server_is_leased_twice(start):
    first, _ = await asyncio.gather(start(4, 0, 1), start(4, 2))
    for share, why in (((4, 3, 1), "shard 1"), ((8, 7), "4 ways, and this one 8"), ((1, 0), "4 ways")):
        with pytest.raises(Leased, match=why):
            await start(*share)
    await start(4, 3)
    await first.close()
    await start(4, 1)


@with_tables
async def test_each_sweeps_delivers_and_gives_up_only_its_own(start, database_url):
    even, odd = await start(2, 0), await start(2, 1)
    ours, theirs = await found(even, 0), await found(odd, 1)
    assert await even.outbox.campaigns_waiting() == await even.absences.campaigns(["atlantis"]) == [ours]
    with time_machine.travel(timedelta(days=30)):
        assert (await even.vitals()).late_deadlines == 1
        await even.deadlines.sweep()
    await odd.retention.now_in({caller(1).place.guild_id}, 7)
    assert query(database_url, "select campaign_id from journal where seat is null") == [(ours,)]
    await odd.retention.now_in((), 7)
    assert (await even.retention.next_purge(), bool(await odd.retention.next_purge())) == (None, True)
    assert query(database_url, "select id from campaign where left_at is not null") == [(theirs,)]
    with pytest.raises(RuntimeError, match="another process's"):
        await even.campaigns.manage(caller(1, Person(3, "Ben")), Join())


@with_tables
async def test_an_erasure_waits_for_the_other_process_and_leaves_it_the_posts(start):
    even, odd = await start(2, 0), await start(2, 1)
    await found(odd, 1)
    odd.listener.reset_mock()
    async with odd._database.write() as store:
        await store.deadlines.pulses()
        erasure = asyncio.create_task(erase(even, ANA.user_id))
        assert not (await asyncio.wait([erasure], timeout=0.3))[0]
    assert await erasure == 1
    await until(lambda: odd.listener.look_again.called)
    assert not even.listener.posts_wait.called
    assert ANA.user_id not in (await odd.campaigns.look(caller(1))).users


@with_tables
async def test_a_lost_connection_is_a_lost_lease_unless_nobody_has_taken_it(start, database_url):
    old = await start(1, 0)
    await found(old, 0)
    cut_connections(database_url)
    await until(old._database._backend._driver.is_closed)
    await old.campaigns.look(caller(0))
    await old.campaigns.manage(caller(0, Person(3, "Ben")), Join())
    cut_connections(database_url)
    new = await start(1, 0)
    with pytest.raises(Unavailable, match="being replaced"):
        await old.campaigns.manage(caller(0, Person(4, "Cleo")), Join())
    for busy in (nullcontext(), old._database._writer._turn):
        async with busy:
            with pytest.raises(Leased):
                await old.renew()
    assert len((await new.campaigns.look(caller(0))).seats) == 3


@with_tables
async def test_a_process_that_fell_silent_halfway_through_a_statement_is_put_out(start, monkeypatch):
    old = await start(1, 0)
    # The first half of the protocol's exchange for a statement: Parse, and no Sync.
    parse = b"\0select 1\0\0\0"
    old._database._backend._driver._transport.write(b"P" + (4 + len(parse)).to_bytes(4) + parse)
    with pytest.raises(Leased):
        await start(1, 0)
    monkeypatch.setattr(leases, "SECONDS", 0.2)
    async with asyncio.timeout(10):
        while True:
            with suppress(Leased):
                await start(1, 0)
                break


async def test_the_tables_change_only_when_no_older_process_is_left(start, database_url):
    await migrate(database_url, "0001")
    engine = engine_for(database_url)
    async with engine.connect() as older:
        await leases.take(older, Share(2, frozenset({0})))
        with pytest.raises(Leased, match="every older Timaeus has stopped"):
            await start(2, 1)
    await engine.dispose()
    await until(lambda: not query(database_url, "select 1 from pg_locks where locktype = 'advisory'"))
    await start(2, 1)


@with_tables
async def test_downtime_is_given_back_across_a_change_in_the_count_of_shards(start, database_url):
    whole = await start(1, 0)
    ids = [await found(whole, shard) for shard in (0, 1)]
    await whole.deadlines.sweep()
    await whole.close()
    with time_machine.travel(timedelta(days=30)):
        for shard in (0, 1):
            half = await start(2, shard)
            await half.deadlines.give_back()
            await half.deadlines.sweep()
    moved = query(database_url, "select campaign_id, command from journal where seat is null order by id")
    assert moved == [(each, "Downtime") for each in ids]
