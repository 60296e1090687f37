"""Arranging the tree of someone's writing as a page has it, in paragraphs, quotes and nested lists."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from urllib.parse import quote

from timaeus_cogs.ui.text.markup import as_typed
from timaeus_rules.core.passages import Role
from timaeus_rules.parsing.text import tidy
from timaeus_rules.writing.markdown import read
from timaeus_rules.writing.nodes import BLOCKS, STYLES, Node, changed, on_one_line, outline, unmasked
from timaeus_rules.writing.tags import tags_in_words

_DEEPEST_LIST = 4
# This matches control characters, and the overrides that would reverse the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")
# With no @ and only ASCII in its host, an address leads where it seems to.
_HONEST = re.compile(r"https?://[A-Za-z0-9][A-Za-z0-9.:-]*(?:[/?#]|\Z)")
_NOT_IN_AN_ADDRESS = re.compile(r'["|\[\]]')
_GAP = re.compile(r"\n[^\S\n]*\n\s*")
_STYLES = {"# ": "large", "## ": "medium", "### ": "small", "-# ": "subtext"}


@dataclass(frozen=True)
class Paragraph:
    nodes: Sequence[Node]
    style: str = ""
    """A heading is only a style, so that nobody's post becomes a chapter."""


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Quote:
    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Listing:
    start: int | None
    """The first item's number, or None for a bulleted list."""
    items: list["Item"] = field(default_factory=list)


@dataclass(frozen=True)
class Item:
    nodes: Sequence[Node]
    under: list[Listing] = field(default_factory=list)


Block = Paragraph | Code | Quote | Listing


def read_prose(text: str, users: Mapping[str, str]) -> list[Block]:
    return list(_blocks(_read(text, users)))


def read_phrase(text: str, users: Mapping[str, str], role: Role | None = None) -> list[Node]:
    """Read a line that has no links. A deed's heading is someone's writing, and any other line shows as typed."""
    nodes = changed(_read(tidy(text) if role is Role.DEED else as_typed(tidy(text)), users), on_one_line)
    return changed(nodes, lambda node: (node._replace(kind="text") if node.kind == "link" else node,))


def _read(text: str, users: Mapping[str, str]) -> list[Node]:
    """Read a text, with words for its tags, and with only those links that show where they lead."""

    def printed(node: Node) -> Iterator[Node]:
        for each in unmasked(node):
            if each.kind == "tag":
                yield Node("text", tidy(tags_in_words(each.text, users)))
            elif each.kind != "link":
                yield each
            elif _HONEST.match(each.text):
                yield Node("link", _NOT_IN_AN_ADDRESS.sub(lambda found: quote(found[0]), each.text))
            else:
                yield Node("text", each.text)

    nodes = read(_UNPRINTABLE.sub("", "\n".join(text.splitlines())))
    return changed(nodes, printed) if ":" in text or "<" in text else nodes


def _blocks(nodes: Iterable[Node]) -> Iterator[Block]:
    items: list[Node] = []
    for is_block, run in groupby(nodes, key=lambda node: node.kind in BLOCKS or node.kind == "fence"):
        for each in run if is_block else (Paragraph(part) for part in _paragraphs(run) if outline(part).strip()):
            if isinstance(each, Node) and each.kind == "item":
                items.append(each)
                continue
            yield from _listings(items)
            items = []
            yield _block(each) if isinstance(each, Node) else each
    yield from _listings(items)


def _block(node: Node) -> Block:
    if node.kind == "quote":
        return Quote(list(_blocks(node.children)))
    return Code(node.text) if node.kind == "fence" else Paragraph(node.children, _STYLES[node.mark])


def _paragraphs(nodes: Iterable[Node]) -> list[list[Node]]:
    """Split nodes at their empty lines. A spoiler stays whole, so that one tap reveals it."""
    paragraphs: list[list[Node]] = [[]]
    for node in nodes:
        parts = [node]
        if node.kind == "text":
            parts = [Node("text", part) for part in _GAP.split(node.text)]
        elif node.kind in STYLES and node.kind != "spoiler":
            parts = [node._replace(children=part) for part in _paragraphs(node.children)]
        paragraphs[-1].append(parts[0])
        paragraphs += ([part] for part in parts[1:])
    return paragraphs


def _listings(items: Iterable[Node]) -> list[Listing]:
    top: list[Listing] = []
    levels: list[tuple[int, list[Listing]]] = []
    for item in items:
        indent, number = len(item.mark) - len(item.mark.lstrip()), item.mark.strip(" .-")
        while len(levels) > 1 and indent < levels[-1][0]:
            levels.pop()
        if not levels:
            levels.append((indent, top))
        elif indent > levels[-1][0] and len(levels) < _DEEPEST_LIST:
            levels.append((indent, levels[-1][1][-1].items[-1].under))
        listings = levels[-1][1]
        if not listings or (listings[-1].start is None) != (not number):
            listings.append(Listing(int(number) if number else None))
        listings[-1].items.append(Item(item.children))
    return top
