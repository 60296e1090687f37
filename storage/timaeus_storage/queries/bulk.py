"""The queries on whole campaigns.

Those that clear things out go by the metadata, and so miss no new table. A campaign that has no holders is hidden: it
is still being imported, or it is being purged. Nothing can load it, and it is marked as deleted, so that the next purge
clears it away if that work is interrupted.
"""

from collections.abc import AsyncIterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Table, delete, insert, or_, tuple_, update
from sqlmodel import col, select

from timaeus_storage.queries.base import Queries
from timaeus_storage.rows import Row
from timaeus_storage.tables import (
    OUTLIVES_ITS_CAMPAIGN,
    TABLES,
    AwardRow,
    BindingRow,
    CampaignRow,
    DeadlineRow,
    HolderRow,
    PostRow,
    ProxyRow,
    PurgedRow,
    RecordRow,
    WriterRow,
)

_BATCH = 500
_PAGE = 50
"""A page is small, since a command that is given meanwhile waits for one page at each of its own steps."""
EVER = datetime(2000, 1, 1, tzinfo=UTC)
_LONG_AGO = datetime(2001, 1, 1, tzinfo=UTC)

# These conditions go by their indexes. To reach such a column in a row, SQLite would read through the whole document.
DELETED = select(CampaignRow.id).where(col(CampaignRow.deleted_at) > EVER).correlate(None)
_STRANDED = col(CampaignRow.stranded_at) > EVER
LEFT = select(CampaignRow.id).where((col(CampaignRow.left_at) > EVER) | _STRANDED).correlate(None)
NOT_HIDDEN = select(HolderRow).where(HolderRow.campaign_id == CampaignRow.id).correlate(CampaignRow).exists()


def _belonging(table: Table, campaign_id: int) -> ColumnElement[bool] | None:
    """Return the condition that picks a campaign's rows of a table, directly or by way of another table."""
    if table.name == CampaignRow.__tablename__:
        return table.c.id == campaign_id
    if table.info.get(OUTLIVES_ITS_CAMPAIGN):
        return None
    if "campaign_id" in table.c:
        return table.c.campaign_id == campaign_id
    ways = [
        key.parent.in_(select(key.column).where(parents))
        for key in table.foreign_keys
        if key.column.table is not table and (parents := _belonging(key.column.table, campaign_id)) is not None
    ]
    return or_(*ways) if ways else None


class BulkQueries(Queries):
    async def insert_all(self, kind: type[Row], rows: Sequence[Mapping[str, Any]], **shared: object) -> None:
        """Insert rows in batches, between which the event loop is free."""
        for start in range(0, len(rows), _BATCH):
            await self._change(insert(kind), [{**row, **shared} for row in rows[start : start + _BATCH]])

    async def hide(self, campaign_id: int) -> None:
        """Put a campaign out of everyone's reach for good, so that `purge_batch` can take its time over the rest."""
        for kind in (HolderRow, WriterRow, BindingRow, DeadlineRow, ProxyRow):
            await self._change(delete(kind).where(col(kind.campaign_id) == campaign_id))
        created_at = (await self._session.get_one(CampaignRow, campaign_id)).created_at
        if await self._session.get(PurgedRow, (campaign_id, created_at)) is None:
            self._session.add(PurgedRow(campaign_id=campaign_id, created_at=created_at))
        waiting = update(PostRow).where(col(PostRow.pending), col(PostRow.campaign_id) == campaign_id)
        await self._change(waiting.values(pending=False))
        campaign = update(CampaignRow).where(col(CampaignRow.id) == campaign_id)
        await self._change(campaign.values(document="", deleted_at=_LONG_AGO))

    async def purge_batch(self, campaign_id: int) -> bool:
        """Delete a few hundred of a hidden campaign's rows, and say whether more may be left."""
        for table in reversed(TABLES.sorted_tables):
            if (belonging := _belonging(table, campaign_id)) is not None:
                batch = select(*table.primary_key).where(belonging).limit(_BATCH).correlate(None)
                if await self._change(delete(table).where(tuple_(*table.primary_key).in_(batch))) == _BATCH:
                    return True
        return False

    async def forget_user(self, user_id: int) -> None:
        """Delete a user's rows from every table that names users, except the holders, which a game needs."""
        for table in reversed(TABLES.sorted_tables):
            if "user_id" in table.c and table.name != HolderRow.__tablename__:
                await self._change(delete(table).where(table.c.user_id == user_id))

    async def servers(self, *, left: bool) -> set[int]:
        """Return the servers that have a campaign which is (if `left`) or is not marked as having lost its server."""
        marked = col(CampaignRow.id).in_(LEFT)
        query = select(CampaignRow.guild_id).where(marked if left else ~marked, NOT_HIDDEN, self._share.campaigns())
        return set(await self._all(query))

    async def in_server(self, guild_id: int, *, left: bool) -> Sequence[int]:
        query = select(CampaignRow.id).where(CampaignRow.guild_id == guild_id, NOT_HIDDEN)
        marked = col(CampaignRow.id).in_(LEFT)
        return await self._all(query.where(marked if left else ~marked))

    async def stranded(self, *, everywhere: bool = False) -> Sequence[CampaignRow]:
        """Return the campaigns whose server the bot is not in, without its being known to have been removed."""
        query = select(CampaignRow).where(_STRANDED, NOT_HIDDEN)
        return await self._all(query if everywhere else query.where(self._share.campaigns()))

    async def of_other_applications(self, application_id: int) -> Sequence[tuple[int, int]]:
        """Return the id and the server of each campaign that this application is not known to serve."""
        ours = select(CampaignRow.id).where(CampaignRow.application_id == application_id).correlate(None)
        query = select(CampaignRow.id, CampaignRow.guild_id).where(col(CampaignRow.id).not_in(ours))
        return await self._all(query.where(self._share.campaigns()))

    async def set_application(self, campaign_ids: Sequence[int], application_id: int) -> None:
        """Record which application serves some campaigns. Give at most a few hundred ids at once."""
        campaigns = update(CampaignRow).where(col(CampaignRow.id).in_(campaign_ids))
        await self._change(campaigns.values(application_id=application_id))

    async def latest_application(self) -> int | None:
        """Return the application that serves the newest campaign, of those for which that is known."""
        query = select(col(CampaignRow.application_id)).where(col(CampaignRow.application_id).is_not(None))
        return await self._first(query.order_by(col(CampaignRow.id).desc()).limit(1))

    async def undeleted(self) -> Sequence[int]:
        """Return the id of every campaign that has not been deleted, in any server."""
        query = select(CampaignRow.id).where(col(CampaignRow.id).not_in(DELETED))
        return await self._all(query.order_by(col(CampaignRow.id)))

    async def first_given_up(self) -> tuple[datetime, int] | None:
        """Return the time and the id of the campaign that was deleted, or lost its server, longest ago."""
        found: list[Any] = []
        for moment in (col(CampaignRow.deleted_at), col(CampaignRow.left_at)):
            query = select(moment, CampaignRow.id).where(moment > EVER, self._share.campaigns())
            found += await self._all(query.order_by(moment).limit(1))
        return min(found, default=None)

    async def records_with(self, ids: Sequence[int]) -> Sequence[RecordRow]:
        """Return the records that have these ids, oldest first. Give at most a few hundred at once."""
        return await self._all(select(RecordRow).where(col(RecordRow.id).in_(ids)).order_by(col(RecordRow.id)))

    async def record_pages(self, campaign_id: int) -> AsyncIterator[Sequence[RecordRow]]:
        """Yield all a campaign's records, oldest first, holding only one page of them in memory at a time."""
        # Sorted here, the ids are read from an index alone.
        ids = sorted(await self._many(select(RecordRow.id).where(RecordRow.campaign_id == campaign_id)))
        for start in range(0, len(ids), _PAGE):
            yield await self.records_with(ids[start : start + _PAGE])

    async def award_pages(self, campaign_id: int) -> AsyncIterator[Sequence[AwardRow]]:
        """Yield all a campaign's awards, oldest first, a page at a time."""
        ours = AwardRow.campaign_id == campaign_id
        key = (col(AwardRow.contribution), col(AwardRow.giver))
        keys = await self._all(select(*key).where(ours).order_by(col(AwardRow.given_at), *key))
        for start in range(0, len(keys), _PAGE):
            page = keys[start : start + _PAGE]
            wanted = col(AwardRow.contribution).in_({contribution for contribution, _ in page})
            rows = await self._all(select(AwardRow).where(ours, wanted))
            found = {(row.contribution, row.giver): row for row in rows}
            yield [found[each] for each in page]
