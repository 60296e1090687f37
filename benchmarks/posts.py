"""A campaign of 100,000 typed posts: its search, its commands beside year 1's, its book, and moving and erasing it."""

import argparse
import asyncio
import os
import re
import resource
import shutil
import time
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import epic
from benchmarks.campaign import GM, PLACE, PLAYERS, Campaign, serving
from benchmarks.command import Work, everyday_commands, in_turns
from benchmarks.figures import Figure, ms, show
from benchmarks.rig import clones, typed
from benchmarks.rig.stage import require, staged
from tests.harness.databases import empty_postgres, query
from timaeus_cogs.ui.files import UPLOAD_LIMIT
from timaeus_service.chronicle.notes import WriteNote
from timaeus_service.chronicle.reading import MOST_FOUND, Bookmark, entry_handle
from timaeus_service.chronicle.typed_posts.keeping import TypedPost
from timaeus_service.core.caller import Person, Place
from timaeus_storage.backup.copying import copy

POSTS = 100_000
SEARCH_GOAL, COMMAND_GOAL = 0.1, 1.2
SEARCH_ROUNDS, COMMAND_ROUNDS = 7, 3
SEARCHES = {
    "A common word": ("the", "", MOST_FOUND),
    "A rare word": (typed.RARE, "", typed.TIMES_RARE),
    "An absent word": ("labyrinthine", "", 0),
    "An absent word of common parts": ("thestand", "", 0),
    "An absent pair of letters": ("qj", "", 0),
    "Several common words": ("dice year roll", "", MOST_FOUND),
    "Several words that seldom meet": ("dice year roll table player task skill channel", "", None),
    "A character": ("", "Theron", MOST_FOUND),
    "A character whose name is only inside words": ("", "Ations", None),
}
"""The words, the character, and how many entries must be found."""
_POSTS = "record where kind = 'table.kept' and campaign_id = ?"


async def _timed(work: Work) -> float:
    began = time.perf_counter()
    await work()
    return time.perf_counter() - began


async def searches(url: str) -> list[Figure]:
    """These go by the clock, so that PostgreSQL's own work counts."""
    figures = []
    scan = "select count(*) from record where campaign_id = 1 and words like '%labyrinthine%'"
    scanning = min([await _timed(partial(asyncio.to_thread, query, url, scan)) for _ in range(3)])
    async with serving(url) as service:
        caller = Campaign(service).caller(PLAYERS[0])
        for what, (words, character, expected) in SEARCHES.items():
            search = partial(service.chronicle.search, caller, words, character)
            found = len((await search()).entries)
            require(expected in (None, found), f"{what} found {found} entries, and not {expected}.")
            began = time.process_time()
            times = [await _timed(search) for _ in range(SEARCH_ROUNDS)]
            own = (time.process_time() - began) / SEARCH_ROUNDS
            measured, baseline = f"{ms(median(times))}, with {ms(own)} of our CPU", f"A scan: {ms(scanning)}"
            met = median(times) <= SEARCH_GOAL
            figures.append(Figure(f"{what} ({found} found)", measured, baseline, ms(SEARCH_GOAL), met))
    return figures


async def _works(campaign: Campaign, posts: int) -> dict[str, Work]:
    service, ana, asks = campaign.service, PLAYERS[0], campaign.caller
    await service.typed_posts.begin(can_read=True)
    await service.campaigns.manage(asks(ana), WriteNote("The well", "It leads to Mu."))
    new, edits, deletions = (count(typed.FIRST_MESSAGE + start) for start in (2 * POSTS, posts // 2, posts // 2 + 100))

    def post(message_id: int) -> TypedPost:
        return TypedPost(message_id, PLACE, False, ana.user_id, ana.name, campaign.prose(100))

    middle = entry_handle(f"message:{typed.FIRST_MESSAGE + posts - posts // typed.YEARS // 2}")
    year = (await service.chronicle.year(asks(ana), None, Bookmark(), 8)).year
    return await everyday_commands(campaign) | {
        "Keeping a post": lambda: service.typed_posts.posted(post(next(new))),
        "A post's edit": lambda: service.typed_posts.edited(post(next(edits))),
        "A post's deletion": lambda: service.typed_posts.deleted(PLACE, next(deletions)),
        "/chronicle year": lambda: service.chronicle.year(asks(ana), None, Bookmark(), 8),
        "A page in the middle of the year": lambda: service.chronicle.year(asks(ana), None, Bookmark(0, middle), 8),
        "Reading a post in full": lambda: service.chronicle.entry(asks(ana), middle, year),
        "Reading the report in full": lambda: service.chronicle.entry(asks(ana), entry_handle(f"report:{year}"), year),
        "The notes, and their autocomplete": lambda: service.notes.all(asks(ana)),
        "Offering the latest post in a form": lambda: service.chronicle.post_on_offer(asks(ana)),
        "/log": lambda: service.histories.log(asks(GM), 0),
        "/catchup, after a year away": lambda: service.recaps.recap(asks(PLAYERS[1])),
        "Event by event, for a newcomer, up to its cap": lambda: service.recaps.recap(asks(Person(999, "Visitor"))),
        "/undo": lambda: service.histories.propose_undo(asks(GM), 1),
    }


async def commands(young: str, old: str, posts: int) -> list[Figure]:
    """A newcomer catches up on 1,000 events, which year 1 has not got, and so that has no goal."""
    for url, year in ((young, 1), (old, typed.YEARS)):
        # The second player was last here just before this year's posts.
        before = f"select min(journal_id) from record where year = {year} and kind = 'table.kept'"
        query(url, f"update journal set at = '2020-01-01 00:00:00' where id < ({before}) and id > ({before}) - 20")
        seat = f"select seat from holder where user_id = {PLAYERS[1].user_id}"
        query(url, f"update journal set seat = null where seat = ({seat}) and id >= ({before})")
    async with serving(young) as early, serving(old) as late:
        first, then = Campaign(early), Campaign(late)
        works = {"young": await _works(first, posts // typed.YEARS), "old": await _works(then, posts)}
        turns = {f"{age} {name}": each[name] for name in works["old"] for age, each in works.items()}
        times = await in_turns(turns, COMMAND_ROUNDS, time.perf_counter if "postgres" in old else time.process_time)
    figures = []
    for name in works["old"]:
        now, at_first = times[f"old {name}"], times[f"young {name}"]
        goal = () if "its cap" in name else (f"{COMMAND_GOAL}×", now <= COMMAND_GOAL * at_first)
        figures.append(Figure(name, f"{ms(now)}, {now / at_first:.2f}×", ms(at_first), *goal))
    return figures


def _children_megabytes(pid: int) -> float:
    """Return the most that a process's child has held so far, as Linux tells it."""
    for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
        with suppress(OSError, IndexError):
            return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{child}/status").read_text())[0]) / 1000
    return 0


async def beside_another_table(played: Path, posts: int) -> list[Figure]:
    async with staged(2, played) as stage:
        with (stage.folder / "config.toml").open("a") as settings:
            settings.write("[limits]\ncommands_per_minute = 10000\n")
        run, backend, most = epic.Run(stage), stage.discord.backend, 0.0
        async with run.watching("The book") as life:
            asked = (await run.epic.ask(epic.ANA, "chronicle book")).asked
            while not asked.text or asked.text.endswith("Another follows."):
                most = max(most, _children_megabytes(life.process.pid))
                await asyncio.sleep(0.2)
        require(asked.accepted, f"there is no book. {asked.text}")
        messages = backend.messages[run.epic.channel.id].values()
        volumes = [backend.cdn.get(file["url"]) for each in messages if each.is_ephemeral for file in each.attachments]
        require(sum(each.count(b'class="piece post') for each in volumes) == posts, "the book is not whole.")
        largest, limit = max(map(len, volumes)), f"{UPLOAD_LIMIT / 2**20:.0f} MiB"
        run.figures += [
            Figure("The process that writes it", f"{most:.0f} MB", "", "250 MB", most <= epic.MOST_GROWTH_MB),
            Figure(f"The largest of {len(volumes)}", f"{largest / 2**20:.1f} MiB", "", limit, largest <= UPLOAD_LIMIT),
        ]
        await run.erase(at_least=posts // 10, what="An erasure of {:,} records")
    return run.figures


def _most_megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000


async def moving(database: Path, posts: int) -> list[Figure]:
    """The export is too big for Discord, so this does what `timaeus export` and `timaeus import` do."""
    elsewhere = Place(PLACE.guild_id, PLACE.channel_id + 1)
    async with serving(str(database)) as service:
        before, began = _most_megabytes(), time.process_time()
        async with service.exports.for_host(1) as export:
            size, exported = export.file.seek(0, os.SEEK_END), time.process_time()
            async with service.imports.checked(export.file, afresh=False) as checked:
                copied = await service.imports.store_for_host(checked, elsewhere)
        imported = time.process_time()
        found = await service.chronicle.search(Campaign(service, elsewhere).caller(GM), typed.RARE)
    require(clones.count(database, _POSTS, copied) == posts, "the copy's chronicle is not whole.")
    require(len(found.entries) == typed.TIMES_RARE, "the copy cannot be searched.")
    return [
        Figure(f"The export, of {size / 2**20:.0f} MiB", f"{exported - began:.0f} s of CPU"),
        Figure("The import", f"{imported - exported:.0f} s of CPU"),
        Figure("Growth of the most memory held", f"{_most_megabytes() - before} MB", f"From {before} MB"),
    ]


async def measure(kept: Path, scratch: Path, posts: int, parts: list[str]) -> None:
    young, old = (kept / f"{age}-{posts}.db" for age in ("young", "old"))
    if not old.exists():
        await typed.build(young, old, posts)
    require(clones.count(old, _POSTS, 1) == posts, "the campaign has not got its posts.")
    title = f"{posts:,} posts in {typed.YEARS} years and {old.stat().st_size / 1e6:.0f} MB"
    if "move" in parts:
        show(f"{title}: moving it", await moving(Path(shutil.copy(old, scratch / "moved.db")), posts))
    files = [f"sqlite:///{shutil.copy(each, scratch / f'used-{each.name}')}" for each in (young, old)]
    databases = {"SQLite": files} if "sqlite" in parts else {}
    if "postgres" in parts and os.environ.get("TEST_POSTGRES_URL"):
        databases["PostgreSQL"] = [empty_postgres("young"), empty_postgres("old")]
        for source, target in zip(files, databases["PostgreSQL"], strict=True):
            await copy(source, target)
            query(target, "vacuum")  # The server would do this by itself within a minute.
    for name, (first, then) in databases.items():
        show(f"{title}: search on {name}", await searches(then))
        show(f"{title}: commands on {name}, beside year 1", await commands(first, then, posts))
    if "book" in parts:
        show(f"{title}: another table meanwhile", await beside_another_table(old, posts))


def main() -> None:
    """Under `scripts/with-postgres`, the search and the commands are timed on that server too."""
    parts = ["move", "sqlite", "postgres", "book"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=POSTS, help="a multiple of 25, and at least 10,000")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="build the campaign here, or use the one that is")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    options = parser.parse_args()
    with TemporaryDirectory(prefix="timaeus-bench-") as folder:
        (kept := (options.keep or Path(folder)).resolve()).mkdir(parents=True, exist_ok=True)
        asyncio.run(measure(kept, Path(folder), options.posts, options.only))


if __name__ == "__main__":
    main()
