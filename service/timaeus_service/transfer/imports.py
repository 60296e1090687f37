"""Storing a validated export as a new campaign.

Its history goes into a hidden campaign in many short transactions, so that no other table waits. A last transaction
gives it its seats and its channel, and only then can anyone see it.
"""

import asyncio
import io
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import IO, Any

from timaeus_rules.core.events import Venue
from timaeus_rules.core.seats import present
from timaeus_rules.parsing.durations import LONGEST
from timaeus_rules.refusal import Refusal
from timaeus_service.core import readiness
from timaeus_service.core.bulk.export_format import LARGEST_UNPACKED, Deadline
from timaeus_service.core.bulk.spools import naming_disk_trouble, temporary_files
from timaeus_service.core.caller import Caller, Place
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.campaign_events import CampaignImported
from timaeus_service.core.game_interface import GameInterface
from timaeus_service.core.state.document import compact
from timaeus_service.core.state.table import MOST_SEATS
from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_service.core.view import CampaignView, view_of
from timaeus_service.deadlines import waits
from timaeus_service.privacy.purging import purge_hidden
from timaeus_service.secrets.keys import Keys
from timaeus_service.table import seating
from timaeus_service.table.campaigns import channels_to_take
from timaeus_service.times.quiet_hours import window_end
from timaeus_service.transfer.events import ImportedByHost
from timaeus_service.transfer.json_reader import MIB, ExportFile
from timaeus_service.transfer.unsealing import Unsealer, keep_sealed
from timaeus_service.transfer.validated_export import ValidatedExport, validate
from timaeus_service.upkeep.retention import GRACE
from timaeus_storage.errors import StorageError
from timaeus_storage.queries.erasures import NO_PATCH
from timaeus_storage.tables import AwardRow, BindingRow, CampaignRow, DeadlineRow, JournalRow, ProseRow, RecordRow

COMMAND = "Import"
_FURTHEST = LONGEST + timedelta(days=35)
"""The furthest deadline that an import keeps. The usual hour and time given back can add to `LONGEST`."""
_BATCH_BYTES = 256 * 1024
_ABANDONED_AFTER = timedelta(minutes=10)


class Imports:
    def __init__(self, unit_of_work: UnitOfWork, games: Mapping[str, GameInterface[Any]], keys: Keys) -> None:
        self._unit_of_work = unit_of_work
        self._games = games
        self._keys = keys
        self._one_at_a_time = asyncio.Lock()

    async def import_(
        self, caller: Caller, download: Callable[[], Awaitable[bytes]], *, in_forum: bool = False, afresh: bool = False
    ) -> CampaignView[object]:
        """Import a file that someone has sent in Discord. Imports take turns, and download only in their turn."""
        async with self._unit_of_work.reading() as transaction:
            await channels_to_take(transaction, caller, in_forum)
        async with (
            self._one_at_a_time,
            self.checked(io.BytesIO(await download()), afresh=afresh, limited=True) as export,
            self._hidden(export, caller.place, caller.application_id) as campaign_id,
            self._unit_of_work.writing() as transaction,
        ):
            await transaction.refuse_repeat(caller)
            channels = await channels_to_take(transaction, caller, in_forum)
            await self._make_visible(transaction, campaign_id, export, channels)
            campaign = await transaction.load(campaign_id, caller.person.user_id)
            made_gm = _seat_importer(campaign, caller)
            fresh, table = _resume(campaign, export.deadline), campaign.table
            campaign.tell(
                CampaignImported(
                    name=table.name, by=campaign.actor.id, made_gm=made_gm, fresh_window=fresh, archived=table.archived
                )
            )
            await transaction.record(campaign, COMMAND, caller.id)
            return await view_of(campaign)

    async def store_for_host(self, export: ValidatedExport, place: Place) -> int:
        """Store an export for the host, who takes no seat, and return its id. Another process may serve the place."""
        async with self._unit_of_work.reading() as transaction:
            await _require_free(transaction, place)
            application_id = await transaction.store.bulk.latest_application()
        async with (
            self._hidden(export, place, application_id) as campaign_id,
            self._unit_of_work.writing(everywhere=True) as transaction,
        ):
            await _require_free(transaction, place)
            await self._make_visible(transaction, campaign_id, export, {place.channel_id: Venue.PLAY})
            campaign = await transaction.load(campaign_id)
            fresh, table = _resume(campaign, export.deadline), campaign.table
            campaign.tell(ImportedByHost(name=table.name, fresh_window=fresh, archived=table.archived))
            await transaction.record(campaign, COMMAND)
            return campaign_id

    @asynccontextmanager
    async def checked(self, file: IO[bytes], *, afresh: bool, limited: bool = False) -> AsyncIterator[ValidatedExport]:
        """Check a file through, without touching the database. `limited` holds it to the size allowed in Discord."""

        def check(export: ExportFile) -> ValidatedExport:
            with naming_disk_trouble(), export.explaining():
                if limited and export.is_larger_than(LARGEST_UNPACKED):
                    raise Refusal(
                        f"That file unpacks to over {LARGEST_UNPACKED // MIB} MiB, which is the most that I take "
                        "through Discord. Ask this bot's host to import it, with: timaeus import"
                    )
                return validate(export, self._games, Unsealer(self._keys, afresh), files)

        async with temporary_files() as files:
            yield await asyncio.to_thread(check, ExportFile(file, limited=limited))

    @asynccontextmanager
    async def _hidden(self, export: ValidatedExport, place: Place, application_id: int | None) -> AsyncIterator[int]:
        """Store the history in a hidden campaign, and yield its id. It is purged again if anything fails."""
        game = export.interface.game
        row = CampaignRow(
            guild_id=place.guild_id,
            application_id=application_id,
            game=game.key,
            version=game.version,
            document="",
            last_number=export.counts.number,
            last_id=export.counts.id,
            created_at=datetime.now(UTC),
            deleted_at=_purge_soon(),
        )
        # These commits are made in tasks of their own, so that nobody is told that a failed import was carried out.
        past = await asyncio.create_task(self._begin(row))
        try:
            await asyncio.create_task(self._store_history(export, past))
            yield row.id
        except Exception:
            await asyncio.create_task(self._discard(row.id))
            raise

    async def _begin(self, row: CampaignRow) -> JournalRow:
        """Store the campaign's row, and return the one journal entry to which its whole past belongs."""
        async with self._unit_of_work.writing() as transaction:
            await transaction.store.insert(row)
            past = JournalRow(
                campaign_id=row.id,
                request_id=None,
                seat=None,
                command=COMMAND,
                at=row.created_at,
                reverse_patch=NO_PATCH,
            )
            await transaction.store.insert(past)
            return past

    async def _store_history(self, export: ValidatedExport, past: JournalRow) -> None:
        """Insert the records and awards in batches, all under the new campaign's id and none from the file."""
        for kind, rows, shared in ((RecordRow, export.records, {"journal_id": past.id}), (AwardRow, export.awards, {})):
            for batch in rows.batches(_BATCH_BYTES):
                async with self._unit_of_work.writing() as transaction:
                    (await transaction.store.campaigns.get(past.campaign_id)).deleted_at = _purge_soon()
                    await transaction.store.bulk.insert_all(kind, batch, campaign_id=past.campaign_id, **shared)

    async def _discard(self, campaign_id: int) -> None:
        """Purge the hidden campaign of a failed import. If the database is out of order, the next purge does it."""
        with suppress(StorageError):
            async with self._unit_of_work.writing() as transaction:
                if (await transaction.store.campaigns.get(campaign_id)).deleted_at is None:
                    return  # The last commit went through after all, and only its answer was lost.
                await transaction.store.bulk.hide(campaign_id)
            await purge_hidden(self._unit_of_work, campaign_id)

    async def _make_visible(
        self, transaction: Transaction, campaign_id: int, export: ValidatedExport, channels: Mapping[int, Venue]
    ) -> None:
        """Give the hidden campaign its state, its seats and its channels."""
        store, table, state = transaction.store, export.document.table, export.document.state
        row = await store.campaigns.get(campaign_id)
        table.board = None
        # The scenes' threads stay behind, and a private scene cannot go on without its thread.
        table.scenes = {key: scene for key, scene in table.scenes.items() if not scene.private}
        for scene in table.scenes.values():
            scene.thread_id, scene.thread_is_due = None, False
        for chair in table.chairs.values():
            # Direct messages need a person's own consent, which a file cannot give.
            chair.call_at, chair.taken_at, chair.habits = None, None, chair.habits.but(direct=False)
        keep_sealed(export.packets, export.interface.game.secrets(state), self._keys, row)
        stored = export.document.store()
        row.document, row.deleted_at = stored.write(), None
        for holder in export.holders:
            holder.campaign_id = row.id
        bindings = (
            BindingRow(campaign_id=row.id, channel_id=c, venue=v, live=not table.archived) for c, v in channels.items()
        )
        await store.insert(*export.holders, *bindings)
        await export.writers.keep(store, row.id)
        prose = [{"key": key, "text": compact(text)} for key, text in stored.prose.items()]
        await store.bulk.insert_all(ProseRow, prose, campaign_id=row.id)
        if export.upgrader:
            await export.upgrader.finish_deleting(await transaction.load(row.id))


def _purge_soon() -> datetime:
    """Return a date of deletion that has a hidden campaign purged shortly, unless its import is still going on."""
    return datetime.now(UTC) - GRACE + _ABANDONED_AFTER


async def _require_free(transaction: Transaction, place: Place) -> None:
    if (taken := await transaction.binding_at(place)) and taken.live:
        name = (await transaction.load(taken.campaign_id)).table.name
        raise Refusal(f"That channel belongs to {name}. Use another, or have its GM free it with /campaign archive.")


def _seat_importer(campaign: LoadedCampaign[Any], caller: Caller) -> bool:
    """Seat the importer as a GM if they have no seat, and say whether they had none."""
    if campaign.viewer is not None:
        return False
    if len(present(campaign.seats)) >= MOST_SEATS:
        raise Refusal(f"All {MOST_SEATS} seats of that table are taken, and none is yours. Have one of them import it.")
    seating.seat(campaign, caller.person, gm=True)
    return True


def _resume(campaign: LoadedCampaign[Any], deadline: Deadline | None) -> bool:
    """Set play going, and say whether the wait starts afresh. Nobody is pinged, since the file may name anyone."""
    campaign.play(campaign.game.on_table_change, None)
    fresh = _set_clock(campaign, deadline)
    _keep_the_wait_open(campaign)
    campaign.events = [(year, event.but(calls=(), needs_answer=False)) for year, event in campaign.events]
    return fresh


def _set_clock(campaign: LoadedCampaign[Any], old: Deadline | None) -> bool:
    """Set the imported deadline, and say whether the wait starts afresh, as it does if its time has run out."""
    window, settings, now = campaign.window, campaign.table.settings, campaign.now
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
    row = campaign.deadline = DeadlineRow(campaign_id=campaign.row.id, window=window.key)
    waits.set_due(campaign, row, due_at and due_at.astimezone(UTC), afresh=fresh)
    campaign.store.add(row)
    if campaign.table.paused:
        waits.stop(campaign)
    return fresh


def _keep_the_wait_open(campaign: LoadedCampaign[Any]) -> None:
    """Keep the wait from ending, so that an import rolls nothing even if its file says that everyone is Ready."""
    window, table = campaign.window, campaign.table
    if window is None or table.paused or window.hold or not readiness.all_ready(campaign, window):
        return
    if readiness.most_are_absent(campaign, window):
        table.asked_about = window.key
    else:
        for chair in table.chairs.values():
            chair.ready = None
