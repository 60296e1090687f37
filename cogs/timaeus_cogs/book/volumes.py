"""A book in as many volumes as it needs, so that each fits in a file of a given size.

The history waits in a temporary file. A volume is made from the game's events and its own posts and speeches, so that
the memory which it takes does not grow with the other volumes' posts.
"""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, groupby
from typing import IO, Any

from timaeus_cogs.book import Format, edition_of, render, write_book
from timaeus_cogs.book.record import read_record
from timaeus_rules.core.events import read_event
from timaeus_rules.core.passages import Role
from timaeus_rules.core.seats import TABLE
from timaeus_rules.refusal import Refusal
from timaeus_service.chronicle.entries import PostKept, Spoke
from timaeus_service.core.bulk.spools import Spool, naming_disk_trouble, temporary_file
from timaeus_service.core.state.scenes import SceneOpened
from timaeus_service.transfer.json_reader import ExportFile

_MARKUP_BYTES = 350
"""A generous guess at what an entry takes besides its words. A volume that comes out too big is divided again."""
_FILLED = 0.9
"""The share of a volume that is planned for its entries. The rest is for its style, its contents and its characters."""
_NOTES = math.inf
"""What stands for the chapter of a note, since the notes come last."""


@dataclass(slots=True)
class _Sheet:
    """What is held in memory of one entry."""

    key: str
    chapter: float
    size: int = 0
    """The bytes in the entry's latest words."""
    places: list[int] = field(default_factory=list)
    """Where the versions of a post or a speech are in the history."""


def write_volumes(file: IO[bytes], form: Format, limit: int) -> Iterator[tuple[int, str, bool, bytes]]:
    """Yield each volume's number, its chapters in words, whether it is the last, and its content.

    The file is an export that the bot has just made. A book that fits in `limit` bytes is one volume, of number 0.
    """
    with naming_disk_trouble(), temporary_file() as spooled:
        manuscript = _Manuscript(ExportFile(file), Spool(spooled))
        sheets, number = sorted(manuscript.sheets.values(), key=lambda sheet: sheet.chapter), 1
        if _may_fit(sheets, limit) and len(whole := manuscript.whole(form)) <= limit:
            yield 0, "", True, whole
            return
        planned = list(_planned(sheets, limit))
        while planned:
            own = planned.pop(0)
            span, content = manuscript.volume(own, form, number, is_last=not planned)
            if len(content) <= limit:
                yield number, span, not planned, content
                number += 1
            elif len(own) > 1:
                planned[:0] = _halves(own)
            else:
                raise Refusal("This book is too big to send. This bot's host can make it, with: timaeus book")


def _weight(sheets: Iterable[_Sheet]) -> int:
    return sum(sheet.size + _MARKUP_BYTES for sheet in sheets)


def _may_fit(sheets: Sequence[_Sheet], limit: int) -> bool:
    """Say whether it is worth writing these entries out, to see if they fit in one volume."""
    return sum(sheet.size for sheet in sheets) <= limit and _weight(sheets) <= 2 * limit


def _chapters(sheets: Iterable[_Sheet]) -> list[list[_Sheet]]:
    return [list(chapter) for _, chapter in groupby(sheets, key=lambda sheet: sheet.chapter)]


def _planned(sheets: Sequence[_Sheet], limit: int) -> Iterator[list[_Sheet]]:
    """Fill volumes with whole chapters. A chapter is cut only if it is too long for one."""
    volume, taken = list[_Sheet](), 0
    for chapter in _chapters(sheets):
        for part in [chapter] if _may_fit(chapter, limit) else ([sheet] for sheet in chapter):
            if volume and taken + _weight(part) > limit * _FILLED:
                yield volume
                volume, taken = [], 0
            volume += part
            taken += _weight(part)
    yield volume


def _halves(sheets: Sequence[_Sheet]) -> list[list[_Sheet]]:
    """Divide a volume between its chapters, or in the middle of its only one."""
    chapters = _chapters(sheets)
    cut = sum(map(len, chapters[: len(chapters) // 2])) or len(sheets) // 2
    return [list(sheets[:cut]), list(sheets[cut:])]


class _Manuscript:
    """What the whole table may see of an export, sorted by entry."""

    def __init__(self, export: ExportFile, history: Spool[dict[str, Any]]) -> None:
        self.sheets: dict[str, _Sheet] = {}
        self._history = history
        self._head: dict[str, Any] = {}
        self._shared: list[int] = []
        """The places of the events that every volume is made from."""
        self._scenes: dict[str | None, int] = {}
        """The chapter in which each scene opened, since all of it is printed there."""
        for key, value in export.for_reading():
            if key == "history":
                for item in value:
                    self._take(item)
            else:
                self._head[key] = value

    def _take(self, item: dict[str, Any]) -> None:
        if item["voided"] or item["event"].get("audience") != TABLE:
            return
        event, places = read_event(item["kind"], json.dumps(item["event"])), self._shared
        if passage := event.passage:
            if isinstance(event, SceneOpened):
                self._scenes[event.in_scene] = item["year"]
            chapter = _NOTES if passage.role is Role.NOTE else self._scenes.get(event.in_scene, item["year"])
            sheet = self.sheets.setdefault(passage.key, _Sheet(passage.key, chapter))
            sheet.size = len(passage.text.encode())
            places = sheet.places if isinstance(event, PostKept | Spoke) else places
        places.append(len(self._history))
        self._history.append(item)

    def whole(self, form: Format) -> bytes:
        return write_book({**self._head, "history": list(self._history)}, form)

    def volume(self, sheets: Sequence[_Sheet], form: Format, number: int, *, is_last: bool) -> tuple[str, bytes]:
        """Return a volume's chapters in words, and its content. Only the last has the pictures of the whole story."""
        places = sorted(chain(self._shared, *(sheet.places for sheet in sheets)))
        record = read_record({**self._head, "history": [self._history[place] for place in places]})
        edition, keys = edition_of(record), {sheet.key for sheet in sheets}
        chapters = sorted({int(sheet.chapter) for sheet in sheets if sheet.chapter != _NOTES})
        favourites = [
            each
            for each in edition.favourites
            if (each.key in keys if each.key in self.sheets else each.chapter in chapters)
        ]
        story = {key: entry for key, entry in record.story.items() if key in keys}
        content = render(
            replace(record, name=f"{record.name}, volume {number}", story=story),
            replace(edition, favourites=favourites, plates=edition.plates if is_last else ()),
            form,
        )
        return _span(edition.chapter.lower(), chapters), content


def _span(word: str, chapters: Sequence[int]) -> str:
    match [each for each in chapters if each]:
        case []:
            return "the prologue" if chapters else "the notes"
        case [only]:
            return f"{word} {only}"
        case several:
            return f"{word}s {several[0]} to {several[-1]}"
