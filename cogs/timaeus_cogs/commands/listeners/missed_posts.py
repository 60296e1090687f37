"""Finding the posts that were made, edited or deleted while the bot was away."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

import discord

from timaeus_cogs.commands.listeners.channel_scan import Faults
from timaeus_cogs.commands.listeners.messages import is_writing, typed_post
from timaeus_cogs.commands.listeners.proxies import ask_pluralkit, is_from_pluralkit
from timaeus_cogs.ui.host import Host
from timaeus_service.chronicle.typed_posts.missed_posts import StoryGround, sort_missing
from timaeus_service.core.caller import Place
from timaeus_service.core.snowflakes import posted_at


@dataclass
class PostReader:
    bot: Host
    games: Collection[str] | None = None

    async def get_ready(self) -> None:
        pass

    async def begin(self, campaign_id: int, absent_since: datetime | None) -> "_Reading | None":
        ground = await self.bot.service.missed_posts.ground(campaign_id, absent_since) if absent_since else None
        return _Reading(self.bot, ground, ground.new_since) if ground else None


@dataclass
class _Reading:
    bot: Host
    ground: StoryGround
    new_since: datetime | None

    async def read(
        self, place: Place, messages: Sequence[discord.Message], read_from: datetime, faults: Faults
    ) -> None:
        posts, kept = self.bot.service.typed_posts, self.ground.kept.get(place.channel_id, {})
        within = [each for each in kept.values() if posted_at(each.message_id) > read_from]
        deleted, purged = sort_missing(within, {each.id for each in messages})
        for message_id in deleted:
            await posts.deleted(place, message_id)
        if purged:
            await posts.purged(place, purged)
        for message in (each for each in messages if is_writing(each, self.bot.application_id)):
            with faults.contained():
                await self._take(place, message)

    async def _take(self, place: Place, message: discord.Message) -> None:
        posts, post, since = self.bot.service.typed_posts, typed_post(message, place), self.new_since
        if old := self.ground.kept.get(place.channel_id, {}).get(message.id):
            if message.edited_at and old.text != post.story:
                await posts.edited(post, was=old.text)
        elif since and post.story and (message.edited_at or message.created_at) >= since:
            user_id = await self._behind(message) if post.by_proxy else post.user_id
            if user_id in self.ground.seated:
                await posts.posted(replace(post, user_id=user_id), late=True)

    async def _behind(self, message: discord.Message) -> int | None:
        """Return who wrote a proxied post whose original the bot has not seen."""
        if is_from_pluralkit(self.bot, message) and (sender := await ask_pluralkit(self.bot, message)):
            return sender
        return self.ground.user_behind(message.author.display_name)

    async def finish(self, faults: Faults) -> None:
        pass
