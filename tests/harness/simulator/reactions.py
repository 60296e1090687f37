"""Super reactions, which simcord lacks, and a record of what the bot reads from Discord."""

import re
from collections import defaultdict
from contextlib import contextmanager
from unittest import mock
from urllib.parse import unquote

from simcord.backend import serializers
from simcord.http import router


class Reactions:
    def __init__(self, table):
        self._table = table
        self._supers = defaultdict(lambda: defaultdict(list))
        self.listed = []
        """The id of the message, for each request for a list of those who reacted."""
        self.on_listing = None
        """Called once, when the next list has been drawn up and is on its way."""

    async def supers(self, person, message, emoji, *, on=True):
        users = self._supers[message.id][emoji]
        (users.append if on else users.remove)(person.id)
        ids = {"user": person.id, "channel": message.channel.id, "message": message.id, "guild": self._table.guild.id}
        event = {f"{kind}_id": str(each) for kind, each in ids.items()}
        event |= {"emoji": serializers.emoji_payload(emoji), "burst": True, "type": 1}
        self._table.env.backend.emit("MESSAGE_REACTION_ADD" if on else "MESSAGE_REACTION_REMOVE", event)
        await self._table.env.settle()

    def _payload(self, payload_of, backend, message, **options):
        payload = payload_of(backend, message, **options)
        for emoji, users in self._supers[message.id].items():
            shown = next((each for each in payload["reactions"] if each["emoji"]["name"] == emoji), None)
            if users and shown is None:
                shown = {"emoji": serializers.emoji_payload(emoji), "count": 0, "me": False}
                payload["reactions"].append(shown)
            if users:
                shown["count_details"] = {"normal": shown["count"], "burst": len(users)}
                shown["count"] += len(users)
        return payload

    def _dispatch(self, dispatch, backend, method, path, **request):
        answer = dispatch(backend, method, path, **request)
        if method == "GET" and (found := re.search(r"/messages/(\d+)/reactions/(.+)", path)):
            self.listed.append(int(found[1]))
            if int(request["params"].get("type", 0)) == 1:
                users = self._supers[int(found[1])][unquote(found[2])]
                answer = [serializers.user_payload(backend.get_user(each)) for each in users]
            act, self.on_listing = self.on_listing, None
            if act:
                act()
        return answer

    @contextmanager
    def installed(self):
        payload_of, dispatch = serializers.message_payload, router.dispatch
        with (
            mock.patch.object(serializers, "message_payload", lambda *a, **k: self._payload(payload_of, *a, **k)),
            mock.patch.object(router, "dispatch", lambda *a, **k: self._dispatch(dispatch, *a, **k)),
        ):
            yield self


def books(table):
    """Every row, but for the bot's sign of life."""
    return {name: rows for name, rows in table.snapshot()[0].items() if name != "pulse"}
