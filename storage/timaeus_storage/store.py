"""The queries, grouped by subject. A `Store` lives for one transaction."""

from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement
from sqlmodel import col, func, select
from sqlmodel.ext.asyncio.session import AsyncSession
from sqlmodel.sql.expression import SelectOfScalar

from timaeus_storage.awards import AwardQueries
from timaeus_storage.chronicle import ChronicleQueries
from timaeus_storage.queries import Queries
from timaeus_storage.tables import (
    BindingRow,
    CampaignRow,
    DeadlineRow,
    HolderRow,
    JournalRow,
    MessageRow,
    PostRow,
    ProseRow,
    PulseRow,
    RecordRow,
    Row,
    ThreadRow,
)
from timaeus_storage.wholes import WholeQueries


class CampaignQueries(Queries):
    async def get(self, campaign_id: int) -> CampaignRow:
        return await self._session.get_one(CampaignRow, campaign_id)

    async def held_by(self, guild_id: int, user_id: int) -> Sequence[int]:
        """The ids of a server's campaigns in which someone has had a seat."""
        query = select(CampaignRow.id).join(HolderRow).where(CampaignRow.guild_id == guild_id)
        return (await self._session.exec(query.where(HolderRow.user_id == user_id))).all()

    async def bindings_of_channels(self, channel_ids: Collection[int]) -> Sequence[BindingRow]:
        query = select(BindingRow).where(col(BindingRow.channel_id).in_(channel_ids))
        return (await self._session.exec(query)).all()

    async def bindings(self, campaign_id: int) -> Sequence[BindingRow]:
        return (await self._session.exec(select(BindingRow).where(BindingRow.campaign_id == campaign_id))).all()

    async def holders(self, campaign_id: int) -> Sequence[HolderRow]:
        return (await self._session.exec(select(HolderRow).where(HolderRow.campaign_id == campaign_id))).all()


class HistoryQueries(Queries):
    async def has_request(self, request_id: int) -> bool:
        query = select(JournalRow.id).where(JournalRow.request_id == request_id)
        return (await self._session.exec(query)).first() is not None

    async def has_prose(self, campaign_id: int, key: str) -> bool:
        return await self._session.get(ProseRow, (campaign_id, key)) is not None

    async def record(self, record_id: int) -> RecordRow:
        return await self._session.get_one(RecordRow, record_id)

    async def records(self, campaign_id: int, audiences: Collection[str]) -> Sequence[RecordRow]:
        query = select(RecordRow).where(RecordRow.campaign_id == campaign_id, col(RecordRow.audience).in_(audiences))
        return (await self._session.exec(query.order_by(col(RecordRow.id)))).all()

    async def last_entry(self, campaign_id: int, seat: int, ignoring: Collection[str]) -> JournalRow | None:
        query = select(JournalRow).where(JournalRow.campaign_id == campaign_id, JournalRow.seat == seat)
        query = query.where(col(JournalRow.command).not_in(ignoring)).order_by(col(JournalRow.id).desc())
        return (await self._session.exec(query.limit(1))).first()

    async def latest(self, campaign_id: int, audiences: Collection[str], after: int, most: int) -> Sequence[RecordRow]:
        """The records of the commands after a journal entry, newest first."""
        query = select(RecordRow).where(
            RecordRow.campaign_id == campaign_id, RecordRow.journal_id > after, ~col(RecordRow.voided)
        )
        query = query.where(col(RecordRow.audience).in_(audiences)).order_by(col(RecordRow.id).desc())
        return (await self._session.exec(query.limit(most))).all()

    async def of_kind(self, campaign_id: int, kind: str) -> Sequence[RecordRow]:
        """Oldest first, as are all of the lists below."""
        query = select(RecordRow).where(RecordRow.campaign_id == campaign_id, RecordRow.kind == kind)
        return (await self._session.exec(query.order_by(col(RecordRow.id)))).all()

    async def on_topic(self, campaign_id: int, topic: str) -> Sequence[RecordRow]:
        query = select(RecordRow).where(RecordRow.campaign_id == campaign_id, RecordRow.topic == topic)
        return (await self._session.exec(query.order_by(col(RecordRow.id)))).all()

    async def records_between(self, campaign_id: int, first: int, last: int | None = None) -> Sequence[RecordRow]:
        """Those of some journal entries, both ends included."""
        query = select(RecordRow).where(RecordRow.campaign_id == campaign_id, RecordRow.journal_id >= first)
        query = query if last is None else query.where(RecordRow.journal_id <= last)
        return (await self._session.exec(query.order_by(col(RecordRow.id)))).all()

    async def texts(self, campaign_id: int) -> dict[str, str]:
        query = select(ProseRow.key, ProseRow.text).where(ProseRow.campaign_id == campaign_id)
        return dict((await self._session.exec(query)).all())


class Opened(NamedTuple):
    """The records for these audiences whose kinds begin with the prefix."""

    audiences: Collection[str]
    prefix: str


class JournalQueries(Queries):
    """Every list is newest first."""

    def _of(self, campaign_id: int) -> SelectOfScalar[JournalRow]:
        return select(JournalRow).where(JournalRow.campaign_id == campaign_id).order_by(col(JournalRow.id).desc())

    async def latest(self, campaign_id: int, most: int) -> Sequence[JournalRow]:
        return (await self._session.exec(self._of(campaign_id).limit(most))).all()

    async def undos(self, campaign_id: int) -> Sequence[JournalRow]:
        return (await self._session.exec(self._of(campaign_id).where(col(JournalRow.undoes).is_not(None)))).all()

    async def seen_by(
        self, campaign_id: int, audiences: Collection[str], skip: int, most: int, opened: Opened | None = None
    ) -> Sequence[JournalRow]:
        """The entries that left a record for any of these audiences, or one that has been opened since."""
        visible: ColumnElement[bool] = col(RecordRow.audience).in_(audiences)
        if opened:
            visible |= col(RecordRow.audience).in_(opened.audiences) & col(RecordRow.kind).startswith(opened.prefix)
        seen = select(RecordRow.id).where(RecordRow.journal_id == JournalRow.id, visible)
        return (await self._session.exec(self._of(campaign_id).where(seen.exists()).offset(skip).limit(most))).all()


class PostQueries(Queries):
    async def get(self, post_id: int) -> PostRow:
        return await self._session.get_one(PostRow, post_id)

    async def showing(self, campaign_id: int, contribution: str) -> Sequence[PostRow]:
        query = select(PostRow).where(PostRow.campaign_id == campaign_id, PostRow.contribution == contribution)
        return (await self._session.exec(query)).all()

    async def pending(self, campaign_id: int) -> Sequence[PostRow]:
        query = select(PostRow).where(col(PostRow.pending), PostRow.campaign_id == campaign_id)
        return (await self._session.exec(query.order_by(col(PostRow.id)))).all()

    async def backlog(self) -> tuple[int, datetime | None]:
        """How many wait, and when the earliest thing that they tell of happened."""
        query = select(func.count(), func.min(JournalRow.at)).select_from(PostRow).where(col(PostRow.pending))
        query = query.join(RecordRow, col(RecordRow.id) == PostRow.record_id)
        return (await self._session.exec(query.join(JournalRow, col(JournalRow.id) == RecordRow.journal_id))).one()

    async def campaigns_with_pending(self) -> Sequence[int]:
        return (await self._session.exec(select(PostRow.campaign_id).where(col(PostRow.pending)).distinct())).all()

    async def messages(self, post_id: int) -> Sequence[MessageRow]:
        """Those that show the post now, in order."""
        query = select(MessageRow).where(MessageRow.post_id == post_id, col(MessageRow.part).is_not(None))
        return (await self._session.exec(query.order_by(col(MessageRow.part)))).all()

    async def first_messages(self, campaign_id: int, contributions: Collection[str]) -> dict[str, MessageRow]:
        """For each contribution, the message with which its first post begins."""
        query = select(PostRow.contribution, MessageRow).join(MessageRow).where(MessageRow.part == 0)
        query = query.where(PostRow.campaign_id == campaign_id, col(PostRow.contribution).in_(contributions))
        return dict((await self._session.exec(query.order_by(col(PostRow.id).desc()))).all())

    async def behind(self, message_id: int) -> PostRow | None:
        query = select(PostRow).join(MessageRow).where(MessageRow.id == message_id)
        return (await self._session.exec(query)).first()


class ThreadQueries(Queries):
    async def get(self, thread_id: int) -> ThreadRow | None:
        return await self._session.get(ThreadRow, thread_id)

    async def of(self, campaign_id: int, year: int, parent_id: int) -> ThreadRow | None:
        query = select(ThreadRow).where(ThreadRow.campaign_id == campaign_id, ThreadRow.year == year)
        return (await self._session.exec(query.where(ThreadRow.parent_id == parent_id))).first()

    async def campaigns(self) -> Sequence[int]:
        return (await self._session.exec(select(ThreadRow.campaign_id).distinct())).all()


class DeadlineQueries(Queries):
    async def of(self, campaign_id: int) -> DeadlineRow | None:
        return (await self._session.exec(select(DeadlineRow).where(DeadlineRow.campaign_id == campaign_id))).first()

    async def due(self, now: datetime) -> Sequence[DeadlineRow]:
        query = select(DeadlineRow).where(col(DeadlineRow.wake_at) <= now)
        return (await self._session.exec(query.order_by(col(DeadlineRow.wake_at)))).all()

    async def running(self) -> Sequence[int]:
        """The campaigns whose clocks run."""
        query = select(DeadlineRow.campaign_id).where(col(DeadlineRow.due_at).is_not(None))
        return (await self._session.exec(query)).all()

    async def pulse(self) -> PulseRow | None:
        return (await self._session.exec(select(PulseRow))).first()

    async def next_wake(self) -> datetime | None:
        return (await self._session.exec(select(func.min(DeadlineRow.wake_at)))).one()


class Store:
    """Rows that it hands out are saved as they are changed."""

    def __init__(self, session: AsyncSession) -> None:
        self._session = session
        self.campaigns = CampaignQueries(session)
        self.history = HistoryQueries(session)
        self.journal = JournalQueries(session)
        self.chronicle = ChronicleQueries(session)
        self.posts = PostQueries(session)
        self.threads = ThreadQueries(session)
        self.deadlines = DeadlineQueries(session)
        self.wholes = WholeQueries(session)
        self.awards = AwardQueries(session)

    def add(self, *rows: Row) -> None:
        self._session.add_all(rows)

    async def insert(self, *rows: Row) -> None:
        """Add rows at once, so that they have their ids."""
        self.add(*rows)
        await self._session.flush()

    async def delete(self, row: Row) -> None:
        await self._session.delete(row)
        await self._session.flush()
