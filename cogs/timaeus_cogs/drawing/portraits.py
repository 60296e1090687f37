"""Making a small square JPEG out of whatever picture someone has."""

import asyncio
import io

import discord

from timaeus_cogs.ui.access.channel_access import UNREACHABLE
from timaeus_rules.refusal import Refusal

SIDE = 256
MOST_BYTES = 20 * 1024 * 1024
MOST_PIXELS = 25_000_000
"""The most pixels that are decoded. A JPEG can be decoded at an eighth of its size, so a far larger one passes."""
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_BACKGROUND = "white"
_FACE = (0.5, 0.3)
"""The centre of the crop. A face is usually above the middle."""
_TOO_LARGE = "That picture has too many pixels. Crop it, or send a screenshot of it."


async def read_portrait(file: discord.Attachment, lock: asyncio.Lock) -> bytes:
    """Download an attachment and return it as a portrait. `lock` keeps one large picture in memory at a time."""
    if file.size > MOST_BYTES:
        raise Refusal(f"A portrait can be at most {MOST_BYTES // 2**20} MB. Crop it, or send a screenshot of it.")
    async with lock:
        try:
            data = await file.read()
        except UNREACHABLE:
            raise Refusal("I could not get that picture from Discord. Attach it again.") from None
        return await asyncio.to_thread(shrink, data)


def shrink(data: bytes) -> bytes:
    """Return an upright square JPEG without the original's metadata, which can say where a photo was taken."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            image.draft("RGB", (2 * SIDE, 2 * SIDE))
            if image.width * image.height > MOST_PIXELS:
                raise Refusal(_TOO_LARGE)
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):  # Converting would clip sixteen-bit grey to white.
                upright = upright.point(lambda level: level / 256)
            square = ImageOps.fit(upright.convert("RGBA"), (SIDE, SIDE), Image.Resampling.LANCZOS, centering=_FACE)
    except Image.DecompressionBombError:
        raise Refusal(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal("I cannot read that as a picture. Send a JPEG, PNG, WebP or GIF.") from None
    portrait, file = Image.new("RGB", square.size, _BACKGROUND), io.BytesIO()
    portrait.paste(square, mask=square)
    portrait.save(file, "JPEG", quality=85, optimize=True)
    return file.getvalue()
