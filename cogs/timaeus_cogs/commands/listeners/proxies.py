"""Telling whose words a proxy bot, such as Tupperbox or PluralKit, has posted under a character's name."""

import re
from collections import deque
from datetime import timedelta
from typing import NamedTuple

import discord

from timaeus_cogs.ui import pluralkit
from timaeus_cogs.ui.host import Host

_REMEMBERED = timedelta(seconds=20)
"""A proxy bot posts its copy within a second or two."""
_LONGEST_PREFIX, _LONGEST_SUFFIX = 40, 10
"""The most characters in the tags that tell a proxy bot who speaks, such as "Ione:"."""
_QUOTED_REPLY = re.compile(r"\A(?:(?:>|-#) .*\n)+")
_POST_LINK = re.compile(r"discord(?:app)?\.com/channels/")


def is_proxied(message: discord.Message, application_id: int | None) -> bool:
    """Say whether another bot's webhook has posted a message for someone. An answer to a command speaks for nobody."""
    ours = message.application_id is not None and message.application_id == application_id
    return not (ours or message.webhook_id in (None, message.application_id) or message.interaction_metadata)


def words_of(message: discord.Message) -> str:
    """Return a message's text with names for its mentions. A private thread's name is a secret, and is left out."""
    text = message.clean_content
    private = (each for each in message.channel_mentions if isinstance(each, discord.Thread) and each.is_private())
    for name in sorted((each.name for each in private), key=len, reverse=True):
        text = text.replace(f"#{name}", "#channel")
    return text


def without_reply(text: str) -> str:
    """Return a proxied post without the quotation, under a link, of the post that it answers. It is another's."""
    quotation = _QUOTED_REPLY.match(text)
    return text[quotation.end() :] if quotation and _POST_LINK.search(quotation[0]) else text


def is_from_pluralkit(bot: Host, message: discord.Message) -> bool:
    """Say whether PluralKit has posted a message, and may be asked about it."""
    return message.application_id == pluralkit.APPLICATION_ID and bool(bot.pluralkit_url)


async def ask_pluralkit(bot: Host, message: discord.Message) -> int | None:
    sender = await bot.pluralkit.sender(bot.pluralkit_url, message.id, pluralkit.TIMEOUT_SECONDS)
    return sender if isinstance(sender, int) else None


class Original(NamedTuple):
    """What a person typed, before a proxy bot took it down."""

    message_id: int
    channel_id: int
    user_id: int
    text: str


class Match(NamedTuple):
    original: Original
    is_whole: bool
    """Whether the copy holds all the original. One post can also be split among several characters."""
    text: str
    """The copy's own words, without the quotation by which a proxy bot shows a reply."""


class Originals:
    """The last few seconds' posts, which are held in memory and nowhere else."""

    def __init__(self) -> None:
        self._recent: deque[Original] = deque()

    def note(self, message: discord.Message) -> None:
        self._forget_before(message)
        self._recent.append(Original(message.id, message.channel.id, message.author.id, words_of(message)))

    def behind(self, copy: discord.Message) -> Match | None:
        """Return the post from which a copy was made: the one that has the least besides the copy's words."""
        self._forget_before(copy)
        whole = words_of(copy).strip()
        for text in filter(None, dict.fromkeys((whole, _QUOTED_REPLY.sub("", whole)))):
            pattern = re.compile(rf"^.{{0,{_LONGEST_PREFIX}}}{re.escape(text)}.{{0,{_LONGEST_SUFFIX}}}$", re.MULTILINE)
            sources = [
                each for each in self._recent if each.channel_id == copy.channel.id and pattern.search(each.text)
            ]
            if sources:
                original = min(sources, key=lambda each: len(each.text))
                if is_whole := bool(pattern.fullmatch(original.text)):
                    self._recent.remove(original)
                return Match(original, is_whole, text)
        return None

    def _forget_before(self, message: discord.Message) -> None:
        oldest = discord.utils.time_snowflake(message.created_at - _REMEMBERED)
        while self._recent and self._recent[0].message_id < oldest:
            self._recent.popleft()
