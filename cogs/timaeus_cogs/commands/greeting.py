"""What the bot says, once, when it is added to a server."""

import logging
from datetime import datetime, timedelta

import discord

from timaeus_cogs.plugins.registry import offered
from timaeus_cogs.ui.access import permissions
from timaeus_cogs.ui.access.channel_access import UNREACHABLE
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.text.markup import italic_phrase
from timaeus_cogs.ui.widgets.cards import Card, lines, pages, paragraphs
from timaeus_rules.parsing.text import listing

log = logging.getLogger(__name__)

_NEW = timedelta(hours=1)
"""A server that added the bot while it was not connected is still greeted for this long."""
_LOOK_BACK = 100


class GreetingCog(Cog):
    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._greet(guild, is_sure=self.bot.is_ready())

    @Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self._greet(guild, is_sure=False)

    async def _greet(self, guild: discord.Guild, *, is_sure: bool) -> None:
        """Greet a new server. Unless the bot `is_sure` that it has only now joined, it looks for its greeting first."""
        joined = guild.me and guild.me.joined_at
        if not joined or discord.utils.utcnow() - joined > _NEW or (channel := _welcome_channel(guild)) is None:
            return
        try:
            if is_sure or await _has_said_nothing(channel, joined - timedelta(minutes=1)):
                # It is silent, which is how the courier tells it from a campaign's post.
                await channel.send(**pages(self._greeting(channel).with_mentions(self.bot.command_ids))[0], silent=True)
        except UNREACHABLE as error:
            log.warning("Server %d could not be greeted: %s", guild.id, type(error).__name__)

    def _greeting(self, channel: discord.TextChannel) -> Card:
        games = listing((italic_phrase(each.game.title) for each in offered(self.bot.games)), "or")
        lacking = permissions.missing(channel.permissions_for(channel.guild.me))
        return Card(
            paragraphs(
                f"👋 Hello! I keep the dice, the deadlines and the story for a game played by post: {games}.",
                lines(
                    "**To begin,** the GM uses `/campaign create` in the channel where you will play. "
                    "That needs the Manage Channels permission.",
                    "**Everyone else** then presses **Join** there. `/help` always says what you can do next.",
                ),
                lacking and f"⚠️ I lack {lacking} here, and will need that where you play.",
            )
        )


def _welcome_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """Return the channel for the server's welcomes, or else the first in which both the bot and everyone can write."""
    open_to_us = [each for each in guild.text_channels if each.permissions_for(guild.me).send_messages]
    return min(
        open_to_us,
        key=lambda each: (each != guild.system_channel, not each.permissions_for(guild.default_role).send_messages),
        default=None,
    )


async def _has_said_nothing(channel: discord.TextChannel, since: datetime) -> bool:
    """Say whether the bot is known not to have posted here. Discord's own line that welcomes it is not a post."""
    me = channel.guild.me
    if not channel.permissions_for(me).read_message_history:
        return False
    messages = [each async for each in channel.history(limit=_LOOK_BACK, after=since, oldest_first=False)]
    return len(messages) < _LOOK_BACK and not any(each.author.id == me.id and not each.is_system() for each in messages)
