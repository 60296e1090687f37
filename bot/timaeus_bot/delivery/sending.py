"""Showing one post in one channel, and never twice."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import aiohttp
import discord

from timaeus_bot.delivery.webhooks import UNKNOWN_WEBHOOK, Route, Webhooks, allowed_name
from timaeus_cogs.commands.table import threads
from timaeus_cogs.ui.access import permissions
from timaeus_cogs.ui.host import Host
from timaeus_cogs.ui.widgets.cards import Card, Page, Picture, Voice, illustrate, pages, voiced_pages
from timaeus_cogs.wording import posts
from timaeus_service.chronicle.entries import Reposted
from timaeus_service.posts.outbox import Dispatch, Outbox

log = logging.getLogger(__name__)

PASSING = (discord.HTTPException, aiohttp.ClientError, OSError)
THREAD_ARCHIVED, THREAD_LOCKED = 50083, 160005
UNKNOWN_MESSAGE, _ANOTHERS_MESSAGE, _MISSING_PERMISSIONS, _BAD_BODY = 10008, 50005, 50013, 50035
_CLOCK_SKEW = timedelta(minutes=5)

Avatar = Callable[[Dispatch, str], Awaitable[str | None]]


class CannotEmbed(Exception):
    """The bot lacks Embed Links, without which Discord would accept the post and silently drop its cards."""

    def __init__(self, granted: discord.Permissions, channel: object) -> None:
        super().__init__()
        self.lacking = permissions.missing(granted, channel)
        self.takes_text = (
            granted.send_messages_in_threads if isinstance(channel, discord.Thread) else granted.send_messages
        )


def brief(error: Exception) -> str:
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def may_attach(client: discord.Client, channel_id: int) -> bool:
    granted = permissions.granted(client.get_channel(channel_id))
    return granted is None or granted.attach_files


async def _invite_awards(post: Dispatch, message: discord.PartialMessage) -> None:
    try:
        if post.reaction:
            await message.add_reaction(post.reaction)
    except PASSING as error:
        log.warning("Could not react to post %d: %s", post.post_id, brief(error))


class Delivery:
    def __init__(
        self, client: Host, outbox: Outbox, post: Dispatch, webhooks: Webhooks, avatar: Avatar | None = None
    ) -> None:
        self._client = client
        self._outbox = outbox
        self._post = post
        self._webhooks = webhooks
        self._avatar = avatar
        self._channel = client.get_partial_messageable(post.channel_id)
        self._hooks = dict(post.hooks)
        self.shown = dict(post.shown.get(post.channel_id, {}))
        """The ids of the post's messages in this channel, by part."""
        self._has_files = isinstance(post.event, Reposted) and post.event.has_files
        """Whether the first message has someone's attachments, of which there is no other copy."""
        self._completes = False
        self.is_recorded = False
        """Whether the outbox has been told that the post is delivered, along with its last message."""

    async def settle(self) -> None:
        """Find out whether the send that is in doubt happened. The post may be bound for another channel by now."""
        post = self._post
        there = replace(post, channel_id=post.sending_in or post.channel_id)
        try:
            found = post.sending_since and await self._find_sent(there, post.sending_since)
        except (discord.NotFound, discord.Forbidden):
            if there.channel_id == post.channel_id:
                raise
            found = None
        if not found:
            await self._outbox.not_sent(post)
            return
        shown = post.shown.get(there.channel_id, {})
        part = next(part for part in range(len(shown) + 1) if part not in shown)
        await self._outbox.sent(there, part, found.id)
        await _invite_awards(post, found)

    async def _find_sent(self, post: Dispatch, since: datetime) -> discord.Message | None:
        """Find the send in doubt. Posts go one at a time, so it is our latest message, if that is unrecorded.

        What the bot says outside any campaign, in its greeting and in `timaeus check`, is silent and is passed over.
        """
        channel = self._client.get_partial_messageable(post.channel_id)
        async for message in channel.history(limit=None, after=since - _CLOCK_SKEW, oldest_first=False):
            is_bots = message.author == self._client.user and not message.flags.suppress_notifications
            ours = message.webhook_id == post.sending_by if post.sending_by else is_bots
            if ours and message.type is discord.MessageType.default and message.interaction_metadata is None:
                return None if await self._outbox.knows(message.id) else message
        return None

    async def show(self, card: Card, *, completes: bool = False) -> None:
        """Send or edit the post's messages.

        A post keeps the sender that it began with, for as long as it can. With `completes`, the caller has nothing more
        to do for the post once it has been shown.
        """
        self._completes = completes
        hooked = any(message_id in self._hooks for message_id in self.shown.values())
        speaks = hooked or (not self.shown and card.voice and card.voice.text)
        route = await self._webhooks.route(self._post.channel_id) if speaks else None
        try:
            await self._show(card, route)
        except discord.HTTPException as error:
            if route and error.code == UNKNOWN_WEBHOOK:
                await self._show(card, await self._webhooks.route(self._post.channel_id))
            elif error.code == THREAD_ARCHIVED and await threads.reopen(self._client, self._post.channel_id):
                await self._show(card, route)
            elif route and error.code == _BAD_BODY and not self.shown:  # Discord does not list every name it forbids.
                await self._show(card, None)
            else:
                if error.code in (THREAD_ARCHIVED, THREAD_LOCKED) and await self._outbox.may_show_own_words(self._post):
                    for part in [part for part, each in self.shown.items() if each not in self._post.current]:
                        await self._leave_standing(part)
                raise

    async def copy(self, card: Card, original: discord.Message | None = None) -> bool:
        """Send the parts of a typed post's copy that are not up yet. Return False if the channel has no webhook."""
        if (route := await self._webhooks.route(self._post.channel_id)) is None:
            return False
        flags = original.flags if original else discord.MessageFlags()
        for part, page in enumerate(voiced_pages(card) or [Page(content="", embeds=[])]):
            if part not in self.shown:
                attachments = original.attachments if original and part == 0 else ()
                extras = {
                    "files": [await each.to_file(spoiler=each.is_spoiler()) for each in attachments],
                    "suppress_embeds": flags.suppress_embeds,
                    "silent": flags.suppress_notifications,
                }
                await self._send(part, page, extras, route, card.voice, completes=False)
        return True

    async def take_down(self) -> None:
        """Delete the post's messages in this channel, or give them up if the bot can no longer change them."""
        try:
            channel = await threads.find_channel(self._client, self._post.channel_id)
            granted = permissions.granted(channel)
            if isinstance(channel, discord.Thread) and channel.archived:
                await threads.reopen(self._client, channel.id)
            if granted is None or granted.view_channel:
                hooked = any(message_id in self._hooks for message_id in self.shown.values())
                route = await self._webhooks.route(channel.id) if hooked else None
                for part in list(self.shown):
                    await self._delete(part, route)
        except discord.NotFound:  # The channel is gone, and its messages with it.
            for part in list(self.shown):
                await self._forget(part)
        except discord.HTTPException as error:
            if error.status not in (400, 403):
                raise
        for part in list(self.shown):
            await self._leave_standing(part)

    async def _show(self, card: Card, route: Route | None) -> None:
        post = self._post
        mentions = "" if post.direct else " ".join(f"<@{user_id}>" for user_id in posts.called(post))
        card = card if post.direct else card.with_mentions(self._client.command_ids)  # Commands work only in servers.
        parts = (voiced_pages if route else pages)(card, mentions)
        if any(page["embeds"] for page in parts):
            await self._require_embeds()
        for part, page in enumerate(parts):
            picture = card.picture if page is parts[-1] and may_attach(self._client, post.channel_id) else None
            if part not in self.shown or not await self._edit(part, page, picture, route):
                is_last = part == max(len(parts) - 1, *self.shown, 0)
                extras = {"files": await illustrate(page, picture)}
                await self._send(part, page, extras, route, card.voice, completes=self._completes and is_last)
        for part in sorted(self.shown.keys() - range(len(parts))):
            await self._delete(part, route)

    async def _require_embeds(self) -> None:
        if not self._post.direct:
            channel = await threads.find_channel(self._client, self._post.channel_id)
            if (granted := permissions.granted(channel)) and not granted.embed_links:
                raise CannotEmbed(granted, channel)

    def _can_change(self, part: int, route: Route | None) -> bool:
        return self._hooks.get(self.shown[part]) == (route.hook.id if route else None)

    async def _send(
        self,
        part: int,
        page: Page,
        extras: Mapping[str, object],
        route: Route | None,
        voice: Voice | None,
        *,
        completes: bool,
    ) -> None:
        post, hook_id = self._post, route.hook.id if route else None
        users = [discord.Object(user_id) for user_id in posts.called(post)]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
        options: dict[str, Any] = {"allowed_mentions": mentions, **extras, **page}
        if route and voice:
            options["username"] = allowed_name(voice.name)
            if self._avatar and (url := await self._avatar(post, voice.name)):
                options["avatar_url"] = url
        await self._outbox.sending(post, discord.utils.utcnow(), hook_id)
        if route:
            message_id = (await route.hook.send(**options, thread=route.thread, wait=True)).id
            self._hooks[message_id] = route.hook.id
        else:
            message_id = (await self._channel.send(**options, nonce=post.nonce(part))).id
        await self._outbox.sent(post, part, message_id, completes=completes)
        self.shown[part], self.is_recorded = message_id, completes
        await _invite_awards(post, self._channel.get_partial_message(message_id))

    async def _edit(self, part: int, page: Page, picture: Picture | None, route: Route | None) -> bool:
        """Edit one part, and say whether that worked. A deleted or another sender's message must be sent anew."""
        if not self._can_change(part, route):
            if self.shown[part] in self._post.current:
                return True
            await (self._leave_standing(part) if self._has_files and part == 0 else self._delete(part, route))
            return False
        changes: dict[str, Any] = {
            "attachments": discord.utils.MISSING if self._has_files else await illustrate(page, picture),
            "content": page["content"] or None,
            "embeds": page["embeds"],
            "view": page.get("view"),
            "allowed_mentions": discord.AllowedMentions.none(),
        }
        try:
            if route:
                await route.hook.edit_message(self.shown[part], **changes, thread=route.thread)
            else:
                await self._channel.get_partial_message(self.shown[part]).edit(**changes)
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MESSAGE:
                await self._forget(part)
            elif error.code == _ANOTHERS_MESSAGE:  # The bot has moved to another application since.
                await self._delete(part, route)
            else:
                raise
            return False
        return True

    async def _delete(self, part: int, route: Route | None) -> None:
        message_id, granted = self.shown[part], permissions.granted(self._client.get_channel(self._post.channel_id))
        try:
            if route and self._can_change(part, route):
                await route.hook.delete_message(message_id, thread=route.thread)
            elif message_id not in self._hooks or (granted and granted.manage_messages):
                await self._channel.get_partial_message(message_id).delete()
            else:
                await self._leave_standing(part)
                return
        except discord.HTTPException as error:
            if error.code == _MISSING_PERMISSIONS:
                await self._leave_standing(part)
                return
            if error.code != UNKNOWN_MESSAGE:
                raise
        await self._forget(part)

    async def _leave_standing(self, part: int) -> None:
        """Give up a message that cannot be changed. If it has words that can be taken back, the GM is told."""
        if await self._outbox.may_show_own_words(self._post):
            await self._outbox.left_standing(self._post, part, self.shown[part])
        await self._forget(part)

    async def _forget(self, part: int) -> None:
        await self._outbox.forget(self._post, part)
        del self.shown[part]
