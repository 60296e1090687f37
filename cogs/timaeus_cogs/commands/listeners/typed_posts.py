"""Hearing what people type, edit and delete, and their say in whether it is kept."""

import asyncio
from dataclasses import replace

import discord

from timaeus_cogs.commands.listeners.messages import is_writing, typed_post
from timaeus_cogs.commands.listeners.missed_posts import PostReader
from timaeus_cogs.commands.listeners.proxies import Originals, ask_pluralkit, is_from_pluralkit
from timaeus_cogs.commands.listeners.reposting import STILL_KEPT, copyable
from timaeus_cogs.commands.listeners.rescans import RescanCog
from timaeus_cogs.ui.access.channel_access import place_of
from timaeus_cogs.ui.host import Cog, Host
from timaeus_cogs.ui.request import Request
from timaeus_cogs.wording.posts import KEEP_MINE, LEAVE_MINE_OUT
from timaeus_service.chronicle.typed_posts.opting_out import KeepMyPosts
from timaeus_service.core.caller import Place

_FILING_SECONDS = 2
"""PluralKit files a post only after it has sent it."""


async def _choose(request: Request, *, keep: bool) -> None:
    campaign = await request.manage(KeepMyPosts(keep))
    if keep:
        when = "from now on" if campaign.keeps_posts else "whenever this campaign keeps posts, which it does not now"
        await request.say(f"Your posts will be kept {when}.", LEAVE_MINE_OUT(campaign.id))
    else:
        but = f" {STILL_KEPT}" if campaign.reposts else ""
        await request.say(
            "Your posts are left out from now on. To take out one that has been kept, delete the post, or find it "
            f"with `/chronicle year`. `/privacy erase` deletes all that you have written.{but}",
            KEEP_MINE(campaign.id),
        )


@LEAVE_MINE_OUT.pressed
async def _leave_out(request: Request) -> None:
    await _choose(request, keep=False)


@KEEP_MINE.pressed
async def _keep(request: Request) -> None:
    await _choose(request, keep=True)


class TypedPostCog(Cog):
    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._posts = bot.service.typed_posts
        self._originals = Originals()

    async def cog_load(self) -> None:
        if self._posts.can_read:
            RescanCog.of(self.bot).readers.append(PostReader(self.bot))

    def _is_strangers_thread(self, place: Place, channel: object) -> bool:
        """Say whether this is a private thread that the bot has not opened for a scene, and that is not bound."""
        if not (isinstance(channel, discord.Thread) and channel.is_private()):
            return False
        is_ours = self.bot.user and channel.owner_id == self.bot.user.id
        return not is_ours and not self._posts.listening.wants_posts_in(replace(place, parent_id=None))

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild is None or not is_writing(message, self.bot.application_id):
            return
        place = place_of(message.guild.id, message.channel.id, message.channel)
        if not self._posts.listening.wants_posts_in(place) or self._is_strangers_thread(place, message.channel):
            return
        post = typed_post(message, place)
        if not post.by_proxy:
            self._originals.note(message)
            post = replace(post, copyable=copyable(message))
        elif match := self._originals.behind(message):
            copy_of = match.original.message_id if match.is_whole else None
            post = replace(post, user_id=match.original.user_id, text=match.text, copy_of=copy_of)
        elif post.story and is_from_pluralkit(self.bot, message):
            await asyncio.sleep(_FILING_SECONDS)
            post = replace(post, user_id=await ask_pluralkit(self.bot, message))
        if post.user_id:
            await self._posts.posted(post)

    def _place_of_change(self, guild_id: int | None, channel_id: int) -> Place | None:
        """Return the place of an edit or a deletion, if it may matter. An archived thread is not in the cache."""
        if (guild := self.bot.get_guild(guild_id or 0)) is None:
            return None
        place = place_of(guild.id, channel_id, channel := guild.get_channel_or_thread(channel_id))
        return place if channel is None or self._posts.listening.wants_changes_in(place) else None

    @Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        # Discord also sends this when it adds a link's preview, which is no edit.
        is_edit = (
            self._posts.can_read and event.message.edited_at and is_writing(event.message, self.bot.application_id)
        )
        if is_edit and (place := self._place_of_change(event.guild_id, event.channel_id)):
            await self._posts.edited(typed_post(event.message, place))

    @Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if place := self._place_of_change(event.guild_id, event.channel_id):
            await self._posts.deleted(place, event.message_id)
            await self.bot.service.outbox.deleted([event.message_id])

    @Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if place := self._place_of_change(event.guild_id, event.channel_id):
            await self._posts.purged(place, event.message_ids)
            await self.bot.service.outbox.deleted(event.message_ids)
