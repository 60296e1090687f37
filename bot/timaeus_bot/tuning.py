"""Settings of the interpreter and of discord.py that matter once there are thousands of tables."""

import gc
import sys
import time

from discord.http import HTTPClient

_SWITCH_SECONDS = 0.001
_YOUNG_OBJECTS = 10_000
_TIDYING_SECONDS = 5


def tune_interpreter() -> None:
    """For a process that is the bot's alone, once everything is imported."""
    # While a thread makes a book, the event loop waits this long for the interpreter after each of its system calls.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # The modules will never be garbage, and most of what a command makes is gone before so many objects have piled up.
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, 3)


def tidy_rate_limits(http: HTTPClient) -> None:
    """Forget those that have run out, every few seconds.

    discord.py keeps each for five minutes, and goes over them all whenever it meets a new one. A rescan of thousands
    of channels would make that quadratic. If a later version has no such private method, this does nothing.
    """
    due = 0.0

    def tidy() -> None:
        nonlocal due
        if (now := time.monotonic()) >= due:
            due = now + _TIDYING_SECONDS
            *others, _just_made = http._buckets.items()
            for key, limit in others:
                if not limit.outgoing and (limit.expires is None or limit.is_expired()):
                    del http._buckets[key]

    vars(http)["_try_clear_expired_ratelimits"] = tidy
