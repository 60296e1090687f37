"""Upgrading the campaigns in a database, each in one transaction, before any of them is played."""

import json
import logging
import math
from collections.abc import Callable, Sequence
from typing import Any

from jsonpatch import JsonPatchException, JsonPointerException

from timaeus_rules.core.events import read_event
from timaeus_rules.writing.prose import KEY, Json, Shelf
from timaeus_rules.writing.signed import UNKNOWN
from timaeus_service.chronicle import deletion
from timaeus_service.core.game_interface import GameInterface
from timaeus_service.core.state.document import Stored, compact
from timaeus_service.core.text_writers import Writers, writer_of
from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_service.history import undo
from timaeus_service.privacy.erasure import PATCHES_AT_ONCE
from timaeus_service.upkeep.upgrade_history import FORMER_HOLDER, OLD_VERSION, SURVEYED, OldHolder, OldRecord, Upgrader
from timaeus_storage.store import Store
from timaeus_storage.tables import CampaignRow, JournalRow, ProseRow

log = logging.getLogger(__name__)


async def upgrade_all(unit_of_work: UnitOfWork, games: dict[str, GameInterface[Any]]) -> None:
    async with unit_of_work.reading() as transaction:
        old = await transaction.store.campaigns.at_version(OLD_VERSION)
    for campaign_id in old:
        async with unit_of_work.writing(everywhere=True) as transaction:
            row = await transaction.store.campaigns.get(campaign_id)
            if row.version == OLD_VERSION:  # Another process may have been quicker.
                log.info("Upgrading campaign %d", campaign_id)
                await _upgrade(transaction, row, games[row.game])
    if old:
        await unit_of_work.scrub()


async def _upgrade(transaction: Transaction, row: CampaignRow, interface: GameInterface[Any]) -> None:
    store, writers = transaction.store, Writers()
    old, prose = Stored.read(row.document), await store.history.prose(row.id)
    entries = await store.journal.latest(row.id, undo.MOST_ENTRIES)
    upgrader = await _survey(store, row.id, interface, prose, _first_entries(old, entries))
    await _upgrade_records(store, row.id, upgrader, writers)

    texts = {each.key: each.text for each in prose} | old.prose
    for each in prose:
        await store.delete(each)
    await store.flush()
    shelf = Shelf()

    def upgraded(body: dict[str, Any]) -> Stored:
        own, state = Shelf(), _with_texts(body["state"], texts)
        upgrader.state(state)
        state = interface.game.state_type.model_validate(state).model_dump(mode="json", context=own)
        shelf.update(own)
        return Stored({"table": body["table"], "state": state}, own)

    new = upgraded(old.body)
    row.document, row.version = new.write(), interface.game.version
    await _upgrade_journal(store, row.id, undo.within_reach(entries), old, new, upgraded)
    store.add(*(ProseRow(campaign_id=row.id, key=key, text=compact(text)) for key, text in shelf.items()))
    writers.note(list(shelf.values()))
    await writers.keep(store, row.id)

    await upgrader.finish_deleting(await transaction.load(row.id))


def _first_entries(latest: Stored, entries: Sequence[JournalRow]) -> dict[str, int]:
    """Return, for the key of each text, the earliest of the journal entries that put it in the state."""
    first: dict[str, int] = {}
    stored, keys = latest, set(KEY.findall(compact(latest.body)))
    for entry in entries:
        try:
            stored = Stored(stored.patched([entry.reverse_patch]), stored.prose)
        except (JsonPatchException, JsonPointerException):
            break  # An erasure edited the patches before it, which no undo would ever apply.
        before = set(KEY.findall(compact(stored.body)))
        first |= dict.fromkeys(keys - before, entry.id)
        keys = before
    return {key: entry_id for key, entry_id in first.items() if key not in keys}


async def _survey(
    store: Store,
    campaign_id: int,
    interface: GameInterface[Any],
    prose: Sequence[ProseRow],
    first_entries: dict[str, int],
) -> Upgrader:
    holders = {
        each.seat: OldHolder(writer_of(each.user_id) or UNKNOWN, each.name)
        for each in (await store.campaigns.standing(campaign_id)).holders
    }
    records = [record for kind in SURVEYED for record in await store.history.of_kind(campaign_id, kind)]
    surveyed = (OldRecord(record.id, record.kind, json.loads(record.body)) for record in records)
    upgrader = Upgrader.after_survey(interface.upgrade, holders, surveyed)
    for each in prose:
        if each.seat is not None:
            upgrader.known.first_seats[each.text] = each.seat
            if entry_id := first_entries.get(each.key):
                place = min((record.id for record in records if record.journal_id > entry_id), default=math.inf)
                upgrader.known.first_writers[each.text] = upgrader.holder_before(place, each.seat)
    return upgrader


async def _upgrade_records(store: Store, campaign_id: int, upgrader: Upgrader, writers: Writers) -> None:
    actors = await store.journal.seats(campaign_id)
    async for page in store.bulk.record_pages(campaign_id):
        for record in page:
            fields = json.loads(record.body)
            upgrader.record(
                OldRecord(record.id, record.kind, fields, record.year, record.voided), actors[record.journal_id]
            )
            if record.kind == FORMER_HOLDER:
                if fields["user_id"] > 0:
                    writers.user_ids.add(fields["user_id"])
                await store.delete(record)
                continue
            event = read_event(record.kind, compact(fields))
            record.topic = event.topic
            deletion.store_event(record, event)
            writers.note(fields)


async def _upgrade_journal(
    store: Store,
    campaign_id: int,
    entries: Sequence[JournalRow],
    old: Stored,
    new: Stored,
    upgraded: Callable[[dict[str, Any]], Stored],
) -> None:
    """Go back through every state that an undo could reach, and note the way back between their upgraded forms."""
    for entry in entries:
        old = Stored(old.patched([entry.reverse_patch]), old.prose)
        earlier = upgraded(old.body)
        entry.reverse_patch, new = new.patch_to(earlier), earlier
        await store.flush()
    # Older patches can never be applied, and name texts by keys that are gone.
    beyond = await store.erasures.patched(campaign_id, before=entries[-1].id if entries else None)
    for start in range(0, len(beyond), PATCHES_AT_ONCE):
        await store.erasures.drop_patches(beyond[start : start + PATCHES_AT_ONCE])


def _with_texts(value: Json, texts: dict[str, str]) -> Json:
    """Return a copy of a state of version 1, with its texts in place of their keys."""
    if isinstance(value, dict):
        return {key: _with_texts(each, texts) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_texts(each, texts) for each in value]
    return texts.get(value, value) if isinstance(value, str) else value
