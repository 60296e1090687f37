"""Replacing a typed post with a copy under its character's name, so that one of the two is always there."""

import logging
from datetime import timedelta

import discord

from timaeus_bot.delivery.sending import UNKNOWN_MESSAGE, Delivery, brief
from timaeus_cogs.commands.listeners.proxies import words_of
from timaeus_cogs.commands.listeners.reposting import can_be_copied, copy_of
from timaeus_cogs.commands.table.threads import find_channel
from timaeus_cogs.ui.access import permissions
from timaeus_cogs.ui.access.channel_access import may_pass
from timaeus_rules.parsing.speakers import read_tag
from timaeus_service.chronicle.entries import Reposted
from timaeus_service.posts.outbox import Dispatch
from timaeus_service.posts.reposts import Reposts

log = logging.getLogger(__name__)

LATEST = timedelta(minutes=1)
"""A copy that began any later than this would be out of its place in the conversation."""


class Repost:
    """One attempt, which can be cut short anywhere and made again.

    The copy is made from the original as Discord has it, since the bot stores neither attachments nor asides.
    """

    def __init__(
        self, client: discord.Client, reposts: Reposts, post: Dispatch, event: Reposted, delivery: Delivery
    ) -> None:
        self._client = client
        self._reposts = reposts
        self._post = post
        self._event = event
        self._delivery = delivery
        self._was_begun = bool(delivery.shown)

    async def deliver(self) -> None:
        try:
            if await self._replace():
                return
        except discord.HTTPException as error:
            if may_pass(error):
                raise
            log.warning("Post %d stays as it was typed: %s", self._post.post_id, brief(error))
        await self._leave_alone()

    async def _replace(self) -> bool:
        """Put up the copy and then remove the original. Return False if the original must stay."""
        original = await self._original()
        if original and (tagged := read_tag(original.content)):
            is_late = not self._was_begun and discord.utils.utcnow() - original.created_at > LATEST
            if is_late or permissions.missing_to_repost(original.channel) or not can_be_copied(original):
                return False
            if not await self._delivery.copy(copy_of(self._event, tagged.words), original):
                return False
            original = await self._original()  # Someone may have edited it, or reacted to it, meanwhile.
        if original is None:
            await self._follow_deletion()
            return True
        if not can_be_copied(original):
            return False
        try:
            await original.delete()
        except discord.NotFound as error:  # discord.py repeats a request whose answer is an error of Discord's own.
            if error.code != UNKNOWN_MESSAGE:
                raise
        await self._keep_the_copy()
        return True

    async def _original(self) -> discord.Message | None:
        channel = await find_channel(self._client, self._post.channel_id)
        assert isinstance(channel, discord.abc.Messageable)
        try:
            return await channel.fetch_message(self._event.message_id)
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
            return None

    async def _follow_deletion(self) -> None:
        """Take the post back if its original has just been deleted.

        If an earlier attempt left a copy, that stays: the bot removed the original, or else someone who saw both did.
        """
        if self._was_begun:
            await self._delivery.copy(copy_of(self._event, self._event.text))
            await self._keep_the_copy()
        else:
            await self._reposts.deleted(self._post.post_id)

    async def _keep_the_copy(self) -> None:
        await self._reposts.replaced(self._post.post_id, self._post.revision, min(self._delivery.shown.values()))

    async def _leave_alone(self) -> None:
        """Give up the copy. One that an earlier attempt left is taken down only if the original is seen to be there."""
        if self._delivery.shown:
            if self._was_begun and await self._text() is None:
                await self._keep_the_copy()
                return
            await self._delivery.take_down()
        await self._reposts.left_alone(self._post.post_id, await self._text())

    async def _text(self) -> str | None:
        """Return what the original says now, or None if it cannot be reached."""
        try:
            original = await self._original()
        except discord.HTTPException as error:
            if may_pass(error):
                raise
            return None
        return words_of(original) if original else None
