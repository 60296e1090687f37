"""Working out a campaign's rows without one person's names and writing. No number is touched."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter

from timaeus_rules.events import read_event
from timaeus_rules.prose import Prose, Shelf
from timaeus_service.chronicle.entries import EntryAmended, NoteSet, PortraitSet, PostKept, Spoke, indexed
from timaeus_service.custody import Authorship
from timaeus_service.custody_events import FormerHolder, person_topic
from timaeus_service.document import Stored, compact
from timaeus_service.events import SummonedDirectly
from timaeus_service.privacy.traces import Papers, Traces, rewritten, rewritten_patch
from timaeus_service.table import Habits
from timaeus_storage.tables import RecordRow

ERASED = "[erased]"
SOMEONE = "Someone"
_PROSE = TypeAdapter(Prose)
_NAMING = frozenset({"giver", "writer"})
_NUMBERED = re.compile(r"(.*?)((?: \d+)*)")
_SHORTEST_QUOTE = 4
"""A shorter text inside a sentence is more likely the sentence's own word."""


def _any_of(texts: Iterable[str]) -> re.Pattern[str]:
    options = "|".join(map(re.escape, sorted(filter(None, texts), key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{options or '(?!)'})(?!\w)")


class Redactor:
    """Goes by the field as well as the text, so that a scene which reads "success" spoils no verdict."""

    def __init__(self, traces: Traces, authorship: Authorship, entries: int) -> None:
        """`entries` is the journal's length, which keeps one erasure's labels apart from another's."""
        self._fields, self._texts = authorship, frozenset(traces.texts)
        labels = dict.fromkeys(authorship.label(text) for text in traces.texts)
        self._labels = {label: f"Erased {entries}.{number}" for number, label in enumerate(labels, 1)}
        lines = (text.rstrip(".") for text in (*traces.texts, *labels) if "\n" not in text)
        self._quotes = _any_of({line for line in lines if len(line) >= _SHORTEST_QUOTE and not line.isdigit()})
        self._names = _any_of(traces.names)

    def __call__(self, field: str, text: str) -> str:
        if field in self._fields.labels:
            found = _NUMBERED.fullmatch(text)
            stem, number = (found[1], found[2]) if found and text not in self._labels else (text, "")
            return self._labels.get(stem, stem) + number
        if field in self._fields.written:
            return ERASED if text in self._texts else text
        if field in _NAMING or field in self._fields.quoting:
            # A pool is listed by its id in the state, and by its name on a card.
            if re.fullmatch(r"[a-z]+:\d+", text):
                return text
            quotes = text if field == "pools" else self._quotes.sub(ERASED, text)
            return ERASED if text in self._texts and field != "pools" else self._names.sub(SOMEONE, quotes)
        return text

    def contribution(self, field: str, text: str) -> str:
        """In a post that has an author, the text is theirs and not a sentence of the bot's."""
        return (ERASED if text in self._texts else text) if field == "text" else self(field, text)


@dataclass
class Redaction:
    document: str = ""
    patches: dict[int, str] = field(default_factory=dict)
    bodies: dict[int, str] = field(default_factory=dict)
    indexes: dict[int, tuple[str | None, str | None]] = field(default_factory=dict)
    """These three by the id of their row, and only where they differ."""
    prose: Shelf = field(default_factory=Shelf)
    """All that is still referred to."""


def redact(papers: Papers, traces: Traces, user_id: int, vacated: int | None, authorship: Authorship) -> Redaction:
    redactor, result = Redactor(traces, authorship, len(papers.journal)), Redaction()
    stored = Stored.read(papers.document)
    texts = {row.key: row.text for row in papers.prose} | stored.prose

    def shelved(field: str, key: str) -> str:
        """A key is a hash of its text, and would confirm a guess at it, so it changes too."""
        if key not in texts:
            return redactor(field, key)
        return str(_PROSE.dump_python(redactor(field, texts[key]), context=result.prose))

    body = rewritten(stored.body, shelved)
    result.document = Stored(body, Shelf(result.prose)).write()
    for entry in papers.journal:
        patch = compact(_without_habits(rewritten_patch(entry.reverse_patch, shelved), traces.seats))
        if patch != entry.reverse_patch:
            result.patches[entry.id] = patch
    erased_entries = set()
    for record in papers.records:
        before = json.loads(record.body)
        after = _event(record, before, redactor, user_id, vacated, own=record.id in traces.records)
        # The GM's edit of an entry is a copy of its author's text.
        if record.kind == EntryAmended.kind and record.entry in erased_entries and after["text"]:
            after["text"] = ERASED
        if after != before:
            result.bodies[record.id] = compact(after)
            event = read_event(record.kind, result.bodies[record.id])
            result.indexes[record.id] = indexed(event)
            if (passage := event.passage) and ERASED in passage.text:
                erased_entries.add(passage.key)
    return result


def _event(record: RecordRow, event: Any, redactor: Redactor, user_id: int, vacated: int | None, *, own: bool) -> Any:
    if record.kind == FormerHolder.kind:
        # It stays, to mark where the next holder's writing begins.
        return event | {"user_id": 0, "name": "", "topic": None} if record.topic == person_topic(user_id) else event
    text = event.get("text")
    event = rewritten(event, redactor if record.author is None else redactor.contribution)
    if record.kind in (Spoke.kind, NoteSet.kind):
        event["text"] = ERASED if own and text else text
    if record.kind == EntryAmended.kind:
        # Without the edit, its author's own text shows again.
        event["text"] = None if own else text
    if record.kind == PostKept.kind and event["writer_id"] == user_id:
        event |= {"writer_id": None, "topic": None, "text": ERASED}
    if record.kind == PortraitSet.kind and own:
        event["image"] = ""
    if record.kind != SummonedDirectly.kind:
        event["calls"] = [seat for seat in event["calls"] if seat != vacated]
    return event


def _without_habits(steps: list[dict[str, Any]], seats: frozenset[int]) -> list[dict[str, Any]]:
    """A time zone and quiet hours say where someone lives and when they sleep."""
    chairs = {"/".join(("", "table", "chairs", str(seat))) for seat in seats}
    habits = tuple(f"{chair}/habits" for chair in chairs)
    for step in steps:
        if step["path"] in chairs and "value" in step:
            step["value"]["habits"] = Habits().model_dump(mode="json")
    return [step for step in steps if not (step["path"].startswith(habits) or step.get("from", "").startswith(habits))]
