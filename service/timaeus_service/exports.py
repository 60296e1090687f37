"""A campaign as one JSON document, holding only what the person asking may see."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from timaeus_rules.events import Board, read_event
from timaeus_rules.seats import Seat, SeatId, audiences
from timaeus_service.books import Books
from timaeus_service.calls import Call
from timaeus_service.sitting import Sitting
from timaeus_storage.tables import RecordRow

FORMAT = 1


@dataclass(frozen=True)
class Export:
    name: str
    whole: bool
    """Whether it is a GM's, with the secrets and everything else that the campaign consists of."""
    content: bytes


class Exports:
    def __init__(self, books: Books) -> None:
        self._books = books

    async def export(self, call: Call) -> Export:
        async with self._books.reading() as visit:
            sitting = await visit.find(call)
            viewer = sitting.actor
            records = await visit.store.history.records(sitting.row.id, audiences(viewer))
            whole = {"campaign": await _campaign(sitting)} if viewer.gm else {}
        content = await asyncio.to_thread(_write, sitting, viewer, records, whole)
        return Export(sitting.table.name, viewer.gm, content)


def _write(sitting: Sitting[Any], viewer: Seat, records: Sequence[RecordRow], whole: dict[str, Any]) -> bytes:
    ids = {SeatId(holder.seat): str(holder.user_id) for holder in sitting.holders}
    history = [read_event(record.kind, record.body) for record in records]
    records = [record for record, event in zip(records, history, strict=True) if not isinstance(event, Board)]
    document = {
        "format": FORMAT,
        "overview": {
            "game": sitting.game.key,
            "name": sitting.table.name,
            "paused": sitting.table.paused,
            "archived": sitting.table.archived,
            "deadline": _stamp(sitting.deadline.due_at if sitting.deadline else None),
            **sitting.game.overview(sitting.state, viewer, sitting.seats, history, ids),
        },
        "seats": [{"seat": seat.id, "id": ids[seat.id], "name": seat.name} for seat in sitting.seats.values()],
        **whole,
        "history": [{"year": each.year, "kind": each.kind, "event": json.loads(each.body)} for each in records],
    }
    return json.dumps(document, ensure_ascii=False, indent=1).encode()


def _stamp(moment: datetime | None) -> str | None:
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ") if moment else None


async def _campaign(sitting: Sitting[Any]) -> dict[str, Any]:
    row, deadline = sitting.row, sitting.deadline
    awards = await sitting.store.awards.matching(row.id)
    return {
        "version": sitting.game.version,
        "last_number": row.last_number,
        "last_id": row.last_id,
        "table": sitting.table.model_dump(mode="json"),
        "state": sitting.state.model_dump(mode="json"),
        "deadline": deadline and deadline.model_dump(mode="json", exclude={"campaign_id"}),
        "awards": [award.model_dump(mode="json", exclude={"campaign_id"}) for award in awards],
    }
