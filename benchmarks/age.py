"""A command in year 500 with 100,000 journal rows, beside the same in year 5 with the same living cast."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.campaign import Campaign, serving
from benchmarks.command import everyday_commands, in_turns
from benchmarks.figures import Figure, ms, show
from benchmarks.rig import clones

GOAL = 1.1
YOUNG, OLD = 5, 500
JOURNAL_ROWS = 100_000
ROUNDS = 30

# How each table's rows are told from those of the copy before, with `n` the copy's number and `step` above any id.
_REPEATED = {
    "journal": {"id": "id - n * :step", "request_id": "-(request_id + n * :step)"},
    "record": {"id": "id - n * :step", "journal_id": "journal_id - n * :step", "topic": "topic || '/' || n"},
    "post": {"id": "id - n * :step", "record_id": "record_id - n * :step", "contribution": "contribution || '/' || n"},
    "award": {"contribution": "contribution || '/' || n"},
    "prose": {"key": "key || '/' || n"},
}


async def play(file: Path, *, old: bool) -> None:
    """The old campaign's last years are played too. Those before are its first ones over again, put in by SQL."""
    async with serving(str(file)) as service:
        await Campaign(service).found(YOUNG)
    if old:
        with closing(sqlite3.connect(file)) as connection, connection:
            lengthen(connection)


def lengthen(connection: sqlite3.Connection) -> None:
    ((played,),) = connection.execute("SELECT count(*) FROM journal")
    values = {"step": 1_000_000, "copies": JOURNAL_ROWS // played, "years": OLD - YOUNG}
    copies = "WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < :copies)"
    for table, changes in _REPEATED.items():
        changes = changes | {"year": "1 + (:copies - n) * :years / :copies"}
        columns = [name for _, name, *_ in connection.execute(f"PRAGMA table_info({table})")]
        if "year" in columns:
            connection.execute(f"UPDATE {table} SET year = year + :years", values)
        rows = f"SELECT {', '.join(changes.get(name, name) for name in columns)} FROM copy, {table} ORDER BY n DESC"
        connection.execute(f"{copies} INSERT INTO {table} {rows}", values)
    connection.execute(f"UPDATE post SET contribution = 'board:{OLD}' WHERE contribution = 'board:{YOUNG}'")
    year = f"'$.body.table.board', {OLD}, '$.body.state.year.number', {OLD}"
    connection.execute(f"UPDATE campaign SET document = json_set(document, {year})")


def size_of(file: Path) -> str:
    ((rows, year),) = clones.rows(file, "SELECT (SELECT count(*) FROM journal), (SELECT max(year) FROM record)")
    return f"year {year} with {rows:,} journal rows in {file.stat().st_size / 1e6:.1f} MB"


async def measure(folder: Path) -> None:
    young, old = folder / "young.db", folder / "old.db"
    await play(young, old=False)
    await play(old, old=True)
    title = f"CPU for a command in {size_of(old)}, beside {size_of(young)}"
    async with serving(str(young)) as early, serving(str(old)) as late:
        first, then = await everyday_commands(Campaign(early)), await everyday_commands(Campaign(late))
        works = {f"{age} {name}": each[name] for name in first for age, each in (("young", first), ("old", then))}
        times = await in_turns(works, ROUNDS)
    pairs = {name: (times[f"old {name}"], times[f"young {name}"]) for name in first}
    show(
        title,
        (
            Figure(name, f"{ms(late)}, {late / early:.2f}×", ms(early), f"{GOAL}×", late <= GOAL * early)
            for name, (late, early) in pairs.items()
        ),
    )


def main() -> None:
    with TemporaryDirectory(prefix="timaeus-bench-") as folder:
        asyncio.run(measure(Path(folder)))


if __name__ == "__main__":
    main()
