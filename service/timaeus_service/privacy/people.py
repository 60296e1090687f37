"""One person's data, across every server."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from timaeus_rules.events import Venue, read_event
from timaeus_rules.seats import SeatId, gms
from timaeus_service import clock, confidences
from timaeus_service.books import Books, Visit
from timaeus_service.bulk import bulky, write_json
from timaeus_service.custody import Authorship, Custody
from timaeus_service.custody_events import SeatErased, person_topic
from timaeus_service.privacy.redaction import SOMEONE, Redaction, redact
from timaeus_service.privacy.traces import Papers, Traces, traces
from timaeus_service.sitting import Sitting
from timaeus_service.table import Chair
from timaeus_storage.tables import ProseRow

COMMAND = "Erase"


@dataclass(frozen=True)
class Holding:
    """What one campaign keeps about someone."""

    campaign: str
    guild_id: int
    deleted: bool
    seated: bool
    last_gm: bool
    names: tuple[str, ...]
    texts: int


class Privacy:
    def __init__(self, books: Books, games: Mapping[str, Custody]) -> None:
        self._books = books
        self._games = games

    async def _campaigns(self, user_id: int) -> list[int]:
        async with self._books.reading() as visit:
            return await visit.store.wholes.knowing(user_id, person_topic(user_id))

    def _authorship(self, sitting: Sitting[Any]) -> Authorship:
        return self._games[sitting.game.key].authorship

    async def _traces(self, sitting: Sitting[Any], user_id: int) -> tuple[Papers, Traces]:
        papers = await Papers.of(sitting)
        return papers, await asyncio.to_thread(traces, papers, user_id, self._authorship(sitting))

    @bulky()
    async def holdings(self, user_id: int) -> list[Holding]:
        holdings = []
        for campaign_id in await self._campaigns(user_id):
            async with self._books.reading() as visit:
                sitting = await visit.load(campaign_id, user_id)
                _, found = await self._traces(sitting, user_id)
                holdings.append(
                    Holding(
                        campaign=sitting.table.name,
                        guild_id=sitting.row.guild_id,
                        deleted=sitting.row.deleted_at is not None,
                        seated=sitting.viewer is not None,
                        last_gm=_is_last_gm(sitting),
                        names=found.names,
                        texts=len(found.texts),
                    )
                )
        return holdings

    @bulky()
    async def export(self, user_id: int) -> bytes:
        campaigns = []
        for campaign_id in await self._campaigns(user_id):
            async with self._books.reading() as visit:
                sitting = await visit.load(campaign_id, user_id)
                campaigns.append(await _account(sitting, *await self._traces(sitting, user_id)))
        document = {"id": str(user_id), "campaigns": campaigns}
        return await asyncio.to_thread(write_json, document)

    @bulky()
    async def erase(self, user_id: int) -> int:
        """Says from how many campaigns. Each is one transaction, and if one fails this can be run again."""
        campaigns = await self._campaigns(user_id)
        for campaign_id in campaigns:
            async with self._books.writing(everywhere=True) as visit:
                await self._erase(visit, await visit.load(campaign_id, user_id), user_id)
        async with self._books.writing(everywhere=True) as visit:
            await visit.store.wholes.forget_user(user_id)
        await self._books.scrub()
        return len(campaigns)

    async def _erase(self, visit: Visit, sitting: Sitting[Any], user_id: int) -> None:
        if all(holder.user_id == user_id or holder.user_id < 0 for holder in sitting.holders):
            await visit.store.wholes.purge(sitting.row.id)
            return
        _, found = await self._traces(sitting, user_id)
        vacated = await _vacate(sitting)
        # Recorded first, because leaving makes records and a patch that need redacting too.
        await visit.record(sitting, COMMAND)
        await confidences.wipe(sitting, user_id)
        papers = await Papers.of(sitting)
        redaction = await asyncio.to_thread(redact, papers, found, user_id, vacated, self._authorship(sitting))
        _apply(sitting, papers, redaction, user_id)


def _is_last_gm(sitting: Sitting[Any]) -> bool:
    return sitting.viewer is not None and gms(sitting.seats) == (sitting.viewer.id,)


async def _account(sitting: Sitting[Any], papers: Papers, found: Traces) -> dict[str, Any]:
    """Their own doings only: whoever holds a seat now is not shown what its earlier holder did."""
    holder = sitting.holder(sitting.user_id)
    chair = sitting.table.chairs[SeatId(holder.seat)] if holder else None
    seat, since = holder.seat if holder else -1, (chair and chair.taken_at) or None
    awards = await sitting.store.awards.matching(sitting.row.id)
    return {
        "name": sitting.table.name,
        "game": sitting.game.key,
        "server": str(sitting.row.guild_id),
        "deleted": sitting.row.deleted_at is not None,
        "your_names": found.names,
        "seat": chair and chair.model_dump(mode="json"),
        "writing": found.texts,
        "commands": [
            {"at": entry.at.isoformat(), "command": entry.command}
            for entry in papers.journal
            if entry.seat == seat and (since is None or entry.at >= since)
        ],
        "awards": [
            {"given": each.giver == seat, **each.model_dump(mode="json", include={"year", "dice", "link", "given_at"})}
            for each in awards
            if seat in (each.giver, each.receiver) and (since is None or each.given_at >= since)
        ],
    }


async def _vacate(sitting: Sitting[Any]) -> SeatId | None:
    """The seat stays, since the game refers to it, and is held by a number that no account has."""
    holder, seated, last_gm = sitting.holder(sitting.user_id), sitting.viewer is not None, _is_last_gm(sitting)
    if holder is None:
        return None
    seat = SeatId(holder.seat)
    await confidences.withhold(sitting, seat, holder.user_id)
    holder.user_id, holder.name = -seat, SOMEONE
    sitting.table.chairs[seat] = Chair(present=False)
    await sitting.store.awards.forget_names(sitting.row.id, seat)
    for post in await sitting.store.posts.pending(sitting.row.id):
        record = await sitting.store.history.record(post.record_id)
        if Venue.DIRECT in (event := read_event(record.kind, record.body)).venues and seat in event.calls:
            post.pending = False
    if last_gm:
        sitting.table.paused = True
        clock.stop(sitting)
    if seated:
        sitting.tell(SeatErased(seat=seat, was_last_gm=last_gm, hushed=sitting.table.archived))
        sitting.play(sitting.game.on_table_change, None)
    return seat


def _apply(sitting: Sitting[Any], papers: Papers, redaction: Redaction, user_id: int) -> None:
    sitting.row.document = redaction.document
    for entry in papers.journal:
        if entry.id in redaction.patches:
            entry.reverse_patch = redaction.patches[entry.id]
    for record in papers.records:
        if record.id in redaction.bodies:
            record.body = redaction.bodies[record.id]
            record.topic = None if record.topic == person_topic(user_id) else record.topic
            record.entry, record.words = redaction.indexes[record.id]
    known = {row.key: row for row in papers.prose}
    for key in known.keys() - redaction.prose.keys():
        sitting.store.delete(known[key])
    for key in redaction.prose.keys() - known.keys():
        sitting.store.add(ProseRow(campaign_id=sitting.row.id, key=key, seat=None, text=redaction.prose[key]))
