"""Putting text into Discord's markdown, so that what people typed stays text."""

import re
from datetime import datetime

# discord.utils.escape_markdown misses mentions, timestamps, lists and links.
_INLINE = re.compile(r"[\\*_~|`<\[\]@]|:(?=//|[a-z][\w+-]*:)")
_BLOCK = re.compile(r"^( *)(?=#{1,3} |-# |>|[-+] )", re.MULTILINE)
_NUMBERED = re.compile(r"^( *\d+)(?=[.)] )", re.MULTILINE)
_ACTIVE_IN_PROSE = re.compile(r"(\\.)|(<(?=[@#/])|@(?=everyone|here|[!&]?\d{15})|(?<=\])\()", re.DOTALL)
_SPOILER = "||"


def plain(text: str) -> str:
    """Text that shows exactly as typed."""
    escaped = _INLINE.sub(r"\\\g<0>", text)
    return _NUMBERED.sub(r"\1\\", _BLOCK.sub(r"\1\\", escaped))


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def link(text: str, url: str) -> str:
    """Discord reads no escapes in a link's text, and may break on an emoji there, so only simple text goes in one."""
    simple = re.fullmatch(r"(?:[^\W_]|[ ,.'#’…-])+", text)
    return f"[{text}](<{url}>)" if simple else f"{plain(text)} ([open](<{url}>))"


def prose(text: str) -> str:
    """Writing keeps its emphasis and layout, but cannot mention anyone or disguise a link."""
    return _ACTIVE_IN_PROSE.sub(lambda found: found[1] or f"\\{found[2]}", text)


def quoted(text: str) -> str:
    """Prose, set off from the bot's own words."""
    return "\n".join(f"> {line}" for line in prose(text).splitlines())


def code_block(text: str) -> str:
    return "```\n" + text.replace("`", "`\u200b") + "\n```"


def from_code_block(block: str) -> str:
    return block.removeprefix("```\n").removesuffix("\n```").replace("`\u200b", "`")


def when(moment: datetime) -> str:
    """Shown to each reader in their own time zone."""
    seconds = int(moment.timestamp())
    return f"<t:{seconds}:f> (<t:{seconds}:R>)"


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways in which Discord might count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """Cut to fit a label."""
    return text if length(text) <= limit else split(text, limit - 1)[0] + "…"


def split(text: str, limit: int) -> list[str]:
    """Pieces within the limit, cut at a paragraph, a line or a word where one is near enough."""
    pieces = []
    while length(text) > limit:
        head = text[:limit]
        while (excess := length(head) - limit) > 0:
            head = head[: -(excess + 1) // 2]
        cuts = (head.rfind(gap) for gap in ("\n\n", "\n", " "))
        head = head[: next((cut for cut in cuts if cut > len(head) // 2), len(head))]
        if (len(head) - len(head.rstrip("\\"))) % 2:
            head = head[:-1]
        pieces.append(head)
        text = text[len(head) :].lstrip()
    return [piece for piece in (*pieces, text) if piece.strip()]


def split_message(text: str, limit: int) -> list[str]:
    """Like `split`, but a spoiler that crosses a cut stays hidden on both sides of it."""
    if length(text) <= limit or _SPOILER not in text or text.count(_SPOILER) % 2:
        return split(text, limit)
    pieces, carried = [], ""
    for piece in split(text, limit - 2 * len(_SPOILER)):
        opened = carried + piece
        carried = _SPOILER * (opened.count(_SPOILER) % 2)
        pieces.append(opened + carried)
    return pieces
