"""PluralKit's message lookup on loopback, as its API reference describes it, and webhooks that post as it does."""

import asyncio
import time
from contextlib import asynccontextmanager
from unittest import mock

from aiohttp import web
from aiohttp.test_utils import TestServer
from simcord.backend import serializers

from timaeus_bot.settings import PluralKitSettings

APPLICATION_ID = "466378653216014359"
PER_SECOND = 10


def _error(status, code, message, **more):
    return web.json_response({"code": code, "message": message, **more}, status=status)


class MockPluralKit:
    def __init__(self):
        self.senders = {}
        self.asked = []
        """The message ids, whatever the answer was."""
        self.refused = 0
        self.fault = None
        """One of "down", "silent", "garbled" and "busy"."""
        self._times = []

    async def _message(self, request):
        message_id, now = int(request.match_info["id"]), time.perf_counter()
        self.asked.append(message_id)
        self._times = [*(each for each in self._times if each > now - 1), now]
        if not request.headers.get("User-Agent", "").startswith("Timaeus/"):
            return _error(400, 0, "A user agent is required.")
        if len(self._times) > PER_SECOND or self.fault == "busy":
            self.refused += 1
            return _error(429, 0, "429: too many requests", retry_after=30_000 if self.fault else 1000)
        if self.fault == "silent":
            await asyncio.Event().wait()
        if self.fault == "garbled":
            return web.Response(text="<html>Back soon</html>", content_type="text/html")
        if self.fault == "down":
            return _error(500, 0, "500: Internal Server Error")
        if message_id not in self.senders:
            return _error(404, 20006, "Message not found.")
        return web.json_response({"id": str(message_id), "sender": str(self.senders[message_id]), "member": None})

    def time_passes(self):
        self._times.clear()

    @asynccontextmanager
    async def serving(self):
        """Gives its URL."""
        app = web.Application()
        app.router.add_get("/v2/messages/{id}", self._message)
        async with TestServer(app, host="127.0.0.1") as server:
            yield str(server.make_url("/v2"))


class Proxying(MockPluralKit):
    def __init__(self, table):
        super().__init__()
        self.hook = table.guild.create_webhook(table.channel, "PluralKit Proxy Webhook")

    async def posts(self, person, name):
        """With no person, it is a post that PluralKit has not filed."""
        message = await self.hook.send("A proxied line.", username=name)
        if person:
            self.senders[message.id] = person.id
        return message


@asynccontextmanager
async def pluralkit_at(table):
    """The table's bot asks the mock, now and after any restart."""
    proxying, payload_of = Proxying(table), serializers.message_payload

    def with_application(backend, message, **options):
        payload = payload_of(backend, message, **options)
        return {**payload, "application_id": APPLICATION_ID} if message.webhook_id == proxying.hook.id else payload

    async with proxying.serving() as url:
        simulation = table.simulation
        simulation.settings = simulation.settings.model_copy(update={"pluralkit": PluralKitSettings(url=url)})
        table.env.bot.pluralkit_url = url
        with mock.patch.object(serializers, "message_payload", with_application):
            yield proxying
