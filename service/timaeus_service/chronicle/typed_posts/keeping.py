"""Keeping what people type in a campaign's channel, and following their edits and deletions."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from timaeus_rules.core.events import Venue
from timaeus_rules.core.seats import Seat
from timaeus_rules.parsing.text import tidy
from timaeus_rules.writing.asides import story_in
from timaeus_rules.writing.signed import signed, signed_name, writers_of
from timaeus_service.chronicle import deletion
from timaeus_service.chronicle.entries import WRITER_LIMIT, PostKept, post_key, read_story
from timaeus_service.chronicle.typed_posts import reposting
from timaeus_service.chronicle.typed_posts.listening import Listening, listens
from timaeus_service.core import journal
from timaeus_service.core.caller import Place
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.snowflakes import posted_at
from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_storage.tables import RecordRow

POST = "Post"
"""The journal's name for a post, and for its edit or deletion."""
_MOST_DELETED = 1000


@dataclass(frozen=True)
class TypedPost:
    """A message that a person has typed, or that a proxy bot has posted for them."""

    message_id: int
    place: Place
    in_private_thread: bool
    user_id: int | None
    """The person who wrote it, or None if that is not known."""
    name: str
    """The name that it was posted under."""
    text: str
    by_proxy: bool = False
    copy_of: int | None = None
    """The message that a proxy bot has replaced with this one."""
    copyable: reposting.Copyable | None = None

    @cached_property
    def story(self) -> str:
        """Return the text without its asides, which may leave nothing."""
        return read_story(story_in(self.text))


class TypedPosts:
    def __init__(self, unit_of_work: UnitOfWork, listening: Listening) -> None:
        self._unit_of_work = unit_of_work
        self.listening = listening
        self._deleted: deque[int] = deque(maxlen=_MOST_DELETED)
        """The latest deletions. One can overtake a post or an edit that waits for the database or for PluralKit."""

    async def begin(self, *, can_read: bool) -> None:
        """Say whether the bot can read posts, and find the channels in which it is to listen."""
        self._unit_of_work.can_read_posts = can_read
        await self.find_channels()

    async def find_channels(self) -> None:
        async with self._unit_of_work.reading() as transaction:
            self.listening.add_all(await transaction.store.campaigns.all_bound())

    @property
    def can_read(self) -> bool:
        return self._unit_of_work.can_read_posts

    async def posted(self, post: TypedPost, *, late: bool = False) -> None:
        """Keep a new post, if it is to be kept, and count it as a turn in its scene.

        One that is found `late` is kept only if it would have been when it was made.
        """
        async with self._unit_of_work.writing() as transaction:
            if post.message_id not in self._deleted:
                await self._keep(transaction, post, late=late, is_turn=True)

    async def edited(self, post: TypedPost, was: str | None = None) -> None:
        """Bring a kept post up to date, unless it has changed since its text `was` read.

        One that comes back blank is left alone, since it may only be unreadable.
        """
        if not post.text.strip() or post.message_id in self._deleted:
            return
        async with self._unit_of_work.writing() as transaction:
            found = await _kept(transaction, post.place, [post.message_id])
            for record, kept in found:
                if kept.text != post.story and was in (None, kept.text):
                    await _reword(transaction, record, kept, post.story)
            if not found:  # It may have been all an aside until now.
                await self._keep(transaction, post, late=True, is_turn=False)

    async def deleted(self, place: Place, message_id: int) -> None:
        self._deleted.append(message_id)
        async with self._unit_of_work.writing() as transaction:
            for record, kept in await _kept(transaction, place, [message_id]):
                if kept.text and not kept.purged:
                    await _reword(transaction, record, kept, "")

    async def purged(self, place: Place, message_ids: Collection[int]) -> None:
        """Note that a moderator has cleared posts out of Discord. Their writers did not ask, so the text stays."""
        async with self._unit_of_work.writing() as transaction:
            for record, kept in await _kept(transaction, place, message_ids):
                deletion.store_event(record, kept.but(purged=True))

    async def _keep(self, transaction: Transaction, post: TypedPost, *, late: bool, is_turn: bool) -> None:
        place = post.place
        bindings = await transaction.store.campaigns.bound_unless_done(
            post.message_id, place.channel_id, place.parent_id
        )
        binding = await transaction.foremost(place, bindings or ())
        if binding is None or not binding.live or binding.venue != Venue.PLAY:
            if bindings is not None and place.parent_id is None:
                self.listening.stop_in(place.channel_id)
            return
        campaign = await transaction.load(binding.campaign_id, post.user_id)
        if not listens(campaign):
            self.listening.stop_in(binding.channel_id)
        is_open = not post.in_private_thread or binding.channel_id == place.channel_id
        if (seat := campaign.viewer) is None or (late and posted_at(post.message_id) < _kept_since(campaign, seat)):
            return
        scene = campaign.scene = campaign.table.scene_at(place.channel_id, seat, in_play=is_open and is_turn)
        if not (is_open or (scene and scene.private)):
            return
        is_taken = post.copyable and await reposting.take(campaign, place, post.message_id, post.text, post.copyable)
        if is_taken or (post.copy_of and await reposting.note_rival(campaign, post.copy_of, post.message_id)):
            await transaction.record(campaign, POST, post.message_id)
            return
        kept = as_kept(campaign, seat, post)
        if kept and await _takes_its_originals_place(transaction, post, kept):
            return
        campaign.has_posted = bool(campaign.events or (scene and is_turn and (post.story or not post.text)))
        breaks_silence = seat.gm and is_turn and not (late or kept) and campaign.table.silence.is_timed
        if campaign.has_posted or breaks_silence:
            campaign.events += [(campaign.year, kept)] if kept else []
            campaign.in_passing = True
            await transaction.record(campaign, POST, post.message_id)
        elif kept:
            await journal.write_event(campaign, POST, post.message_id, campaign.year, kept)


def _kept_since(campaign: LoadedCampaign[Any], seat: Seat) -> datetime:
    """Return the moment before which a seat's posts would not have been kept as they were made."""
    table, row = campaign.table, campaign.row
    moments = (row.created_at, row.restored_at, table.story_since, table.chairs[seat.id].since)
    return max(filter(None, moments)).replace(microsecond=0)


def as_kept(campaign: LoadedCampaign[Any], seat: Seat, post: TypedPost) -> PostKept | None:
    if not (campaign.keeps_posts and seat.id not in campaign.table.left_out and (story := post.story)):
        return None
    kept = PostKept(
        author=seat.id,
        message_id=post.message_id,
        channel_id=post.place.channel_id,
        guild_id=post.place.guild_id,
        writer=signed_name(tidy(post.name)[:WRITER_LIMIT] or seat.name, seat.writer),
        in_person=not post.by_proxy,
        text=signed(story, seat.writer, str(post.message_id)),
        by=None,
    )
    return kept.in_the_voice_of(seat, campaign.game.voice_of(campaign.state, seat.id)).within(campaign.room)


async def _takes_its_originals_place(transaction: Transaction, post: TypedPost, copy: PostKept) -> bool:
    """Put a proxy's copy in the record of its original, and say whether there was one."""
    if not post.copy_of:
        return False
    for record, original in await _kept(transaction, post.place, [post.copy_of]):
        if original.text and original.author == copy.author and original.audience == copy.audience:
            deletion.store_event(record, copy)
            return True
    return False


async def _kept(
    transaction: Transaction, place: Place, message_ids: Collection[int]
) -> list[tuple[RecordRow, PostKept]]:
    """Return what has been kept of these messages as they were typed, by any campaign that has been in their place."""
    store = transaction.store
    campaigns = {each.campaign_id for each in await store.campaigns.bound_to(place.channel_id, place.parent_id)}
    if not campaigns and (campaign_id := await store.journal.campaign_of(min(message_ids))):
        campaigns.add(campaign_id)  # It is an archived thread, whose channel Discord has not named.
    records = await store.chronicle.of_kind(campaigns, PostKept.kind, [post_key(each) for each in message_ids])
    found = [(record, PostKept.model_validate_json(record.body)) for record in records]
    return [(record, kept) for record, kept in found if kept.by is None]


async def _reword(transaction: Transaction, record: RecordRow, kept: PostKept, text: str) -> None:
    campaign = await transaction.load(record.campaign_id)
    (writer,) = writers_of(kept.writer)
    text = signed(text, writer, str(kept.message_id))
    if kept.text:
        await deletion.change_for_good(campaign, kept.passage.key, text)
    elif kept.author not in campaign.table.left_out:  # An edit had made all of it an aside.
        await deletion.reword_record(campaign, record, text)
        await deletion.quote_again(campaign, record.year, kept.passage.key)
    await transaction.record(campaign, POST)
