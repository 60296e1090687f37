"""Settings of the interpreter and of discord.py that matter once there are thousands of tables."""

import gc
import sys
import time

from discord.http import HTTPClient

_SWITCH_SECONDS = 0.001
_YOUNG_OBJECTS = 10_000
_TIDYING_SECONDS = 60


def tune_interpreter() -> None:
    """For a process that is the bot's alone, once everything is imported."""
    # While a thread makes a book, the event loop waits this long for the interpreter after each of its system calls.
    sys.setswitchinterval(_SWITCH_SECONDS)
    # The modules will never be garbage, and most of what a command makes is gone before so many objects have piled up.
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, 3)


def tidy_rate_limits_seldom(http: HTTPClient) -> None:
    """discord.py goes over every channel's rate limit each time that it meets a new one, which is quadratic."""
    tidy, due = getattr(http, "_try_clear_expired_ratelimits", None), 0.0

    def tidy_if_due() -> None:
        nonlocal due
        if tidy and (now := time.monotonic()) >= due:
            due = now + _TIDYING_SECONDS
            tidy()

    vars(http)["_try_clear_expired_ratelimits"] = tidy_if_due
