"""Writing a long JSON document in small pieces, so that the event loop is not held up.

A thread alone would not help, since the JSON encoder keeps the interpreter's lock until it has finished.
"""

from collections.abc import Iterable, Iterator

from pydantic_core import to_json

_SPLIT_LEVELS = 2


def write_json(document: object) -> bytes:
    return b"".join(json_pieces(document))


def json_pieces(value: object, *, terse: bool = False, depth: int = 0) -> Iterator[bytes]:
    """Yield a document bit by bit. In its top two levels of objects, an iterator may stand for a long list.

    A terse document is ASCII, which takes a quarter of the memory to read that one emoji would make it.
    """
    members: Iterable[tuple[bytes, Iterable[bytes]]]
    if isinstance(value, dict) and depth < _SPLIT_LEVELS:
        brackets = b"{}"
        members = (
            (to_json(str(key)) + b": ", json_pieces(each, terse=terse, depth=depth + 1)) for key, each in value.items()
        )
    elif isinstance(value, list | Iterator):
        brackets, members = b"[]", ((b"", [_whole(each, terse, depth + 1)]) for each in value)
    else:
        yield _whole(value, terse, depth)
        return
    yield brackets[:1]
    comma = b""
    for label, pieces in members:
        yield comma + _new_line(terse, depth + 1) + label
        yield from pieces
        comma = b","
    yield (_new_line(terse, depth) if comma else b"") + brackets[1:]


def _whole(value: object, terse: bool, depth: int) -> bytes:
    return to_json(value, indent=None if terse else 1, ensure_ascii=terse).replace(b"\n", _new_line(terse, depth))


def _new_line(terse: bool, depth: int) -> bytes:
    return b"" if terse else b"\n" + b" " * depth
