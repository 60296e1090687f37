"""The discord.py client, and the background work that lives as long as it does."""

import asyncio
import logging
import sys
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from prometheus_client import Histogram

from timaeus_bot.delivery.courier import FIRST_RETRY, Courier
from timaeus_bot.delivery.retries import without_blind_retries
from timaeus_bot.discord_internals import forget_guild
from timaeus_bot.hosting.backups import Backups
from timaeus_bot.hosting.command_sync import Registered, command_ids, registered, sync_if_changed
from timaeus_bot.hosting.lease import Lease
from timaeus_bot.scheduling.deadline_sweeper import Sweeper
from timaeus_bot.scheduling.timers import Timers
from timaeus_bot.scheduling.work_queue import WorkQueue
from timaeus_bot.settings import Settings
from timaeus_cogs.commands.all_cogs import COGS
from timaeus_cogs.plugins import registry
from timaeus_cogs.plugins.routes import Owners
from timaeus_cogs.ui.host import CatchUp, Host, Interaction, Job, Preparation, ServerCatchUp
from timaeus_cogs.ui.pluralkit import PluralKit
from timaeus_cogs.ui.request import Request
from timaeus_rules.refusal import Refusal
from timaeus_service.core.campaign import Pace
from timaeus_service.deadlines.firing import RETRY
from timaeus_service.service import Service
from timaeus_storage.errors import Unavailable

log = logging.getLogger(__name__)

_GRACE_SECONDS = 4
_GOODBYE_SECONDS = 1
"""At a stop, background work gets the grace and the gateway the goodbye. Docker kills the process after 10 seconds."""
_PATIENCE_SECONDS = 2
_FOLLOW_UPS_ROOM = 8
_LONGEST_BACKLOG = 10_000


def basic_intents() -> discord.Intents:
    """Return the intents that the bot always asks for. None of them is privileged."""
    return discord.Intents(guilds=True, guild_reactions=True, guild_messages=True)


def may_read_posts(flags: discord.ApplicationFlags) -> bool:
    """Say whether the application's switch for the Message Content intent is on."""
    return flags.gateway_message_content or flags.gateway_message_content_limited


class Tree(app_commands.CommandTree[Host]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Answer an error that comes before a command is reached. Commands answer their own errors."""
        async with Request(interaction).answering():
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("That command has changed. Restart your Discord app to see the new one.")
            if isinstance(error, app_commands.TransformerError):
                raise Refusal(
                    f"I cannot see {error.value}. Check that I may view it. "
                    "A thread must be open, and have me in it if it is private."
                )
            raise error


class Timaeus(Host):
    def __init__(self, settings: Settings, **options: Any) -> None:
        self._wanted_intents = basic_intents()
        self._wants_content = settings.discord.message_content
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=self._wanted_intents,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            http_trace=without_blind_retries(self),
            **options,
        )
        self._share, self._anchor = settings.discord.share, settings.anchor
        self.games, self.decks = settings.games, settings.prompts.decks
        self.command_ids = {}
        registry.routes()  # So that a clash between games stops the start.
        self.service = Service(
            settings.database.url,
            self,
            settings.secrets.key_text,
            games=registry.hosted(self.games),
            share=self._share,
            anchor=self._anchor,
        )
        self.lease = Lease(settings, self.service)
        shards = "" if self._share.is_whole else f"-{min(self._share.shards)}"
        self.unsaved_reactions = self._anchor.with_name(f"{self._anchor.name}.reactions{shards}")
        self.pluralkit_url, self.policy_url = settings.pluralkit.url, settings.privacy.policy_url
        self.pluralkit = PluralKit()
        self._timers = Timers()
        self._jobs: dict[str, Job] = {}
        self._queue = WorkQueue(self._run_job, self._retry_job)
        self._follow_ups: list[Preparation] = []
        self._following = WorkQueue(self._follow_up, self._retry_follow_up, _FOLLOW_UPS_ROOM)
        self._courier = Courier(self, self.service.outbox, self._timers)
        self._sweeper = Sweeper(self.service.deadlines, self._timers, self._unavailable_servers)
        self._backups = Backups(self, settings)
        self._backlog: deque[tuple[str, object]] = deque(maxlen=_LONGEST_BACKLOG)
        """The name and payload of each gateway event that could not be written down. Discord sends each only once.

        Reactions are not among them, since the game that counts those keeps them on disk.
        """
        self.command_seconds = Histogram(
            "timaeus_command_seconds", "From receiving a command to the end of its answer", registry=None
        )
        # The mapping forgets someone a minute after their last command.
        self._allowances: commands.CooldownMapping[int] = commands.CooldownMapping(
            commands.Cooldown(settings.limits.commands_per_minute, 60), lambda user_id: user_id
        )

    @property
    def is_connected(self) -> bool:
        return self._sweeper.is_connected

    @property
    def has_lapsed(self) -> bool:
        return self.lease.has_lapsed

    def answered(self, seconds: float) -> None:
        self.command_seconds.observe(seconds)

    def admit(self, user_id: int) -> float:
        return self._allowances.update_rate_limit(user_id) or 0

    def posts_wait(self, campaign_id: int, pace: Pace = Pace.AT_ONCE) -> None:
        self._courier.deliver(campaign_id, pace)

    def follow_up_waits(self, campaign_id: int, *, urgent: bool) -> None:
        self._following.request(campaign_id, urgent=urgent)

    def look_again(self) -> None:
        self.lease.renew_now()
        self.run_by("look again", datetime.now(UTC), self._courier.start)
        self.run_by("find channels", datetime.now(UTC), self.service.typed_posts.find_channels)
        self.wake_by(datetime.now(UTC))

    async def posts_sent(self, campaign_id: int) -> None:
        await self._courier.queue.finished(campaign_id, _PATIENCE_SECONDS)

    def sweep_every(self, interval: timedelta) -> None:
        """Sweep at least this often even when nothing is due, since a crash is dated by the last sweep before it."""
        self._sweeper.longest_sleep = interval

    def wake_by(self, moment: datetime) -> None:
        self._sweeper.wake_by(moment)

    def run_by(self, name: str, moment: datetime, job: Job) -> None:
        self._jobs[name] = job
        self._timers.ring_by(f"job:{name}", moment, lambda: self._queue.request(name))

    async def _run_job(self, name: str) -> None:
        await self._jobs[name]()

    def _retry_job(self, name: str) -> None:
        self.run_by(name, datetime.now(UTC) + RETRY, self._jobs[name])

    def before_deadlines(self, catch_up: CatchUp) -> None:
        self._sweeper.catch_ups.append(catch_up)

    def after_server_outage(self, catch_up: ServerCatchUp) -> None:
        self._sweeper.server_catch_ups.append(catch_up)

    def before_deadline_of(self, prepare: Preparation) -> None:
        self._sweeper.preparations.append(prepare)

    def after_commands(self, follow_up: Preparation) -> None:
        self._follow_ups.append(follow_up)

    async def _follow_up(self, campaign_id: int) -> None:
        for follow_up in self._follow_ups:
            await follow_up(campaign_id)

    def _retry_follow_up(self, campaign_id: int) -> None:
        moment = datetime.now(UTC) + RETRY
        self._timers.ring_by(f"follow-up:{campaign_id}", moment, lambda: self._following.request(campaign_id))

    async def setup_hook(self) -> None:
        await self.lease.begin(self._backups.before_migrating)
        self._timers.start()
        await self.service.pause_games_not_offered()
        self._wanted_intents.message_content = self._asks_for_posts()
        await self.service.typed_posts.begin(can_read=self._wanted_intents.message_content)
        await self.add_cogs()
        if self._share.is_first:
            self._backups.start()
            self._note_commands(await sync_if_changed(self, self._anchor))
        else:
            await self._fetch_commands()
        # This follows the cogs' catch-ups, so that nothing is sent to a server which has removed the bot meanwhile.
        self.before_deadlines(lambda _: self._courier.start())

    async def _fetch_commands(self) -> None:
        self._note_commands(await registered(self))

    def _note_commands(self, theirs: Registered) -> None:
        """Keep the commands' ids, for mentions. If the first process has yet to register some, look again later."""
        ids = command_ids(self, theirs)
        self.command_ids = {name: each for name, each in ids.items() if each}
        if None in ids.values():
            self.run_by("command ids", datetime.now(UTC) + RETRY, self._fetch_commands)

    def _asks_for_posts(self) -> bool:
        """Say whether to ask for the Message Content intent. Discord refuses a bot that asks with its switch off."""
        is_on = may_read_posts(self.application_flags)
        if self._wants_content and not is_on:
            log.warning("No posts are kept, since Message Content Intent is off on the Bot page of the application")
        return is_on and self._wants_content is not False

    async def add_cogs(self) -> None:
        owners = Owners()
        for owner, kinds in {
            registry.SHARED: COGS,
            **{each.key: each.cogs for each in registry.offered(self.games)},
        }.items():
            for cog in (kind(self) for kind in kinds):
                owners.take("cog", cog.qualified_name, owner)
                for command in [cog.app_command] if cog.app_command else cog.get_app_commands():
                    owners.take("command", f"/{command.name}", owner)
                await self.add_cog(cog)

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        if self.is_closed():  # discord.py announces "ready" even to a client that has been closed since it connected.
            return
        super().dispatch(event_name, *args, **kwargs)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        error, event = sys.exception(), event_method.removeprefix("on_")
        if isinstance(error, Unavailable) and event.startswith(("raw_", "message")):
            log.error("An event (%s) must wait. %s", event, error)
            self._backlog.append((event, args[0]))
            self.run_by("backlog", datetime.now(UTC) + FIRST_RETRY, self._hear_again)
        else:
            await super().on_error(event_method, *args, **kwargs)

    async def _hear_again(self) -> None:
        for _ in range(len(self._backlog)):
            self.dispatch(*self._backlog.popleft())

    async def on_ready(self) -> None:
        log.info("Connected as %s. Servers: %d", self.user, len(self.guilds))
        self._reachable()

    async def on_resumed(self) -> None:
        self._reachable()

    def _reachable(self) -> None:
        self._sweeper.connected()

    async def on_disconnect(self) -> None:
        self._sweeper.disconnected()

    def _unavailable_servers(self) -> set[int]:
        return {guild.id for guild in self.guilds if guild.unavailable}

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._sweeper.server_lost(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._sweeper.servers_changed()

    on_guild_join = on_guild_available

    async def on_message(self, message: discord.Message, /) -> None:
        """Look for no prefix commands, since there are none. A cog hears the messages."""

    async def __aexit__(self, *_: object) -> None:
        """Close the client. discord.py's version would wait again for a goodbye that `close` has given up on."""
        if not self.is_closed():
            await self.close()

    async def close(self) -> None:
        await self._timers.stop()
        # The workers share one period of grace. The courier stops last, since the others may leave it posts to send.
        loop = asyncio.get_running_loop()
        ends_at = loop.time() + _GRACE_SECONDS
        await asyncio.gather(*(each.stop(_GRACE_SECONDS / 2) for each in (self._sweeper, self._queue, self._following)))
        await self._courier.stop(max(ends_at - loop.time(), 0))
        with suppress(TimeoutError):
            await asyncio.wait_for(super().close(), _GOODBYE_SECONDS)
        await self.http.close()
        await self.service.close()


class ShardedTimaeus(Timaeus, commands.AutoShardedBot):
    """The sharded client.

    Its clocks run only while every shard is up. A shard that logs in anew brings no "ready" or "resumed" event of its
    own.
    """

    def __init__(self, settings: Settings, shard_count: int) -> None:
        ids = settings.discord.shard_ids
        super().__init__(settings, shard_count=shard_count, shard_ids=sorted(ids) if ids else None)
        self._down = set(ids or range(shard_count))
        self._had: dict[int, list[discord.Guild]] = {}

    def _reachable(self) -> None:
        if not self._down:
            super()._reachable()

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        if event_name == "shard_disconnect":  # At once, before anything of a new session can have arrived.
            self._had.setdefault(args[0], [guild for guild in self.guilds if guild.shard_id == args[0]])
        super().dispatch(event_name, *args, **kwargs)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._down.add(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        """Forget the servers that the shard's new session lacks. discord.py would keep any that removed the bot."""
        for guild in self._had.get(shard_id, ()):
            if self.get_guild(guild.id) is guild:
                forget_guild(self, guild)
        await self.on_shard_resumed(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self._had.pop(shard_id, None)
        self._down.discard(shard_id)
        self._reachable()


def create_bot(settings: Settings) -> Timaeus:
    """Return the client, not yet connected. It migrates, syncs its commands and starts its timers as it logs in."""
    if settings.discord.shards:
        return ShardedTimaeus(settings, shard_count=settings.discord.shards)
    return Timaeus(settings)
