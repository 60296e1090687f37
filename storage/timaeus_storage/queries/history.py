"""The queries on the journal and its records."""

import json
from collections.abc import Collection, Sequence, Set
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import bindparam
from sqlmodel import col, insert, select
from sqlmodel.sql.expression import SelectOfScalar

from timaeus_rules.core.seats import TABLE, Audiences
from timaeus_storage.queries.base import CAMPAIGN, Queries, is_for
from timaeus_storage.tables import IS_COMMAND, IS_OF_PLAY, IS_POST, IS_SECRET, JournalRow, PostRow, ProseRow, RecordRow

_PROSE_KEYS = select(ProseRow.key).where(
    ProseRow.campaign_id == CAMPAIGN, col(ProseRow.key).in_(bindparam("keys", expanding=True))
)
_INSERTS = {kind: insert(kind) for kind in (JournalRow, RecordRow, PostRow)}


class Act(NamedTuple):
    """A journal entry's id and time."""

    id: int
    at: datetime


class HistoryQueries(Queries):
    async def append(self, *rows: JournalRow | RecordRow | PostRow) -> None:
        """Insert rows at once, and give them their ids. Later changes to these objects are not saved.

        Every command writes some, and this spares it a flush of the session for each table.
        """
        connection = await self._session.connection()
        for row in rows:
            inserted = await connection.execute(_INSERTS[type(row)], row.model_dump(exclude={"id"}))
            assert inserted.inserted_primary_key is not None
            (row.id,) = inserted.inserted_primary_key

    async def lacking_prose(self, campaign_id: int, keys: Set[str]) -> Set[str]:
        """Return those of the keys under which no text is stored yet."""
        stored = await self._lookup(ProseRow, _PROSE_KEYS, campaign=campaign_id, keys=list(keys)) if keys else ()
        return keys - set(stored)

    async def record(self, record_id: int) -> RecordRow:
        return await self._session.get_one(RecordRow, record_id)

    async def records(self, campaign_id: int, audiences: Collection[str]) -> Sequence[RecordRow]:
        """Return the records for these audiences, oldest first."""
        query = select(RecordRow).where(RecordRow.campaign_id == campaign_id, col(RecordRow.audience).in_(audiences))
        query = query if TABLE in audiences else query.where(IS_SECRET)
        return await self._many(query.order_by(col(RecordRow.id)))

    async def acts(self, campaign_id: int, seat: int, ignoring: Collection[str], most: int) -> list[Act]:
        """Return a seat's latest commands, newest first."""
        query = select(JournalRow.id, JournalRow.at).where(JournalRow.campaign_id == campaign_id)
        query = query.where(JournalRow.seat == seat, col(JournalRow.command).not_in(ignoring))
        return [Act(*row) for row in await self._all(query.order_by(col(JournalRow.id).desc()).limit(most))]

    async def topics_until(self, campaign_id: int, audience: str, topics: Collection[str], entry: int) -> set[str]:
        """Return those of the topics that had a record by the end of a journal entry."""
        query = select(RecordRow.topic).where(RecordRow.campaign_id == campaign_id, col(RecordRow.topic).in_(topics))
        query = query.where(RecordRow.audience == audience, RecordRow.journal_id <= entry, ~col(RecordRow.voided))
        return set(filter(None, await self._all(query.distinct())))

    async def latest(self, campaign_id: int, audiences: Audiences, after: int, most: int) -> Sequence[RecordRow]:
        """Return the latest records that follow a journal entry and are neither void nor kept posts, newest first."""
        query = select(RecordRow).where(RecordRow.campaign_id == campaign_id, RecordRow.journal_id > after, IS_OF_PLAY)
        query = query.where(is_for(audiences), ~col(RecordRow.voided))
        return await self._all(query.order_by(col(RecordRow.journal_id).desc(), col(RecordRow.id).desc()).limit(most))

    async def posts_since(
        self, campaign_id: int, audiences: Audiences, after: int, most: int
    ) -> Sequence[tuple[int, int | None]]:
        """Return the record's id and the author of the first posts that were kept after a journal entry."""
        query = select(RecordRow.id, RecordRow.author).where(is_for(audiences), IS_POST)
        query = query.where(RecordRow.campaign_id == campaign_id, RecordRow.journal_id > after)
        return await self._all(query.order_by(col(RecordRow.journal_id), col(RecordRow.id)).limit(most))

    async def of_kind(self, campaign_id: int, kind: str, from_year: int = 0) -> Sequence[RecordRow]:
        """Return a campaign's records of one kind, oldest first."""
        query = select(RecordRow).where(RecordRow.campaign_id == campaign_id, RecordRow.kind == kind)
        query = query.where(RecordRow.year >= from_year) if from_year else query
        return await self._many(query.order_by(col(RecordRow.id)))

    async def on_topic(self, campaign_id: int, topic: str) -> Sequence[RecordRow]:
        query = select(RecordRow).where(RecordRow.campaign_id == campaign_id, RecordRow.topic == topic)
        return await self._all(query.order_by(col(RecordRow.id)))

    async def on_topics(self, campaign_id: int, topics: Collection[str], kinds: Collection[str]) -> list[RecordRow]:
        """Return the records of some kinds on some topics, oldest first.

        The kind is made an expression, and the rows are sorted here, so that no index serves but that of the topics.
        Any other would have the database pass over the whole campaign.
        """
        query = select(RecordRow).where(RecordRow.campaign_id == campaign_id, col(RecordRow.topic).in_(topics))
        rows = await self._all(query.where(col(RecordRow.kind).concat("").in_(kinds)))
        return sorted(rows, key=lambda row: row.id)

    async def of_play_since(self, campaign_id: int, first: int) -> Sequence[RecordRow]:
        """Return the records from a journal entry on, but for kept posts, oldest first."""
        query = select(RecordRow).where(RecordRow.campaign_id == campaign_id, RecordRow.journal_id >= first, IS_OF_PLAY)
        return await self._many(query.order_by(col(RecordRow.journal_id), col(RecordRow.id)))

    async def left_by(self, entries: Collection[int]) -> Sequence[RecordRow]:
        """Return the records of some journal entries, oldest first."""
        query = select(RecordRow).where(col(RecordRow.journal_id).in_(entries))
        return await self._many(query.order_by(col(RecordRow.journal_id), col(RecordRow.id)))

    async def prose(self, campaign_id: int, keys: Collection[str] | None = None) -> Sequence[ProseRow]:
        query = select(ProseRow).where(ProseRow.campaign_id == campaign_id)
        return await self._many(query if keys is None else query.where(col(ProseRow.key).in_(keys)))

    async def texts(self, campaign_id: int, keys: Collection[str]) -> dict[str, Any]:
        """Return the parsed JSON of some stored texts, by key."""
        query = select(ProseRow.key, ProseRow.text).where(ProseRow.campaign_id == campaign_id)
        return {key: json.loads(text) for key, text in await self._all(query.where(col(ProseRow.key).in_(keys)))}


class Opened(NamedTuple):
    """The records that an ending has opened: those for these audiences whose kinds begin with the prefix."""

    audiences: Collection[str]
    prefix: str


class JournalQueries(Queries):
    """The queries on journal entries. Each list is newest first, unless its query says otherwise."""

    def _of(self, campaign_id: int) -> SelectOfScalar[JournalRow]:
        return select(JournalRow).where(JournalRow.campaign_id == campaign_id).order_by(col(JournalRow.id).desc())

    async def latest(self, campaign_id: int, most: int) -> Sequence[JournalRow]:
        """Return the latest entries, but for the posts that changed nothing."""
        return await self._all(self._of(campaign_id).where(IS_COMMAND).limit(most))

    async def seats(self, campaign_id: int) -> dict[int, int | None]:
        """Return the seat that gave each command, by the entry's id."""
        query = select(JournalRow.id, JournalRow.seat).where(JournalRow.campaign_id == campaign_id)
        return dict(await self._all(query))

    async def given_by(self, campaign_id: int, seat: int) -> Sequence[tuple[datetime, str]]:
        """Return the time and the name of each command that a seat has given, oldest first."""
        query = select(JournalRow.at, JournalRow.command).where(JournalRow.campaign_id == campaign_id)
        return await self._all(query.where(JournalRow.seat == seat).order_by(col(JournalRow.id)))

    async def undos(self, campaign_id: int) -> Sequence[JournalRow]:
        return await self._all(self._of(campaign_id).where(col(JournalRow.undoes).is_not(None)))

    async def seen_by(
        self,
        campaign_id: int,
        audiences: Audiences,
        skip: int,
        most: int,
        opened: Opened | None = None,
        ignoring: Collection[str] = (),
    ) -> Sequence[JournalRow]:
        """Return the commands that left a record for any of these audiences, or a record that has been opened since."""
        visible = is_for(audiences)
        if opened:
            visible |= col(RecordRow.audience).in_(opened.audiences) & col(RecordRow.kind).startswith(opened.prefix)
        seen = select(RecordRow.id).where(RecordRow.journal_id == JournalRow.id, visible)
        query = self._of(campaign_id).where(IS_COMMAND, col(JournalRow.command).not_in(ignoring), seen.exists())
        return await self._all(query.offset(skip).limit(most))

    async def campaign_of(self, request_id: int) -> int | None:
        """Return the campaign in which a request was carried out, if there is one."""
        return await self._first(select(JournalRow.campaign_id).where(JournalRow.request_id == request_id))
