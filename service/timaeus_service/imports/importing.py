"""Storing a parcel as a new campaign, in one transaction."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any

from timaeus_rules.durations import LONGEST
from timaeus_rules.refusal import Refusal
from timaeus_rules.seats import present
from timaeus_service import clock, readiness
from timaeus_service.books import Books, Visit
from timaeus_service.bulk import bulky
from timaeus_service.calls import Call
from timaeus_service.campaigns import channels_to_take
from timaeus_service.custody import Custody
from timaeus_service.custody_events import CampaignImported
from timaeus_service.hours import window_end
from timaeus_service.imports.layout import Deadline
from timaeus_service.imports.parcel import Parcel, unwrap
from timaeus_service.imports.unsealing import Unsealer
from timaeus_service.keys import Keys
from timaeus_service.orders import seating
from timaeus_service.sight import Sight, sight
from timaeus_service.sitting import Sitting
from timaeus_service.table import MOST_SEATS
from timaeus_storage.tables import AwardRow, BindingRow, CampaignRow, DeadlineRow, JournalRow, ProseRow, RecordRow

COMMAND = "Import"
_FURTHEST = LONGEST + timedelta(days=35)
"""The usual hour and time given back can add to the longest deadline."""


class Imports:
    def __init__(self, books: Books, games: Mapping[str, Custody], keys: Keys) -> None:
        self._books = books
        self._games = games
        self._keys = keys
        self._turn = asyncio.Lock()

    @bulky()
    async def import_(
        self, call: Call, download: Callable[[], Awaitable[bytes]], *, in_forum: bool = False, afresh: bool = False
    ) -> Sight[object]:
        """One at a time, since a large file takes much memory. `download` is called outside any transaction."""
        async with self._books.reading() as visit:
            await channels_to_take(visit, call, in_forum)
        async with self._turn:
            parcel = await asyncio.to_thread(unwrap, await download(), self._games, Unsealer(self._keys, afresh))
            async with self._books.writing() as visit:
                await visit.refuse_repeat(call)
                sitting = await _store(visit, call, parcel, in_forum)
                _open(sitting, call, parcel.deadline)
                await visit.record(sitting, COMMAND, call.id)
                return await sight(sitting)


async def _store(visit: Visit, call: Call, parcel: Parcel, in_forum: bool) -> Sitting[Any]:
    """Every row gets the new campaign's id, and the file names no other."""
    store, table, game = visit.store, parcel.document.table, parcel.custody.game
    channels = await channels_to_take(visit, call, in_forum)
    table.board = None
    for chair in table.chairs.values():
        # Direct messages need a person's own consent, which a file cannot give.
        chair.call_at, chair.taken_at, chair.habits = None, None, chair.habits.but(direct=False)
    stored = parcel.document.store()
    row = CampaignRow(
        guild_id=call.place.guild_id,
        game=game.key,
        version=game.version,
        document=stored.write(),
        last_number=parcel.counts.number,
        last_id=parcel.counts.id,
        created_at=datetime.now(UTC),
    )
    await store.insert(row)
    for holder in parcel.holders:
        holder.campaign_id = row.id
    past = JournalRow(
        campaign_id=row.id, request_id=None, seat=None, command=COMMAND, at=row.created_at, reverse_patch="[]"
    )
    bindings = (
        BindingRow(campaign_id=row.id, channel_id=c, venue=v, live=not table.archived) for c, v in channels.items()
    )
    await store.insert(past, *parcel.holders, *bindings)
    writers = {text: seat for seat, text in parcel.custody.authorship.in_state(parcel.document.state)}
    prose = [{"key": key, "text": text, "seat": writers.get(text)} for key, text in stored.prose.items()]
    await store.wholes.insert_all(ProseRow, prose, campaign_id=row.id)
    await store.wholes.insert_all(RecordRow, parcel.records, campaign_id=row.id, journal_id=past.id)
    await store.wholes.insert_all(AwardRow, parcel.awards, campaign_id=row.id)
    return await visit.load(row.id, call.person.user_id)


def _open(sitting: Sitting[Any], call: Call, deadline: Deadline | None) -> None:
    """The table gets one notice, and nobody is pinged: the file may name anyone."""
    if made_gm := sitting.viewer is None:
        if len(present(sitting.seats)) >= MOST_SEATS:
            raise Refusal(
                f"All {MOST_SEATS} seats of that table are taken, and none is yours. Have one of them import it."
            )
        seating.seat(sitting, call.person, gm=True)
    sitting.play(sitting.game.on_table_change, None)
    fresh = _set_clock(sitting, deadline)
    _keep_the_wait_open(sitting)
    sitting.events = [(year, event.but(calls=(), needs_answer=False)) for year, event in sitting.events]
    table = sitting.table
    sitting.tell(
        CampaignImported(
            name=table.name, by=sitting.actor.id, made_gm=made_gm, fresh_window=fresh, archived=table.archived
        )
    )


def _set_clock(sitting: Sitting[Any], old: Deadline | None) -> bool:
    """Says whether the wait starts afresh, its time having run out."""
    window, settings, now = sitting.window, sitting.table.settings, sitting.now
    if window is None:
        return False
    due_at = old.due_at if old else None
    if old and old.seconds_left is not None:
        due_at = now + timedelta(seconds=old.seconds_left)
    fresh = (
        old is None or old.window != window.key or old.overdue or not now < (due_at or now + LONGEST) <= now + _FURTHEST
    )
    if fresh:
        due_at = window_end(now, window.length, settings.usual_hour, settings.timezone) if window.length else None
    row = sitting.deadline = DeadlineRow(campaign_id=sitting.row.id, window=window.key)
    clock.set_due(sitting, row, due_at and due_at.astimezone(UTC), afresh=fresh)
    sitting.store.add(row)
    if sitting.table.paused:
        clock.stop(sitting)
    return fresh


def _keep_the_wait_open(sitting: Sitting[Any]) -> None:
    """An import rolls nothing, even if its file says that everyone is Ready."""
    window, table = sitting.window, sitting.table
    if window is None or table.paused or window.hold or not readiness.all_ready(sitting, window):
        return
    if readiness.most_are_absent(sitting, window):
        table.asked_about = window.key
    else:
        for chair in table.chairs.values():
            chair.ready = None
