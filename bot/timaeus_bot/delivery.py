"""Showing one post in one channel, and never twice."""

import logging
from datetime import datetime, timedelta

import aiohttp
import discord

from timaeus_cogs import permissions, wording
from timaeus_cogs.cards import Card, Page, Picture, illustrate, pages
from timaeus_service.outbox import Dispatch, Outbox

log = logging.getLogger(__name__)

PASSING = (discord.HTTPException, aiohttp.ClientError, OSError)
THREAD_ARCHIVED = 50083
_UNKNOWN_MESSAGE = 10008
_CLOCK_SKEW = timedelta(minutes=5)


def brief(error: Exception) -> str:
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


class Delivery:
    def __init__(self, client: discord.Client, outbox: Outbox, post: Dispatch) -> None:
        self._client = client
        self._outbox = outbox
        self._post = post
        self._channel = client.get_partial_messageable(post.channel_id)

    async def show(self, card: Card) -> None:
        post = self._post
        shown = dict(post.shown.get(post.channel_id, {}))
        if post.sending_since and (found := await self._find_sent(post.sending_since)):
            part = next(part for part in range(len(shown) + 1) if part not in shown)
            await self._outbox.sent(post, part, found.id)
            shown[part] = found.id
            await self._invite_awards(found)
        parts = pages(card, "" if post.direct else " ".join(f"<@{user_id}>" for user_id in wording.called(post)))
        for part, page in enumerate(parts):
            picture = card.picture if page is parts[-1] and self._may_attach() else None
            if part not in shown or not await self._edit(part, shown[part], page, picture):
                await self._send(part, page, picture)
        for part in shown.keys() - range(len(parts)):
            await self._delete(part, shown[part])

    def _may_attach(self) -> bool:
        granted = permissions.granted(self._client.get_channel(self._post.channel_id))
        return granted is None or granted.attach_files

    async def _find_sent(self, since: datetime) -> discord.Message | None:
        """Posts go one at a time, so a message of ours that the books do not know is the one in doubt."""
        async for message in self._channel.history(limit=None, after=since - _CLOCK_SKEW, oldest_first=False):
            ours = message.author == self._client.user and message.type is discord.MessageType.default
            if ours and message.interaction_metadata is None:
                return None if await self._outbox.knows(message.id) else message
        return None

    async def _send(self, part: int, page: Page, picture: Picture | None) -> None:
        post, files = self._post, await illustrate(page, picture)
        await self._outbox.sending(post, discord.utils.utcnow())
        users = [discord.Object(user_id) for user_id in wording.called(post)]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
        message = await self._channel.send(**page, files=files, nonce=post.nonce(part), allowed_mentions=mentions)
        await self._outbox.sent(post, part, message.id)
        await self._invite_awards(message)

    async def _invite_awards(self, message: discord.Message) -> None:
        try:
            if self._post.reaction:
                await message.add_reaction(self._post.reaction)
        except PASSING as error:
            log.warning("Could not react to post %d: %s", self._post.post_id, brief(error))

    async def _edit(self, part: int, message_id: int, page: Page, picture: Picture | None) -> bool:
        """Says whether it could. A message that is gone, or in an archived thread, is sent anew."""
        files = await illustrate(page, picture)
        try:
            await self._channel.get_partial_message(message_id).edit(
                content=page["content"] or None, embeds=page["embeds"], view=page.get("view"), attachments=files
            )
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_MESSAGE, THREAD_ARCHIVED):
                raise
            await self._outbox.forget(self._post, part)
            return False
        return True

    async def _delete(self, part: int, message_id: int) -> None:
        try:
            await self._channel.get_partial_message(message_id).delete()
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_MESSAGE, THREAD_ARCHIVED):
                raise
        await self._outbox.forget(self._post, part)
