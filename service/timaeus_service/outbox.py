"""The outbox, as whoever delivers it sees it: what to show next, and what became of it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from hashlib import blake2b
from typing import Any

from timaeus_rules.events import Event, Venue, read_event
from timaeus_rules.seats import SeatId, Seats, gms
from timaeus_service.books import Books, Visit
from timaeus_service.calls import message_link
from timaeus_service.events import PostsStuck
from timaeus_service.sitting import Sitting, channel_for
from timaeus_storage.tables import MessageRow, PostRow


@dataclass(frozen=True)
class Dispatch:
    """A post, with all that is needed to word it and send it."""

    campaign_id: int
    post_id: int
    record_id: int
    created_at: datetime
    event: Event
    channel_id: int
    messages: dict[int, int]
    """The ids of the messages that already show it there, by part."""
    sending_since: datetime | None
    seats: Seats
    users: dict[SeatId, int]
    links: dict[str, str]
    reaction: str | None
    """What to put on someone's contribution, as an invitation to award it."""

    def nonce(self, part: int) -> str:
        identity = f"{self.created_at} {self.post_id} {self.record_id} {self.channel_id} {part}"
        return blake2b(identity.encode(), digest_size=12).hexdigest()


class Outbox:
    def __init__(self, books: Books) -> None:
        self._books = books

    async def campaigns_waiting(self) -> list[int]:
        async with self._books.reading() as visit:
            return list(await visit.store.posts.campaigns_with_pending())

    async def next(self, campaign_id: int, skipping: Collection[int]) -> Dispatch | None:
        """The oldest waiting post whose channel is not to be skipped."""
        async with self._books.reading() as visit:
            posts = await visit.store.posts.pending(campaign_id)
            if not posts:
                return None
            sitting = await visit.load(campaign_id)
            channels = await sitting.channels()
            for post in posts:
                if (channel_id := channel_for(post.venue, channels)) and channel_id not in skipping:
                    return await _dispatch(visit, sitting, post, channel_id)
            return None

    async def knows(self, message_id: int) -> bool:
        async with self._books.reading() as visit:
            return await visit.store.posts.behind(message_id) is not None

    async def sending(self, dispatch: Dispatch, since: datetime) -> None:
        async with self._books.writing() as visit:
            (await visit.store.posts.get(dispatch.post_id)).sending_since = since

    async def sent(self, dispatch: Dispatch, part: int, message_id: int) -> None:
        async with self._books.writing() as visit:
            (await visit.store.posts.get(dispatch.post_id)).sending_since = None
            await _supersede(visit, dispatch, part)
            visit.store.add(
                MessageRow(id=message_id, post_id=dispatch.post_id, channel_id=dispatch.channel_id, part=part)
            )

    async def forget(self, dispatch: Dispatch, part: int) -> None:
        """The message that showed this part is gone, or can no longer be edited."""
        async with self._books.writing() as visit:
            await _supersede(visit, dispatch, part)

    async def delivered(self, dispatch: Dispatch) -> None:
        async with self._books.writing() as visit:
            post = await visit.store.posts.get(dispatch.post_id)
            post.pending, post.trouble, post.sending_since = post.record_id != dispatch.record_id, None, None

    async def stuck(self, dispatch: Dispatch, trouble: str, *, drop: bool = False) -> None:
        """Someone must act before the post can go, or with `drop` it never can. The GM is told, once."""
        async with self._books.writing() as visit:
            post, sitting = (await visit.store.posts.get(dispatch.post_id), await visit.load(dispatch.campaign_id))
            news, post.trouble, post.pending = post.trouble != trouble, trouble, not drop
            reachable = drop or channel_for(Venue.GM, await sitting.channels()) != dispatch.channel_id
            if news and reachable and not isinstance(dispatch.event, PostsStuck):
                calls = () if sitting.table.paused else gms(sitting.seats)
                sitting.tell(PostsStuck(channel_id=dispatch.channel_id, trouble=trouble, dropped=drop, calls=calls))
                await visit.record(sitting, "PostsStuck")

    async def channel_gone(self, dispatch: Dispatch) -> bool:
        """Release a deleted channel, unless it is the play channel. Says whether it did."""
        async with self._books.writing() as visit:
            for binding in await visit.store.campaigns.bindings(dispatch.campaign_id):
                if binding.channel_id == dispatch.channel_id and binding.venue != Venue.PLAY:
                    await visit.store.delete(binding)
                    return True
            return False


async def _supersede(visit: Visit, dispatch: Dispatch, part: int) -> None:
    for message in await visit.store.posts.messages(dispatch.post_id):
        if message.part == part:
            message.part = None


async def _dispatch(visit: Visit, sitting: Sitting[Any], post: PostRow, channel_id: int) -> Dispatch:
    record = await visit.store.history.record(post.record_id)
    event = read_event(record.kind, record.body)
    links = {}
    for topic in event.refers_to:
        for other in await visit.store.posts.showing(post.campaign_id, topic):
            for message in (await visit.store.posts.messages(other.id))[-1:]:
                links[topic] = message_link(sitting.row.guild_id, message.channel_id, message.id)
    messages = await visit.store.posts.messages(post.id)
    return Dispatch(
        campaign_id=post.campaign_id,
        post_id=post.id,
        record_id=post.record_id,
        created_at=post.created_at,
        event=event,
        channel_id=channel_id,
        messages={each.part or 0: each.id for each in messages if each.channel_id == channel_id},
        sending_since=post.sending_since,
        seats=sitting.seats,
        users={SeatId(holder.seat): holder.user_id for holder in sitting.holders},
        links=links,
        reaction=None if post.seat is None else sitting.game.award_emoji(sitting.state),
    )
