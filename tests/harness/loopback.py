"""Enough of Discord's HTTP API and gateway, on loopback, for a real process to log in and get ready."""

import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer
from simcord.backend import Backend, serializers
from simcord.http import router

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4.made.up"

_LAUNCH = """
import sys, discord, yarl
address = sys.argv.pop(1)
discord.http.Route.BASE = f"http://{address}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
from timaeus_bot.cli import app
app()
"""


def _json(body, status=200):
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


@asynccontextmanager
async def loopback_discord():
    """Gives its address."""
    backend = Backend()
    user = dict(serializers.user_payload(backend.bot_user))

    async def api(request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        path, body = f"/{request.match_info['path']}", await request.json() if request.can_read_body else None
        return _json(user if path == "/users/@me" else router.dispatch(backend, request.method, path, json=body))

    async def gateway(request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for message in socket:
            if message.json()["op"] == 2:
                ready = {"user": user, "guilds": [], "session_id": "s", "resume_gateway_url": str(request.url)}
                await socket.send_json({"op": 0, "s": 1, "t": "READY", "d": ready})
        return socket

    app = web.Application()
    app.add_routes([web.route("*", "/api/{path:.*}", api), web.get("/gateway", gateway)])
    async with TestServer(app, host="127.0.0.1") as server:
        yield f"127.0.0.1:{server.port}"


@asynccontextmanager
async def timaeus(address, folder, token):
    """The real command line, in a process of its own that can reach only the given address."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", _LAUNCH, address),
        cwd=folder,
        env={**os.environ, "DISCORD_TOKEN": token},
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(60):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
