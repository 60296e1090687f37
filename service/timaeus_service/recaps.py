"""What has happened since someone last acted."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from timaeus_rules.events import Event, board_topic, read_event
from timaeus_rules.seats import audiences
from timaeus_service.books import Books
from timaeus_service.calls import Call
from timaeus_service.chronicle.reading import look_up
from timaeus_service.journal import contribution_of
from timaeus_service.orders.attendance import SetAway, SetHabits
from timaeus_service.orders.seating import Join
from timaeus_service.sight import Sight, sight

MOST_RECORDS = 500
_NOT_ACTS = ("React", *(order.__name__ for order in (Join, SetAway, SetHabits)))
"""What one can do without having caught up."""


@dataclass(frozen=True)
class Item:
    event: Event
    link: str | None
    edit: str | None = None
    """Its text, if the GM has changed that in the chronicle."""


@dataclass(frozen=True)
class Recap:
    sight: Sight[Any]
    since: datetime | None
    """None for someone who has not acted yet."""
    items: tuple[Item, ...]
    """Oldest first, and only the latest on each topic."""
    awarded: int
    board: str | None


class Recaps:
    def __init__(self, books: Books) -> None:
        self._books = books

    async def recap(self, call: Call) -> Recap:
        async with self._books.reading() as visit:
            sitting, history = await visit.find(call), visit.store.history
            campaign_id, viewer = sitting.row.id, sitting.viewer
            last = viewer and await history.last_entry(campaign_id, viewer.id, _NOT_ACTS)
            if last and (taken_at := sitting.table.chairs[sitting.actor.id].taken_at) and last.at <= taken_at:
                last = None
            events: dict[str, Event] = {}
            for record in await history.latest(campaign_id, audiences(viewer), last.id if last else 0, MOST_RECORDS):
                if (event := read_event(record.kind, record.body)).is_posted:
                    events.setdefault(contribution_of(event, record), event)
            keys = {name: event.passage.key for name, event in events.items() if event.passage}
            entries, _ = await look_up(sitting, set(keys.values()))
            struck = {entry.passage.key for entry in entries if entry.struck or entry.withdrawn}
            events = {name: event for name, event in events.items() if keys.get(name) not in struck}
            edits = {entry.passage.key: entry.passage.text for entry in entries if entry.edited}
            on_the_board = board_topic(sitting.year)
            links = await sitting.links([*events, on_the_board])
            return Recap(
                sight=await sight(sitting),
                since=last.at if last else None,
                items=tuple(
                    Item(event, links.get(name), edits.get(keys.get(name, "")))
                    for name, event in reversed(events.items())
                ),
                awarded=await visit.store.awards.received(campaign_id, viewer.id, last.at) if viewer and last else 0,
                board=links.get(on_the_board),
            )
