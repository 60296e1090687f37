"""A gateway session of the check's own. It answers nothing, so a running bot's session is not disturbed."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import discord

from timaeus_bot.checking.findings import Fault, Tell, attempt, right
from timaeus_bot.client import basic_intents, may_read_posts
from timaeus_bot.delivery.retries import without_blind_retries
from timaeus_bot.settings import Settings

_SPARE_LOGINS = 100
"""Discord resets the token of a bot that uses up its day's logins, so the check leaves it this many."""
_CLOSINGS = {
    4011: "The bot is in too many servers for its shards. Raise shards under [discord].",
    4014: "Discord refused the Message Content intent. Look at its switch on the Bot page, where you may have to apply "
    "for it, or set message_content = false under [discord].",
}


class Listener(discord.Client):
    """A client that notes the id of what each event is about."""

    def __init__(self, intents: discord.Intents, shard_id: int | None, shard_count: int | None) -> None:
        super().__init__(
            intents=intents,
            shard_id=shard_id,
            shard_count=shard_count,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=without_blind_retries(self),
        )
        self.heard: set[tuple[str, int]] = set()
        self.thread_notices: list[discord.Message] = []
        """Discord's own lines that the bot has started a thread. Each has the thread's name as its content."""
        self._news = asyncio.Event()

    async def until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._news.clear()
            await self._news.wait()

    def _hear(self, what: str, about: int) -> None:
        self.heard.add((what, about))
        self._news.set()

    async def on_connect(self) -> None:
        self._hear("session", 0)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._hear("server", guild.id)

    on_guild_join = on_guild_available

    async def on_message(self, message: discord.Message) -> None:
        if message.type is discord.MessageType.thread_created and message.author == self.user:
            self.thread_notices.append(message)
        self._hear("post", message.id)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        self._hear("edit", event.message_id)

    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        self._hear("reaction", event.message_id)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._hear("deletion", event.message_id)


@asynccontextmanager
async def connected(
    settings: Settings, about: discord.AppInfo, server_id: int | None, tell: Tell
) -> AsyncIterator[Listener | None]:
    """Connect with the bot's intents to one shard, which is the server's if one is given. Yield None if that fails."""
    wanted, intents = settings.discord, basic_intents()
    assert wanted.token is not None
    intents.message_content = may_read_posts(about.flags) and wanted.message_content is not False
    shard_id = ((server_id or 0) >> 22) % wanted.shards if wanted.shards else None
    tasks: list[asyncio.Task[None]] = []
    async with Listener(intents, shard_id, wanted.shards) as listener:
        try:
            is_open = False
            async with attempt("Gateway", tell):
                await listener.login(wanted.token.get_secret_value())
                await _require_spare_logins(listener)
                arrival = listener.until(
                    lambda: (("server", server_id) if server_id else ("session", 0)) in listener.heard
                )
                tasks += map(asyncio.create_task, (_stay_connected(listener), arrival))
                for done in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                    done.result()
                tell(right("Gateway", "Discord accepts a connection with the bot's intents."))
                is_open = True
            yield listener if is_open else None
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)


async def _require_spare_logins(client: discord.Client) -> None:
    _, _, logins = await client.http.get_bot_gateway()
    if logins["remaining"] < _SPARE_LOGINS:
        raise Fault(
            f"Only {logins['remaining']} of the day's {logins['total']} logins are left, so the check has used none. "
            "Find out what keeps restarting the bot: Discord resets the token when they run out."
        )


async def _stay_connected(client: discord.Client) -> None:
    try:
        await client.connect(reconnect=False)
    except discord.ConnectionClosed as closing:
        unknown = f"Discord closed the connection with code {closing.code}. Try again later."
        raise Fault(_CLOSINGS.get(closing.code, unknown)) from None
    raise Fault("Discord closed the connection. Try again later.")
