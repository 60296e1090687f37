"""The CPU that a command takes in the service, beside sqlmodel's own load and save of its state."""

import asyncio
import os
import sqlite3
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import closing
from itertools import count, cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from pydantic import BaseModel
from sqlalchemy.ext.asyncio import create_async_engine
from sqlmodel import Field, SQLModel
from sqlmodel.ext.asyncio.session import AsyncSession

from benchmarks.campaign import GM, PLAYERS, Campaign, serving
from benchmarks.figures import Figure, ms, show
from benchmarks.rig import clones
from timaeus_rules.atlantis.commands.awards import GiveDice
from timaeus_rules.atlantis.commands.tasks.rulings import Rule
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import State
from timaeus_rules.core.game import Context
from timaeus_rules.core.seats import Seats
from timaeus_service.core.state.document import Document, Stored
from timaeus_service.core.state.table import TableState
from timaeus_service.games.atlantis.awards.giving import Awards
from timaeus_service.table.attendance import SayReady

GOAL = 4
ON_POSTGRES = "An award on PostgreSQL, without the server's own CPU"
ROUNDS, IN_A_ROUND = 20, 10

Work = Callable[[], Awaitable[object]]


async def in_turns(
    works: Mapping[str, Work], rounds: int = ROUNDS, clock: Callable[[], float] = process_time
) -> dict[str, float]:
    """The median CPU seconds of each, in all threads. They take turns, so that a slow spell falls on all alike."""
    times = defaultdict(list)
    for _ in range(rounds):
        for name, work in works.items():
            began = clock()
            for _ in range(IN_A_ROUND):
                await work()
            times[name].append((clock() - began) / IN_A_ROUND)
    return {name: median(each) for name, each in times.items()}


async def everyday_commands(campaign: Campaign) -> dict[str, Work]:
    """They can be repeated, and leave the state the size that it was."""
    service, players, difficulties = campaign.service, cycle(PLAYERS), cycle((9, 10))
    task = str((await service.campaigns.look(campaign.caller(GM), ATLANTIS)).view.tasks[0].number)
    readiness = cycle((SayReady("phase"), SayReady("no")))
    return {
        "An award": lambda: service.extension(Awards).give(campaign.caller(GM), next(players), 1, None),
        "A ruling": lambda: campaign.play(GM, Rule(task, next(difficulties))),
        "Ready": lambda: service.campaigns.manage(campaign.caller(PLAYERS[0]), next(readiness)),
    }


class Whole(BaseModel):
    table: TableState
    state: State


def changed(text: str) -> str:
    whole = Whole.model_validate_json(text)
    whole.state.year.number += 1
    return whole.model_dump_json()


class Plain(SQLModel, table=True):
    __tablename__ = "campaign"

    id: int = Field(primary_key=True)
    document: str


def by_sqlmodel(session: Callable[[], AsyncSession]) -> Work:
    async def load_and_save() -> None:
        async with session() as opened, opened.begin():
            row = await opened.get_one(Plain, 1)
            row.document = changed(row.document)

    return load_and_save


def without_a_database(text: str, seats: Seats) -> Work:
    """What is left of an award if storing it is free, and so are its events, its deadline and its answer."""
    gm, player, *_ = seats.values()
    numbers: Iterator[int] = count(1000)
    context = Context(gm, seats, lambda _: 1, numbers.__next__, numbers.__next__)

    async def award() -> None:
        found = Stored.read(text)
        document = Document.load(found, ATLANTIS)
        document.state = ATLANTIS.apply(document.state, GiveDice(player.id, 1), context).state
        ATLANTIS.window(document.state, seats)
        ATLANTIS.board(document.state, seats).model_dump_json()
        after = document.store()
        after.write()
        after.patch_to(found)

    return award


async def measure(folder: Path, postgres: str | None) -> tuple[int, list[Figure]]:
    file, scratch = folder / "timaeus.db", folder / "bare.db"
    engine = create_async_engine(f"sqlite+aiosqlite:///{scratch}")
    async with serving(str(file)) as service, serving(postgres or str(folder / "unused.db")) as remote:
        await (campaign := Campaign(service)).found()
        works = await everyday_commands(campaign)
        if postgres:
            await (other := Campaign(remote)).found()
            works[ON_POSTGRES] = (await everyday_commands(other))["An award"]
        ((text,),) = clones.rows(file, "SELECT document FROM campaign")
        clones.rows(file, "VACUUM INTO ?", str(scratch))
        document = Document.load(Stored.read(text), ATLANTIS)
        whole = Whole(table=document.table, state=document.state)
        with closing(sqlite3.connect(scratch, isolation_level=None)) as connection:
            connection.execute("PRAGMA journal_mode=WAL")
            connection.execute("UPDATE campaign SET document = ?", [whole.model_dump_json()])
        seats = (await service.campaigns.look(campaign.caller(GM))).seats
        rules = {"Only an award's rules, board and undo patch, with no database": without_a_database(text, seats)}
        times = await in_turns({"baseline": by_sqlmodel(lambda: AsyncSession(engine)), **works, **rules})
    await engine.dispose()
    least = times.pop("baseline")
    goals = {name: (f"{GOAL}×", times[name] <= GOAL * least) for name in works if name != ON_POSTGRES}
    return len(text.encode()), [
        Figure(name, f"{ms(took)}, {took / least:.1f}×", ms(least), *goals.get(name, ()))
        for name, took in times.items()
    ]


def main() -> None:
    """Under `scripts/with-postgres`, it times an award on that server too."""
    with TemporaryDirectory(prefix="timaeus-bench-") as folder:
        size, figures = asyncio.run(measure(Path(folder), os.environ.get("TEST_POSTGRES_URL")))
    show(f"CPU for a command on a state of {size / 1000:.1f} KB, beside sqlmodel's load and save of it", figures)


if __name__ == "__main__":
    main()
