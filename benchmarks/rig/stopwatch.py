"""The loopback Discord made cheap enough to measure against, noting when each request comes."""

import asyncio
import math
import re
import time
from collections import deque
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from simcord.backend.errors import BackendError

from tests.harness.process.loopback import Asked, Loopback

_DEFERRALS = (5, 6)


class Request(NamedTuple):
    at: float
    method: str
    path: str


@dataclass
class Exchange:
    """One interaction, timed in seconds from when it was sent. What never came took for ever."""

    asked: Asked
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged: float = math.inf
    answered: float = math.inf
    over: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def accepted(self) -> bool:
        record = self.asked.record
        return self.answered < math.inf and bool(record.autocomplete_choices or record.modal or self.asked.accepted)

    async def finished(self, patience: float = 120) -> "Exchange":
        with suppress(TimeoutError):
            await asyncio.wait_for(self.over.wait(), patience)
        return self


class Stopwatch(Loopback):
    def __init__(self) -> None:
        super().__init__()
        self.backend.remove_guild(self.guild.id)
        self.backend.transcript = self.backend.http_requests = deque(maxlen=0)
        self.requests: list[Request] = []
        self.refusals: list[str] = []
        self.uploads = 0
        self._exchanges: dict[str, Exchange] = {}

    def describe_servers_now(self) -> None:
        """Rather than while the bot's start is being timed."""
        describe = self.gateway.describe
        ready = {guild.id: describe(guild) for guild in self.backend.guilds.values()}
        self.gateway.describe = lambda guild: ready.get(guild.id) or describe(guild)

    async def time(self, action: Awaitable[object]) -> Exchange:
        """The action sends one interaction, which leaves when the caller next waits."""
        await action
        record = next(reversed(self.backend.interactions.values()))
        exchange = self._exchanges[record.token] = Exchange(Asked(self.backend, record))
        return exchange

    def _answer(self, method: str, path: str, body: Any, params: dict[str, str], files: list[Any]) -> Any:
        request = Request(time.perf_counter(), method, path)
        self.requests.append(request)
        self.uploads += len(files)
        if "/threads/archived/" in path:  # There are none, and simcord would look through every server for them.
            return {"threads": [], "members": [], "has_more": False}
        if found := re.fullmatch(r"/guilds/\d+/members/(\d+)", path):  # Most of a crowd's people are never made.
            user = {"id": found[1], "username": "Someone", "discriminator": "0", "avatar": None}
            return {"user": user, "roles": [], "flags": 0}
        exchange = self._exchanges.get(path.split("/")[3]) if path.startswith(("/interactions", "/webhooks")) else None
        try:
            answer = super()._answer(method, path, body, params, files)
        except BackendError as error:
            self.refusals.append(f"{method} {path}: {error}")
            if exchange:
                exchange.over.set()
            raise
        if exchange and not exchange.over.is_set():
            exchange.acknowledged = min(exchange.acknowledged, request.at - exchange.sent_at)
            if body.get("type") not in _DEFERRALS:
                exchange.answered = request.at - exchange.sent_at
                exchange.over.set()
        return answer
