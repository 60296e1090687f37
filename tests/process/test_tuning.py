"""What keeps a process with thousands of tables quick and small."""

import asyncio
import gc
import subprocess
import sys

import discord
import pytest

from timaeus_bot import tuning
from timaeus_bot.errands import Errands
from timaeus_service.bulk import bulky


async def test_rate_limits_that_have_run_out_are_forgotten_and_the_rest_are_kept(monkeypatch):
    http, now = discord.http.HTTPClient(asyncio.get_running_loop()), asyncio.get_running_loop().time()
    tuning.tidy_rate_limits(http)
    monkeypatch.setattr(tuning, "_TIDYING_SECONDS", 0)
    http.get_ratelimit("spent").expires = now + 60
    http.get_ratelimit("in use").outgoing = 1
    http.get_ratelimit("over").expires = now - 1
    http.get_ratelimit("new")
    assert list(http._buckets) == ["spent", "in use", "new"]


async def test_urgent_errands_go_first_and_always_find_room():
    started, gate = [], asyncio.Event()

    async def work(key):
        started.append(key)
        await gate.wait()

    errands = Errands(work, pytest.fail, room=4)
    for key in "abcdef":
        errands.request(key, urgent=False)
    for key in "xfy":
        errands.request(key)
    await asyncio.sleep(0)
    assert started == list("abxf")
    gate.set()
    await errands.finished("e", 10)
    assert started == list("abxfycde")


async def test_full_collections_come_back_after_the_last_bulky_work_even_if_it_fails():
    usual = gc.get_threshold()

    @bulky()
    async def work(seconds):
        await asyncio.sleep(seconds)
        raise LookupError(gc.get_threshold()[2])

    errors = await asyncio.gather(work(0), work(0.01), return_exceptions=True)
    assert all(error.args[0] > 10**6 for error in errors)
    assert gc.get_threshold() == usual


def test_a_start_does_without_the_libraries_that_are_seldom_needed():
    script = "import sys, timaeus_bot.cli; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"alembic", "asyncpg", "cryptography", "dateparser", "jinja2", "markdown_it"} & set(imported) == set()
