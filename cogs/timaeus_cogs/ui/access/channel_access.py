"""Who can view a server's channels, as the service's gate needs to know it.

The gate asks from inside a transaction, where no request to Discord may be made. The answer nearly always follows from
the interaction and the client's cache. When it does not, `MustAskDiscord` ends the transaction, and `ask_discord_for`
makes the request and runs the work again.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Self, TypeVar

import aiohttp
import discord

from timaeus_cogs.ui.access.overwrites import Channel, is_narrower
from timaeus_cogs.ui.host import Interaction
from timaeus_rules.refusal import Refusal
from timaeus_service.core.caller import Place, Visibility

T = TypeVar("T")

UNKNOWN_MEMBER = 10007
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
PATIENCE_SECONDS = 2
"""How long to wait for Discord. A form must open within three seconds of the command that asks for it."""


def place_of(guild_id: int, channel_id: int, channel: object) -> Place:
    return Place(guild_id, channel_id, channel.parent_id if isinstance(channel, discord.Thread) else None)


def may_pass(error: Exception) -> bool:
    """Say whether the request that failed could succeed later."""
    return not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500


class MustAskDiscord(Exception):
    def __init__(self, request: Callable[[], Awaitable[None]]) -> None:
        self.request = request


class NoAnswer(Refusal):
    """Discord did not say who can view a channel, so nobody is assumed to be able to."""


async def ask_discord_for(work: Callable[[], Awaitable[T]]) -> T:
    """Run the work, and run it again after each request that it needed. No request is needed twice."""
    while True:
        try:
            return await work()
        except MustAskDiscord as missing:
            request = missing.request
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await request()
        except UNREACHABLE as error:
            raise NoAnswer("Discord did not tell me who can view the play channel. Try again in a moment.") from error


async def find_member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    """Return None for someone who is not in the server. Asking about one member needs no privileged intent."""
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound as error:
        if error.code != UNKNOWN_MEMBER:
            raise
        return None


class ChannelAccess:
    """Says who can view which channel. It remembers what Discord has answered, so each interaction gets a new one."""

    def __init__(self, guild: discord.Guild, members: Iterable[discord.Member] = ()) -> None:
        self._guild = guild
        self._members: dict[int, discord.Member | None] = {member.id: member for member in members}
        self._channels: dict[int, Channel | Visibility] = {}
        self._inside: dict[tuple[int, int], bool] = {}
        """Whether someone is known to be in a channel, by the channel's id and then theirs."""

    @classmethod
    def of(cls, interaction: Interaction) -> Self | None:
        """Start from what the interaction proves: its user can view where they are, and any channel above that."""
        user, here = interaction.user, interaction.channel
        if not isinstance(user, discord.Member):
            return None
        named = (value for _, value in interaction.namespace if isinstance(value, discord.Member))
        access = cls(user.guild, (*named, user))
        if isinstance(here, Channel):
            access._channels[here.id] = here
            for channel_id in (here.id, here.parent_id) if isinstance(here, discord.Thread) else (here.id,):
                access._inside[channel_id, user.id] = interaction.permissions.view_channel
        return access

    def visibility(self, channel_id: int, user_id: int) -> Visibility:
        if (inside := self._inside.get((channel_id, user_id))) is not None:
            return Visibility.VISIBLE if inside else Visibility.HIDDEN
        if user_id not in self._members:
            raise MustAskDiscord(partial(self._fetch_member, user_id))
        if (member := self._members[user_id]) is None:
            return Visibility.HIDDEN
        if member.guild_permissions.administrator:
            return Visibility.VISIBLE
        channel = self._channel(channel_id)
        if isinstance(channel, Visibility):
            return channel
        granted = channel.permissions_for(member)
        must_be_added = granted.view_channel and not granted.manage_threads
        if must_be_added and isinstance(channel, discord.Thread) and channel.is_private():
            raise MustAskDiscord(partial(self._fetch_thread_member, channel, user_id))
        return Visibility.VISIBLE if granted.view_channel else Visibility.HIDDEN

    def is_narrower(self, channel_id: int, other_id: int) -> bool:
        """Say whether someone may view the other channel but not this one. If either's readers are unknown, say yes."""
        if channel_id == other_id:
            return False
        channel, other = self._channel(channel_id), self._channel(other_id)
        return isinstance(channel, Visibility) or isinstance(other, Visibility) or is_narrower(channel, other)

    def _channel(self, channel_id: int) -> Channel | Visibility:
        """Return the channel, or the reason why its permissions cannot be read.

        An archived thread is not cached. A channel that the bot cannot view is cached, but without its overwrites.
        """
        channel = self._channels.get(channel_id) or self._guild.get_channel_or_thread(channel_id)
        if channel is None:
            raise MustAskDiscord(partial(self._fetch_channel, channel_id))
        if isinstance(channel, Visibility):
            return channel
        is_orphan = isinstance(channel, discord.Thread) and channel.parent is None
        return Visibility.UNKNOWN if is_orphan or not channel.permissions_for(self._guild.me).view_channel else channel

    async def _fetch_member(self, user_id: int) -> None:
        self._members[user_id] = await find_member(self._guild, user_id)

    async def _fetch_channel(self, channel_id: int) -> None:
        try:
            self._channels[channel_id] = await self._guild.fetch_channel(channel_id)
        except discord.NotFound:
            self._channels[channel_id] = Visibility.DELETED
        except discord.Forbidden:
            self._channels[channel_id] = Visibility.UNKNOWN

    async def _fetch_thread_member(self, thread: discord.Thread, user_id: int) -> None:
        try:
            await thread.fetch_member(user_id)
        except discord.NotFound:
            self._inside[thread.id, user_id] = False
        except discord.Forbidden:
            self._channels[thread.id] = Visibility.UNKNOWN
        else:
            self._inside[thread.id, user_id] = True
