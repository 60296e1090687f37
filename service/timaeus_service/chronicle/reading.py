"""Looking things up in the chronicle."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from timaeus_rules.events import Event, read_event
from timaeus_rules.passages import Role
from timaeus_rules.refusal import Refusal
from timaeus_rules.seats import audiences
from timaeus_rules.text import fold, read_line
from timaeus_service.books import Books
from timaeus_service.calls import Call, message_link
from timaeus_service.chronicle.entries import NOTE_KEYS, Entry, PostKept, entries, handle_of, words_of
from timaeus_service.custody_events import FormerHolder
from timaeus_service.journal import contribution_of
from timaeus_service.sight import Sight, sight
from timaeus_service.sitting import Sitting
from timaeus_storage.tables import RecordRow

MOST_FOUND = 200
MOST_IN_A_YEAR = 2000
MOST_NOTES = 500
MOST_WORDS = 10
SEARCH_LIMIT = 200


@dataclass(frozen=True)
class Found:
    sight: Sight[Any]
    year: int
    entries: list[Entry]
    links: dict[str, str]
    """By the entries' keys."""


async def look_up(sitting: Sitting[Any], keys: Collection[str]) -> tuple[list[Entry], dict[str, str]]:
    """The entries, oldest first, and links to their posts."""
    records = await sitting.store.chronicle.records(sitting.row.id, audiences(sitting.viewer), keys)
    events = [read_event(record.kind, record.body) for record in records]
    found = entries((record.year, event) for record, event in zip(records, events, strict=True))
    posts = {r.entry or "": contribution_of(e, r) for r, e in zip(records, events, strict=True) if e.is_posted}
    posted = await sitting.links(posts.values())
    links = {key: posted[contribution] for key, contribution in posts.items() if contribution in posted}
    for kept in (event for event in events if isinstance(event, PostKept)):
        links[kept.passage.key] = message_link(kept.guild_id, kept.channel_id, kept.message_id)
    writers = await _writers(sitting, records, events)
    return [replace(each, writer_id=writers[each.passage.key]) for each in found], links


async def _writers(
    sitting: Sitting[Any], records: Sequence[RecordRow], events: Sequence[Event]
) -> dict[str, int | None]:
    """By entry, whoever held its author's seat when its text last changed."""
    holders = {each.seat: each.user_id for each in sitting.holders}
    rows = await sitting.store.history.of_kind(sitting.row.id, FormerHolder.kind) if records else ()
    former = [(row.id, FormerHolder.model_validate_json(row.body)) for row in rows]
    texts: dict[str, str] = {}
    writers: dict[str, int | None] = {}
    for record, event in zip(records, events, strict=True):
        if (passage := event.passage) and texts.get(passage.key) != passage.text:
            texts[passage.key] = passage.text
            if event.author is None:
                writers[passage.key] = event.writer_id if isinstance(event, PostKept) else None
            else:
                since = (each.user_id for at, each in former if at > record.id and each.seat == event.author)
                writers[passage.key] = next(since, holders[event.author])
    return writers


async def notes_of(sitting: Sitting[Any]) -> list[Entry]:
    """Without their writers."""
    visible = audiences(sitting.viewer)
    records = await sitting.store.chronicle.beginning(sitting.row.id, NOTE_KEYS)
    history = ((each.year, read_event(each.kind, each.body)) for each in records if each.audience in visible)
    return [entry for entry in entries(history) if entry.stands]


class Chronicle:
    def __init__(self, books: Books) -> None:
        self._books = books

    async def year(self, call: Call, year: int | None) -> Found:
        """Oldest first. What has been struck is there only for those who could bring it back."""
        async with self._books.reading() as visit:
            sitting = await visit.find(call)
            year, viewer = sitting.year if year is None else year, sitting.viewer
            if not 0 <= year <= sitting.year:
                raise Refusal(f"The chronicle runs to {sitting.year}, and has nothing under {year}.")
            keys = await visit.store.chronicle.keys(sitting.row.id, audiences(viewer), year=year, most=MOST_IN_A_YEAR)
            found, links = await look_up(sitting, keys)
            story = (each for each in found if each.year == year and each.passage.role is not Role.NOTE)
            return Found(
                await sight(sitting), year, [each for each in story if each.shown_to(viewer, sitting.user_id)], links
            )

    async def search(self, call: Call, typed: str, character: str = "") -> Found:
        """Entries that have every word, newest first. A word may be part of a longer one, but a name may not."""
        text = fold(read_line(f"{typed} {character}", "What you search for", SEARCH_LIMIT))
        name = re.compile(rf"(?<!\w){re.escape(fold(character))}(?!\w)" if character.strip() else "")
        words = [word for each in text.split()[:MOST_WORDS] if (word := each.strip("\"'.,;:!?"))] or [text]
        async with self._books.reading() as visit:
            sitting = await visit.find(call)
            keys = await visit.store.chronicle.keys(
                sitting.row.id, audiences(sitting.viewer), words=words, most=MOST_FOUND
            )
            found, links = await look_up(sitting, keys)
            hits = [each for each in found[::-1] if each.stands and all(w in words_of(each.passage) for w in words)]
            hits = [each for each in hits if name.search(words_of(each.passage))]
            return Found(await sight(sitting), sitting.year, hits, links)

    async def entry(self, call: Call, handle: str, year: int) -> Found:
        """The one that a button names."""
        async with self._books.reading() as visit:
            sitting = await visit.find(call)
            entry, links = await entry_at(sitting, handle, year)
            if not entry.shown_to(sitting.viewer, sitting.user_id):
                raise Refusal(_GONE)
            return Found(await sight(sitting), year, [entry], links)

    async def notes(self, call: Call) -> Found:
        async with self._books.reading() as visit:
            sitting = await visit.find(call)
            return Found(await sight(sitting), sitting.year, await notes_of(sitting), {})


_GONE = "That is no longer in the chronicle. /chronicle year shows what is."


async def entry_at(sitting: Sitting[Any], handle: str, year: int) -> tuple[Entry, dict[str, str]]:
    """A key can outlive its entry, in an amendment to something that has been undone."""
    keys = await sitting.store.chronicle.keys(sitting.row.id, audiences(sitting.viewer), year=year, most=MOST_IN_A_YEAR)
    found, links = await look_up(sitting, [key for key in keys if handle_of(key) == handle])
    if not found:
        raise Refusal(_GONE)
    return found[0], links
