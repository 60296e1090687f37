"""The bot's webhook in each channel. Its token is asked for when it is needed, and is never stored."""

import asyncio
import re
from collections import defaultdict
from typing import NamedTuple

import discord

from timaeus_cogs.commands.table.threads import find_channel
from timaeus_cogs.ui.access import permissions
from timaeus_cogs.ui.text.markup import clip

UNKNOWN_WEBHOOK = 10015
WEBHOOK_NAME = "Timaeus voices"
TRIAL_WEBHOOK_NAME = "Timaeus check"
"""`timaeus check` deletes a webhook of this name moments after making it, so no character may speak through one."""
_NAME_LIMIT = 80
_FORBIDDEN = re.compile(r"c(?=lyde)|d(?=iscord)|^e(?=veryone$)|^h(?=ere$)|`(?=``)", re.IGNORECASE)
_HOSTS = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel | discord.StageChannel


def allowed_name(name: str) -> str:
    """Return a name that a webhook may use. A hair space breaks up what Discord forbids, and hardly shows."""
    return clip(_FORBIDDEN.sub("\\g<0>\u200a", name), _NAME_LIMIT)


class Route(NamedTuple):
    hook: discord.Webhook
    thread: discord.abc.Snowflake
    """The thread to post in, or discord.py's `MISSING` for the webhook's own channel."""


class Webhooks:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._turns: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def route(self, channel_id: int) -> Route | None:
        """Return the channel's webhook, or None if it may have none. Anyone can move it, so it is not cached."""
        channel = await find_channel(self._client, channel_id)
        host = channel.parent if isinstance(channel, discord.Thread) else channel
        if not isinstance(host, _HOSTS) or not permissions.may_speak(channel):
            return None
        async with self._turns[host.id]:
            try:
                lasting = [each for each in await host.webhooks() if each.name != TRIAL_WEBHOOK_NAME]
                ours = (each for each in lasting if each.token and each.user == self._client.user)
                hook = min(ours, key=lambda each: each.id, default=None) or await host.create_webhook(name=WEBHOOK_NAME)
            except discord.HTTPException as error:
                if error.status not in (400, 403):  # 400 means that the channel has its limit of webhooks.
                    raise
                return None
        return Route(hook, discord.utils.MISSING if host is channel else channel)
