"""Keeping out of an export the words that its reader may no longer see in the chronicle."""

import json
from dataclasses import dataclass
from typing import Any, Self

from timaeus_rules.core.events import Event
from timaeus_rules.core.seats import Seat
from timaeus_rules.writing.prose import rewritten
from timaeus_rules.writing.signed import ERASED, NAME_ID, Span, replaced, spans_of
from timaeus_service.chronicle.entries import EntryAmended, NoteSet
from timaeus_service.chronicle.records import all_versions, entries_in
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.state.document import compact

TAKEN_OUT = "[taken out]"


@dataclass(frozen=True)
class Hidden:
    """The words that have been withdrawn by their writer, struck by the GM, or removed from the notes."""

    ids: frozenset[str]
    """The ids of the hidden spans."""

    @classmethod
    async def from_reader(cls, campaign: LoadedCampaign[Any], viewer: Seat) -> Self:
        amended = await campaign.store.history.of_kind(campaign.row.id, EntryAmended.kind)
        notes = await campaign.store.history.of_kind(campaign.row.id, NoteSet.kind)
        ids: set[str] = set()
        for key in {record.entry or "" for record in (*amended, *notes)}:
            history = await all_versions(campaign, key)
            for entry in entries_in(history):
                if entry.withdrawn or not (entry.stands or viewer.gm):
                    spans = (span for _, event in history for text in _texts_of(event) for span in spans_of(text))
                    ids.update(span.id for span in spans if span.by not in (None, campaign.writer))
        return cls(frozenset(ids - {NAME_ID}))

    def applied_to(self, body: str) -> str:
        """Return a record's JSON without the hidden words."""
        if not any(each in body for each in self.ids):
            return body
        return compact(rewritten(json.loads(body), self.without))

    def without(self, text: str) -> str:
        return replaced(text, lambda span: _stand_in(span) if span.id in self.ids else None)


def _stand_in(span: Span) -> str:
    """Return what replaces a hidden span. A label keeps its own stand-in, so that labels stay distinct."""
    return TAKEN_OUT if span.instead == ERASED else span.instead


def _texts_of(event: Event) -> tuple[str, ...]:
    if isinstance(event, EntryAmended):
        return (event.text or "",)
    return (event.passage.heading, event.passage.text) if event.passage else ()
