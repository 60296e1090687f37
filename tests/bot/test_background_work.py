"""What keeps a process with thousands of tables quick and small."""

import asyncio
from multiprocessing import Pipe

import pytest

from tests.harness.process import bare_start
from tests.harness.process.loopback import fork
from timaeus_bot.scheduling.work_queue import WorkQueue


async def test_urgent_jobs_go_first_and_always_find_room():
    started, gate = [], asyncio.Event()

    async def work(key):
        started.append(key)
        await gate.wait()

    queue = WorkQueue(work, pytest.fail, room=4)
    for key in "abcdef":
        queue.request(key, urgent=False)
    for key in "xfy":
        queue.request(key)
    await asyncio.sleep(0)
    assert started == list("abxf")
    gate.set()
    await queue.finished("e", 10)
    assert started == list("abxfycde")


def test_a_start_does_without_the_libraries_that_are_seldom_needed():
    ours, theirs = Pipe()
    with theirs:
        fork(bare_start.report, theirs)
    with ours:
        imported = ours.recv()
    assert {"timaeus_bot.cli", "timaeus_cogs.games.atlantis.pictures.roll"} <= imported
    seldom = {"aiohttp.web", "alembic", "asyncpg", "cryptography", "dateparser", "jinja2", "markdown_it", "sentencex"}
    assert {*seldom, "PIL.Image"} & imported == set()
