"""The outbox, as whoever delivers it sees it: what to show next, and what became of it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from hashlib import blake2b
from typing import Any

from timaeus_rules.events import BOARD_TOPIC, Event, Venue, read_event
from timaeus_rules.seats import SeatId, Seats, gms
from timaeus_service import board
from timaeus_service.books import Books, Visit
from timaeus_service.calls import channel_link
from timaeus_service.events import PostsStuck, Voided
from timaeus_service.sitting import Sitting, channel_for
from timaeus_storage.tables import MessageRow, PostRow


@dataclass(frozen=True)
class Dispatch:
    """A post, with all that is needed to word it and send it."""

    campaign_id: int
    post_id: int
    revision: int
    created_at: datetime
    event: Event
    channel_id: int
    """For a direct message, the id of the user."""
    direct: bool
    shown: dict[int, dict[int, int]]
    """The ids of the messages that already show it, by channel and part."""
    sending_since: datetime | None
    seats: Seats
    users: dict[SeatId, int]
    links: dict[str, str]
    earlier: tuple[Event, ...]
    """What it looks back on, oldest first."""
    home: str
    """A link to the play channel."""
    reaction: str | None
    """What to put on someone's contribution, as an invitation to award it."""

    def nonce(self, part: int) -> str:
        identity = f"{self.created_at} {self.post_id} {self.revision} {self.channel_id} {part}"
        return blake2b(identity.encode(), digest_size=12).hexdigest()


class Outbox:
    def __init__(self, books: Books) -> None:
        self._books = books

    async def campaigns_waiting(self) -> list[int]:
        async with self._books.reading() as visit:
            return list(await visit.store.posts.campaigns_with_pending())

    async def next(self, campaign_id: int, skipping: Collection[int]) -> Dispatch | None:
        """The oldest waiting post whose channel is not to be skipped. None goes while the bot is out of the server."""
        async with self._books.reading() as visit:
            posts = await visit.store.posts.pending(campaign_id)
            if not posts:
                return None
            sitting = await visit.load(campaign_id)
            channels = await sitting.channels()
            for post in () if sitting.row.left_at else posts:
                channel_id = channel_for(post.venue, channels)
                if channel_id or post.venue == Venue.DIRECT:
                    dispatch = channel_id not in skipping and await _dispatch(visit, sitting, post, channels)
                    if dispatch and dispatch.channel_id not in skipping:
                        return dispatch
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
            post.pending, post.trouble, post.sending_since = post.revision != dispatch.revision, None, None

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

    async def reroute(self, dispatch: Dispatch) -> None:
        """A direct message has been refused, so it becomes a mention in the play channel."""
        async with self._books.writing() as visit:
            post = await visit.store.posts.get(dispatch.post_id)
            post.venue, post.sending_since = Venue.PLAY, None

    async def deleted(self, message_ids: Collection[int]) -> None:
        """If any of these messages was a board, it comes back."""
        async with self._books.reading() as visit:
            posts = [await visit.store.posts.behind(message_id) for message_id in message_ids]
        for campaign_id in {post.campaign_id for post in posts if post and post.contribution.startswith(BOARD_TOPIC)}:
            async with self._books.writing() as visit:
                sitting = await visit.load(campaign_id)
                await board.show_again(sitting)
                visit.recorded.append(sitting)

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


async def _dispatch(visit: Visit, sitting: Sitting[Any], post: PostRow, channels: dict[int, Venue]) -> Dispatch:
    record = await visit.store.history.record(post.record_id)
    event = read_event(record.kind, record.body)
    kind = event.looks_back_on
    earlier = await visit.store.history.of_kind(post.campaign_id, kind) if kind else ()
    users = {SeatId(holder.seat): holder.user_id for holder in sitting.holders}
    shown: dict[int, dict[int, int]] = {}
    for message in await visit.store.posts.messages(post.id):
        shown.setdefault(message.channel_id, {})[message.part or 0] = message.id
    return Dispatch(
        campaign_id=post.campaign_id,
        post_id=post.id,
        revision=post.revision,
        created_at=post.created_at,
        event=Voided(event=event) if record.voided else event,
        channel_id=channel_for(post.venue, channels) or users[event.calls[0]],
        direct=post.venue == Venue.DIRECT,
        shown=shown,
        sending_since=post.sending_since,
        seats=sitting.seats,
        users=users,
        links=await sitting.links(event.refers_to),
        earlier=tuple(read_event(each.kind, each.body) for each in earlier if each.id < record.id),
        home=channel_link(sitting.row.guild_id, channel_for(Venue.PLAY, channels) or 0),
        reaction=None if post.seat is None or record.voided else sitting.game.award_emoji(sitting.state),
    )
