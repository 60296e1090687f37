"""Reading Discord's markdown into a tree.

It is not CommonMark. A mark is closed by the next one like it, whatever stands beside either, a quote ends with its
line, and indents mean nothing. Spoilers and code are found first, so that no other mark can lay a spoiler open.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from timaeus_rules.writing.nodes import BLOCKS, Node, Style, merged
from timaeus_rules.writing.tags import TAG, tags_in_words

SEALED = re.compile(
    r"\\(?P<escaped>[^0-9A-Za-z\s])|¯\\_\(ツ\)_/¯|```(?P<fence>.+?)```|``(?P<double>.+?)``|`(?P<code>[^`]+)`"
    r"|\|\|(?P<spoiler>(?>```.+?```|.)+?)\|\|",
    re.DOTALL,
)
"""Matches what no other mark can begin or end inside: an escape, the shrug, code or a spoiler."""

_DEEPEST = 8
_SEAL = "\0"
_MAY_BE_SEALED = re.compile(r"[\\`|]")
_MAY_OPEN = re.compile(r"[\0*_~<\[:\n](?<!\n(?![ >#*0-9-]))")
_LANGUAGE = re.compile(r"(?:([A-Za-z0-9_+#.-]{1,20})\n(?=\n*[^\n]))?")
_QUOTE = re.compile(r" *+(?:>>> (?P<rest>(?s:.+))|> .*(?:\n *+>(?: .*|$))*)", re.MULTILINE)
_QUOTE_MARK = re.compile(r"^ *+>(?: |$)", re.MULTILINE)
_LINE = re.compile(r"(?P<indent> *+)(?:(?P<heading>#{1,3}|-#)|(?P<item>[-*]|[0-9]{1,9}\.)) ++(?P<line>\S.*)")
_DEEPEST_INDENT = 24
# Groups are atomic and not possessive, since Python before 3.11.5 matches a possessive group wrongly.
_STYLES: Mapping[str, Sequence[tuple[Style, str, re.Pattern[str]]]] = {
    "*": (
        ("italic", "*", re.compile(r"\*(?=\S)((?>(?:[^\s*]++|\*\*|\s++(?=[^*]|\*\*))+))\*")),
        ("bold", "**", re.compile(r"\*\*(.+?)\*\*(?!\*)", re.DOTALL)),
    ),
    "_": (
        ("italic", "_", re.compile(r"(?<![A-Za-z0-9])_((?>(?:[^_]++|__)+))_(?![A-Za-z0-9])")),
        ("underline", "__", re.compile(r"__(.+?)__(?!_)", re.DOTALL)),
    ),
    "~": (("struck", "~~", re.compile(r"~~(.+?)~~", re.DOTALL)),),
}
_EMOJI_NAME = re.compile(r":[a-z][a-z0-9_+-]{0,60}:(?!//)")
# An address has nothing in it that could seal the text after it.
_IN_ADDRESS = r"(?:[^\s<>()\0\\`|]|\|(?=\w))"
_ADDRESS = rf"https?://(?>(?:{_IN_ADDRESS}|\((?>{_IN_ADDRESS}*)\))+)"
_MASKED = re.compile(rf"\[(?P<words>[^\[\]\n]{{1,300}}+)\]\((?P<mark><?)(?P<address>{_ADDRESS})>?\)")
_ANGLED = re.compile(rf"(?P<mark><)(?P<address>https?://(?>(?:{_IN_ADDRESS}|[()])+))>")
_BARE = re.compile(rf"https?://(?:{_IN_ADDRESS}|[()])+(?<![.,:;\"')\]])")

_Found = tuple[int, int, Sequence[Node]]
"""Where something starts and ends, and the nodes that it is read as."""


def read(text: str) -> list[Node]:
    """Return the tree of a text. A mark that opens nothing is text, as it is on Discord."""
    return _Reader(text, ()).nodes()


def plain_text(nodes: Sequence[Node]) -> str:
    """Return the words of a tree without its marks. That includes its spoilers, unless the text was veiled."""
    return "".join(
        tags_in_words(node.text) if node.kind == "tag" else plain_text(node.children) or node.text for node in nodes
    )


class _Reader:
    """Reads one stretch of text, which lies within the given kinds of node."""

    def __init__(self, text: str, within: tuple[str, ...]) -> None:
        self._text, self._within = text, within
        self._sealed: dict[int, re.Match[str]] = {}
        # Marks are looked for in this copy, in which all that is sealed has been blotted out.
        self._open = SEALED.sub(self._seal, text) if _MAY_BE_SEALED.search(text) else text

    def _seal(self, found: re.Match[str]) -> str:
        self._sealed[found.start()] = found
        return _SEAL * len(found[0])

    def nodes(self) -> list[Node]:
        nodes: list[Node] = []
        done = at = 0
        found = self._block(0) if self._within in ((), ("quote",)) else None
        while True:
            if found:
                start, at, read_as = found
                nodes += (Node("text", self._text[done:start]), *read_as)
                done = at
            if not (mark := _MAY_OPEN.search(self._open, at)):
                return merged((*nodes, Node("text", self._text[done:])))
            found, at = self._opened(mark.start(), done), mark.end()

    def _opened(self, at: int, done: int) -> _Found | None:
        match self._open[at]:
            case "\0":
                return (at, found.end(), self._unsealed(found)) if (found := self._sealed.get(at)) else None
            case "\n":
                return self._block(at + 1)
            case ":":
                return self._bare_link(at, done) or self._tag(_EMOJI_NAME, at)
            case "<":
                return self._tag(TAG, at) or self._link(_ANGLED, at)
            case "[":
                return self._link(_MASKED, at)
            case _:
                return self._style(at)

    def _inner(self, text: str, kind: str) -> list[Node]:
        return _Reader(text, (*self._within, kind)).nodes()

    def _unsealed(self, found: re.Match[str]) -> list[Node]:
        if hidden := found["spoiler"]:
            return list(_styled("spoiler", "||", self._inner(hidden, "spoiler")))
        if (fenced := found["fence"]) and (language := _LANGUAGE.match(fenced)):
            code = fenced[language.end() :].strip("\n")
            return [Node("fence", code, mark=language[1] or "") if code else Node("text", found[0])]
        if code := found["double"] or found["code"]:
            return [Node("code", re.sub(r"^ (?=`)|(?<=`) $", "", code))]
        return [Node("text", found["escaped"] or found[0])]

    def _block(self, at: int) -> _Found | None:
        if "quote" not in self._within and (found := _QUOTE.match(self._open, at)):
            quoted = self._text[at : found.end()]
            quoted = self._text[found.start("rest") :] if found["rest"] else _QUOTE_MARK.sub("", quoted)
            # A quote begins afresh, since the styles around it are put inside its lines afterwards.
            return at, found.end(), [Node("quote", children=_Reader(quoted, ("quote",)).nodes())]
        if not (found := _LINE.match(self._open, at)) or "\n" in (line := self._text[slice(*found.span("line"))]):
            return None
        if found["heading"]:
            return at, found.end(), [Node("heading", "", self._inner(line, "heading"), found["heading"] + " ")]
        mark = f"{found['indent'][:_DEEPEST_INDENT]}{found['item'].replace('*', '-')} "
        return at, found.end(), [Node("item", "", self._inner(line, "item"), mark)]

    def _style(self, at: int) -> _Found | None:
        """Read the style that reaches furthest from here. Italics win a tie."""
        styles = _STYLES[self._open[at]] if len(self._within) < _DEEPEST else ()
        fits = [(found, kind, mark) for kind, mark, pattern in styles if (found := pattern.match(self._open, at))]
        if not fits:
            return None
        found, kind, mark = max(fits, key=lambda fit: fit[0].end())
        return at, found.end(), list(_styled(kind, mark, self._inner(self._text[slice(*found.span(1))], kind)))

    def _tag(self, pattern: re.Pattern[str], at: int) -> _Found | None:
        return (at, found.end(), [Node("tag", found[0])]) if (found := pattern.match(self._open, at)) else None

    def _link(self, pattern: re.Pattern[str], at: int) -> _Found | None:
        if "link" in self._within or not (found := pattern.match(self._open, at)):
            return None
        words = self._text[slice(*found.span("words"))] if pattern is _MASKED else ""
        if "\n" in words:
            return None
        return at, found.end(), [Node("link", found["address"], self._inner(words, "link"), found["mark"])]

    def _bare_link(self, colon: int, done: int) -> _Found | None:
        """Read an address from its colon. It leaves out a sentence's last marks, but closes its own bracket."""
        start = colon - len("https" if self._open.endswith("s", 0, colon) else "http")
        if start < done or "link" in self._within or not (found := _BARE.match(self._open, start)):
            return None
        end = found.end() + (self._open.startswith(")", found.end()) and found[0].count("(") > found[0].count(")"))
        return start, end, [Node("link", self._text[start:end])]


def _styled(kind: Style, mark: str, nodes: Sequence[Node]) -> Iterator[Node]:
    """Put a style around some nodes, and inside any blocks among them. Of the styles, only a spoiler holds a fence."""
    apart = BLOCKS if kind == "spoiler" else BLOCKS | {"fence"}
    for is_apart, run in groupby(nodes, key=lambda node: node.kind in apart):
        if is_apart:
            yield from (node._replace(children=list(_styled(kind, mark, node.children))) for node in run)
        else:
            yield Node(kind, "", list(run), mark)
