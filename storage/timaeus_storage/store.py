"""One transaction's access to the tables: the queries, grouped by subject, and the saving of rows."""

from sqlalchemy import insert
from sqlmodel.ext.asyncio.session import AsyncSession

from timaeus_storage.awards import AwardQueries
from timaeus_storage.campaigns import CampaignQueries
from timaeus_storage.chronicle import ChronicleQueries
from timaeus_storage.deadlines import DeadlineQueries
from timaeus_storage.history import HistoryQueries, JournalQueries
from timaeus_storage.posts import PostQueries, ThreadQueries
from timaeus_storage.shares import Share
from timaeus_storage.tables import JournalRow, PostRow, RecordRow, Row
from timaeus_storage.wholes import WholeQueries

_APPENDS = {kind: insert(Row.metadata.tables[str(kind.__tablename__)]) for kind in (JournalRow, RecordRow, PostRow)}


class Store:
    """Rows that it hands out are saved as they are changed."""

    def __init__(self, session: AsyncSession, share: Share) -> None:
        self._session = session
        self.campaigns = CampaignQueries(session, share)
        self.history = HistoryQueries(session, share)
        self.journal = JournalQueries(session, share)
        self.chronicle = ChronicleQueries(session, share)
        self.posts = PostQueries(session, share)
        self.threads = ThreadQueries(session, share)
        self.deadlines = DeadlineQueries(session, share)
        self.wholes = WholeQueries(session, share)
        self.awards = AwardQueries(session, share)

    def add(self, *rows: Row) -> None:
        self._session.add_all(rows)

    async def insert(self, *rows: Row) -> None:
        """Add rows at once, so that they have their ids."""
        self.add(*rows)
        await self._session.flush()

    async def append(self, row: JournalRow | RecordRow | PostRow) -> None:
        """Much quicker than `insert`, but later changes to this object are not saved."""
        values = {name: getattr(row, name) for name in type(row).model_fields if name != "id"}
        result = await (await self._session.connection()).execute(_APPENDS[type(row)], values)
        assert result.inserted_primary_key is not None
        (row.id,) = result.inserted_primary_key

    async def delete(self, row: Row) -> None:
        await self._session.delete(row)
        await self._session.flush()
