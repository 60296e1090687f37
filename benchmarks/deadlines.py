"""Many deadlines fall due at the same instant, while other campaigns go on playing."""

import argparse
import asyncio
import os
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from itertools import cycle

from benchmarks.figures import Figure, ms, percentile, show
from benchmarks.rig import clones, probes
from benchmarks.rig.stage import Stage, Table, require, staged
from benchmarks.rig.stopwatch import Exchange

BYSTANDERS = 50
COMMANDS_A_SECOND = 5
IDLE_SECONDS = 3
PATIENCE_SECONDS = 300
_WAITING = "deadline where campaign_id > ? and window like '%reflexive'"
_FIRINGS = "select count(*) from journal where campaign_id > ? and command = 'Deadline' group by campaign_id"


@asynccontextmanager
async def playing(tables: Sequence[Table]) -> AsyncIterator[list[Exchange]]:
    """Commands at a steady rate, which does not slacken when the answers do."""
    exchanges: list[Exchange] = []

    async def play() -> None:
        for table in cycle(tables):
            exchanges.append(await table.award())
            await asyncio.sleep(1 / COMMANDS_A_SECOND)

    task = asyncio.create_task(play())
    try:
        yield exchanges
    finally:
        task.cancel()
    await asyncio.gather(*(each.finished() for each in exchanges))


async def phases_ended(stage: Stage) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while clones.count(stage.database, _WAITING, BYSTANDERS):  # noqa: ASYNC110 - it watches another process
            await asyncio.sleep(0.1)


async def measure(campaigns: int) -> list[Figure]:
    async with staged(BYSTANDERS + campaigns) as stage, stage.settled(prepare=probes.alarm) as life:
        bystanders, due = stage.tables[:BYSTANDERS], stage.tables[BYSTANDERS:]
        # Set only now, since the bot would give back any that passed during its start.
        now = datetime.now(UTC)
        moment, began = now + timedelta(seconds=IDLE_SECONDS + 1), time.perf_counter() + IDLE_SECONDS + 1
        clones.set_deadlines(stage.database, {table.home.campaign_id: moment for table in due}, set_at=now)
        os.kill(life.process.pid, probes.WAKE)
        async with playing(bystanders) as idle:
            await asyncio.sleep(IDLE_SECONDS)
        await asyncio.sleep(began - time.perf_counter())
        async with playing(bystanders) as busy:
            await phases_ended(stage)
            fired = time.perf_counter() - began
            await stage.posts_out(beyond=BYSTANDERS)
        firings = [times for (times,) in clones.rows(stage.database, _FIRINGS, BYSTANDERS)]
        news = [stage.discord.posts(where=table.channel)[1:] for table in due]
        require(len({len(each) for each in news}) == 1 and news[0], "the campaigns did not all get the same posts.")
        posted = max(datetime.fromisoformat(each[-1].timestamp) for each in news) - moment
        errors = stage.errors(life, [*idle, *busy])
    once = firings.count(1)
    ours, calm = ([each.answered for each in run] for run in (busy, idle))
    return [
        errors,
        Figure("Fired exactly once", str(once), "", str(campaigns), once == campaigns),
        Figure("All phases ended", f"{fired:.1f} s", "", "60 s", fired <= 60),
        Figure(f"Last of {sum(map(len, news))} posts", f"{posted.total_seconds():.1f} s"),
        Figure(f"Slowest of {len(ours)} commands meanwhile", ms(max(ours)), ms(max(calm)), "1 s", max(ours) <= 1),
        Figure("Their median", ms(percentile(ours, 0.5)), ms(percentile(calm, 0.5))),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=1000)
    campaigns = parser.parse_args().campaigns
    show(f"{campaigns} deadlines at once, against the idle bot", asyncio.run(measure(campaigns)))


if __name__ == "__main__":
    main()
