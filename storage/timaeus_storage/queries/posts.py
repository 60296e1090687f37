"""The queries on posts, their messages and their threads."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import BigInteger, Select, bindparam
from sqlmodel import col, delete, func, insert, select, update

from timaeus_storage.queries.base import CAMPAIGN, Queries
from timaeus_storage.queries.bulk import LEFT
from timaeus_storage.tables import (
    BindingRow,
    Deleted,
    DeletionRow,
    JournalRow,
    MessageRow,
    PostRow,
    RecordRow,
    ThreadRow,
)

_SHOWING = (PostRow.campaign_id == CAMPAIGN, PostRow.contribution == bindparam("contribution"))
_POSTS = select(PostRow).where(*_SHOWING).order_by(col(PostRow.id))
_WITH_RECORD = select(PostRow, RecordRow).join(RecordRow).where(*_SHOWING)
_PENDING = select(PostRow).where(col(PostRow.pending), PostRow.campaign_id == CAMPAIGN).order_by(col(PostRow.id))
_IS_CURRENT = col(MessageRow.part).is_not(None)
_MESSAGES = (
    select(MessageRow).where(MessageRow.post_id == bindparam("post"), _IS_CURRENT).order_by(col(MessageRow.part))
)
_PENDING_WITH_MESSAGES = (
    select(PostRow, MessageRow)
    .outerjoin(MessageRow, (col(MessageRow.post_id) == PostRow.id) & _IS_CURRENT)
    .where(col(PostRow.pending), PostRow.campaign_id == CAMPAIGN)
    .order_by(col(PostRow.id), col(MessageRow.part))
)
_BEHIND = select(PostRow).join(MessageRow).where(MessageRow.id == bindparam("message"))
_ONE = update(PostRow).where(col(PostRow.id) == bindparam("post"))
_DELIVERED = _ONE.values(pending=col(PostRow.revision) != bindparam("shown"), trouble=None, sending_since=None)
_SUPERSEDE = (
    update(MessageRow)
    .where(col(MessageRow.post_id) == bindparam("post"), col(MessageRow.part) == bindparam("old"))
    .values(part=None)
)
_NOTE_MESSAGE = insert(MessageRow).from_select(
    ["post_id", "webhook_id", "revision", "id", "channel_id", "part"],
    Select(
        col(PostRow.id),
        col(PostRow.sending_by),
        col(PostRow.sending_revision),
        *(bindparam(name, type_=BigInteger) for name in ("message", "channel", "place")),
    ).where(col(PostRow.id) == bindparam("post")),
)


class PostQueries(Queries):
    async def get(self, post_id: int) -> PostRow:
        return await self._session.get_one(PostRow, post_id)

    async def mark_sending(
        self, post_id: int, revision: int, since: datetime, channel_id: int, webhook_id: int | None
    ) -> None:
        """Note that a send is about to be made. A post that has been purged meanwhile raises an error."""
        mark = {
            "sending_since": since,
            "sending_in": channel_id,
            "sending_by": webhook_id,
            "sending_revision": revision,
        }
        if not await self._change(_ONE, {"post": post_id, **mark}):
            raise LookupError(f"there is no post {post_id}")

    async def mark_not_sending(self, post_id: int) -> None:
        await self._change(_ONE, {"post": post_id, "sending_since": None})

    async def note_message(self, post_id: int, part: int, channel_id: int, message_id: int) -> None:
        """Note the message that the latest send has made, in place of any that showed the same part."""
        await self.supersede(post_id, part)
        message = {"post": post_id, "message": message_id, "channel": channel_id, "place": part}
        if not await self._change(_NOTE_MESSAGE, message):
            raise LookupError(f"there is no post {post_id}")

    async def supersede(self, post_id: int, part: int) -> None:
        """Note that no message shows this part of a post any longer."""
        await self._change(_SUPERSEDE, {"post": post_id, "old": part})

    async def mark_delivered(self, post_id: int, revision: int) -> None:
        """Note that a revision has been shown. A post that has changed since then stays pending."""
        await self._change(_DELIVERED, {"post": post_id, "shown": revision})

    async def remove(self, post: PostRow) -> None:
        """Delete a post, with the rows of all the messages that have shown it."""
        await self._change(delete(MessageRow).where(col(MessageRow.post_id) == post.id), {})
        await self._session.delete(post)
        await self._session.flush()

    async def showing(self, campaign_id: int, contribution: str) -> Sequence[PostRow]:
        return await self._lookup(PostRow, _POSTS, campaign=campaign_id, contribution=contribution)

    async def with_record(self, campaign_id: int, contribution: str) -> tuple[PostRow, RecordRow]:
        """Return the one post that shows a contribution, and its record."""
        ((post, record),) = await self._lookup(PostRow, _WITH_RECORD, campaign=campaign_id, contribution=contribution)
        return post, record

    async def text_was_deleted(self, campaign_id: int, key: str) -> bool:
        """Say whether a speech, a scene or a portrait has ever been deleted under this key."""
        query = select(DeletionRow.token).where(DeletionRow.campaign_id == campaign_id, DeletionRow.key == key)
        return await self._first(query.where(DeletionRow.what == Deleted.TEXT.value).limit(1)) is not None

    async def pending(self, campaign_id: int) -> Sequence[PostRow]:
        return await self._all(_PENDING, campaign=campaign_id)

    async def pending_with_messages(self, campaign_id: int) -> list[tuple[PostRow, list[MessageRow]]]:
        """Return the posts that wait, oldest first, each with the messages that show it now."""
        posts: dict[int, tuple[PostRow, list[MessageRow]]] = {}
        for post, message in await self._all(_PENDING_WITH_MESSAGES, campaign=campaign_id):
            _, messages = posts.setdefault(post.id, (post, []))
            if message:
                messages.append(message)
        return list(posts.values())

    async def backlog(self) -> tuple[int, datetime | None]:
        """Return how many posts wait, and when the earliest event among them happened."""
        query = select(func.count(), func.min(JournalRow.at)).select_from(PostRow)
        query = query.where(col(PostRow.pending), self._share.owns(PostRow.campaign_id))
        query = query.join(RecordRow, col(RecordRow.id) == PostRow.record_id)
        ((waiting, since),) = await self._all(query.join(JournalRow, col(JournalRow.id) == RecordRow.journal_id))
        return waiting, since

    async def campaigns_with_pending(self) -> Sequence[int]:
        query = select(PostRow.campaign_id).where(col(PostRow.pending), self._share.owns(PostRow.campaign_id))
        return await self._all(query.distinct())

    async def messages(self, post_id: int) -> Sequence[MessageRow]:
        """Return the messages that show a post now, in the order of their parts."""
        return await self._lookup(MessageRow, _MESSAGES, post=post_id)

    async def first_messages(self, campaign_id: int, contributions: Collection[str]) -> dict[str, MessageRow]:
        """Return, for each contribution, the message with which its first post begins."""
        query = select(PostRow.contribution, MessageRow).join(MessageRow).where(MessageRow.part == 0)
        query = query.where(PostRow.campaign_id == campaign_id, col(PostRow.contribution).in_(contributions))
        return dict(await self._all(query.order_by(col(PostRow.id).desc())))

    async def behind(self, message_id: int) -> PostRow | None:
        return await self._first(_BEHIND, message=message_id)


class ThreadQueries(Queries):
    async def get(self, thread_id: int) -> ThreadRow | None:
        return await self._session.get(ThreadRow, thread_id)

    async def of(self, campaign_id: int, year: int, parent_id: int) -> ThreadRow | None:
        query = select(ThreadRow).where(ThreadRow.campaign_id == campaign_id, ThreadRow.year == year)
        return await self._first(query.where(ThreadRow.parent_id == parent_id))

    async def bound_channels(self) -> Sequence[int]:
        """Return the channels of the running campaigns, any of which may be a thread."""
        query = select(BindingRow.channel_id).where(col(BindingRow.live), self._share.owns(BindingRow.campaign_id))
        return await self._all(query.where(col(BindingRow.campaign_id).not_in(LEFT)))

    async def campaigns(self) -> Sequence[int]:
        query = select(ThreadRow.campaign_id).where(self._share.owns(ThreadRow.campaign_id))
        return await self._all(query.distinct())
