"""Makes simcord enforce what Discord does and it does not, and collects every breach for the test to fail on."""

import logging
import math
import re
import time
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from unittest import mock

import discord
from simcord.backend.errors import BackendError
from simcord.http import router

UPLOAD_LIMIT = 10 * 1024 * 1024
ANSWER_SECONDS = 3
_MENTIONS_ALONE = re.compile(r"<@\d+>( <@\d+>)*")


def _length(text):
    return len((text or "").encode("utf-16-le")) // 2


def _command_size(node):
    nested = [*node.get("options", []), *node.get("choices", [])]
    return sum(len(str(node.get(key, ""))) for key in ("name", "description", "value")) + sum(
        map(_command_size, nested)
    )


def _command_faults(node):
    if node.get("type") != 3 or "description" in node:
        description = node.get("description", "")
        if len(description) > 100 or description.endswith("…"):
            yield f"{node['name']} has a missing or over-long description"
    for key in ("options", "choices"):
        if len(node.get(key, [])) > 25:
            yield f"{node['name']} has over 25 {key}"
    yield from _choice_faults(node.get("choices", []))
    for option in node.get("options", []):
        yield from _command_faults(option)


def _choice_faults(choices):
    if len(choices) > 25:
        yield "over 25 choices"
    for choice in choices:
        if not 0 < _length(choice["name"]) <= 100 or _length(str(choice["value"])) > 100:
            yield f"a choice of illegal length: {choice}"


def _message_faults(body):
    embeds = body.get("embeds") or []
    if _length(body.get("content")) > 2000:
        yield "over-long content"
    if sum(_length(embed.get("title")) + _length(embed.get("description")) for embed in embeds) > 6000:
        yield "over-long embeds"
    if any(_length(embed.get("title")) > 256 or _length(embed.get("description")) > 4096 for embed in embeds):
        yield "an over-long embed"
    if body.get("content") or embeds:
        allowed = body.get("allowed_mentions")
        if allowed is None or allowed.get("parse") or allowed.get("roles"):
            yield f"a stray ping: mentions are not limited to named users in {body}"


def _name_faults(path, body):
    if path.endswith("/threads") and not 0 < len(body.get("name", "")) <= 100:
        yield "an illegal thread name"
    name = body.get("name") if path.endswith("/webhooks") else body.get("username")
    if name is not None and (not 0 < len(name) <= 80 or re.search("clyde|discord", name, re.IGNORECASE)):
        yield "an illegal webhook name"


class Strict(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.breaches = []
        self.expected_codes = set()
        """Discord's error codes that the test has arranged for."""
        self.lose_answers = 0
        """So many of the next sends take effect, and then fail as if the connection had dropped."""
        self.spare_answers = 0
        """So many arrive before the first is lost."""
        self.old_edits_left = math.inf
        """How many more edits of messages over an hour old Discord will take. It does not publish its cap."""
        self.old_edits_refused = 0
        self.unavailable = set()
        """The servers that are having an outage."""
        self.nonces = {}
        self._asked = {}
        self._backend = None

    def emit(self, record):
        self.breaches.append(f"an error was logged: {self.format(record)}")

    def watch(self, backend):
        self._backend = backend
        backend.subscribers.insert(0, self._hear)

    def _hear(self, event, payload):
        if event == "INTERACTION_CREATE":
            self._asked[payload["id"]] = time.perf_counter()
        if event == "MESSAGE_CREATE" and payload["author"].get("bot"):
            message = self._backend.get_message(int(payload["channel_id"]), int(payload["id"]))
            last_line = message.content.rpartition("\n")[2]
            called = set(map(int, re.findall(r"\d+", last_line))) if _MENTIONS_ALONE.fullmatch(last_line) else set()
            if message.mention_everyone or message.ping_role_ids or set(message.ping_user_ids) - called:
                self.breaches.append(f"a stray ping in {message.content!r}")

    def verdict(self):
        """Every breach so far, which are then forgotten."""
        for interaction in self._backend.interactions.values():
            if not interaction.responded or interaction.loading:
                self.breaches.append(f"an interaction was never answered: {interaction.command_name}")
        self._backend.interactions.clear()
        breaches, self.breaches = self.breaches, []
        return breaches

    @contextmanager
    def installed(self):
        dispatch = router.dispatch
        logging.getLogger().addHandler(self)
        with ExitStack() as stack:
            stack.callback(logging.getLogger().removeHandler, self)
            stack.enter_context(
                mock.patch.object(router, "dispatch", lambda *a, **k: self._dispatch(dispatch, *a, **k))
            )
            yield self

    def _dispatch(self, dispatch, backend, method, path, **request):
        body, files = request.get("json") or {}, request.get("files") or []
        self.breaches += self._faults(path, body, files)
        sending = method == "POST" and re.fullmatch(r"/channels/\d+/messages", path)
        hook = (found := re.match(r"/webhooks/(\d+)/", path)) and backend.webhooks.get(int(found[1]))
        try:
            self._check(backend, method, path, request, hook)
            self._drop_forbidden_embeds(backend, method, path, body)
            if sending and body.get("enforce_nonce") and body["nonce"] in self.nonces:
                return self.nonces[body["nonce"]]
            answer = self._answer(dispatch, backend, method, path, request)
        except BackendError as error:
            if error.status < 500 and error.code not in self.expected_codes:
                self.breaches.append(f"Discord refused {method} {path}: {error}")
            raise
        if sending:
            self.nonces[body.get("nonce")] = answer
        if (sending or (method == "POST" and (hook or path.endswith("/threads")))) and self.lose_answers:
            self.spare_answers -= 1
            if self.spare_answers < 0:
                self.lose_answers, self.spare_answers = self.lose_answers - 1, 0
                raise ConnectionResetError
        return answer

    def _check(self, backend, method, path, request, hook):
        files = request.get("files") or []
        found = re.match(r"/channels/(\d+)", path)
        if (channel := found and backend.channels.get(int(found[1]))) and channel.guild_id in self.unavailable:
            raise BackendError(503, 0, "Service unavailable")
        if found := re.match(r"/channels/(\d+)/messages", path):
            self._guard(backend, method, int(found[1]), files)
        if method == "PATCH" and (found := re.search(r"/messages/(\d+)$", path)):
            self._count_edit(int(found[1]))
        if (found := re.search(r"/messages/(\d+)/threads$", path)) and int(found[1]) in backend.channels:
            raise BackendError(400, 160004, "A thread has already been created for this message")
        if hook and (thread_id := (request.get("params") or {}).get("thread_id")):
            self._guard(backend, method, int(thread_id), [])

    def _count_edit(self, message_id):
        if discord.utils.utcnow() - discord.utils.snowflake_time(message_id) >= timedelta(hours=1):
            if not self.old_edits_left:
                self.old_edits_refused += 1
                raise BackendError(429, 30046, "Maximum number of edits to messages older than 1 hour reached.")
            self.old_edits_left -= 1

    def _drop_forbidden_embeds(self, backend, method, path, body):
        """Without Embed Links, Discord refuses only a new message that has nothing else in it."""
        if (found := re.match(r"/channels/(\d+)/messages", path)) and body.get("embeds"):
            channel = backend.get_channel(int(found[1]))
            try:
                backend.require_permissions(channel.guild_id, backend.bot_user.id, channel.id, "embed_links")
            except BackendError:
                if method == "POST" and not body.get("content"):
                    raise
                self.breaches.append(f"embeds were silently dropped from {method} {path}")
                body["embeds"] = []

    def _answer(self, dispatch, backend, method, path, request):
        params = request.get("params") or {}
        if method == "GET" and path.endswith("/messages") and "after" in params:
            # Discord gives the oldest page after a message, and simcord the newest.
            everything = dispatch(backend, method, path, **{**request, "params": {**params, "limit": 10**9}})
            return everything[-int(params.get("limit", 50)) :]
        return dispatch(backend, method, path, **request)

    def _faults(self, path, body, files):
        if isinstance(body, list):
            yield from (f"{each['name']} is over 8,000 characters" for each in body if _command_size(each) > 8000)
            yield from (fault for command in body for fault in _command_faults(command))
            return
        if found := re.fullmatch(r"/interactions/(\d+)/.*/callback", path):
            if time.perf_counter() - self._asked[found[1]] > ANSWER_SECONDS:
                yield "an interaction was answered after three seconds"
            body = body.get("data") or {}
            yield from _choice_faults(body.get("choices", []))
        yield from _message_faults(body)
        yield from _name_faults(path, body)
        if len(str(body.get("nonce", ""))) > 25:
            yield "an over-long nonce"
        if any(len(file.fp.getbuffer()) > UPLOAD_LIMIT for file in files):
            yield "an upload over 10 MiB"

    def _guard(self, backend, method, channel_id, files):
        channel = backend.get_channel(channel_id)
        if (thread := channel.thread_metadata) and method != "GET":
            if thread.locked:
                raise BackendError(403, 160005, "Thread is locked")
            if thread.archived and method != "POST":
                raise BackendError(400, 50083, "Thread is archived")
            thread.archived = False
        needed = ["attach_files"] if files else []
        backend.require_permissions(channel.guild_id, backend.bot_user.id, channel_id, *needed)
