"""One pass over the recent posts in one campaign's channels and threads."""

import logging
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import Protocol

import discord

from timaeus_cogs.ui.access import permissions
from timaeus_cogs.ui.access.channel_access import UNREACHABLE, may_pass, place_of
from timaeus_service.core.bot_absences import Ground
from timaeus_service.core.caller import Place
from timaeus_service.core.errors import Unavailable

log = logging.getLogger(__name__)

MOST_POSTS = 500
"""The most posts that are read in each channel or thread, unless even more were made during the absence."""
MOST_NEW_POSTS = 10_000


class Faults:
    """Keeps one bad post or channel from stopping a rescan, and notes whether another try could help."""

    def __init__(self, campaign_id: int) -> None:
        self._campaign_id = campaign_id
        self.any = False
        self.unread = 0
        """How many things could not be read, not counting those that have been deleted."""

    @contextmanager
    def contained(self) -> Iterator[None]:
        try:
            yield
        except UNREACHABLE as error:
            log.warning("The rescan of campaign %d passed over something: %s", self._campaign_id, error)
            self.any |= may_pass(error)
            self.unread += not isinstance(error, discord.NotFound)
        except Unavailable as error:
            log.error("The rescan of campaign %d must wait. %s", self._campaign_id, error)
            self.any, self.unread = True, self.unread + 1
        except Exception:
            log.exception("The rescan of campaign %d failed, and will be tried again", self._campaign_id)
            self.any, self.unread = True, self.unread + 1


class Reading(Protocol):
    """One reader's part in a pass."""

    @property
    def ground(self) -> Ground: ...

    @property
    def new_since(self) -> datetime | None:
        """Return the moment since which it needs the posts even beyond `MOST_POSTS`, if it does."""

    async def read(
        self, place: Place, messages: Sequence[discord.Message], read_from: datetime, faults: Faults
    ) -> None:
        """Take in a channel's posts, oldest first. They are all that it has had since `read_from`."""

    async def finish(self, faults: Faults) -> None: ...


class Walk:
    def __init__(self, guild: discord.Guild, readings: Sequence[Reading], faults: Faults) -> None:
        self._guild = guild
        self._readings = readings
        self._since = min(each.ground.archived_since for each in readings)
        self._faults = faults

    async def run(self) -> None:
        if self._guild.unavailable:
            self._faults.any = True
        else:
            for channel in await self._channels():
                with self._faults.contained():
                    await self._read(channel)
        for reading in self._readings:
            await reading.finish(self._faults)

    async def _channels(self) -> list[discord.abc.GuildChannel | discord.Thread]:
        guild, bound = self._guild, {channel for each in self._readings for channel in each.ground.channel_ids}
        channels: dict[int, discord.abc.GuildChannel | discord.Thread] = {}
        with self._faults.contained():
            channels |= {each.id: each for each in await guild.active_threads() if {each.id, each.parent_id} & bound}
        for channel_id in bound - channels.keys():
            with self._faults.contained():
                channels[channel_id] = guild.get_channel(channel_id) or await guild.fetch_channel(channel_id)
                channel = channels[channel_id]
                if isinstance(channel, discord.TextChannel | discord.ForumChannel) and _readable(channel):
                    async for thread in self._archived_meanwhile(channel):
                        channels[thread.id] = thread
        return list(channels.values())

    async def _archived_meanwhile(
        self, channel: discord.TextChannel | discord.ForumChannel
    ) -> AsyncIterator[discord.Thread]:
        """Yield the threads archived since the absence began. In an older one, nobody could post or react."""
        async for thread in channel.archived_threads(limit=None):
            if thread.archive_timestamp < self._since:
                break
            yield thread
        if isinstance(channel, discord.TextChannel) and not channel.is_news():
            # Private threads come in order of creation, so the loop cannot stop early.
            async for thread in channel.archived_threads(private=True, joined=True):
                if thread.archive_timestamp >= self._since:
                    yield thread

    async def _read(self, channel: discord.abc.GuildChannel | discord.Thread) -> None:
        if not isinstance(channel, discord.abc.Messageable) or not _readable(channel):
            return
        place = place_of(self._guild.id, channel.id, channel)
        readings = [each for each in self._readings if {place.channel_id, place.parent_id} & each.ground.channel_ids]
        oldest = read_from = min(each.ground.oldest for each in readings)
        new_since = min(filter(None, (each.new_since for each in readings)), default=None)
        last_id = channel.last_message_id if isinstance(channel, discord.Thread) else None
        if last_id and discord.utils.snowflake_time(last_id) < oldest:
            return
        messages: list[discord.Message] = []
        async for message in channel.history(limit=MOST_NEW_POSTS):
            if message.created_at < oldest:
                break
            messages.append(message)
            is_new = new_since is not None and message.created_at >= new_since
            if len(messages) >= (MOST_NEW_POSTS if is_new else MOST_POSTS):
                read_from = message.created_at
                break
        for reading in readings:
            since = max(read_from, reading.ground.oldest)
            await reading.read(
                place, [each for each in reversed(messages) if each.created_at >= since], since, self._faults
            )


def _readable(channel: object) -> bool:
    """Say whether the channel may be readable. Refused requests count toward a ban, so none is made that must fail."""
    granted = permissions.granted(channel)
    return granted is None or (granted.view_channel and granted.read_message_history)
