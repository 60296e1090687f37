"""Discord's gateway on loopback: each connection hears the events of the shard that it names."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web
from simcord.backend import serializers

MOST_SERVERS = 2500
"""On one shard."""
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
_INVALID_SHARD, _SHARDING_REQUIRED, _DISALLOWED_INTENTS = 4010, 4011, 4014
_ROUND_TRIP = 0.5
_ABOUT_A_GUILD = ("GUILD_CREATE", "GUILD_UPDATE", "GUILD_DELETE")


def shard_of(guild_id, shards):
    return (guild_id >> 22) % shards


@dataclass(eq=False)
class Connection:
    socket: web.WebSocketResponse
    owner: str
    """The end of the address that it came to, which tells one process from another."""
    shard: int = 0
    shards: int = 1
    events: asyncio.Queue = field(default_factory=asyncio.Queue)

    def has(self, guild_id):
        return shard_of(guild_id, self.shards) == self.shard

    async def forward(self):
        for sequence in count(1):
            event, text = await self.events.get()
            with suppress(ConnectionError):
                await self.socket.send_str(f'{{"op":{_DISPATCH},"s":{sequence},"t":"{event}","d":{text}}}')


class Gateway:
    def __init__(self, backend):
        self._backend = backend
        self.connections = []
        """Those that are open and have identified."""
        self.disallowed_intents = 0
        """The bits of the intents for which a connection is closed."""
        backend.subscribers.append(self._hear)

    @property
    def shards(self):
        """How many connections each shard has now."""
        return Counter(connection.shard for connection in self.connections)

    def describe(self, guild):
        """The text of a GUILD_CREATE. A benchmark may have it ready."""
        return json.dumps(serializers.guild_create_payload(self._backend, guild))

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        connection = Connection(socket, request.match_info["owner"])
        forwarding = asyncio.create_task(connection.forward())
        try:
            await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 45000}})
            async for message in socket:
                if message.type is web.WSMsgType.TEXT:
                    await self._answer(connection, message.json(), str(request.url))
        except ConnectionError:
            pass  # The process was killed as it was being answered.
        finally:
            forwarding.cancel()
            with suppress(ValueError):
                self.connections.remove(connection)
        return socket

    async def _answer(self, connection, message, url):
        if message["op"] == _HEARTBEAT:
            # If the answer comes before discord.py's thread has noted the sending, it warns of a 45 s lag.
            await asyncio.sleep(_ROUND_TRIP if connection in self.connections else 0)
            await connection.socket.send_json({"op": _HEARTBEAT_ACK})
        elif message["op"] == _RESUME:
            await connection.socket.send_json({"op": _INVALID_SESSION, "d": False})
        elif message["op"] == _IDENTIFY and message["d"].get("intents", 0) & self.disallowed_intents:
            await connection.socket.close(code=_DISALLOWED_INTENTS)
        elif message["op"] == _IDENTIFY:
            connection.shard, connection.shards = message["d"].get("shard", (0, 1))
            await self._identify(connection, url)

    async def _identify(self, connection, url):
        if not 0 <= connection.shard < connection.shards:
            await connection.socket.close(code=_INVALID_SHARD)
            return
        guilds = [guild for guild in self._backend.guilds.values() if connection.has(guild.id)]
        if len(guilds) > MOST_SERVERS:
            await connection.socket.close(code=_SHARDING_REQUIRED)
            return
        ready = {
            "user": serializers.user_payload(self._backend.bot_user),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": "s",
            "resume_gateway_url": url,
            "shard": [connection.shard, connection.shards],
        }
        connection.events.put_nowait(("READY", json.dumps(ready)))
        for guild in guilds:
            connection.events.put_nowait(("GUILD_CREATE", self.describe(guild)))
        self.connections.append(connection)

    def _hear(self, event, payload):
        guild_id = int(payload.get("id" if event in _ABOUT_A_GUILD else "guild_id") or 0)
        for connection in self.connections:
            if connection.has(guild_id):
                connection.events.put_nowait((event, json.dumps(payload)))
