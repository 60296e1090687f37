"""Finding what one person has left in a campaign: their seats, their names and their writing."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

from timaeus_rules.events import Event, read_event
from timaeus_rules.seats import SeatId
from timaeus_service.chronicle.entries import EntryAmended, NoteSet, PostKept, Spoke
from timaeus_service.custody import Authorship
from timaeus_service.custody_events import FormerHolder
from timaeus_service.document import Stored
from timaeus_service.sitting import Sitting
from timaeus_storage.tables import JournalRow, ProseRow, RecordRow

Rewrite = Callable[[str, str], str]
"""Given a text's field and the text, gives what is to stand there."""


def rewritten(value: Any, rewrite: Rewrite, field: str = "") -> Any:
    """A copy of some JSON. A thing's name counts as being in the field that holds the thing."""
    if isinstance(value, dict):
        return {key: rewritten(each, rewrite, field if key == "name" else key) for key, each in value.items()}
    if isinstance(value, list):
        return [rewritten(each, rewrite, field) for each in value]
    return rewrite(field, value) if isinstance(value, str) else value


def rewritten_patch(patch: str, rewrite: Rewrite) -> list[dict[str, Any]]:
    steps: list[dict[str, Any]] = json.loads(patch)
    for step in steps:
        if "value" in step:
            fields = [each for each in step["path"].split("/") if not each.isdigit() and each not in ("name", "-")]
            step["value"] = rewritten(step["value"], rewrite, fields[-1])
    return steps


@dataclass(frozen=True)
class Papers:
    """Every row of a campaign that can hold a text."""

    document: str
    holders: dict[int, tuple[int, str]]
    """The id and name of each seat's."""
    journal: Sequence[JournalRow]
    prose: Sequence[ProseRow]
    records: Sequence[RecordRow]

    @classmethod
    async def of(cls, sitting: Sitting[Any]) -> Self:
        wholes, row = sitting.store.wholes, sitting.row
        holders = {each.seat: (each.user_id, each.name) for each in sitting.holders}
        return cls(
            row.document,
            holders,
            await wholes.journal(row.id),
            await wholes.prose(row.id),
            await wholes.records(row.id),
        )


@dataclass(frozen=True)
class Traces:
    seats: frozenset[int]
    """Those that they hold or have held."""
    names: tuple[str, ...]
    texts: tuple[str, ...]
    """All that they wrote, but for what someone else had written before in the same words."""
    records: frozenset[int]
    """The ids of those whose author's seat was theirs at the time."""


def traces(papers: Papers, user_id: int, authorship: Authorship) -> Traces:
    history = [(record, read_event(record.kind, record.body)) for record in papers.records]
    former = [(event.seat, event.user_id, event.name) for _, event in history if isinstance(event, FormerHolder)]
    own = [
        each for each in (*former, *((seat, *holder) for seat, holder in papers.holders.items())) if each[1] == user_id
    ]
    seats = frozenset(seat for seat, _, _ in own)
    writers = dict(_writers(papers, history, authorship))
    shelved = _written_keys(papers, authorship)
    for row in papers.prose:
        # Prose has no date. Where no record shows who held its seat then, it counts as any holder's.
        if row.seat in seats and row.key in shelved and writers.get(row.text, (None,))[0] != row.seat:
            writers[row.text] = (row.seat, user_id)
    texts = tuple(text for text, (_, writer) in reversed(writers.items()) if text and writer == user_id)
    kept = [event for _, event in history if isinstance(event, PostKept)]
    kept = [each for each in kept if each.writer_id == user_id or each.text in texts]
    names = (*(name for _, _, name in own), *(each.writer for each in kept))
    texts = tuple(dict.fromkeys((*texts, *(each.text for each in kept))))
    records = frozenset(
        record.id for record, _, held in _with_holders(papers, history) if held.get(record.author or 0) == user_id
    )
    return Traces(seats, tuple(dict.fromkeys(names)), texts, records)


def _with_holders(
    papers: Papers, history: Sequence[tuple[RecordRow, Event]]
) -> Iterator[tuple[RecordRow, Event, dict[int, int]]]:
    """Newest first, each with who held the seats at the time."""
    held = {seat: user_id for seat, (user_id, _) in papers.holders.items()}
    for record, event in reversed(history):
        if isinstance(event, FormerHolder):
            held = held | {event.seat: event.user_id}
        yield record, event, held


def _writers(
    papers: Papers, history: Sequence[tuple[RecordRow, Event]], authorship: Authorship
) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each text with its seat and whoever held that at the time, newest first."""
    actors = {entry.id: SeatId(entry.seat) for entry in papers.journal if entry.seat is not None}
    for record, event, held in _with_holders(papers, history):
        told = (
            [(event.author, event.text or "")] if isinstance(event, Spoke | PostKept | NoteSet | EntryAmended) else []
        )
        for seat, text in (*told, *authorship.in_event(event, actors.get(record.journal_id))):
            if seat is not None:
                yield text, (seat, held[seat])


def _written_keys(papers: Papers, authorship: Authorship) -> set[str]:
    """Some prose is the bot's own, and is filed under whoever's command brought it about."""
    keys = set()

    def note(field: str, key: str) -> str:
        if field in authorship.written:
            keys.add(key)
        return key

    rewritten(Stored.read(papers.document).body, note)
    for entry in papers.journal:
        rewritten_patch(entry.reverse_patch, note)
    return keys
