"""The outbox, as the courier uses it: which post to show next, and what became of each."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from hashlib import blake2b
from typing import Any

from timaeus_rules.core.events import BOARD_TOPIC, Event, Venue
from timaeus_rules.core.seats import SeatId, Seats, gms
from timaeus_service.chronicle.entries import Entry, Reposted, portrait_topic
from timaeus_service.chronicle.records import find_entries
from timaeus_service.chronicle.typed_posts import taken_posts
from timaeus_service.chronicle.voices import LeftStanding, portrait_of, speech_behind
from timaeus_service.core.caller import Caller, channel_link, message_link
from timaeus_service.core.campaign import LoadedCampaign, channel_for
from timaeus_service.core.events import PostsStuck, Voided
from timaeus_service.core.snowflakes import posted_at
from timaeus_service.core.state.scenes import SceneOpened
from timaeus_service.core.state.table import RuledOut
from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_service.posts import board, scene_threads
from timaeus_service.posts.reposts import Reposts
from timaeus_service.posts.scene_threads import Members
from timaeus_service.posts.threads import Threads
from timaeus_service.posts.year_threads import YearThread
from timaeus_storage.tables import MessageRow, PostRow

_OLD = timedelta(hours=1)
"""Discord allows few edits of messages that are older than this."""
_STUCK = "stuck:"


@dataclass(frozen=True)
class Dispatch:
    """A post, with all that is needed to word it and send it."""

    campaign_id: int
    post_id: int
    revision: int
    created_at: datetime
    event: Event
    channel_id: int
    """The channel to post in, or for a direct message, the id of the user."""
    direct: bool
    shown: dict[int, dict[int, int]]
    """The ids of the messages that already show the post, by channel and part."""
    sending_since: datetime | None
    seats: Seats
    users: dict[SeatId, int]
    links: dict[str, str]
    earlier: tuple[Event, ...]
    """The earlier events that the post looks back on, oldest first."""
    home: str
    """A link to the play channel."""
    reaction: str | None
    """The emoji to put on someone's contribution, as an invitation to award it."""
    game: str = ""
    hooks: dict[int, int] = field(default_factory=dict)
    """The webhook behind each message in `shown` that has one."""
    current: frozenset[int] = frozenset()
    """The ids of the messages that were sent at the post's current revision."""
    sending_in: int | None = None
    sending_by: int | None = None
    """The channel and the webhook of the send that is in doubt."""
    placed: bool = False
    """Whether the post has a channel of its own, and so does not go to its venue's."""
    thread_id: int | None = None
    """The year's thread, if the post goes there, or the thread that the post announces."""
    opens_scene: bool = False
    """Whether a scene's thread must be opened under the post's channel before anything is shown."""
    members: Members | None = None
    """Who is to be in the thread, if the post opens a private scene."""
    quoted: dict[str, Entry] = field(default_factory=dict)
    """Those of the entries that the post quotes which the chronicle has in the open, by key."""
    ruled_out: tuple[RuledOut, ...] = ()
    keeps_posts: bool = False
    """Whether the players' posts are being kept in the chronicle."""

    @property
    def in_year_thread(self) -> bool:
        return self.channel_id == self.thread_id

    def nonce(self, part: int) -> str:
        identity = f"{self.created_at} {self.post_id} {self.revision} {self.channel_id} {part}"
        return blake2b(identity.encode(), digest_size=12).hexdigest()


class Outbox:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work
        self.threads = Threads(unit_of_work)
        self.reposts = Reposts(unit_of_work)
        self.scene_threads = scene_threads.SceneThreads(unit_of_work)

    async def campaigns_waiting(self) -> list[int]:
        async with self._unit_of_work.reading() as transaction:
            return list(await transaction.store.posts.campaigns_with_pending())

    async def next(self, campaign_id: int, skipping: Collection[int], capped: Collection[int] = ()) -> Dispatch | None:
        """Return the next post whose channel is not to be skipped. None goes while the bot is out of the server.

        A send that is in doubt comes first, then a notice of what holds up the others, then the rest from the oldest.
        Edits of old messages come last, and wait in the channels that are `capped`.
        """
        async with self._unit_of_work.reading(giving_way=True) as transaction:
            posts = await transaction.store.posts.pending_with_messages(campaign_id)
            if not posts:
                return None
            campaign = await transaction.load(campaign_id)
            if campaign.row.lacks_server:
                return None
            channels, old_edits = await campaign.channels(), []
            for post, messages in sorted(posts, key=lambda each: _rank(each[0])):
                channel_id, _ = await _route(transaction, post, channels)
                if channel_id in skipping or not (channel_id or post.venue == Venue.DIRECT):
                    continue
                if _edits_an_old_message(post, messages, channel_id, campaign.now):
                    old_edits += [] if channel_id in capped else [(post, messages)]
                elif (dispatch := await _dispatch(transaction, campaign, post, messages)).channel_id not in skipping:
                    return dispatch
            return await _dispatch(transaction, campaign, *old_edits[0]) if old_edits else None

    async def knows(self, message_id: int) -> bool:
        async with self._unit_of_work.reading() as transaction:
            return await transaction.store.posts.behind(message_id) is not None

    async def speech(self, caller: Caller, message_id: int) -> str:
        """Return the caller's own words that a message shows."""
        async with self._unit_of_work.reading() as transaction:
            return (await speech_behind(await transaction.find(caller, even_sealed=True), message_id)).text

    async def uploads(self, campaign_id: int, character: str) -> dict[int, int] | None:
        """Return the channel of each message that should show a portrait, or None if there is no portrait."""
        async with self._unit_of_work.reading() as transaction:
            if await portrait_of(transaction.store, campaign_id, character) is None:
                return None
            posts = await transaction.store.posts.showing(campaign_id, portrait_topic(character))
            return {
                each.id: each.channel_id for post in posts for each in await transaction.store.posts.messages(post.id)
            }

    async def upload_again(self, speech: Dispatch, character: str) -> Dispatch | None:
        """Return a portrait's post, to be sent just before a speech, or None if it is gone or on its way already."""
        async with self._unit_of_work.writing() as transaction:
            campaign, topic = await transaction.load(speech.campaign_id), portrait_topic(character)
            record = await portrait_of(transaction.store, speech.campaign_id, character)
            post = next(iter(await transaction.store.posts.showing(speech.campaign_id, topic)), None)
            if record is None or (post and post.pending):
                return None
            post = post or PostRow(
                campaign_id=speech.campaign_id,
                contribution=topic,
                venue=Venue.PLAY,
                seat=None,
                year=record.year,
                record_id=record.id,
                created_at=campaign.now,
                pending=False,
            )
            post.channel_id, post.revision = speech.channel_id, post.revision + 1
            await transaction.store.insert(post)
            return await _dispatch(transaction, campaign, post, await transaction.store.posts.messages(post.id))

    async def sending(self, dispatch: Dispatch, since: datetime, webhook_id: int | None = None) -> None:
        async with self._unit_of_work.writing() as transaction:
            await transaction.store.posts.mark_sending(
                dispatch.post_id, dispatch.revision, since, dispatch.channel_id, webhook_id
            )

    async def not_sent(self, dispatch: Dispatch) -> None:
        async with self._unit_of_work.writing() as transaction:
            await transaction.store.posts.mark_not_sending(dispatch.post_id)

    async def sent(self, dispatch: Dispatch, part: int, message_id: int, *, completes: bool = False) -> None:
        """Record a message. If it `completes` the post, the post is marked as delivered in the same transaction."""
        async with self._unit_of_work.writing() as transaction:
            posts, post_id = transaction.store.posts, dispatch.post_id
            await posts.note_message(post_id, part, dispatch.channel_id, message_id)
            await (posts.mark_delivered(post_id, dispatch.revision) if completes else posts.mark_not_sending(post_id))

    async def forget(self, dispatch: Dispatch, part: int) -> None:
        """Forget the message that showed this part, because it is gone or can no longer be edited."""
        async with self._unit_of_work.writing() as transaction:
            await transaction.store.posts.supersede(dispatch.post_id, part)

    async def may_show_own_words(self, dispatch: Dispatch) -> bool:
        """Say whether the post has, or has had, a text that its writer can take back, such as a speech or a scene."""
        async with self._unit_of_work.reading() as transaction:
            record = await transaction.store.history.record(
                (await transaction.store.posts.get(dispatch.post_id)).record_id
            )
            if (text := record.read_event().own_text) is None:
                return False
            key = record.entry or record.topic or ""
            return bool(text) or await transaction.store.posts.text_was_deleted(dispatch.campaign_id, key)

    async def left_standing(self, dispatch: Dispatch, part: int, message_id: int) -> None:
        """Ask the GM to remove a message that the bot cannot change, since its writer may take its words back."""
        async with self._unit_of_work.writing() as transaction:
            await transaction.store.posts.supersede(dispatch.post_id, part)
            campaign = await transaction.load(dispatch.campaign_id)
            link = message_link(campaign.row.guild_id, dispatch.channel_id, message_id)
            campaign.tell(LeftStanding(link=link, audience=dispatch.event.audience, in_scene=dispatch.event.in_scene))
            await transaction.record(campaign, "LeftStanding")

    async def delivered(self, dispatch: Dispatch) -> None:
        async with self._unit_of_work.writing() as transaction:
            await transaction.store.posts.mark_delivered(dispatch.post_id, dispatch.revision)

    async def stuck(self, dispatch: Dispatch, trouble: str, *, drop: bool = False, takes_text: bool = False) -> None:
        """Record why a post cannot go until someone acts, or with `drop` can never go, and tell the GM once.

        With `takes_text`, its channel still accepts plain messages, so the GM can be told there.
        """
        if drop and dispatch.opens_scene:  # Or the scene's other posts would wait for its thread for ever.
            await self.scene_threads.settle(dispatch.post_id, None)
        async with self._unit_of_work.writing() as transaction:
            post, campaign = (
                await transaction.store.posts.get(dispatch.post_id),
                await transaction.load(dispatch.campaign_id),
            )
            news = all(each.trouble != trouble for each in await transaction.store.posts.pending(dispatch.campaign_id))
            post.trouble, post.pending = trouble, not drop
            reachable = drop or takes_text or channel_for(Venue.GM, await campaign.channels()) != dispatch.channel_id
            if news and reachable and not (isinstance(dispatch.event, PostsStuck) or scene_threads.is_private(post)):
                calls = () if campaign.table.paused else gms(campaign.seats)
                notice = PostsStuck(channel_id=dispatch.channel_id, trouble=trouble, dropped=drop, calls=calls)
                campaign.tell(notice.but(topic=f"{_STUCK}{campaign.next_id()}") if takes_text else notice)
                await transaction.record(campaign, "PostsStuck")

    async def reroute(self, dispatch: Dispatch) -> None:
        """Turn a direct message that was refused into a mention in the play channel."""
        async with self._unit_of_work.writing() as transaction:
            post = await transaction.store.posts.get(dispatch.post_id)
            post.venue, post.sending_since = Venue.PLAY, None

    async def deleted(self, message_ids: Collection[int]) -> None:
        """Post the board again if it was among these deleted messages."""
        async with self._unit_of_work.reading() as transaction:
            posts = [await transaction.store.posts.behind(message_id) for message_id in message_ids]
        for campaign_id in {post.campaign_id for post in posts if post and post.contribution.startswith(BOARD_TOPIC)}:
            async with self._unit_of_work.writing() as transaction:
                campaign = await transaction.load(campaign_id)
                await board.show_again(campaign)
                transaction.recorded.append(campaign)

    async def channel_gone(self, dispatch: Dispatch) -> bool:
        """Release a deleted channel, unless it is the play channel, and say whether the post is out of the way.

        A post that was meant for a channel of its own goes nowhere else, since other people may read there. Only an
        open scene's go to the play channel.
        """
        if dispatch.placed:
            if await self.scene_threads.found_gone(dispatch.post_id):
                return True
            if dispatch.shown:
                await self.delivered(dispatch)
            else:
                await self.stuck(dispatch, "Its channel has been deleted.", drop=True)
            return True
        async with self._unit_of_work.writing() as transaction:
            for binding in await transaction.store.campaigns.bindings(dispatch.campaign_id):
                if binding.channel_id == dispatch.channel_id and binding.venue != Venue.PLAY:
                    await transaction.store.delete(binding)
                    return True
            return False


def _rank(post: PostRow) -> tuple[bool, bool]:
    return not post.sending_since, not post.contribution.startswith(_STUCK)


def _edits_an_old_message(post: PostRow, messages: Sequence[MessageRow], channel_id: int | None, now: datetime) -> bool:
    if post.sending_since or post.created_at > now - _OLD:
        return False
    return any(each.channel_id == channel_id and posted_at(each.id) <= now - _OLD for each in messages)


async def _route(transaction: Transaction, post: PostRow, channels: dict[int, Venue]) -> tuple[int | None, bool]:
    """Return a post's channel, and whether that is a year's thread.

    Until the thread opens, its posts queue behind its announcement in the play channel.
    """
    if post.channel_id:
        return post.channel_id, await transaction.store.threads.get(post.channel_id) is not None
    channel_id = channel_for(Venue.PLAY if scene_threads.opens_a_thread(post) else post.venue, channels)
    if (
        post.threaded
        and channel_id
        and (row := await transaction.store.threads.of(post.campaign_id, post.year, channel_id))
    ):
        return row.id, True
    return channel_id, False


async def _dispatch(
    transaction: Transaction, campaign: LoadedCampaign[Any], post: PostRow, messages: Sequence[MessageRow]
) -> Dispatch:
    record = await transaction.store.history.record(post.record_id)
    event = record.read_event()
    kind = event.looks_back_on
    earlier = await transaction.store.history.of_kind(post.campaign_id, kind) if kind else ()
    users = {SeatId(holder.seat): holder.user_id for holder in campaign.holders}
    shown: dict[int, dict[int, int]] = {}
    channels = await campaign.channels()
    channel_id, in_thread = await _route(transaction, post, channels)
    event = await taken_posts.without_repeat(campaign, event, channel_id)
    thread_id = channel_id if in_thread else None
    if isinstance(event, YearThread) and (
        row := await transaction.store.threads.of(post.campaign_id, post.year, channel_id or 0)
    ):
        thread_id = row.id
    quoted = await find_entries(campaign, event.quotes)
    opening = event if isinstance(event, SceneOpened) else None
    if opening and (scene := campaign.table.scenes.get(opening.in_scene or "")) and not scene.private:
        thread_id = scene.thread_id or thread_id
    for message in messages:
        shown.setdefault(message.channel_id, {})[message.part or 0] = message.id
    invites_awards = post.seat is not None and not record.voided and not isinstance(event, Reposted)
    return Dispatch(
        campaign_id=post.campaign_id,
        post_id=post.id,
        revision=post.revision,
        created_at=post.created_at,
        event=Voided(event=event, audience=event.audience, in_scene=event.in_scene) if record.voided else event,
        channel_id=channel_id or users[event.calls[0]],
        direct=post.venue == Venue.DIRECT,
        shown=shown,
        sending_since=post.sending_since,
        seats=campaign.seats,
        users=users,
        links=await campaign.links(event.refers_to),
        earlier=tuple(each.read_event() for each in earlier if each.id < record.id),
        home=channel_link(campaign.row.guild_id, channel_for(Venue.PLAY, channels) or 0),
        reaction=campaign.game.award_emoji(campaign.state) if invites_awards else None,
        game=campaign.game.key,
        ruled_out=campaign.table.ruled_out,
        hooks={message.id: message.webhook_id for message in messages if message.webhook_id},
        current=frozenset(message.id for message in messages if message.revision == post.revision),
        sending_in=post.sending_in,
        sending_by=post.sending_by,
        placed=post.channel_id is not None,
        thread_id=thread_id,
        opens_scene=scene_threads.opens_a_thread(post),
        members=await scene_threads.members_of(campaign, opening)
        if opening and scene_threads.is_private(post)
        else None,
        quoted={each.passage.key: each for each in quoted},
        keeps_posts=campaign.keeps_posts,
    )
