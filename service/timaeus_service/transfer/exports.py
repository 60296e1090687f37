"""A campaign as one JSON document, holding only what the person asking may see.

One read transaction copies the history to temporary files, and a thread then writes the document from those.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import IO, Any

from timaeus_rules.core.events import BOARD_TOPIC, Venue, read_event
from timaeus_rules.core.seats import GM, Seat, SeatId, only
from timaeus_rules.writing.prose import rewritten
from timaeus_service.chronicle.export_redaction import Hidden
from timaeus_service.core.bulk.export_format import FORMAT, Deadline, Record, in_pieces
from timaeus_service.core.bulk.json_writer import json_pieces
from timaeus_service.core.bulk.spools import Spool, naming_disk_trouble, temporary_file, temporary_files
from timaeus_service.core.caller import Caller, channel_link
from timaeus_service.core.campaign import LoadedCampaign, channel_for
from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_service.history.log import readable
from timaeus_service.secrets import access
from timaeus_service.secrets.keys import Keys
from timaeus_service.secrets.sealing import fingerprint, origin_of
from timaeus_storage.tables import RecordRow


@dataclass(frozen=True)
class Export:
    campaign_id: int
    name: str
    whole: bool
    """Whether the export is a GM's, with the secrets and everything else that the campaign consists of."""
    file: IO[bytes]
    """A temporary file, which is open at its start."""


@dataclass(frozen=True)
class Exportable:
    """A campaign that the host can export."""

    campaign_id: int
    name: str
    game: str
    link: str
    """The link to the campaign's play channel."""
    archived: bool


class Exports:
    def __init__(self, unit_of_work: UnitOfWork, keys: Keys) -> None:
        self._keys = keys
        self._unit_of_work = unit_of_work
        self._one_at_a_time = asyncio.Lock()

    def for_caller(self, caller: Caller, *, terse: bool = False) -> AbstractAsyncContextManager[Export]:
        return self._export(lambda transaction: transaction.find(caller, even_sealed=True), terse=terse)

    def for_host(self, campaign_id: int) -> AbstractAsyncContextManager[Export]:
        return self._export(lambda transaction: transaction.load(campaign_id), terse=False)

    async def listed(self) -> list[Exportable]:
        """Return every campaign that has not been deleted, in any server."""
        async with self._unit_of_work.reading() as transaction:
            ids = await transaction.store.bulk.undeleted()
        found = []
        for campaign_id in ids:
            async with self._unit_of_work.reading() as transaction:
                campaign = await transaction.load(campaign_id)
                play = channel_for(Venue.PLAY, await campaign.channels())
            table, link = campaign.table, channel_link(campaign.row.guild_id, play or 0)
            found.append(Exportable(campaign_id, table.name, campaign.game.title, link, table.archived))
        return found

    @asynccontextmanager
    async def _export(
        self, find: Callable[[Transaction], Awaitable[LoadedCampaign[Any]]], *, terse: bool
    ) -> AsyncIterator[Export]:
        """Write an export to a temporary file. Only one is written at a time, so their memory does not add up."""
        async with temporary_files() as kept:
            file = kept.enter_context(temporary_file())
            async with self._one_at_a_time, temporary_files() as files:
                async with self._unit_of_work.reading() as transaction:
                    campaign = await find(transaction)
                    viewer = _viewer(campaign)
                    snapshot = _Snapshot(campaign, viewer, files)
                    await snapshot.take()
                await asyncio.to_thread(_write, snapshot, self._keys, file, terse)
            yield Export(campaign.row.id, campaign.table.name, viewer.gm, file)


def _viewer(campaign: LoadedCampaign[Any]) -> Seat:
    """Return the seat whose export it is. A GM whose own secrets cannot be opened gets the host's, with all sealed."""
    if campaign.user_id is None or (campaign.actor.gm and access.is_sealed(campaign, campaign.actor.id)):
        return _host_at(campaign)
    access.require_open(campaign, campaign.actor.id)
    return campaign.actor


def _host_at(campaign: LoadedCampaign[Any]) -> Seat:
    """Return the seat from which the host sees a campaign, as a GM would, even if it has no GM left."""
    if campaign.game.secrets(campaign.state):
        return Seat(SeatId(0), "The host", gm=True)  # It is nobody's seat, so everybody's secrets are sealed.
    nearest = max(campaign.seats.values(), key=lambda seat: (seat.present, seat.gm))
    return replace(nearest, gm=True, present=True)


class _Snapshot:
    """The rows that an export is made from, as they were at one moment."""

    def __init__(self, campaign: LoadedCampaign[Any], viewer: Seat, files: ExitStack) -> None:
        self.campaign, self.viewer = campaign, viewer
        self.history = Spool(files.enter_context(temporary_file()), _history_item)
        self.of_the_game = Spool(files.enter_context(temporary_file()), lambda stored: read_event(*stored))
        """The game's own events that were not undone, from which it makes its overview."""
        self.awards: Spool[dict[str, Any]] = Spool(files.enter_context(temporary_file()))
        self.hidden = Hidden(frozenset())
        self.private: dict[str, list[tuple[int, Record]]] = {}
        """For each seat whose secrets are to be sealed, its private records, each with its place in the history."""
        if viewer.gm and campaign.game.secrets(campaign.state):
            self.private = {only(seat): [] for seat in campaign.seats if seat != viewer.id}

    async def take(self) -> None:
        queries, campaign_id = self.campaign.store.bulk, self.campaign.row.id
        self.hidden = await Hidden.from_reader(self.campaign, self.viewer)
        async for records in queries.record_pages(campaign_id):
            with naming_disk_trouble():
                self._keep(records)
        if self.viewer.gm:
            async for awards in queries.award_pages(campaign_id):
                with naming_disk_trouble():
                    self.awards.extend(award.model_dump(mode="json", exclude={"campaign_id"}) for award in awards)

    def _keep(self, records: Sequence[RecordRow]) -> None:
        shown = {each.id for each in readable(self.campaign, records)}
        for each in records:
            body = self.hidden.applied_to(each.body)
            stored = each.year, each.kind, each.voided, body
            if each.audience in self.private:
                self.private[each.audience].append((len(self.history), Record(**_history_item(stored))))
            elif (each.id in shown or (each.audience.startswith(GM) and self.viewer.gm)) and not _is_board(each):
                self.history.append(stored)
                if not each.voided and self.campaign.game.owns(each.kind):
                    self.of_the_game.append((each.kind, body))


def _is_board(record: RecordRow) -> bool:
    return (record.topic or "").startswith(BOARD_TOPIC)


def _history_item(stored: tuple[int, str, bool, str]) -> dict[str, Any]:
    year, kind, voided, body = stored
    return {"year": year, "kind": kind, "voided": voided, "event": json.loads(body)}


def _write(snapshot: _Snapshot, keys: Keys, file: IO[bytes], terse: bool) -> None:
    with naming_disk_trouble():
        for piece in json_pieces(_document(snapshot, keys), terse=terse):
            file.write(piece)
        file.seek(0)


def _document(snapshot: _Snapshot, keys: Keys) -> dict[str, Any]:
    campaign, viewer = snapshot.campaign, snapshot.viewer
    # Someone who has been erased has no id.
    ids: dict[SeatId, Any] = {
        SeatId(each.seat): str(each.user_id) if each.user_id > 0 else None for each in campaign.holders
    }
    view = campaign.game.view(campaign.state, viewer, campaign.seats)
    overview = campaign.game.overview(view, campaign.seats, snapshot.of_the_game, ids)
    return {
        "format": FORMAT,
        "overview": {
            "game": campaign.game.key,
            "name": campaign.table.name,
            "paused": campaign.table.paused,
            "archived": campaign.table.archived,
            "deadline": _stamp(campaign.deadline.due_at if campaign.deadline else None),
            **rewritten(overview, lambda text: str(snapshot.hidden.without(text))),
        },
        "seats": [{"seat": seat.id, "id": ids[seat.id], "name": seat.name} for seat in campaign.seats.values()],
        **({"campaign": _campaign(snapshot, keys)} if viewer.gm else {}),
        "history": iter(snapshot.history),
    }


def _stamp(moment: datetime | None) -> str | None:
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ") if moment else None


def _campaign(snapshot: _Snapshot, keys: Keys) -> dict[str, Any]:
    loaded = snapshot.campaign
    row, deadline = loaded.row, loaded.deadline
    state = access.state_without_others(loaded, snapshot.viewer.id).model_dump(mode="json")
    campaign = {
        "game": loaded.game.key,
        "version": loaded.game.version,
        "last_number": row.last_number,
        "last_id": row.last_id,
        "table": loaded.table.model_dump(mode="json"),
        "state": state,
        "deadline": deadline and deadline.model_dump(mode="json", include=set(Deadline.model_fields)),
        "awards": iter(snapshot.awards),
    }
    if loaded.game.secrets(loaded.state):
        campaign |= {"origin": origin_of(row), "sealed": _sealed(snapshot, keys, state)}
    return campaign


def _sealed(snapshot: _Snapshot, keys: Keys, state: dict[str, Any]) -> dict[SeatId, str | list[str]]:
    """Return a sealed text for every seat but the GM's own, whether or not the seat has any secrets."""
    campaign = snapshot.campaign
    story = fingerprint(campaign.table.name, state, snapshot.history)
    records = {seat: snapshot.private[only(seat)] for seat in campaign.seats if seat != snapshot.viewer.id}
    return {seat: in_pieces(text) for seat, text in access.sealed_for(campaign, keys, records, story).items()}
