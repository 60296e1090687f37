"""Handing someone a JSON file."""

import asyncio
import gzip
import io
import re

import discord

from timaeus_cogs.asks import Ask
from timaeus_cogs.cards import Page
from timaeus_rules.refusal import Refusal
from timaeus_rules.text import fold

UPLOAD_LIMIT = 10 * 1024 * 1024


async def send_json(ask: Ask, message: str, name: str, content: bytes) -> None:
    filename = (re.sub("[^a-z0-9]+", "-", fold(name)).strip("-") or "campaign") + ".json"
    if len(content) > UPLOAD_LIMIT:
        filename, content = f"{filename}.gz", await asyncio.to_thread(gzip.compress, content)
    if len(content) > max(UPLOAD_LIMIT, ask.interaction.filesize_limit):
        raise Refusal("Even packed, that is more than Discord lets me send. Ask the bot's host for a copy.")
    await ask.send(Page(content=message, embeds=[]), [discord.File(io.BytesIO(content), filename)])
