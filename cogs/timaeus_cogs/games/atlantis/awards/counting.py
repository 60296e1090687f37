"""Passing reactions from Discord to the service, with one change to a message at a time."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import timedelta
from weakref import WeakValueDictionary

import discord

from timaeus_cogs.games.atlantis.awards.authors import Authors
from timaeus_cogs.ui.access.channel_access import UNREACHABLE, may_pass, place_of
from timaeus_cogs.ui.host import Host
from timaeus_service.core.caller import Person, Place, message_link
from timaeus_service.core.errors import Unavailable
from timaeus_service.games.atlantis.awards.giving import Awards
from timaeus_service.games.atlantis.awards.message_awards import Post, Reaction
from timaeus_service.games.atlantis.awards.proxies import Lookup
from timaeus_service.games.atlantis.awards.recounts import Shown, Survey
from timaeus_service.games.atlantis.awards.unsaved import Change, Unsaved

log = logging.getLogger(__name__)

OUT_OF_REACH = (discord.NotFound, discord.Forbidden)
_RETRY = timedelta(seconds=30)
_PAGE = 100

Clearance = discord.RawReactionClearEvent | discord.RawReactionClearEmojiEvent


def _reaction(change: Change) -> Reaction:
    return Reaction(change.user_id, change.emoji, change.burst)


class Counting:
    def __init__(self, bot: Host, authors: Authors) -> None:
        self._bot = bot
        self._authors = authors
        self._reactions = bot.service.extension(Awards).reactions
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._unsaved = Unsaved(bot.unsaved_reactions)
        self._saving = asyncio.Lock()
        self._warned: set[tuple[int, int]] = set()
        """Each giver who has been told that their reactions may be lost, with the channel."""

    def _lock(self, message_id: int) -> asyncio.Lock:
        """Return the message's lock. An addition or a recount may wait for Discord, and must not be overtaken."""
        return self._locks.setdefault(message_id, asyncio.Lock())

    async def react(self, guild_id: int, event: discord.RawReactionActionEvent) -> None:
        await self._hear(
            Change(
                kind="remove" if event.event_type == "REACTION_REMOVE" else "add",
                guild_id=guild_id,
                channel_id=event.channel_id,
                message_id=event.message_id,
                made_at=discord.utils.utcnow(),
                emoji=str(event.emoji),
                user_id=event.user_id,
                burst=event.burst,
                author_id=event.message_author_id,
            )
        )

    async def clear(self, guild_id: int, event: Clearance) -> None:
        emoji = str(event.emoji) if isinstance(event, discord.RawReactionClearEmojiEvent) else ""
        await self._hear(Change("clear", guild_id, event.channel_id, event.message_id, discord.utils.utcnow(), emoji))

    async def _hear(self, change: Change) -> None:
        """Save a change, or else queue it and later ones on its message, since Discord reports each only once."""
        try:
            async with self._lock(change.message_id):
                if self._unsaved.has_any_on(change.message_id):
                    self._keep(change)
                    return
                lookup = await self._save(change, late=False)
        except asyncio.CancelledError:  # The process is stopping.
            self._unsaved.keep(change)
            raise
        except Unavailable as error:
            log.error("A reaction must wait. %s", error)
            if not self._keep(change):
                await self._warn(change)
        except UNREACHABLE as error:
            log.warning("A reaction on message %d must wait for Discord: %s", change.message_id, type(error).__name__)
            self._keep(change)
        else:
            await self._authors.look_up(lookup)

    def _retry_later(self) -> None:
        self._bot.run_by("unsaved reactions", discord.utils.utcnow() + _RETRY, self.save_unsaved)

    def _keep(self, change: Change) -> bool:
        self._retry_later()
        return self._unsaved.keep(change)

    async def _warn(self, change: Change) -> None:
        """Warn the giver that a restart would lose their award. Nothing can be saved, so this bypasses the outbox."""
        giver = change.user_id, change.channel_id
        with suppress(Unavailable, *UNREACHABLE):
            if change.kind != "add" or giver in self._warned:
                return
            place = await self._place(change.guild_id, change.channel_id)
            if await self._reactions.could_count(place, change.message_id, _reaction(change)):
                self._warned.add(giver)
                post = message_link(change.guild_id, change.channel_id, change.message_id)
                await self._bot.get_partial_messageable(change.channel_id).send(
                    f"⚠️ I cannot save awards just now, and am still trying. Check [this one](<{post}>) later with "
                    f"**Apps > Explain awards**, and react again if it is missing.\n<@{change.user_id}>",
                    allowed_mentions=discord.AllowedMentions(users=[discord.Object(change.user_id)]),
                )

    async def save_unsaved(self) -> None:
        """Try the changes that wait, in order. One that fails again holds up only those on its own message."""
        async with self._saving:
            saved: set[Change] = set()
            failed: set[int] = set()
            try:
                for change in list(self._unsaved.changes):
                    try:
                        if change.message_id not in failed:
                            async with self._lock(change.message_id):
                                await self._save(change, late=True)
                            saved.add(change)
                    except UNREACHABLE:
                        failed.add(change.message_id)
                    except Unavailable:
                        raise
                    except Exception:  # If kept, it would fail at every start and block all deadlines.
                        log.exception("A reaction on message %d is left to a recount", change.message_id)
                        saved.add(change)
            finally:
                if saved:
                    self._unsaved.forget(saved)
                if self._unsaved.changes:
                    self._retry_later()
            if saved:
                self._warned.clear()
                await self._authors.keep_asking()

    async def _save(self, change: Change, *, late: bool) -> Lookup | None:
        """Save a change, raising only errors that may pass. A deleted or hidden post has no awards to change."""
        message_id, made_at = change.message_id, change.made_at if late else None

        async def fetch() -> Post:
            return self._authors.post(await self.fetch(change.channel_id, message_id))

        try:
            place = await self._place(change.guild_id, change.channel_id)
            if change.kind == "add":
                post = Post(message_id, Person(change.author_id, "") if change.author_id else None)
                return await self._reactions.add(place, post, _reaction(change), fetch, made_at)
            if change.kind == "remove":
                await self._reactions.remove(place, message_id, _reaction(change), made_at)
            else:
                await self._reactions.clear(place, message_id, change.emoji or None)
        except discord.HTTPException as error:
            if may_pass(error):
                raise
        return None

    async def check(self, place: Place, message: discord.Message, *, after_absence: bool) -> None:
        """Recount a message from a page of history if it seems to differ. The page itself may be stale by now."""
        survey = await self._reactions.survey(place, self._authors.post(message))
        emojis = [str(each.emoji) for each in message.reactions if each.count > each.me]
        if survey is None or not (after_absence or survey.lacks_baseline(emojis)):
            return
        if survey.differs_from(await self._shown(message, survey)):
            await self.recount(place, message.id)

    async def recount(self, place: Place, message_id: int) -> bool:
        """Recount a post, and say whether anything had been missed. Reactions made meanwhile wait, and then count."""
        async with self._lock(message_id):
            message = await self.fetch(place.channel_id, message_id)
            post = self._authors.post(message)
            survey = await self._reactions.survey(place, post)
            if survey is None or not survey.differs_from(shown := await self._shown(message, survey)):
                return False
            recount = await self._reactions.recount(place, post, shown)
        await self._authors.look_up(recount.lookup)
        return recount.found_missed

    async def _shown(self, message: discord.Message, survey: Survey) -> Shown:
        """Fetch who has reacted. Only a count of 0 is trusted, since one giver may have replaced another."""
        reactions = [
            Reaction(user_id, str(each.emoji), burst)
            for each in message.reactions
            for burst, others in ((False, each.count - each.burst_count - each.me), (True, each.burst_count))
            if others > 0 and survey.wants(str(each.emoji))
            async for user_id in self._reactors(each, burst)
        ]
        return Shown(tuple(reactions), invited=any(each.me for each in message.reactions))

    async def _reactors(self, reaction: discord.Reaction, burst: bool) -> AsyncIterator[int]:
        """Yield who reacted. `Reaction.users` stops at a count that may be stale, or else fetches an empty page."""
        message, emoji, after = reaction.message, reaction.emoji, None
        name = emoji if isinstance(emoji, str) else f"{emoji.name}:{emoji.id}"
        while True:
            page = await self._bot.http.get_reaction_users(
                message.channel.id, message.id, name, _PAGE, after=after, type=1 if burst else 0
            )
            for user in page:
                yield int(user["id"])
            if len(page) < _PAGE:
                return
            after = page[-1]["id"]

    async def fetch(self, channel_id: int, message_id: int) -> discord.Message:
        return await self._bot.get_partial_messageable(channel_id).fetch_message(message_id)

    async def _place(self, guild_id: int, channel_id: int) -> Place:
        # A thread that has been archived and reopened may be missing from the cache.
        channel = self._bot.get_channel(channel_id) or await self._bot.fetch_channel(channel_id)
        return place_of(guild_id, channel_id, channel)
