"""The queries on campaigns as wholes. Those that clear things out go by the metadata, and so miss no new table."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Table, delete, insert, or_
from sqlmodel import col, select

from timaeus_storage.queries import Queries
from timaeus_storage.rows import Row
from timaeus_storage.tables import TABLES, CampaignRow, HolderRow, JournalRow, ProseRow, RecordRow

_BATCH = 500
_EVER = datetime(2000, 1, 1, tzinfo=UTC)

# These go by their indexes. To reach either column in a row, SQLite would read through the whole document.
DELETED = select(CampaignRow.id).where(col(CampaignRow.deleted_at) > _EVER).correlate(None)
LEFT = select(CampaignRow.id).where(col(CampaignRow.left_at) > _EVER).correlate(None)


def _belonging(table: Table, campaign_id: int) -> ColumnElement[bool] | None:
    """Which of a table's rows are the campaign's, directly or by way of another table."""
    if table.name == CampaignRow.__tablename__:
        return table.c.id == campaign_id
    if "campaign_id" in table.c:
        return table.c.campaign_id == campaign_id
    ways = [
        key.parent.in_(select(key.column).where(parents))
        for key in table.foreign_keys
        if key.column.table is not table and (parents := _belonging(key.column.table, campaign_id)) is not None
    ]
    return or_(*ways) if ways else None


class WholeQueries(Queries):
    async def insert_all(self, kind: type[Row], rows: Sequence[Mapping[str, Any]], **shared: object) -> None:
        """In batches, between which the event loop is free."""
        for start in range(0, len(rows), _BATCH):
            await self._session.change(
                insert(kind.table()), [{**row, **shared} for row in rows[start : start + _BATCH]]
            )

    async def purge(self, campaign_id: int) -> None:
        for table in reversed(TABLES.sorted_tables):
            if (belonging := _belonging(table, campaign_id)) is not None:
                await self._session.change(delete(table).where(belonging))

    async def forget_user(self, user_id: int) -> None:
        """Drop their rows from every table that names users, but for the holders, which a game cannot do without."""
        for table in reversed(TABLES.sorted_tables):
            if "user_id" in table.c and table.name != HolderRow.__tablename__:
                await self._session.change(delete(table).where(table.c.user_id == user_id))

    async def servers(self, *, left: bool) -> set[int]:
        """Those with a campaign that is marked as having lost its server, or with one that is not."""
        marked = col(CampaignRow.id).in_(LEFT)
        query = select(CampaignRow.guild_id).where(marked if left else ~marked, self._share.campaigns())
        return set(await self._session.all(query))

    async def in_server(self, guild_id: int, *, left: bool) -> Sequence[int]:
        query = select(CampaignRow.id).where(CampaignRow.guild_id == guild_id)
        return await self._session.all(query.where(col(CampaignRow.left_at).is_not(None) == left))

    async def first_given_up(self) -> tuple[datetime, int] | None:
        """When a campaign was deleted or lost its server, and its id, for the one where that was longest ago."""
        found: list[Any] = []
        for moment in (col(CampaignRow.deleted_at), col(CampaignRow.left_at)):
            query = select(moment, CampaignRow.id).where(moment > _EVER, self._share.campaigns())
            found += await self._session.all(query.order_by(moment).limit(1))
        return min(found, default=None)

    async def knowing(self, user_id: int, topic: str) -> list[int]:
        """The campaigns, in any server, in which someone holds a seat or has a record on this topic."""
        held = select(HolderRow.campaign_id).where(HolderRow.user_id == user_id)
        # Naming every campaign lets the index on campaign and topic serve.
        noted = select(RecordRow.campaign_id).where(col(RecordRow.campaign_id).in_(select(CampaignRow.id)))
        queries = (held, noted.where(RecordRow.topic == topic))
        return sorted({each for query in queries for each in await self._session.all(query)})

    async def journal(self, campaign_id: int) -> Sequence[JournalRow]:
        query = select(JournalRow).where(JournalRow.campaign_id == campaign_id)
        return await self._session.all(query.order_by(col(JournalRow.id)))

    async def prose(self, campaign_id: int) -> Sequence[ProseRow]:
        return await self._session.all(select(ProseRow).where(ProseRow.campaign_id == campaign_id))

    async def records(self, campaign_id: int) -> Sequence[RecordRow]:
        """Oldest first, whatever their audience, and the voided too."""
        query = select(RecordRow).where(RecordRow.campaign_id == campaign_id)
        return await self._session.all(query.order_by(col(RecordRow.id)))
