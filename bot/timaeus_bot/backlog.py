"""Gateway events that could not be written down, kept to be heard again. Discord sends each only once."""

from collections import OrderedDict
from collections.abc import Hashable

import discord

MOST = 10_000

Heard = tuple[str, object]
"""An event's name and its payload."""


def _subject(payload: object) -> Hashable:
    if isinstance(payload, discord.RawReactionActionEvent):
        return payload.message_id, payload.user_id, str(payload.emoji), payload.burst
    return payload


def _wipes(payload: object, earlier: object) -> bool:
    if not isinstance(earlier, discord.RawReactionActionEvent):
        return False
    if isinstance(payload, discord.RawReactionClearEmojiEvent) and payload.emoji != earlier.emoji:
        return False
    return getattr(payload, "message_id", None) == earlier.message_id


class Backlog:
    """Only the latest word on a reaction is repeated, so that one which was taken off meanwhile stays off."""

    def __init__(self) -> None:
        self._latest: OrderedDict[Hashable, Heard] = OrderedDict()
        self._owed: OrderedDict[Hashable, Heard] = OrderedDict()

    def note(self, event: str, payload: object) -> None:
        subject = _subject(payload)
        if isinstance(payload, discord.RawReactionActionEvent):
            _put(self._latest, subject, (event, payload))
            if subject in self._owed:
                self._owed[subject] = event, payload
        elif isinstance(payload, discord.RawReactionClearEvent | discord.RawReactionClearEmojiEvent):
            for each in [each for each, (_, earlier) in self._owed.items() if _wipes(payload, earlier)]:
                del self._owed[each]

    def owe(self, event: str, payload: object) -> None:
        subject = _subject(payload)
        _put(self._owed, subject, self._latest.get(subject, (event, payload)))

    def take(self) -> list[Heard]:
        owed, self._owed = self._owed, OrderedDict()
        return list(owed.values())


def _put(events: OrderedDict[Hashable, Heard], subject: Hashable, heard: Heard) -> None:
    events[subject] = heard
    events.move_to_end(subject)
    if len(events) > MOST:
        events.popitem(last=False)
