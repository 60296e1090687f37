"""Reading what is on record: who did what, and all that there is of one kind or on one topic."""

import asyncio
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from timaeus_rules.core.events import DoneInSecret, Event
from timaeus_rules.core.game import Game, require_gm
from timaeus_rules.core.seats import SeatId, audiences
from timaeus_service.chronicle.typed_posts.keeping import POST
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.events import Terms
from timaeus_service.core.unit_of_work import UnitOfWork
from timaeus_service.core.view import CampaignView, view_of
from timaeus_service.deadlines import waits
from timaeus_service.history import undo
from timaeus_storage.queries.history import Opened
from timaeus_storage.tables import JournalRow, RecordRow

PAGE = 12
IN_SECRET = "InSecret"
"""The name that stands in for a command that the reader may not know of, although they have seen what came of it."""


class Recorded(NamedTuple):
    event: Event
    voided: bool


@dataclass(frozen=True)
class LogEntry:
    """One command, with those of its records that the reader may see."""

    at: datetime
    seat: SeatId | None
    command: str
    records: tuple[Recorded, ...]
    before_handover: bool
    """Whether the seat has changed hands since."""


@dataclass(frozen=True)
class Proposal:
    """What came of rehearsing an undo."""

    before: CampaignView[Any]
    after: CampaignView[Any]
    taken_back: Sequence[LogEntry]
    brought_back: Sequence[LogEntry]
    """`taken_back` and `brought_back` are newest first."""
    changed: Sequence[Recorded]
    """The records that would become void or stand again, oldest first. A record need not belong to a step."""
    rolls_anew: bool
    """Whether dice would fall at once, so that `after` is only one of the ways in which it could come out."""
    further: Sequence[LogEntry]
    """The next steps back, newest first."""
    seal: str
    """A digest that shows, when the undo is confirmed, whether anything more has happened."""
    terms: Terms


class _Rehearsed(Exception):
    """An exception that carries a proposal out of its transaction, which is thereby rolled back."""

    def __init__(self, proposal: Proposal) -> None:
        self.proposal = proposal


class Histories:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def log(self, caller: Caller, page: int) -> tuple[CampaignView[Any], list[LogEntry], bool]:
        """Return a page of the log, newest first, and whether more follow. It omits commands with no visible record."""
        async with self._unit_of_work.reading() as transaction:
            campaign = await transaction.find(caller)
            own, opened = audiences(campaign.viewer), _opened(campaign)
            rows = await transaction.store.journal.seen_by(campaign.row.id, own, page * PAGE, PAGE + 1, opened, [POST])
            return await view_of(campaign), await _entries(campaign, rows[:PAGE]), len(rows) > PAGE

    async def on_topic(
        self, caller: Caller, game: Game[Any, object], topic: str
    ) -> tuple[CampaignView[Any], list[Recorded]]:
        async with self._unit_of_work.reading() as transaction:
            campaign = await transaction.find(caller, game)
            rows = await transaction.store.history.on_topic(campaign.row.id, topic)
            return await view_of(campaign), _read(campaign, rows)

    async def on_topics(self, caller: Caller, topics: Collection[str], kinds: Collection[str]) -> list[Recorded]:
        """Return the records of some kinds on some topics that the caller may read, oldest first."""
        async with self._unit_of_work.reading() as transaction:
            campaign = await transaction.find(caller)
            rows = await transaction.store.history.on_topics(campaign.row.id, topics, kinds)
        return await asyncio.to_thread(_read, campaign, rows)

    async def of_kind(
        self, caller: Caller, game: Game[Any, object], kind: str
    ) -> tuple[CampaignView[Any], list[Recorded]]:
        async with self._unit_of_work.reading() as transaction:
            campaign = await transaction.find(caller, game)
            seen, rows = await view_of(campaign), await transaction.store.history.of_kind(campaign.row.id, kind)
        return seen, await asyncio.to_thread(_read, campaign, rows)

    async def propose_undo(self, caller: Caller, number: int) -> Proposal:
        """Run the real undo and roll it back, to return what it would do."""
        try:
            async with self._unit_of_work.writing() as transaction:
                raise _Rehearsed(await _rehearse_undo(await transaction.open(caller), number))
        except _Rehearsed as rehearsed:
            return rehearsed.proposal


async def _rehearse_undo(campaign: LoadedCampaign[Any], number: int) -> Proposal:
    require_gm(campaign.viewer, campaign.seats)
    reach, before = await undo.Reach.of(campaign), await view_of(campaign)
    thrown: list[int] = []

    def roll(sides: int) -> int:
        thrown.append(sides)
        return 1

    campaign.roller = roll
    undoing = await undo.take_back(campaign, reach, number)
    await waits.follow(campaign)
    return Proposal(
        before=before,
        after=await view_of(campaign),
        taken_back=await _entries(campaign, undoing.taken_back[::-1]),
        brought_back=await _entries(campaign, undoing.brought_back[::-1]),
        changed=_read(campaign, undoing.records),
        rolls_anew=bool(thrown),
        further=await _entries(campaign, reach.steps[number : number + PAGE]),
        seal=reach.seal,
        terms=undo.terms_of(campaign),
    )


def _opened(campaign: LoadedCampaign[Any]) -> Opened:
    return Opened(campaign.game.opened_audiences(campaign.state), f"{campaign.game.key}.")


def readable(campaign: LoadedCampaign[Any], rows: Iterable[RecordRow]) -> list[RecordRow]:
    """Return the records that the viewer may read. An ending opens the game's secrets, but not the GM's notes."""
    own, opened = audiences(campaign.viewer), _opened(campaign)
    return [
        row
        for row in rows
        if row.audience in own or (row.audience in opened.audiences and row.kind.startswith(opened.prefix))
    ]


def _read(campaign: LoadedCampaign[Any], rows: Iterable[RecordRow]) -> list[Recorded]:
    return [Recorded(row.read_event(), row.voided) for row in readable(campaign, rows)]


async def _entries(campaign: LoadedCampaign[Any], rows: Sequence[JournalRow]) -> list[LogEntry]:
    records: dict[int, list[RecordRow]] = {row.id: [] for row in rows}
    # An import puts a whole history under one entry, which is too much to read for a line of the log.
    brief = [row.id for row in rows if (row.command, row.at) != ("Import", campaign.row.created_at)]
    for record in await campaign.store.history.left_by(brief):
        records[record.journal_id].append(record)

    def entry(row: JournalRow) -> LogEntry:
        visible = tuple(_read(campaign, records[row.id]))
        marks = [each for each in records[row.id] if each.kind == DoneInSecret.kind]
        if marks and not readable(campaign, marks):
            return LogEntry(row.at, None, IN_SECRET, visible, before_handover=False)
        seat = None if row.seat is None else SeatId(row.seat)
        taken_at = None if seat is None else campaign.table.chairs[seat].taken_at
        return LogEntry(row.at, seat, row.command, visible, before_handover=bool(taken_at and row.at < taken_at))

    return [entry(row) for row in rows]
