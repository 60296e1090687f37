"""Handing someone a JSON file."""

import asyncio
import gzip
import io
import re
import shutil
from typing import IO

import discord

from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.widgets.cards import Page
from timaeus_rules.parsing.text import fold
from timaeus_rules.refusal import Refusal
from timaeus_service.core.bulk.export_format import LARGEST_PACKED, LARGEST_UNPACKED
from timaeus_service.core.bulk.spools import naming_disk_trouble, temporary_file

UPLOAD_LIMIT = 10 * 1024 * 1024


def slug(name: str) -> str:
    """Return as much of a name as is safe in a file's name, which may be nothing."""
    return re.sub("[^a-z0-9]+", "-", fold(name)).strip("-")


def json_filename(name: str) -> str:
    return f"{slug(name) or 'campaign'}.json"


async def send_json_file(request: Request, message: str, name: str, file: IO[bytes], too_big: str) -> None:
    """Send a file, gzipped if need be. One that Discord or `/campaign import` would not take is refused."""
    filename = json_filename(name)
    if _size(file) > LARGEST_UNPACKED:
        raise Refusal(too_big)
    with temporary_file() as packed:
        if _size(file) > UPLOAD_LIMIT:
            await asyncio.to_thread(_pack, file, packed)
            filename, file = f"{filename}.gz", packed
        if _size(file) > min(max(UPLOAD_LIMIT, request.interaction.filesize_limit), LARGEST_PACKED):
            raise Refusal(too_big)
        content = await asyncio.to_thread(file.read)
    await request.send(Page(content=message, embeds=[]), [discord.File(io.BytesIO(content), filename)])


def _size(file: IO[bytes]) -> int:
    """Return the file's size, and leave it open at its start."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    return size


def _pack(file: IO[bytes], packed: IO[bytes]) -> None:
    with naming_disk_trouble(), gzip.GzipFile("", "wb", fileobj=packed) as packer:
        shutil.copyfileobj(file, packer)
