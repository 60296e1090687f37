"""Work that the libraries do for a bot, and that a test proves nothing by. These use the libraries' private parts."""

import asyncio
from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

import aiosqlite
import simcord.env

_MOST_TURNS = 200
"""simcord gets a look after so many turns of the loop, or a bot that never rests could not be timed out."""


def _end_at_rest(loop, rest, turns):
    if loop._ready and turns:
        type(loop).call_soon(loop, _end_at_rest, loop, rest, turns - 1)  # simcord watches the loop's own method.
    elif not rest.done():
        rest.set_result(None)


async def _sleep(seconds):
    loop = asyncio.get_running_loop()
    if seconds or not loop._ready:
        return await asyncio.sleep(seconds)
    _end_at_rest(loop, rest := loop.create_future(), _MOST_TURNS)
    return await rest


def settle_when_at_rest():
    """Have simcord ask whether the bot has finished only when nothing is ready to run, and not every 2 ms."""
    simcord.env.asyncio = SimpleNamespace(**{**vars(asyncio), "sleep": _sleep})


def _others_want_a_turn(loop):
    timer_is_due = loop._scheduled and loop._scheduled[0].when() <= loop.time()
    has_sockets = len(loop._selector.get_map()) > 1
    ready = loop._ready.copy()  # Another thread may add to it at any moment.
    return timer_is_due or has_sockets or any(each._callback is not _end_at_rest for each in ready)


async def _execute(connection, function, *arguments, **options):
    if not connection._running or not connection._connection:
        raise ValueError("Connection closed")
    if function.__name__ in ("execute", "commit"):
        connection.statements += 1
        # The turn that is given regardless lets simcord time out a bot that queries without end.
        if connection.statements % 50 == 0 or _others_want_a_turn(asyncio.get_running_loop()):
            await asyncio.sleep(0)
    if arguments[:1] == ("PRAGMA synchronous=FULL",):
        arguments = ("PRAGMA synchronous=OFF",)
    return function(*arguments, **options)


def _run_at_once(job):
    future, function = job
    try:
        result = function()
    except Exception as error:
        if not future:
            raise
        future.set_exception(error)
    else:
        if future:
            future.set_result(result)


def _connect(connection):
    connection._tx, connection.statements = SimpleNamespace(put_nowait=_run_at_once), 0
    return connection._connect().__await__()


@contextmanager
def sqlite_on_the_event_loop():
    """Run SQLite where it is awaited, since the trips to aiosqlite's thread double a test's time.

    Any other task that can run still gets a turn before each statement. Commits do not wait for the disk, which would
    hold up the loop.
    """
    with mock.patch.multiple(aiosqlite.Connection, __await__=_connect, _execute=_execute):
        yield
