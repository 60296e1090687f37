"""The part of an export that the whole table may see. Nothing else in the book reads the export."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from timaeus_cogs.plugins.registry import installed
from timaeus_rules.core.events import Event, read_event
from timaeus_rules.core.seats import TABLE, SeatId
from timaeus_rules.parsing.text import quote
from timaeus_rules.refusal import Refusal
from timaeus_service.chronicle.entries import Entry, entries
from timaeus_service.core.bulk.export_format import FORMAT
from timaeus_service.upkeep.upgrade_history import MALFORMED, OLD_VERSION, OldRecord, survey_export

E = TypeVar("E", bound=Event)
M = TypeVar("M", bound=BaseModel)

_WAY_OUT = "Make a fresh one with /campaign export."


class _Title(BaseModel):
    game: str
    name: str


class _Seat(BaseModel):
    seat: SeatId
    id: str | None
    """The person's Discord id, or None if they have been erased."""
    name: str


class _Item(BaseModel):
    year: int
    kind: str
    event: dict[str, Any]
    voided: bool = False


class _Export(BaseModel):
    overview: _Title
    seats: list[_Seat]
    history: list[_Item]


@dataclass(frozen=True)
class Record:
    game: str
    name: str
    seats: Mapping[SeatId, str]
    users: Mapping[str, str]
    """People's names by their Discord ids, for writing out mentions."""
    story: Mapping[str, Entry]
    """The entries that stand, by key and oldest first. People's words may be taken only from these."""
    left_out: Mapping[str, Entry]
    _history: Sequence[tuple[int, Event]]
    _overview: Mapping[str, Any]

    def events(self, kind: type[E]) -> list[tuple[int, E]]:
        """Return each event of a kind with its year. Use only numbers and names, since an event keeps struck words."""
        return [(year, event) for year, event in self._history if type(event) is kind]

    def places(self) -> dict[str, tuple[int, int]]:
        """Return where in the history each entry began, and where it first had an outcome."""
        began: dict[str, int] = {}
        ended: dict[str, int] = {}
        for place, (_, event) in enumerate(self._history):
            if passage := event.passage:
                began.setdefault(passage.key, place)
                if passage.outcome:
                    ended.setdefault(passage.key, place)
        return {key: (place, ended.get(key, place)) for key, place in began.items()}

    def overview(self, model: type[M]) -> M:
        """Read the overview into a model. It is the exporter's own view, so name only fields that everyone sees."""
        return _read(model, self._overview, "overview")


def read_record(export: Mapping[str, Any]) -> Record:
    if not isinstance(export, Mapping) or "format" not in export:
        raise Refusal(f"This is not a campaign's export, since it names no format. {_WAY_OUT}")
    if export["format"] not in range(1, FORMAT + 1):
        raise Refusal(f"The export has format {quote(str(export['format']))}, and I read 1 to {FORMAT}. {_WAY_OUT}")
    document = _read(_Export, export)
    if document.overview.game in installed() and export["format"] == OLD_VERSION:
        _upgrade(document)
    history = [
        (item.year, _event(item, index))
        for index, item in enumerate(document.history)
        if item.event.get("audience") == TABLE and not item.voided
    ]
    chronicle = entries(history)
    return Record(
        game=document.overview.game,
        name=document.overview.name,
        seats={seat.seat: seat.name for seat in document.seats},
        users={seat.id: seat.name for seat in document.seats if seat.id},
        story={entry.passage.key: entry for entry in chronicle if entry.stands},
        left_out={entry.passage.key: entry for entry in chronicle if not entry.stands},
        _history=history,
        _overview=export["overview"],
    )


def _upgrade(document: _Export) -> None:
    """Bring the events of an export in format 1 into today's form, in place."""
    game, seats = installed()[document.overview.game].upgrade, [each.model_dump() for each in document.seats]
    try:
        upgrader = survey_export(game, seats, map(dict, document.history))
        for place, item in enumerate(document.history):
            upgrader.record(OldRecord(place, item.kind, item.event, item.year, item.voided))
    except MALFORMED:
        raise Refusal(f"The export cannot be read: its history is not as Timaeus wrote it. {_WAY_OUT}") from None


def _read(model: type[M], part: Mapping[str, Any], *within: str) -> M:
    try:
        return model.model_validate(dict(part))
    except ValidationError as error:
        raise _damaged(error, *within) from None


def _event(item: _Item, index: int) -> Event:
    try:
        return read_event(item.kind, json.dumps(item.event))
    except KeyError:
        advice = "Update Timaeus, or install the export's game."
        raise Refusal(f"The export has an event of the unknown kind {quote(item.kind)}. {advice}") from None
    except ValidationError as error:
        raise _damaged(error, "history", index, "event") from None


def _damaged(error: ValidationError, *within: str | int) -> Refusal:
    """Return a refusal that names the damaged place but not its value, which may be a secret."""
    first = error.errors()[0]
    place = ".".join(map(str, (*within, *first["loc"])))
    fault = "is missing" if first["type"] == "missing" else "is not as Timaeus writes it"
    return Refusal(f"The export cannot be read: {quote(place)} {fault}. {_WAY_OUT}")
