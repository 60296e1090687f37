"""Keeping open the threads in which play goes on, and the wording of a year's thread."""

import logging

import discord

from timaeus_cogs.plugins.registry import guide_to
from timaeus_cogs.ui.access.channel_access import UNREACHABLE
from timaeus_cogs.ui.host import Cog, Host
from timaeus_cogs.ui.text.markup import advice, bold, clip
from timaeus_cogs.ui.widgets.cards import Card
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
    except UNREACHABLE as error:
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


class ThreadCog(Cog):
    @Cog.listener()
    async def on_ready(self) -> None:
        """Reopen the threads in use. This runs as a job, so that it is tried again if it fails."""
        self.bot.run_by("threads", discord.utils.utcnow(), self._reopen_threads)

    @Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Check the threads again, since one may have been archived during its server's outage."""
        if self.bot.is_ready():
            await self.on_ready()

    async def _reopen_threads(self) -> None:
        """Reopen each thread in use that is not cached as open. A `get_channel` for each would search every server."""
        doubtful = set(await self.bot.service.outbox.threads.in_use())
        for guild in self.bot.guilds:
            doubtful -= {channel.id for channel in guild.channels}
            doubtful -= {thread.id for thread in guild.threads if not (thread.archived or thread.locked)}
        for thread_id in sorted(doubtful):
            await keep_open(self.bot, thread_id)

    @Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        state = event.data["thread_metadata"]
        if state["archived"] or state.get("locked"):
            await keep_open(self.bot, event.thread_id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        if await self.bot.service.outbox.threads.is_in_use(event.thread_id):
            await self.bot.service.outbox.threads.lost(event.thread_id)
