"""Putting text into Discord's markdown, so that names stay text and writing looks as it did."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from discord.utils import format_dt

from timaeus_cogs.ui.text.discord_markdown import plain as plain
from timaeus_cogs.ui.text.discord_markdown import written
from timaeus_rules.parsing.text import fold
from timaeus_rules.writing.markdown import read
from timaeus_rules.writing.nodes import Node, changed, last_gap, on_one_line, outline, stretch, unmasked
from timaeus_rules.writing.spoilers import rewritten, veil
from timaeus_rules.writing.tags import TAG, tags_in_words

_WORDS_BEFORE = 6
_QUOTE_OR_COMMAND = re.compile(r"(\\\\|“[^”]*”?)|\\/")
_SPACE = re.compile(r"\s*\n| *")


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def as_typed(text: str) -> str:
    """Escape a sentence that has names in it. Its marks show, but its spoilers, mentions, emoji and times work."""

    def escaped(part: str) -> str:
        edges = [0, *(edge for found in TAG.finditer(part) for edge in found.span()), len(part)]
        return "".join((str if at % 2 else plain)(part[edges[at] : edges[at + 1]]) for at in range(len(edges) - 1))

    return rewritten(text, lambda hidden: written([Node("spoiler", "", read(escaped(hidden)), "||")]), escaped)


def advice(text: str) -> str:
    """Escape a sentence of the rules' or the service's, so that the commands which it names can be made tappable.

    What it quotes is someone's own, and stays as it is.
    """
    return _QUOTE_OR_COMMAND.sub(lambda found: found[1] or "/", plain(text))


def link(text: str, url: str) -> str:
    """Return a link. Discord reads no escapes in its text and may break on an emoji, so only simple text goes there."""
    simple = re.fullmatch(r"(?:[^\W_]|[ ,.'#’…-])+", text)
    return f"[{text}](<{url}>)" if simple else f"{plain(text)} ([open](<{url}>))"


def prose(text: str) -> str:
    """Return writing as Discord showed it, except that a link cannot be disguised and no mark is left open.

    Its mentions are shown, and they ping nobody because every message names those whom it may ping.
    """
    return written(_read(text))


def quoted(text: str) -> str:
    """Return prose as a block quote, to set it off from the bot's own words. Discord has no quotes within quotes."""
    nodes = changed(_read(text), lambda node: node.children if node.kind == "quote" else (node,))
    return written([Node("quote", children=nodes)]) if nodes else ""


def excerpt(text: str, limit: int) -> str:
    """Return the start of some prose, cut at a word so that about `limit` characters show. Spoilers are veiled."""
    return written(changed(_cut(_read(veil(text).strip()), limit), _angled))


def phrase(text: str, limit: int | None = None, around: str = "") -> str:
    """Return writing with its emphasis but on one line, so that it can stand in a sentence of the bot's.

    With a limit it is an excerpt, which starts a few words before the first that has `around` in it.
    """
    return written(_line(text, limit, around))


def bold_phrase(text: str, limit: int | None = None) -> str:
    return written([Node("bold", "", _line(text, limit), "**")])


def italic_phrase(text: str, limit: int | None = None) -> str:
    return written([Node("italic", "", _line(text, limit), "*")])


def _read(text: str) -> list[Node]:
    return changed(read("\n".join(text.splitlines())), unmasked)


def _line(text: str, limit: int | None, around: str = "") -> list[Node]:
    nodes = changed(_read((text if limit is None else veil(text)).strip()), on_one_line)
    return changed(nodes if limit is None else _cut(nodes, limit, fold(around)), _angled)


def _angled(node: Node) -> Sequence[Node]:
    """Put a link in angle brackets, so that it has no preview and cannot swallow the bot's next character."""
    return (node._replace(mark="<") if node.kind == "link" else node,)


def _cut(nodes: Sequence[Node], limit: int, around: str = "") -> list[Node]:
    whole = outline(nodes).rstrip()
    words = list(re.finditer(r"\S+", whole)) if around else []
    skipped = next((at for at, word in enumerate(words) if around in fold(word[0])), 0) - _WORDS_BEFORE
    start = words[skipped].start() if skipped > 0 else 0
    end = len(whole) if len(whole) - start <= limit else last_gap(whole, start, start + limit - 1, "\n ")
    kept = stretch(nodes, start, len(whole[:end].rstrip()))
    return [Node("text", "… " * bool(start)), *kept, Node("text", "…" * (end < len(whole)))]


def code_block(text: str) -> str:
    return "```\n" + text.replace("`", "`\u200b") + "\n```"


def from_code_block(block: str) -> str:
    return block.removeprefix("```\n").removesuffix("\n```").replace("`\u200b", "`")


def when(moment: datetime) -> str:
    """Return a timestamp that Discord shows to each reader in their own time zone."""
    return f"{format_dt(moment, 'f')} ({format_dt(moment, 'R')})"


def day_in(time: timedelta) -> str:
    """Return the date that is so far from now, which Discord shows to each reader in their own way."""
    return format_dt(datetime.now(UTC) + time, "D")


def length(text: str) -> int:
    """Return the length in UTF-16 units, the stricter of the two ways in which Discord might count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """Cut text to fit a label. A label can neither hide a spoiler nor show a mention, so words stand in for those."""
    text = tags_in_words(veil(text))
    return text if length(text) <= limit else split(text, limit - 1)[0] + "…"


def split(text: str, limit: int) -> list[str]:
    """Split text into pieces within the limit, cutting at a paragraph, a line or a word where one is near enough."""
    pieces = []
    while length(text) > limit:
        head = text[:limit]
        while (excess := length(head) - limit) > 0:
            head = head[: -(excess + 1) // 2]
        head = head[: last_gap(head, 0, len(head))]
        if (len(head) - len(head.rstrip("\\"))) % 2:
            head = head[:-1]
        pieces.append(head)
        text = text[len(head) :].lstrip()
    return [piece for piece in (*pieces, text) if piece.strip()]


def split_message(text: str, limit: int) -> list[str]:
    """Split markdown as `split` does, but close every style, quote and fence before a cut and open it again after."""
    if length(text) <= limit:
        return [text] if text.strip() else []

    def cuttable(node: Node) -> Sequence[Node]:
        is_too_long = node.kind in ("link", "tag") and length(written([node])) > limit * 0.9
        return (*node.children, Node("text", node.text)) if is_too_long else (node,)

    nodes, pieces = changed(read(text), cuttable), []
    while (whole := outline(nodes)).strip():
        ends = range(1, min(len(whole), limit) + 1)
        end = max(bisect_right(ends, limit, key=lambda end: length(written(stretch(nodes, 0, end)))), 1)
        end = end if end == len(whole) else last_gap(whole, 0, end) or end
        pieces.append(written(stretch(nodes, 0, len(whole[:end].rstrip()))))
        nodes = stretch(nodes, end + len(_SPACE.findall(whole, end, end + limit)[0]), len(whole))
    return [piece for piece in pieces if piece.strip()]
