"""Keeping open the threads in which play goes on, and the wording of a year's thread."""

import logging

import aiohttp
import discord

from timaeus_cogs.plugins.registry import guide_to
from timaeus_cogs.ui.cards import Card
from timaeus_cogs.ui.host import Host
from timaeus_cogs.ui.markup import advice, bold, clip
from timaeus_cogs.wording.posts import word
from timaeus_service.posts.outbox import Dispatch
from timaeus_service.posts.threads import NoThread, ThreadLost
from timaeus_service.posts.year_threads import YearThread

log = logging.getLogger(__name__)

NAME_LIMIT = 100


async def find_channel(client: discord.Client, channel_id: int) -> discord.abc.Snowflake:
    """Return a channel, fetching an archived thread. Posts can start before the gateway gives permissions, so wait."""
    if client.get_channel(channel_id) is None:  # A server that has arrived is known in full, whatever others are due.
        await client.wait_until_ready()
    return client.get_channel(channel_id) or await client.fetch_channel(channel_id)


async def reopen(client: discord.Client, thread_id: int) -> bool | None:
    """Unarchive a thread and return True. Return None if it was open, and False if it can no longer be used.

    A locked thread stays locked, since that is a moderator's decision.
    """
    try:
        thread = await client.fetch_channel(thread_id)
        if not isinstance(thread, discord.Thread) or thread.locked:
            return False
        if not thread.archived:
            return None
        await thread.edit(archived=False)
    except discord.HTTPException as error:
        if error.status not in (400, 403, 404):
            raise
        return False
    return True


async def keep_open(bot: Host, thread_id: int) -> None:
    """Reopen a thread in use without waiting for a post, since an archived one takes no reactions or commands."""
    threads = bot.service.outbox.threads
    if isinstance(bot.get_channel(thread_id), discord.abc.GuildChannel):
        return
    try:
        guild = bot.get_guild(await threads.server_using(thread_id) or 0)
        if guild and not guild.unavailable and await reopen(bot, thread_id) is False:
            await threads.lost(thread_id)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        log.warning("Thread %d is left to its next post to reopen: %s", thread_id, type(error).__name__)


def _chapter(post: Dispatch, year: int) -> str:
    return f"{guide_to(post.game).chapter.capitalize()} {year}"


def thread_name(post: Dispatch) -> str:
    assert isinstance(post.event, YearThread)
    return clip(f"{_chapter(post, post.event.year)} · {post.event.campaign}", NAME_LIMIT)


@word.register
def _announced(event: YearThread, post: Dispatch) -> Card:
    where = f"<#{post.thread_id}>" if post.thread_id else "a thread of its own"
    return Card(f"🧵 {bold(_chapter(post, event.year))} is played in {where}.")


@word.register
def _barred(event: NoThread, post: Dispatch) -> Card:
    return Card(f"⚠️ I cannot open a thread for `year-threads`, so play goes on where it is. {advice(event.trouble)}")


@word.register
def _lost(event: ThreadLost, post: Dispatch) -> Card:
    return Card(f"🧵 {bold(_chapter(post, event.year))} goes on in the play channel, since I cannot use its thread.")
