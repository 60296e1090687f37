"""Reading recent posts again after an absence, since Discord does not say what the bot has missed."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Protocol, Self

import discord

from timaeus_cogs.commands.listeners.channel_scan import Faults, Reading, Walk
from timaeus_cogs.ui.host import Cog, Host
from timaeus_service.core.bot_absences import WINDOW
from timaeus_service.upkeep.retention import GRACE

log = logging.getLogger(__name__)

_AT_ONCE = 4
"""How many campaigns are rescanned at once, which leaves room for play under Discord's rate limits."""
_SHORT_ABSENCE = timedelta(minutes=1)
"""An absence of no more than this needs no rescan, if Discord has resumed the session."""
_REJOINING = timedelta(minutes=1)
_RETRY = timedelta(minutes=5)


class Reader(Protocol):
    """Something that needs recent posts read again. All readers share one pass over a campaign's channels."""

    games: Collection[str] | None
    """The games whose campaigns it concerns, or None for all."""

    async def get_ready(self) -> None:
        """Do whatever must come before the rescans that follow an absence."""

    async def begin(self, campaign_id: int, absent_since: datetime | None) -> Reading | None:
        """Return what is to be read in a campaign, if anything. With no absence, a reader has asked for the pass."""


class RescanCog(Cog):
    """Runs rescans in the background, nearest deadline first. A campaign's deadlines wait for its own rescan."""

    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self.readers: list[Reader] = []
        self._absences = bot.service.absences
        self._listening = asyncio.Event()
        self._new_session = False
        self._owed: OrderedDict[int, datetime] = OrderedDict()
        self._faulty: dict[int, datetime | None] = {}
        """`_owed` and `_faulty` say, by campaign, when the absence began, or None if a reader asked for the pass."""
        self._under_way: dict[int, asyncio.Event] = {}
        self._bookkeeping = asyncio.Lock()

    @classmethod
    def of(cls, bot: Host) -> Self:
        cog = bot.get_cog(cls.__cog_name__)
        assert isinstance(cog, cls)
        return cog

    async def cog_load(self) -> None:
        self.bot.before_deadlines(self._catch_up)
        self.bot.before_deadline_of(self._finish_rescan)
        self.bot.after_server_outage(self._catch_up_in)

    @Cog.listener()
    async def on_ready(self) -> None:
        """Note a new session. Discord replays what a resumed session missed, but tells a new one nothing."""
        self._new_session = True
        self._listening.set()

    @Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        """Note a new session, which a shard can begin by itself after the bot has started."""
        if self.bot.is_ready():
            await self.on_ready()

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Schedule a rescan, since a server that adds the bot again may have campaigns, which resume within moments."""
        now = discord.utils.utcnow()
        self.bot.run_by(f"rejoined:{guild.id}", now + _REJOINING, lambda: self._catch_up_in(guild.id, now - GRACE))

    @Cog.listener()
    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        """Rescan when the bot is let into a channel, since Discord sends nothing from one that it cannot view."""
        guild, now = after.guild, discord.utils.utcnow()
        if after.permissions_for(guild.me).view_channel and not before.permissions_for(guild.me).view_channel:
            self.bot.run_by(f"let in:{guild.id}", now, lambda: self._catch_up_in(guild.id, now - WINDOW))

    async def _campaigns(self, guild_id: int | None = None) -> list[int]:
        wanted = [reader.games for reader in self.readers]
        games = None if None in wanted else {game for each in wanted for game in each or ()}
        return await self._absences.campaigns(games, guild_id)

    async def _catch_up(self, since: datetime) -> None:
        for reader in self.readers:
            await reader.get_ready()
        if not await self._campaigns():
            return
        # Wait for the gateway, or a change could fall between the reading of its post and the first event.
        await self._listening.wait()
        if self._new_session or discord.utils.utcnow() - since > _SHORT_ABSENCE:
            self._new_session = False
            async with self._bookkeeping:
                since = await self._absences.owe(since)
                self._owed = OrderedDict.fromkeys(await self._campaigns(), since)
            for worker in range(_AT_ONCE):
                self._queue_next(f"rescans:{worker}")

    async def _catch_up_in(self, guild_id: int, since: datetime) -> None:
        """Rescan the campaigns of one server, from which the bot has heard nothing since some moment."""
        async with self._bookkeeping:
            if campaigns := await self._campaigns(guild_id):
                await self._absences.owe(since)
            for campaign_id in campaigns:
                self._owed[campaign_id] = min(since, self._owed.get(campaign_id, since))
        if campaigns:
            self._queue_next("rescans:0")

    def _queue_next(self, worker: str) -> None:
        """Queue the next rescan. Each campaign is its own job, so that stopping the bot waits for no more than one."""

        async def next_campaign() -> None:
            if self._owed:
                await self._rescan(*self._owed.popitem(last=False))
                self._queue_next(worker)
            else:
                await self._note_if_done()

        self.bot.run_by(worker, discord.utils.utcnow(), next_campaign)

    async def _note_if_done(self) -> None:
        async with self._bookkeeping:
            if not (self._owed or self._under_way or any(self._faulty.values())):
                await self._absences.done()

    async def _finish_rescan(self, campaign_id: int) -> None:
        """Rescan a campaign now, if that is still owed, or wait for the rescan that is under way."""
        if since := self._owed.pop(campaign_id, None):
            await self._rescan(campaign_id, since)
            await self._note_if_done()
        elif finished := self._under_way.get(campaign_id):
            await finished.wait()

    async def read_now(self, campaign_id: int) -> None:
        """Read a campaign's recent posts although there has been no absence."""
        await self._listening.wait()
        await self._walk(campaign_id, None)

    async def _rescan(self, campaign_id: int, since: datetime | None) -> None:
        finished = self._under_way[campaign_id] = asyncio.Event()
        try:
            await self._walk(campaign_id, since)
        finally:
            finished.set()
            if self._under_way.get(campaign_id) is finished:
                del self._under_way[campaign_id]

    async def _walk(self, campaign_id: int, since: datetime | None) -> None:
        """Read a campaign's posts without raising. What may succeed later is retried, without holding up deadlines."""
        faults = Faults(campaign_id)
        with faults.contained():
            readings = [reading for reader in self.readers if (reading := await reader.begin(campaign_id, since))]
            if readings and (guild := self.bot.get_guild(readings[0].ground.guild_id)):
                await Walk(guild, readings, faults).run()
        if faults.any:
            self._faulty[campaign_id] = min(filter(None, (since, self._faulty.get(campaign_id))), default=None)
            self.bot.run_by("rescans:again", discord.utils.utcnow() + _RETRY, self._try_again)

    async def _try_again(self) -> None:
        for campaign_id in list(self._faulty):
            await self._rescan(campaign_id, self._faulty.pop(campaign_id))
        await self._note_if_done()
