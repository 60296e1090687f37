"""Thousands of idle campaigns, each in its own server: how soon the bot answers, and how much memory it takes."""

import argparse
import asyncio
import math
import re
import subprocess
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice

from benchmarks.figures import Figure, show
from benchmarks.rig import clones
from benchmarks.rig.stage import BARE, Stage, Table, require, staged
from benchmarks.rig.stopwatch import Exchange
from tests.harness.process.loopback import Life, until

MIX = (Table.award, lambda table: table.ask(1, "me"), Table.award, lambda table: table.ask(2, "catchup"))
AT_ONCE = 5
FIRST_RESCANS = 100
LEVEL_MEGABYTES = 3
_RETRY_SECONDS, _PATIENCE_SECONDS = 0.5, 60
_NEAREST = "select channel_id from binding join deadline using (campaign_id) order by due_at limit ?"


def megabytes(life: Life) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(life.process.pid)])) / 1024


async def first_answer(stage: Stage, life: Life) -> float:
    """Someone on the last shard keeps trying, since Discord drops a command that has waited three seconds."""
    await life.connected(stage.shards)
    table, tries = stage.tables[stage.shards - 1], []
    while not any(each.accepted for each in tries):
        require(time.perf_counter() < stage.launched + _PATIENCE_SECONDS, f"nothing was answered.\n{life.log}")
        tries.append(await table.award())
        await tries[-1].finished(_RETRY_SECONDS)
    return min(each.sent_at + each.answered for each in tries if each.accepted) - stage.launched


def due_first(stage: Stage) -> set[int]:
    """The channels with the nearest deadlines."""
    wanted = min(FIRST_RESCANS, math.ceil(len(stage.tables) / 4))
    return {each for (each,) in clones.rows(stage.database, _NEAREST, wanted)}


async def rescans(stage: Stage, nearest: set[int], patience: float) -> Figure:
    """Whether the first channels to be read are those with the nearest deadlines. Several are read at once."""
    wanted = len(nearest)
    requests, seen, read = stage.discord.requests, 0, {}

    def enough() -> bool:
        nonlocal seen
        for each in requests[seen:]:
            if each.method == "GET" and (found := re.fullmatch(r"/channels/(\d+)/messages", each.path)):
                read.setdefault(int(found[1]), each.at)
        seen = len(requests)
        return len(read) >= wanted

    what, goal = f"  Of the first {wanted} rescanned, those among the {wanted} due first", "90%"
    try:
        await until(enough, patience)
    except TimeoutError:
        return Figure(what, f"only {len(read)} read in a further {patience:.0f} s", "", goal, met=False)
    share = len({*islice(read, wanted)} & nearest) / wanted
    measured = f"{share:.0%}, beginning at {min(read.values()) - stage.launched:.1f} s"
    return Figure(what, measured, f"{wanted / len(stage.tables):.0%} by chance", goal, share >= 0.9)


async def play_round(stage: Stage, tables: Iterator[Table], commands: int) -> list[Exchange]:
    turns = zip(islice(cycle(MIX), commands), tables, strict=False)

    async def play() -> list[Exchange]:
        return [await (await command(table)).finished() for command, table in turns]

    played = await asyncio.gather(*(play() for _ in range(AT_ONCE)))
    await stage.posts_out()
    return [each for exchanges in played for each in exchanges]


def memory(sizes: list[float], bare: float, commands: int) -> Iterator[Figure]:
    most, growth = max(sizes), sizes[-1] - sizes[len(sizes) // 2]
    yield Figure("Most memory (RSS)", f"{most:.0f} MB", f"{bare:.0f} MB", "100 MB more", most - bare <= 100)
    yield Figure(f"  At first, and after each {commands} commands", ", ".join(f"{each:.0f}" for each in sizes))
    yield Figure(
        "  Growth in the second half", f"{growth:.1f} MB", "", f"{LEVEL_MEGABYTES} MB", growth <= LEVEL_MEGABYTES
    )


async def measure(campaigns: int, rounds: int, commands: int, patience: float) -> list[Figure]:
    async with staged(campaigns) as stage:
        async with stage.running() as life:  # The first start ever also gives Discord the commands.
            await life.connected(stage.shards)
        async with stage.running(BARE) as life:
            bare_start = await first_answer(stage, life)
            await play_round(stage, cycle(stage.tables), commands)
            bare_size = megabytes(life)

        def start(what: str, seconds: float) -> Figure:
            return Figure(f"First answer after {what}", f"{seconds:.1f} s", f"{bare_start:.1f} s", "5 s", seconds <= 5)

        clones.set_last_seen(stage.database, datetime.now(UTC))
        nearest = due_first(stage)
        async with stage.running() as life:
            figures = [
                start("a quick restart", await first_answer(stage, life)),
                await rescans(stage, nearest, patience),
            ]
            sizes, tables, played = [megabytes(life)], cycle(stage.tables), []
            for _ in range(rounds):
                played += await play_round(stage, tables, commands)
                sizes.append(megabytes(life))
        awards = clones.count(stage.database, "award where campaign_id > 1")
        require(awards >= rounds * commands // 4, f"only {awards} awards were saved.")
        clones.set_last_seen(stage.database, datetime.now(UTC) - timedelta(hours=1))
        async with stage.running() as life:
            figures += [
                start("an hour's downtime", await first_answer(stage, life)),
                await rescans(stage, nearest, patience),
            ]
            errors = stage.errors(life, played)
    return [errors, *figures, *memory(sizes, bare_size, commands)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=6, help="more make a longer run")
    parser.add_argument("--commands", type=int, default=250, help="in each round")
    parser.add_argument("--patience", type=float, default=15, help="seconds to wait for the first rescans")
    options = parser.parse_args()
    figures = asyncio.run(measure(options.campaigns, options.rounds, options.commands, options.patience))
    show(f"{options.campaigns} campaigns in as many servers, against a bare bot", figures)


if __name__ == "__main__":
    main()
