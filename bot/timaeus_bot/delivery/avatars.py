"""Finding a working link to a character's portrait."""

import asyncio
import logging
from collections import defaultdict

import discord

from timaeus_bot.delivery.sending import Delivery, brief, may_attach
from timaeus_bot.delivery.webhooks import Webhooks
from timaeus_cogs.ui.access.channel_access import may_pass
from timaeus_cogs.ui.host import Host
from timaeus_cogs.wording import posts
from timaeus_service.posts.outbox import Dispatch, Outbox

log = logging.getLogger(__name__)


class Avatars:
    def __init__(self, client: Host, outbox: Outbox, webhooks: Webhooks) -> None:
        self._client = client
        self._outbox = outbox
        self._webhooks = webhooks
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def url(self, speech: Dispatch, character: str) -> str | None:
        """Return a link to a portrait. Its upload is read each time, which gives a fresh link and shows it is there."""
        async with self._turns[speech.campaign_id]:
            uploads = await self._outbox.uploads(speech.campaign_id, character)
            if uploads is None:
                return None
            for message_id, channel_id in uploads.items():
                if url := await self._read(channel_id, message_id):
                    return url
            try:
                return await self._upload(speech, character)
            except discord.HTTPException as error:
                if may_pass(error):
                    raise
                log.warning("Post %d goes without its portrait: %s", speech.post_id, brief(error))
                return None

    async def _upload(self, speech: Dispatch, character: str) -> str | None:
        post = await self._outbox.upload_again(speech, character)
        if post and post.sending_since:
            await Delivery(self._client, self._outbox, post, self._webhooks).settle()
            post = await self._outbox.upload_again(speech, character)
        if post is None or not may_attach(self._client, post.channel_id):
            return None
        delivery = Delivery(self._client, self._outbox, post, self._webhooks)
        await delivery.show(posts.word(post.event, post))
        return await self._read(post.channel_id, delivery.shown[0])

    async def _read(self, channel_id: int, message_id: int) -> str | None:
        try:
            message = await self._client.get_partial_messageable(channel_id).fetch_message(message_id)
        except (discord.NotFound, discord.Forbidden):
            return None
        # Discord leaves a file that an embed shows out of the attachments.
        links = (*(each.url for each in message.attachments), *(each.image.url for each in message.embeds))
        return next(filter(None, links), None)
