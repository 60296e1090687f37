"""A campaign as one JSON document, holding only what the person asking may see."""

import asyncio
import json
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from timaeus_rules.events import Board, read_event
from timaeus_rules.seats import Seat, SeatId, only
from timaeus_service import confidences
from timaeus_service.books import Books
from timaeus_service.bulk import bulky, write_json
from timaeus_service.calls import Call
from timaeus_service.histories import readable
from timaeus_service.imports.layout import FORMAT, Deadline, Record
from timaeus_service.keys import Keys
from timaeus_service.sitting import Sitting
from timaeus_storage.tables import RecordRow


@dataclass(frozen=True)
class Export:
    name: str
    whole: bool
    """Whether it is a GM's, with the secrets and everything else that the campaign consists of."""
    content: bytes


class Exports:
    def __init__(self, books: Books, keys: Keys) -> None:
        self._keys = keys
        self._books = books

    @bulky()
    async def export(self, call: Call, *, terse: bool = False) -> Export:
        async with self._books.reading() as visit:
            sitting = await visit.find(call)
            viewer = sitting.actor
            records = await visit.store.wholes.records(sitting.row.id)
            whole = {"campaign": await _campaign(sitting)} if viewer.gm else {}
        document = partial(_document, sitting, viewer, records, whole, self._keys)
        content = await asyncio.to_thread(lambda: write_json(document(), terse=terse))
        return Export(sitting.table.name, viewer.gm, content)


def _document(
    sitting: Sitting[Any], viewer: Seat, records: Sequence[RecordRow], whole: dict[str, Any], keys: Keys
) -> dict[str, Any]:
    # Someone who has been erased has no id.
    ids: dict[SeatId, Any] = {
        SeatId(each.seat): str(each.user_id) if each.user_id > 0 else None for each in sitting.holders
    }
    read = ((record, read_event(record.kind, record.body)) for record in readable(sitting, records))
    history = [(record, event) for record, event in read if not isinstance(event, Board)]
    standing = [event for record, event in history if not record.voided]
    if whole and sitting.game.secrets(sitting.state):
        whole["campaign"]["sealed"] = _sealed(sitting, keys, records, [record.id for record, _ in history])
    return {
        "format": FORMAT,
        "overview": {
            "game": sitting.game.key,
            "name": sitting.table.name,
            "paused": sitting.table.paused,
            "archived": sitting.table.archived,
            "deadline": _stamp(sitting.deadline.due_at if sitting.deadline else None),
            **sitting.game.overview(sitting.state, viewer, sitting.seats, standing, ids),
        },
        "seats": [{"seat": seat.id, "id": ids[seat.id], "name": seat.name} for seat in sitting.seats.values()],
        **whole,
        "history": [
            {"year": each.year, "kind": each.kind, "voided": each.voided, "event": json.loads(each.body)}
            for each, _ in history
        ],
    }


def _sealed(sitting: Sitting[Any], keys: Keys, records: Sequence[RecordRow], shown: Sequence[int]) -> dict[int, str]:
    """Every seat but the GM's own has a text, whatever it has done. `shown` is the history's ids."""
    others = {only(SeatId(each.seat)): each for each in sitting.holders if each.seat != sitting.actor.id}
    private: dict[str, list[tuple[int, Record]]] = {audience: [] for audience in others}
    for each in records:
        if each.audience in private:
            record = Record(year=each.year, kind=each.kind, voided=each.voided, event=json.loads(each.body))
            private[each.audience].append((bisect(shown, each.id), record))
    return {
        holder.seat: confidences.sealed_for(sitting, keys, holder, private[audience])
        for audience, holder in others.items()
    }


def _stamp(moment: datetime | None) -> str | None:
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ") if moment else None


async def _campaign(sitting: Sitting[Any]) -> dict[str, Any]:
    row, deadline = sitting.row, sitting.deadline
    awards = await sitting.store.awards.matching(row.id)
    return {
        "game": sitting.game.key,
        "version": sitting.game.version,
        "last_number": row.last_number,
        "last_id": row.last_id,
        "table": sitting.table.model_dump(mode="json"),
        "state": confidences.state_without_others(sitting).model_dump(mode="json"),
        "deadline": deadline and deadline.model_dump(mode="json", include=set(Deadline.model_fields)),
        "awards": [award.model_dump(mode="json", exclude={"campaign_id"}) for award in awards],
    }
