"""What a check finds. People paste findings in public, so none quotes a name, a post or an answer from Discord."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from enum import StrEnum
from typing import NamedTuple

import aiohttp
import discord

from timaeus_bot.delivery.sending import brief
from timaeus_cogs.ui.access.channel_access import may_pass

PATIENCE_SECONDS = 20
"""How long one step may take."""


class Verdict(StrEnum):
    RIGHT = "ok"
    NOTE = "note"
    """The bot works, but the host may want to change something."""
    FAILED = "FAILED"


class Finding(NamedTuple):
    verdict: Verdict
    subject: str
    text: str


Tell = Callable[[Finding], None]


def right(subject: str, text: str) -> Finding:
    return Finding(Verdict.RIGHT, subject, text)


def note(subject: str, text: str) -> Finding:
    return Finding(Verdict.NOTE, subject, text)


def failed(subject: str, text: str) -> Finding:
    return Finding(Verdict.FAILED, subject, text)


class Fault(Exception):
    """A step has failed. The message says what is wrong, and how to mend it."""


@asynccontextmanager
async def attempt(subject: str, tell: Tell) -> AsyncIterator[None]:
    """Run one step within its time. Any error is told as a failure, and the check goes on."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            yield
    except Exception as error:  # noqa: BLE001 - a traceback could show the token
        tell(failed(subject, explain(error)))


def explain(error: BaseException) -> str:
    match error:
        case Fault():
            return str(error)
        case discord.GatewayNotFound(__cause__=discord.HTTPException() as cause):
            return explain(cause)
        case discord.Forbidden():
            return f"Discord forbade it ({brief(error)}). Look at the bot's role, and at the channel's permissions."
        case discord.HTTPException() if may_pass(error):
            return f"Discord is in trouble, or is limiting this address ({brief(error)}). Try again later."
        case discord.HTTPException():
            return f"Discord refused it ({brief(error)}). Unless AutoMod blocked it, please report this as a bug."
        case TimeoutError():
            return f"Discord gave no answer in {PATIENCE_SECONDS} seconds. Check the network, and try again."
        case aiohttp.ClientError() | OSError():
            return f"Discord cannot be reached ({brief(error)}). Check the network and any firewall."
    return f"The check stopped at an unexpected {type(error).__name__}. Please report this as a bug."
