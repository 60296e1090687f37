"""What the benchmarks put into the bot's process, as its `prepare`."""

import asyncio
import mmap
import signal
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import discord

TICK = 0.001
WAKE = signal.SIGUSR1


def _beside_the_client(work: Callable[[Any], Awaitable[None]]) -> None:
    login, tasks = discord.Client.login, []

    async def login_and_begin(client: discord.Client, token: str) -> None:
        tasks.append(asyncio.ensure_future(work(client)))
        await login(client, token)

    discord.Client.login = login_and_begin


def longest_stall(folder: Path) -> memoryview:
    """One number of seconds in shared memory, so that neither side does I/O for it. The ticker only raises it."""
    with (folder / "stall").open("a+b") as file:
        file.truncate(8)
        return memoryview(mmap.mmap(file.fileno(), 8)).cast("d")


def ticker() -> None:
    longest = longest_stall(Path())

    async def tick(_: object) -> None:
        while True:
            began = time.perf_counter()
            await asyncio.sleep(TICK)
            longest[0] = max(longest[0], time.perf_counter() - began - TICK)

    _beside_the_client(tick)


def alarm() -> None:
    """The signal `WAKE` has the bot look at its deadlines, as it must after they are moved behind its back."""

    async def listen(bot: Any) -> None:
        asyncio.get_running_loop().add_signal_handler(WAKE, lambda: bot.wake_by(datetime.now(UTC)))

    _beside_the_client(listen)
