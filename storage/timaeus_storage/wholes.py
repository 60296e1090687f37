"""The queries on campaigns as wholes. Those that clear things out go by the metadata, and so miss no new table."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Table, delete, insert, or_
from sqlmodel import col, func, select

from timaeus_storage.queries import Queries
from timaeus_storage.tables import CampaignRow, HolderRow, JournalRow, ProseRow, RecordRow, Row

_BATCH = 500
_PATIENCE_SECONDS = 2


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


def empty_log(database: Path) -> None:
    """The write-ahead log keeps pages as they were. If a long read is in the way, later writes replace them."""
    with closing(sqlite3.connect(database, timeout=_PATIENCE_SECONDS)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


class WholeQueries(Queries):
    async def insert_all(self, kind: type[Row], rows: Sequence[Mapping[str, Any]], **shared: object) -> None:
        """In batches, between which the event loop is free."""
        for start in range(0, len(rows), _BATCH):
            await self._session.exec(insert(kind), params=[{**row, **shared} for row in rows[start : start + _BATCH]])

    async def purge(self, campaign_id: int) -> None:
        await self._session.flush()
        for table in reversed(Row.metadata.sorted_tables):
            if (belonging := _belonging(table, campaign_id)) is not None:
                await self._session.exec(delete(table).where(belonging))

    async def forget_user(self, user_id: int) -> None:
        """Drop their rows from every table that names users, but for the holders, which a game cannot do without."""
        for table in reversed(Row.metadata.sorted_tables):
            if "user_id" in table.c and table.name != HolderRow.__tablename__:
                await self._session.exec(delete(table).where(table.c.user_id == user_id))

    async def servers(self) -> Sequence[tuple[int, int, datetime | None]]:
        """Each campaign's id, its server, and when the bot was removed from there."""
        return (await self._session.exec(select(CampaignRow.id, CampaignRow.guild_id, CampaignRow.left_at))).all()

    async def in_server(self, guild_id: int, *, left: bool) -> Sequence[int]:
        query = select(CampaignRow.id).where(CampaignRow.guild_id == guild_id)
        return (await self._session.exec(query.where(col(CampaignRow.left_at).is_not(None) == left))).all()

    async def given_up_by(self, moment: datetime) -> Sequence[int]:
        """The campaigns that had been deleted, or lost their server, by then."""
        given_up = or_(col(CampaignRow.deleted_at) <= moment, col(CampaignRow.left_at) <= moment)
        return (await self._session.exec(select(CampaignRow.id).where(given_up))).all()

    async def first_given_up(self) -> datetime | None:
        query = select(func.min(CampaignRow.deleted_at), func.min(CampaignRow.left_at))
        return min(filter(None, (await self._session.exec(query)).one()), default=None)

    async def knowing(self, user_id: int, topic: str) -> list[int]:
        """The campaigns, in any server, in which someone holds a seat or has a record on this topic."""
        held = select(HolderRow.campaign_id).where(HolderRow.user_id == user_id)
        # Naming every campaign lets the index on campaign and topic serve.
        noted = select(RecordRow.campaign_id).where(col(RecordRow.campaign_id).in_(select(CampaignRow.id)))
        queries = (held, noted.where(RecordRow.topic == topic))
        return sorted({each for query in queries for each in await self._session.exec(query)})

    async def journal(self, campaign_id: int) -> Sequence[JournalRow]:
        return (await self._session.exec(select(JournalRow).where(JournalRow.campaign_id == campaign_id))).all()

    async def prose(self, campaign_id: int) -> Sequence[ProseRow]:
        return (await self._session.exec(select(ProseRow).where(ProseRow.campaign_id == campaign_id))).all()

    async def records(self, campaign_id: int) -> Sequence[RecordRow]:
        """Oldest first, whatever their audience, and the voided too."""
        query = select(RecordRow).where(RecordRow.campaign_id == campaign_id)
        return (await self._session.exec(query.order_by(col(RecordRow.id)))).all()
