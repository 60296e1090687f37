"""The requests made of Discord for a minute of awards by reaction, on the simulator's clock."""

import argparse
import asyncio
import re
from collections import Counter
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.figures import Figure, show
from benchmarks.rig.stage import require
from tests.harness.table import open_table

MINUTE = timedelta(minutes=1)
GOAL = 10


async def measure(awards: int) -> list[Figure]:
    with TemporaryDirectory() as folder:
        async with open_table(Path(folder)) as table:
            await table.set_up()
            await table.gm.does("campaign start")
            posts = [await (table.ana, table.ben)[n % 2].writes() for n in range(awards)]
            await table.wait(minutes=1)
            before = len(table.env.http_requests)
            for post in posts:
                await table.gm.reacts(post, "🎲")
                await table.simulation.skip(MINUTE / awards)
            await table.wait(minutes=1)  # What was held back counts too.
            made = table.env.http_requests[before:]
            dice = await table.counters(table.ana) + await table.counters(table.ben)
            require(dice == awards, f"{dice} dice were awarded.")
            require(not table.rows("select id from post where pending"), "the board was left stale.")
    routes = Counter(f"{each.method} {re.sub(r'[0-9]{6,}', '…', each.path)}" for each in made)
    return [
        Figure("All requests", str(len(made)), f"{awards}, at one an award", str(GOAL), len(made) <= GOAL),
        *(Figure(f"  {route}", str(times)) for route, times in routes.most_common()),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--awards", type=int, default=50)
    awards = parser.parse_args().awards
    show(f"{awards} awards by reaction in a minute", asyncio.run(measure(awards)))


if __name__ == "__main__":
    main()
