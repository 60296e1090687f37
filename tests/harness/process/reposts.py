"""Someone who types as their character while the real process is killed, and the audit of what they typed."""

import asyncio
import json
from itertools import count

from timaeus_bot.delivery.sending import Delivery

_LONG = " ".join(["And the ice came on."] * 93)
"""With the link to the post that it answers, a copy of this takes two messages."""


def delete_first():
    """A planted fault, for the audit to find: the original is removed before its copy is up."""
    copy = Delivery.copy

    async def carelessly(delivery, card, original=None):
        if original:
            await original.delete()
        return await copy(delivery, card, original)

    Delivery.copy = carelessly


class Typist:
    """Each post has a mark at both ends, so that half of one does not pass for the whole."""

    def __init__(self, discord, member):
        self._backend, self._member, self._channel = discord.backend, member, discord.channel
        self._numbers = count(1)
        self.typed = {}
        """The id and the files of each post, by its mark."""

    async def types(self, *, long=False, picture=False):
        mark = f"Line{next(self._numbers)}"
        files = [("map.png", mark.encode())] * picture
        answered = next(iter(self._messages()), None) if long else None
        text = f"Ione: {mark}a {_LONG * long} {mark}z"
        reference = answered and {"channel_id": str(self._channel.id), "message_id": str(answered.id)}
        attachments = self._backend.store_attachments(self._channel.id, files)
        message = self._backend.create_message(
            self._channel.id, self._member.id, text, reference=reference, attachments=attachments
        )
        self.typed[mark] = message.id, [content for _, content in files]

    async def keeps_typing(self, play):
        random = play.random
        while True:
            await self.types(long=random.random() < 0.4, picture=random.random() < 0.4)
            await play.posts_out(all_but=1)  # Or the others would never get a turn.
            await asyncio.sleep(random.uniform(0.2, 1))

    def _messages(self):
        return [each for each in self._backend.messages[self._channel.id].values() if not each.is_ephemeral]

    def _showing(self, messages, mark):
        """How many times each piece of a post is in the channel: its start, its end and any file."""
        ends = [sum(f"{mark}{end}" in each.content for each in messages) for end in "az"]
        files = [self._backend.cdn.get(file["url"]) for each in messages for file in each.attachments]
        return [*ends, *(files.count(content) for content in self.typed[mark][1])]

    def lost(self):
        """What must hold at every moment."""
        messages = self._messages()
        return [f"{mark} is not whole in the channel" for mark in self.typed if 0 in self._showing(messages, mark)]

    @property
    def replaced(self):
        return sum(each not in self._backend.messages[self._channel.id] for each, _ in self.typed.values())

    def audit(self, play):
        """What must hold once the bot has caught up."""
        messages = self._messages()
        kinds = "kind in ('table.kept', 'table.reposted')"
        kept = [json.dumps(json.loads(body)["text"]) for (body,) in play.rows("body from record", kinds)]
        yield from self.lost()
        for mark in self.typed:
            if max(self._showing(messages, mark)) > 1:
                yield f"{mark} is in the channel twice"
            if (times := sum(f"{mark}a" in each for each in kept)) != 1:
                yield f"{mark} is in the chronicle {times} times"
