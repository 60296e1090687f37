"""Cards, which hold what the bot says, and their splitting into messages that fit Discord's limits."""

import asyncio
import io
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, NotRequired, TypedDict

import discord

from timaeus_cogs.ui.text.command_mentions import CommandIds, tappable
from timaeus_cogs.ui.text.markup import length, split, split_message

log = logging.getLogger(__name__)

CONTENT_LIMIT = 2000
DESCRIPTION_LIMIT = 4096
TITLE_LIMIT = 256
EMBEDS_LIMIT = 6000
ALT_LIMIT = 1024


class Colour(IntEnum):
    SEA = 0x2E86AB
    GOLD = 0xD9A441
    SUCCESS = 0x3BA55D
    FAILURE = 0xD9534F
    STONE = 0x8A8F98


@dataclass(frozen=True)
class Picture:
    alt: str
    """The alt text, which says in plain words all that the picture shows."""
    draw: Callable[[], bytes]
    """Returns the file's bytes. It is called off the event loop, and only if the picture is sent."""
    filename: str = "picture.png"


@dataclass(frozen=True)
class Voice:
    """Whose words are on a card, so that it can be posted under their name."""

    name: str
    text: str
    quote: str
    """The part of the card's body that quotes the text. A post under the speaker's name leaves it out."""


@dataclass(frozen=True)
class Card:
    """Something for the bot to say, in markdown that is already escaped. A card with no title is a plain message."""

    body: str
    title: str = ""
    colour: Colour = Colour.SEA
    buttons: tuple[discord.ui.Item[Any], ...] = ()
    picture: Picture | None = None
    """Only a card with a title shows its picture, and the body must make sense without it."""
    voice: Voice | None = None
    overflow: tuple[discord.ui.Item[Any], ...] = ()
    """The controls for which My turn has no room. More shows them."""

    def after(self, text: str) -> "Card":
        return replace(self, body=paragraphs(text, self.body))

    def with_mentions(self, ids: CommandIds) -> "Card":
        """Make the commands in the body tappable. That lengthens it, so it comes before the card is split."""
        return replace(self, body=tappable(self.body, ids))


class Page(TypedDict):
    """The arguments with which one message is sent or edited."""

    content: str
    embeds: list[discord.Embed]
    view: NotRequired[discord.ui.View]


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def paragraphs(*parts: str | None) -> str:
    return "\n\n".join(part for part in parts if part)


def view_of(*buttons: discord.ui.Item[Any]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in buttons:
        view.add_item(button)
    # Our buttons describe themselves, and discord.py does not keep a view that has stopped.
    view.stop()
    return view


def pages(card: Card, mentions: str = "") -> list[Page]:
    """Split a card into messages. Mentions go with the first embed or after plain text, and buttons go last."""
    if card.title:
        first, *others = split_message(card.body, DESCRIPTION_LIMIT) or [""]
        opening = discord.Embed(title=split(card.title, TITLE_LIMIT)[0], description=first, colour=card.colour)
        result = [Page(content=mentions, embeds=[opening])]
        result += [Page(content="", embeds=[discord.Embed(description=text, colour=card.colour)]) for text in others]
    else:
        result = [Page(content=text, embeds=[]) for text in split_message(lines(card.body, mentions), CONTENT_LIMIT)]
    if card.buttons:
        result[-1]["view"] = view_of(*card.buttons)
    return result


def voiced_pages(card: Card, mentions: str = "") -> list[Page]:
    """Return a card's messages as its speaker would post them. The words go above any rest of the card, if they fit."""
    if card.voice is None:
        return pages(card, mentions)
    rest, text = card.body.replace(card.voice.quote, "", 1), lines(card.voice.text, mentions)
    if not rest.strip():
        return pages(Card(card.voice.text), mentions)
    return pages(replace(card, body=rest), text) if length(text) <= CONTENT_LIMIT else pages(card, mentions)


async def illustrate(page: Page, picture: Picture | None) -> list[discord.File]:
    """Put the picture at the foot of the page, and return the files to send with it."""
    if picture is None or not page["embeds"]:
        return []
    try:
        drawn = await asyncio.to_thread(picture.draw)
    except Exception:
        log.exception("A picture could not be drawn, and its card goes without")
        return []
    file = discord.File(io.BytesIO(drawn), picture.filename, description=split(picture.alt, ALT_LIMIT)[0])
    page["embeds"][-1].set_image(url=file.uri)
    return [file]
