"""Starting the lot: servers on the loopback Discord, a campaign in each, and the bot in a new interpreter."""

import asyncio
import gc
import math
import os
import shutil
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import simcord
from simcord.backend.models import User

from benchmarks.campaign import GM, PLAYERS, Campaign, serving
from benchmarks.figures import Figure
from benchmarks.rig import clones
from benchmarks.rig.stopwatch import Exchange, Stopwatch
from tests.harness.process.gateway import MOST_SERVERS
from tests.harness.process.loopback import CLI, Life, loopback_discord
from timaeus_service.core.caller import Person

BARE = "benchmarks.rig.bare:main"
# A database that has never been backed up would be copied at every start.
_SETTINGS = '[backup]\ninterval_hours = 0\n[pluralkit]\nurl = ""\n[log]\nlevel = "warning"\n'
_PATIENCE_SECONDS = 300
_QUIET_SECONDS = 2.5
"""discord.py waits two seconds after the last server before it is ready."""


def require(condition: object, complaint: str) -> None:
    """Figures for work that was not done are not printed."""
    if not condition:
        raise SystemExit(f"The benchmark is void: {complaint}")


def cpu_seconds(life: Life) -> float:
    """Return the CPU time that the bot has used in all its threads, or NaN where there is no Linux to ask."""
    stat = Path(f"/proc/{life.process.pid}/stat")
    if not stat.exists():
        return math.nan
    user, system = stat.read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


class Table:
    """One campaign's server. Its people are made when they are first needed, as most of a crowd's never are."""

    def __init__(self, discord: Stopwatch, campaign_id: int, shards: int) -> None:
        self._discord = discord
        server = discord.add_server(f"Server {campaign_id}", (), shard=((campaign_id - 1) % shards, shards))
        self.guild, self.channel = server.guild, server.channel
        board = discord.backend.create_message(self.channel.id, discord.backend.bot_user.id, "📌", broadcast=False)
        self.home = clones.Home(campaign_id, self.guild.id, self.channel.id, board.id, gm_id=campaign_id << 32)

    @cached_property
    def people(self) -> list[simcord.MemberActor]:
        """The GM, and then the players."""
        return self.add_members((GM, *PLAYERS))

    def add_members(self, people: Iterable[Person]) -> list[simcord.MemberActor]:
        """Put people of the played campaign into the server, under the ids that this copy of it has for them."""
        users = [User(id=self.home.gm_id + each.user_id - GM.user_id, name=each.name) for each in people]
        self._discord.backend.users |= {user.id: user for user in users}
        handles, roles = (simcord.UserHandle(self._discord.env, user) for user in users), self.guild.roles
        return [self.guild.add_member(each, roles=[roles["members"], roles["organisers"]]) for each in handles]

    async def ask(self, person: int, command: str, /, **options: Any) -> Exchange:
        return await self._discord.time(self.people[person].slash(self.channel, command, **options))

    async def award(self) -> Exchange:
        """A command that writes and posts, and can be given any number of times."""
        return await self.ask(0, "award", player=self.people[1], dice=1)


class Stage:
    def __init__(self, discord: Stopwatch, folder: Path, campaigns: int) -> None:
        self.discord, self.folder, self.database = discord, folder, folder / "timaeus.db"
        self.launched = math.nan
        self.shards = math.ceil(campaigns / MOST_SERVERS)
        self.tables = [Table(discord, n + 1, self.shards) for n in range(campaigns)]
        discord.describe_servers_now()

    @asynccontextmanager
    async def running(self, program: str = CLI, prepare: Callable[[], None] | None = None) -> AsyncIterator[Life]:
        """From the moment of its launch."""
        self.discord.requests.clear()
        self.launched = time.perf_counter()
        shards = str(self.shards) if self.shards > 1 else ""
        options = {"program": program, "prepare": prepare, "TIMAEUS_DISCORD_SHARDS": shards}
        async with self.discord.timaeus(self.folder, fresh=True, **options) as life:
            yield life
            require(life.process.exitcode is None, f"the bot stopped.\n{life.log}")

    @asynccontextmanager
    async def settled(self, program: str = CLI, prepare: Callable[[], None] | None = None) -> AsyncIterator[Life]:
        """From when it has finished what it does at a start, and has answered a first command."""
        ((last_seen,),) = clones.rows(self.database, "select max(at) from pulse")
        async with self.running(program, prepare) as life:
            await life.connected(self.shards)
            if program != BARE:  # Silence is not enough, since a slow start is silent before its rescans begin.
                await self.until_none("pulse where at <= ? or unread_since is not null", last_seen)
            seen = 0
            while seen < (seen := len(self.discord.requests)):  # noqa: ASYNC110 - it watches another process
                await asyncio.sleep(_QUIET_SECONDS)
            first = await (await self.tables[0].ask(0, "campaign status")).finished()
            require(first.accepted, f"the first command failed. {first.asked.text}\n{life.log}")
            yield life

    async def until_none(self, source: str, *values: object) -> None:
        limit = time.perf_counter() + _PATIENCE_SECONDS
        while left := clones.count(self.database, source, *values):
            require(time.perf_counter() < limit, f"after {_PATIENCE_SECONDS} s there is still {left} of: {source}")
            await asyncio.sleep(0.1)

    async def posts_out(self, *, boards: bool = False, beyond: int = 0) -> None:
        """Of the campaigns beyond an id. A board's edit may be held back, to be merged with the next."""
        waiting = "post where pending = 1 and campaign_id > ? and (? or contribution not like 'board:%')"
        await self.until_none(waiting, beyond, boards)

    def last(self, method: str) -> float:
        """When a channel's messages were last written to in this way."""
        paths = (each for each in reversed(self.discord.requests) if each.path.startswith("/channels"))
        return next((each.at for each in paths if each.method == method), math.nan)

    def errors(self, life: Life, exchanges: Iterable[Exchange]) -> Figure:
        """Anything in the log, any request that Discord refused, and any answer that was a refusal or never came."""
        failed = [each.asked.text or "No answer" for each in exchanges if not each.accepted]
        logged = [line for line in life.log.splitlines() if line[:1].isdigit()] or life.log.splitlines()[-1:]
        found = [*logged, *failed, *self.discord.refusals]
        return Figure("Errors", f"{len(found)}, first: {found[0][:200]}" if found else "0", "", "none", not found)


@asynccontextmanager
async def staged(campaigns: int, played: Path | None = None, kind: type[Campaign] = Campaign) -> AsyncIterator[Stage]:
    """Copies of the campaign in `played`, or of one in its first year, with deadlines in no order over two days."""
    with TemporaryDirectory() as folder:
        async with loopback_discord(Stopwatch) as discord:
            gc.disable()  # A collection in this process would be counted against the bot.
            stage = Stage(discord, Path(folder), campaigns)
            (stage.folder / "config.toml").write_text(_SETTINGS)
            if played:
                shutil.copy(played, stage.database)
            else:
                async with serving(f"sqlite:///{stage.database}") as service:
                    await kind(service).found()
            clones.clone(stage.database, [table.home for table in stage.tables])
            now, random = datetime.now(UTC), Random(1)
            due = {n + 1: now + timedelta(hours=random.uniform(14, 46)) for n in range(campaigns)}
            clones.set_deadlines(stage.database, due, set_at=now - timedelta(hours=2))
            gc.freeze()
            gc.enable()
            yield stage
