"""What became of a typed post that was to be replaced by a copy under its character's name."""

from typing import Any

from timaeus_rules.writing.signed import writers_of
from timaeus_service.chronicle import deletion
from timaeus_service.chronicle.entries import PostKept, Reposted
from timaeus_service.chronicle.typed_posts.keeping import POST, TypedPost, as_kept
from timaeus_service.core.caller import Place
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_storage.tables import PostRow, RecordRow


class Reposts:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def replaced(self, post_id: int, revision: int, copy_id: int) -> None:
        """Record that the copy is up and the original is gone."""
        async with self._unit_of_work.writing() as transaction:
            _, record, event = await _find(transaction, post_id)
            deletion.store_event(record, event.but(copy_id=copy_id))
            await transaction.store.posts.mark_delivered(post_id, revision)

    async def deleted(self, post_id: int) -> None:
        """Follow the deletion of the original, by taking down what is up of its copy.

        If a proxy bot has replaced the original, its post is kept instead.
        """
        async with self._unit_of_work.writing() as transaction:
            post, record, event = await _find(transaction, post_id)
            campaign = await transaction.load(post.campaign_id)
            await deletion.change_for_good(campaign, record.entry or "")
            await deletion.reword_record(campaign, record, "")
            if event.rival_id and (kept := _as_ordinary(campaign, event, event.text, event.rival_id)):
                campaign.events.append((record.year, kept))
            await transaction.record(campaign, POST)

    async def left_alone(self, post_id: int, text: str | None) -> None:
        """Make an ordinary post of one that stays as it is. `text` is what it says now, if that could be read."""
        async with self._unit_of_work.writing() as transaction:
            post, record, event = await _find(transaction, post_id)
            campaign = await transaction.load(post.campaign_id)
            await transaction.store.posts.remove(post)
            if kept := _as_ordinary(campaign, event, text or f"{event.writer}: {event.text}"):
                record.kind, record.topic = kept.kind, None
                deletion.store_event(record, kept)
            else:
                await transaction.store.delete(record)
        await self._unit_of_work.scrub()


def _as_ordinary(campaign: LoadedCampaign[Any], event: Reposted, text: str, rival_id: int = 0) -> PostKept | None:
    """Return what would have been kept of the original, or of a proxy bot's copy, if the bot had made no copy."""
    typed = TypedPost(
        message_id=rival_id or event.message_id,
        place=Place(event.guild_id, event.channel_id, None),
        in_private_thread=False,
        user_id=None,
        name=event.writer if rival_id else "",
        text=text,
        by_proxy=bool(rival_id),
    )
    seat = None if event.author is None or event.deleted else campaign.seats[event.author]
    kept = as_kept(campaign, seat, typed) if seat and seat.writer in writers_of(event.writer) else None
    return kept and kept.within(event.room)


async def _find(transaction: Transaction, post_id: int) -> tuple[PostRow, RecordRow, Reposted]:
    post = await transaction.store.posts.get(post_id)
    record = await transaction.store.history.record(post.record_id)
    return post, record, Reposted.model_validate_json(record.body)
