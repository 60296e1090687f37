"""Discord's HTTP API and gateway on loopback, over simcord's backend, for a real process to play against."""

import asyncio
import io
import json
import math
import multiprocessing
import pickle
import random
import re
import subprocess
import sys
import time
from contextlib import asynccontextmanager, chdir, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial, reduce
from itertools import count
from operator import or_
from types import SimpleNamespace
from unittest import mock

import discord
import simcord
import yarl
from aiohttp import web
from aiohttp.test_utils import TestServer
from simcord.backend import cdn, serializers
from simcord.backend.errors import BackendError
from simcord.http import router

from tests.harness.checkout import ROOT
from tests.harness.process import child
from tests.harness.process.gateway import Gateway
from timaeus_bot.simulation.simulator import Simulation, naming_the_application, owning_webhooks
from timaeus_cogs.ui.request import APOLOGY, REFUSED

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.made.up"
CLI = "timaeus_bot.cli:app"
FAULTS = ("429", "500", "503", "lost")
SENDS = r"POST /channels/\d+/messages"

# Each life is forked from a process that has done the imports, which take longer than all the rest of a start.
_FORKS = multiprocessing.get_context("forkserver")


def preload(*modules):
    _FORKS.set_forkserver_preload(["tests.harness.process.bare_start", __name__, *modules])


preload()


async def until(condition, seconds=30, every=0.01):
    """A condition that is costly to test, such as a query on PostgreSQL, is tested less often."""
    async with asyncio.timeout(seconds):
        while True:
            began = time.process_time()
            if result := condition():
                return result
            await asyncio.sleep(max(every, min(20 * (time.process_time() - began), 10 * every)))


def written(message):
    """All the text of one of the backend's messages, without emphasis or escapes."""
    parts = [message.content, *(embed.get(key) for embed in message.embeds for key in ("title", "description"))]
    return re.sub(
        r"\\(.)|<(/[\w -]+):\d+>|\*|`", lambda found: found[1] or found[2] or "", "\n".join(filter(None, parts))
    )


def _json(body, status=200):
    # discord.py takes a 429 without Via for a ban.
    headers = {"Via": "1.1 google", "Content-Type": "application/json"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


async def _read(request):
    if request.content_type != "multipart/form-data":
        return json.loads(await request.read() or "null"), []
    form = await request.post()
    uploads = [part for part in form.values() if isinstance(part, web.FileField)]
    files = [SimpleNamespace(fp=io.BytesIO(up.file.read()), filename=up.filename, description=None) for up in uploads]
    for upload in uploads:
        upload.file.close()
    return json.loads(form["payload_json"]), files


class Asked:
    """An interaction that has been sent, and may never be answered."""

    def __init__(self, backend, record):
        self._backend, self.record = backend, record
        self.id = self.record.id

    @property
    def message(self):
        record = self.record
        ids = [*record.followup_ids, *([record.message_id] if record.message_id and not record.loading else [])]
        return self._backend.get_message(record.channel_id, max(ids)) if ids else None

    @property
    def text(self):
        return written(self.message) if self.message else ""

    @property
    def accepted(self):
        return bool(self.message) and not self.text.startswith((REFUSED, APOLOGY))

    async def answered(self):
        await until(lambda: self.message)
        return self


@dataclass
class Server:
    guild: simcord.GuildHandle
    channel: simcord.ChannelHandle
    people: list[simcord.MemberActor]
    """The first may organise campaigns."""


class Loopback:
    """It begins with one server, on shard 0 of up to 16, with a play channel and three people in it."""

    def __init__(self):
        self.env = simcord.Env(discord.Client(intents=discord.Intents.none()))
        # The bot is in another process, so there is nothing here to settle and no reason to take turns.
        self.env._settle_internal = mock.AsyncMock()
        self.env._begin_operation = self.env._end_operation = lambda *_, **__: None
        self.backend = self.env.backend
        self.backend.clock.now = lambda: datetime.now(UTC)
        self.gateway = Gateway(self.backend)
        first = self.add_server("The Symposium", shard=(0, math.lcm(*range(1, 17))))
        self.guild, self.channel = first.guild, first.channel
        self.gm, self.ana, self.ben = first.people
        self.address = None
        self.latency = 0
        """The most seconds by which a request, and then its answer, is held up."""
        self.fault = lambda request: None
        """Given "METHOD /path": one of `FAULTS`, "hang", "done, but 502", "old edits capped", or None."""
        self.message_content = False
        """Whether the application's flags say that its Message Content intent is on."""
        self.application = {}
        """Fields of the application that differ from simcord's."""
        self.logins_left = 1000
        self.unhang = asyncio.Event()
        self._nonces = {}
        self._numbers = count()

    def add_server(self, name, people=("Greta", "Ana", "Ben"), *, shard=(0, 1)):
        """`shard` is an id and a count, as in IDENTIFY."""
        simulation = Simulation(self.env, None)
        with mock.patch.object(self.env, "_shard_count", shard[1]):
            create = partial(self.env.create_guild, shard_id=shard[0])
            with mock.patch.object(self.env, "create_guild", create):
                guild = simulation.create_server(name)
        channel = guild.create_text_channel("play")
        members = [simulation.add_member(guild, each, organiser=each == people[0]) for each in people]
        return Server(guild, channel, members)

    async def asks(self, member, command, /, where=None, **options):
        result = await member.slash(where or member.guild.channels["play"], command, **options)
        return Asked(self.backend, result._interaction)

    async def does(self, member, command, /, **options):
        asked = await (await self.asks(member, command, **options)).answered()
        assert asked.accepted, asked.text
        return asked

    async def presses(self, member, message, label):
        shown = simcord.ResponseMessage(self.env, message)
        return Asked(self.backend, (await member.click(shown, label=label))._interaction)

    def posts(self, containing="", where=None):
        messages = self.backend.messages.get((where or self.channel).id, {}).values()
        public = (each for each in messages if each.author_id == self.backend.bot_user.id and not each.is_ephemeral)
        return [message for message in public if containing in written(message)]

    async def _api(self, request):
        path = f"/{request.match_info['path']}"
        if not path.startswith(("/interactions", "/webhooks")) and request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        body, files = await _read(request)
        await asyncio.sleep(random.uniform(0, self.latency))
        fault = self.fault(f"{request.method} {path}")
        if fault == "hang":
            await self.unhang.wait()
        if fault in ("429", "500", "503"):
            return _json({"code": 0, "message": "Not now", "retry_after": 0.05, "global": False}, int(fault))
        if fault == "old edits capped":
            return _json({"code": 30046, "message": "Too many edits", "retry_after": 600, "global": False}, 429)
        try:
            answer = self._answer(request.method, path, body, dict(request.query), files)
        except BackendError as error:
            return _json(error.to_json(), error.status)
        await asyncio.sleep(random.uniform(0, self.latency))
        if fault == "done, but 502":
            return web.Response(status=502, text="Bad gateway")
        if fault == "lost" and request.transport:
            request.transport.abort()
        return web.Response(status=204) if answer is None else _json(answer)

    def _answer(self, method, path, body, params, files):
        if path == "/users/@me":
            return dict(serializers.user_payload(self.backend.bot_user))
        if path == "/users/@me/guilds":
            return self._servers(params)
        if path == "/gateway/bot":
            logins = {"total": 1000, "remaining": self.logins_left, "reset_after": 1, "max_concurrency": 1}
            return {"url": f"ws://{self.address}/gateway/any", "shards": 1, "session_start_limit": logins}
        if method == "DELETE" and (found := re.fullmatch(r"/channels/(\d+)", path)):
            return self._delete_thread(int(found[1]))
        nonce = re.fullmatch(SENDS, f"{method} {path}") and body.get("enforce_nonce") and body["nonce"]
        if nonce in self._nonces:
            return self._nonces[nonce]
        if method == "GET" and path.endswith("/messages") and "after" in params:
            # Discord gives the oldest page after a message, and simcord the newest.
            everything = router.dispatch(self.backend, method, path, params={**params, "limit": 10**9})
            return everything[-int(params.get("limit", 50)) :]
        answer = router.dispatch(self.backend, method, path, json=body, params=params, files=files)
        if path.endswith("/applications/@me"):
            answer["flags"] = discord.ApplicationFlags(gateway_message_content_limited=self.message_content).value
            answer |= self.application
        if nonce:
            self._nonces[nonce] = answer
        return answer

    def _servers(self, params):
        """By id: the page that ends at `before`, or else the one that begins at `after`."""
        after, before = int(params.get("after", 0)), int(params.get("before", 1 << 64))
        ids = sorted(each for each in self.backend.guilds if after < each < before)
        limit = min(int(params.get("limit", 200)), 200)
        page = ids[-limit:] if "before" in params and "after" not in params else ids[:limit]
        return [
            {"id": str(guild.id), "name": guild.name, "features": [], "permissions": str(self._granted(guild))}
            for guild in map(self.backend.guilds.get, page)
        ]

    def _granted(self, guild):
        roles = (guild.id, *guild.members[self.backend.bot_user.id].role_ids)
        return reduce(or_, (guild.roles[each].permissions for each in roles))

    def _delete_thread(self, thread_id):
        """Discord wants Manage Threads for this, and simcord Manage Channels."""
        thread = self.backend.get_channel(thread_id)
        self.backend.require_permissions(thread.guild_id, self.backend.bot_user.id, thread_id, "manage_threads")
        self.backend.delete_channel(thread_id)

    @contextmanager
    def in_process(self):
        """Point every discord.py client in this process at this server."""
        gateway = yarl.URL(f"ws://{self.address}/gateway/here")
        with (
            mock.patch.object(discord.http.Route, "BASE", f"http://{self.address}/api"),
            mock.patch.object(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway),
        ):
            yield

    async def _download(self, request):
        return web.Response(body=self.backend.cdn.get(f"http://{self.address}{request.path}"))

    @asynccontextmanager
    async def timaeus(
        self, folder, *arguments, token=TOKEN, prepare=None, log="log.txt", program=CLI, fresh=False, **environment
    ):
        """The real command line, in a process of its own that is pointed at this server. Leaving kills it.

        With `fresh`, that is a new interpreter, which does its own imports and holds none of the tests'.
        """
        if not self.gateway.connections:
            # Discord remembers a nonce for only a few minutes, and a start may come later than that.
            self._nonces = {}
        environment |= {"DISCORD_TOKEN": token}
        name = str(next(self._numbers))
        orders = (self.address, name, folder, program, arguments, environment, log, prepare)
        process = _Interpreter(orders) if fresh else fork(child.live, *orders)
        life = Life(self.gateway, name, process, folder / log)
        try:
            yield life
        finally:
            process.kill()
            await until(lambda: process.exitcode is not None and not life.shards)


class Life:
    def __init__(self, gateway, name, process, log):
        self._gateway, self._name, self.process, self._log = gateway, name, process, log

    @property
    def log(self):
        return self._log.read_text() if self._log.exists() else ""

    @property
    def shards(self):
        """Those to which this process is connected now."""
        return {each.shard for each in self._gateway.connections if each.owner == self._name}

    async def connected(self, shards=1):
        await until(lambda: len(self.shards) >= shards or self.process.exitcode is not None, 60)
        assert len(self.shards) >= shards, self.log

    async def ended(self):
        await until(lambda: self.process.exitcode is not None, 60)
        return self.process.exitcode


def fork(target, *arguments):
    with chdir(ROOT):  # The first fork starts their server, which silently preloads nothing that it cannot find.
        process = _FORKS.Process(target=target, args=arguments)
        process.start()
    return process


class _Interpreter(subprocess.Popen):
    def __init__(self, orders):
        super().__init__([sys.executable, "-m", child.__name__], stdin=subprocess.PIPE, cwd=ROOT)
        with self.stdin:
            pickle.dump(orders, self.stdin)

    exitcode = property(subprocess.Popen.poll)


@asynccontextmanager
async def loopback_discord(kind=Loopback):
    loopback, site = kind(), web.Application(client_max_size=25 * 2**20)
    site.router.add_route("*", "/api/{path:.*}", loopback._api)
    site.router.add_get("/gateway/{owner}", loopback.gateway.serve)
    site.router.add_get("/attachments/{path:.*}", loopback._download)
    async with TestServer(site, host="127.0.0.1") as server:
        loopback.address = f"127.0.0.1:{server.port}"
        with (
            mock.patch.object(cdn, "CDN_BASE", f"http://{loopback.address}"),
            naming_the_application(),
            owning_webhooks(),
        ):
            yield loopback
