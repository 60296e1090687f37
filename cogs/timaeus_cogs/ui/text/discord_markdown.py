"""Writing a tree in Discord's markdown, so that it reads as that tree whatever stands before or after it."""

import re
from collections.abc import Iterable, Sequence

from timaeus_rules.writing.nodes import BLOCKS, STYLES, Node, enclosed

# discord.utils.escape_markdown misses mentions, timestamps, lists and links.
_INLINE = re.compile(r"[\\*_~|`<\[\]@]|:(?=//|[a-z][\w+-]*:)|(?<![\w/])/(?=[a-z])")
_BLOCK = re.compile(r"^( *)(?=#{1,3} |-# |>|[-+] )", re.MULTILINE)
_NUMBERED = re.compile(r"^( *\d+)(?=[.)] )", re.MULTILINE)
_ENDS_A_LINK = re.compile(r"[.,:;\"')]*(?:\s|\Z)")
_APART = "\u200b"
"""A space of no width, which keeps two marks from being read as one."""


def plain(text: str) -> str:
    """Escape text so that it shows exactly as typed."""
    escaped = _INLINE.sub(r"\\\g<0>", text)
    return _NUMBERED.sub(r"\1\\", _BLOCK.sub(r"\1\\", escaped))


def written(nodes: Iterable[Node], within: tuple[str, ...] = ()) -> str:
    """Return the markdown of some nodes, which lie within the given kinds of node."""
    parts: list[str] = []
    last, bare_links = Node("text"), []
    for node in nodes:
        if not (part := _node(node, within)):
            continue
        if last.kind in BLOCKS and part[0] not in "\n…":
            parts.append("\n")
        elif last.kind not in ("text", "link") and _would_join(parts[-1][-1], part[0]):
            parts.append(_APART)
        if node.kind == "link" and part == node.text:
            bare_links.append(len(parts))
        parts.append(part)
        last = node
    for at in bare_links:
        if not _ENDS_A_LINK.match("".join(parts[at + 1 : at + 3])):
            parts[at] = f"<{parts[at]}>"
    return "".join(parts)


def _would_join(before: str, after: str) -> bool:
    return (before == after and after in "*_~|`") or (before == "_" and after.isalnum()) or before + after == "~_"


def _node(node: Node, within: tuple[str, ...]) -> str:
    if node.kind in STYLES:
        return _style(node, within)
    inner = written(node.children, (*within, node.kind)) if node.children else ""
    match node.kind:
        case "text":
            return plain(node.text)
        case "code" if "`" in node.text or node.text.startswith("/"):  # The bot's own commands have single marks.
            return "``" + re.sub(r"^(?=`)|(?<=`)(?=`|\Z)", _APART, node.text) + "``"
        case "code":
            return f"`{node.text}`"
        case "fence":
            code = re.sub(r"`(?=``)", f"`{_APART}", node.text)
            edge = _APART if "heading" in within or "item" in within else "\n"
            return f"```{node.mark}{edge}{code}{edge}```"
        case "link":
            address = f"<{node.text}>" if node.mark else node.text
            return f"[{inner}]({address})" if inner else address
        case "quote":
            return "> " + inner.replace("\n", "\n> ")
        case _:
            return node.text or node.mark + inner


def _style(node: Node, within: tuple[str, ...]) -> str:
    mark, children = node.mark, node.children
    if node.kind in within or (node.kind != "spoiler" and _holds(children, mark)):
        return written(children, within)
    inner = written(children, (*within, node.kind))
    if node.kind == "spoiler":
        inner = re.sub(r"\|(?=\|)", f"|{_APART}", inner)
    outside = None if mark == "*" else "\n"
    core = inner.strip(outside)
    if len(children) == 1 and core.startswith(children[0].mark) and len(mark + children[0].mark) == len("***"):
        return enclosed(inner, mark, mark, outside)
    return enclosed(inner, mark + _APART * core.startswith(mark[0]), _APART * core.endswith(mark[0]) + mark, outside)


def _holds(nodes: Sequence[Node], mark: str) -> bool:
    """Say whether a mark is in code or an address, where it cannot be escaped and would close its style too soon."""
    return any((node.kind != "text" and mark in node.text) or _holds(node.children, mark) for node in nodes)
