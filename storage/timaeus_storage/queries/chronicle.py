"""The queries on the records that make up the chronicle."""

from collections.abc import AsyncGenerator, Collection, Sequence
from datetime import datetime
from functools import cache

from sqlalchemy import Integer, bindparam, or_
from sqlalchemy.orm import aliased
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from timaeus_rules.core.events import BOARD_TOPIC, board_topic
from timaeus_rules.core.seats import TABLE, Audiences
from timaeus_storage import sieve
from timaeus_storage.columns import Whole
from timaeus_storage.queries.base import CAMPAIGN, Queries, is_for
from timaeus_storage.tables import IS_OF_PLAY, JournalRow, RecordRow

_FIRST_SIFTING, _LARGEST_SIFTING = 64, 1024
_ABOVE_ALL_IDS = 2**63 - 1


@cache
def _sifting(marks: int) -> SelectOfScalar[int]:
    """Return the query for the records whose sieves have a number of marks. It reads only the sieves' index."""
    return (
        select(RecordRow.id)
        .where(RecordRow.campaign_id == CAMPAIGN, RecordRow.id < bindparam("before", type_=Whole))
        .where(col(RecordRow.sieve).is_not(None), *(sieve.has(RecordRow.sieve, f"mark{at}") for at in range(marks)))
        .order_by(col(RecordRow.id).desc())
        .limit(bindparam("most", type_=Integer))
    )


class ChronicleQueries(Queries):
    async def containing(
        self, campaign_id: int, audiences: Audiences, words: Collection[str], name: str
    ) -> AsyncGenerator[Sequence[tuple[str, str]], None]:
        """Yield the key and the words of each record that has all these words, newest first, a page at a time.

        Most of the records that have `name` only inside a longer word are left out.
        """
        marks = sieve.marks_of(words, name)
        values = {key: each for at, mark in enumerate(marks) for key, each in mark.parameters(f"mark{at}").items()}
        query = select(RecordRow.entry, RecordRow.words).where(col(RecordRow.id).in_(bindparam("ids", expanding=True)))
        query = query.where(is_for(audiences), ~col(RecordRow.voided)).order_by(col(RecordRow.id).desc())
        query = query.where(*(col(RecordRow.words).contains(word, autoescape=True) for word in words))
        before, most = _ABOVE_ALL_IDS, _FIRST_SIFTING
        while ids := await self._all(_sifting(len(marks)), campaign=campaign_id, before=before, most=most, **values):
            yield await self._all(query, ids=ids)
            if len(ids) < most:
                return
            before, most = ids[-1], min(2 * most, _LARGEST_SIFTING)

    async def keys_with_any(self, campaign_id: int, kind: str, words: Collection[str]) -> Sequence[str]:
        """Return the keys of the records of one kind that have any of these words, newest first, for any audience."""
        query = select(RecordRow.entry).where(RecordRow.campaign_id == campaign_id, RecordRow.kind == kind)
        having = or_(*(col(RecordRow.words).contains(word, autoescape=True) for word in words))
        return [key for key in await self._all(query.where(having).order_by(col(RecordRow.id).desc())) if key]

    async def begun_in(
        self, campaign_id: int, audiences: Audiences, year: int, ignoring: str, *, after: int, most: int
    ) -> Sequence[tuple[int, str]]:
        """Return the id and the key of each entry's first record, from after a record on, within a year.

        Void records do not count, and nor do those of the kind `ignoring`.
        """
        other = aliased(RecordRow)
        earlier = select(other.id).where(other.campaign_id == campaign_id, other.entry == RecordRow.entry)
        earlier = earlier.where(other.id < RecordRow.id, other.kind != ignoring, ~col(other.voided))
        # As a value, and not under NOT EXISTS, PostgreSQL looks it up for each row and does not read all the records.
        is_first = earlier.where(is_for(audiences, other)).limit(1).scalar_subquery().is_(None)
        query = select(RecordRow.id, RecordRow.entry).where(RecordRow.campaign_id == campaign_id, is_for(audiences))
        query = query.where(RecordRow.year == year, RecordRow.id > after, RecordRow.kind != ignoring)
        query = query.where(col(RecordRow.entry).is_not(None), ~col(RecordRow.voided), is_first)
        return await self._all(query.order_by(col(RecordRow.id)).limit(most))

    async def keys_of_play(self, campaign_id: int, year: int) -> Sequence[str]:
        """Return the key of every record in a year that has one and is no kept post, whatever its audience."""
        query = select(RecordRow.entry).where(RecordRow.campaign_id == campaign_id, RecordRow.year == year)
        return [key for key in await self._all(query.where(IS_OF_PLAY, col(RecordRow.entry).is_not(None))) if key]

    async def open_keys(self, campaign_id: int, beginnings: Collection[str]) -> list[str]:
        """Return the keys that begin in any of these ways, of the entries that everyone may see, oldest first."""
        query = select(RecordRow.id, RecordRow.entry).where(RecordRow.campaign_id == campaign_id, IS_OF_PLAY)
        begins = or_(*(col(RecordRow.entry).startswith(each, autoescape=True) for each in beginnings))
        query = query.where(col(RecordRow.entry).is_not(None), begins, RecordRow.audience == TABLE)
        # Sorted here, the query reads only the index that leaves out the posts.
        return list(dict.fromkeys(key for _, key in sorted(await self._all(query.where(~col(RecordRow.voided))))))

    async def latest(
        self,
        campaign_id: int,
        audiences: Audiences,
        kind: str,
        most: int,
        *,
        fragments: Collection[str] = (),
        first: int = 0,
    ) -> Sequence[RecordRow]:
        """Return the latest records of a kind that are not void, newest first.

        With `fragments`, only the records count whose JSON has one of them. If there are more than `most` records,
        the `first` few are added at the end.
        """
        query = select(RecordRow).where(RecordRow.campaign_id == campaign_id, RecordRow.kind == kind)
        if fragments:
            query = query.where(or_(*(col(RecordRow.body).contains(each, autoescape=True) for each in fragments)))
        query = query.where(is_for(audiences), ~col(RecordRow.voided))
        latest = await self._all(query.order_by(col(RecordRow.id).desc()).limit(most))
        if not first or len(latest) < most:
            return latest
        earlier = query.where(col(RecordRow.id) < latest[-1].id).order_by(col(RecordRow.id))
        return [*latest, *reversed(await self._all(earlier.limit(first)))]

    async def records(self, campaign_id: int, audiences: Audiences, keys: Collection[str]) -> Sequence[RecordRow]:
        """Return the records of these entries that are not void, oldest first."""
        query = select(RecordRow).where(RecordRow.campaign_id == campaign_id, col(RecordRow.entry).in_(keys))
        found = await self._all(query.where(is_for(audiences), ~col(RecordRow.voided)))
        return sorted(found, key=lambda record: record.id)

    async def of_kind(self, campaign_ids: Collection[int], kind: str, keys: Collection[str]) -> Sequence[RecordRow]:
        """Return the records of one kind that these entries have in some campaigns, whatever their audience."""
        query = select(RecordRow).where(col(RecordRow.campaign_id).in_(campaign_ids), col(RecordRow.entry).in_(keys))
        return [record for record in await self._all(query) if record.kind == kind]

    async def between(self, campaign_id: int, first: str, last: str) -> Sequence[RecordRow]:
        """Return the records of the entries whose keys lie in a range, whatever their audience."""
        query = select(RecordRow).where(RecordRow.campaign_id == campaign_id, col(RecordRow.entry).between(first, last))
        return await self._many(query)

    async def year_at(self, campaign_id: int, moment: datetime) -> int | None:
        """Return the year of the latest board that had been put up by a moment, if there is one."""
        boards = RecordRow.campaign_id == campaign_id, col(RecordRow.topic).between(board_topic(0), f"{BOARD_TOPIC}z")
        query = select(RecordRow.year).join(JournalRow).where(*boards, JournalRow.at <= moment)
        return await self._first(query.order_by(col(RecordRow.id).desc()).limit(1))
