"""Delivering the outbox: in order for each channel, and never twice."""

import logging
from collections import Counter
from datetime import UTC, datetime, timedelta

import aiohttp
import discord

from timaeus_bot.errands import Errands
from timaeus_bot.timers import Timers
from timaeus_cogs import permissions, wording
from timaeus_cogs.cards import Page
from timaeus_service.outbox import Dispatch, Outbox

log = logging.getLogger(__name__)

FIRST_RETRY = timedelta(seconds=10)
LONGEST_RETRY = timedelta(minutes=15)
_CLOCK_SKEW = timedelta(minutes=5)

_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE = 10003, 10008
_THREAD_ARCHIVED, _THREAD_LOCKED = 50083, 160005
_NEVER_ACCEPTED = {50035: "Discord would not take it.", 200000: "This server's AutoMod blocked it."}
_PASSING = (discord.HTTPException, aiohttp.ClientError, OSError)


class Courier:
    def __init__(self, client: discord.Client, outbox: Outbox, timers: Timers) -> None:
        self._client = client
        self._outbox = outbox
        self._timers = timers
        self._failures: Counter[int] = Counter()
        self.errands = Errands(self._round, self._retry_later)

    async def start(self) -> None:
        for campaign_id in await self._outbox.campaigns_waiting():
            self.errands.request(campaign_id)

    async def _round(self, campaign_id: int) -> None:
        """Deliver all that can be. A channel that fails keeps its posts in order, and holds up no other."""
        failed: set[int] = set()
        while post := await self._outbox.next(campaign_id, failed):
            if not await self._try(post):
                failed.add(post.channel_id)
        if failed:
            self._retry_later(campaign_id)
        else:
            del self._failures[campaign_id]

    def _retry_later(self, campaign_id: int) -> None:
        delay = min(FIRST_RETRY * 2 ** min(self._failures[campaign_id], 10), LONGEST_RETRY)
        self._failures[campaign_id] += 1
        moment = datetime.now(UTC) + delay
        self._timers.ring_by(f"posts:{campaign_id}", moment, lambda: self.errands.request(campaign_id))

    async def _try(self, post: Dispatch) -> bool:
        """Says whether the channel's next post may follow."""
        try:
            pages = wording.messages(post)
        except Exception:
            log.exception("Post %d cannot be worded", post.post_id)
            await self._outbox.stuck(post, "I could not put it into words.", drop=True)
            return True
        try:
            await self._deliver(post, pages)
        except _PASSING as error:
            log.warning("Post %d did not reach channel %d: %s", post.post_id, post.channel_id, _brief(error))
            return isinstance(error, discord.HTTPException) and await self._refused(post, error)
        await self._outbox.delivered(post)
        return True

    async def _refused(self, post: Dispatch, error: discord.HTTPException) -> bool:
        if error.code in _NEVER_ACCEPTED:
            await self._outbox.stuck(post, _NEVER_ACCEPTED[error.code], drop=True)
            return True
        if error.code == _UNKNOWN_CHANNEL:
            if await self._outbox.channel_gone(post):
                return True
            await self._outbox.stuck(post, "The play channel is gone: choose another with `/campaign bind`.")
        elif error.code == _THREAD_LOCKED:
            await self._outbox.stuck(post, f"<#{post.channel_id}> is locked: unlock it, or use `/campaign bind`.")
        elif isinstance(error, discord.Forbidden):
            await self._outbox.stuck(post, f"In <#{post.channel_id}>, give me {self._lacking(post.channel_id)}.")
        return False

    def _lacking(self, channel_id: int) -> str:
        channel = self._client.get_channel(channel_id)
        known = isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel
        return (known and permissions.missing(known.permissions_for(known.guild.me))) or "access to write"

    async def _deliver(self, post: Dispatch, pages: list[Page]) -> None:
        channel = self._client.get_partial_messageable(post.channel_id)
        shown = dict(post.messages)
        if post.sending_since and (found := await self._find_sent(channel, post.sending_since)):
            part = next(part for part in range(len(shown) + 1) if part not in shown)
            await self._outbox.sent(post, part, found.id)
            shown[part] = found.id
            await self._invite_awards(post, found)
        for part, page in enumerate(pages):
            if part not in shown or not await self._edit(post, part, channel.get_partial_message(shown[part]), page):
                await self._send(post, part, channel, page)
        for part in shown.keys() - range(len(pages)):
            await self._delete(post, part, channel.get_partial_message(shown[part]))

    async def _find_sent(self, channel: discord.PartialMessageable, since: datetime) -> discord.Message | None:
        """Posts go one at a time, so a message of ours that the books do not know is the one in doubt."""
        async for message in channel.history(limit=None, after=since - _CLOCK_SKEW, oldest_first=False):
            ours = message.author == self._client.user and message.type is discord.MessageType.default
            if ours and message.interaction_metadata is None:
                return None if await self._outbox.knows(message.id) else message
        return None

    async def _send(self, post: Dispatch, part: int, channel: discord.PartialMessageable, page: Page) -> None:
        await self._outbox.sending(post, discord.utils.utcnow())
        users = [discord.Object(user_id) for user_id in wording.called(post)]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
        message = await channel.send(**page, nonce=post.nonce(part), allowed_mentions=mentions)
        await self._outbox.sent(post, part, message.id)
        await self._invite_awards(post, message)

    async def _invite_awards(self, post: Dispatch, message: discord.Message) -> None:
        try:
            if post.reaction:
                await message.add_reaction(post.reaction)
        except _PASSING as error:
            log.warning("Could not react to post %d: %s", post.post_id, _brief(error))

    async def _edit(self, post: Dispatch, part: int, message: discord.PartialMessage, page: Page) -> bool:
        """Says whether it could. A message that is gone, or in an archived thread, is sent anew."""
        try:
            await message.edit(content=page["content"] or None, embeds=page["embeds"], view=page.get("view"))
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_MESSAGE, _THREAD_ARCHIVED):
                raise
            await self._outbox.forget(post, part)
            return False
        return True

    async def _delete(self, post: Dispatch, part: int, message: discord.PartialMessage) -> None:
        try:
            await message.delete()
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_MESSAGE, _THREAD_ARCHIVED):
                raise
        await self._outbox.forget(post, part)


def _brief(error: Exception) -> str:
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
