"""What is kept of a campaign's recent posts, to be compared with Discord after an absence of the bot's."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby

from timaeus_rules.writing.signed import writers_of
from timaeus_service.chronicle.entries import PostKept, post_key
from timaeus_service.core.bot_absences import WINDOW, Ground
from timaeus_service.core.gate import play_channel
from timaeus_service.core.snowflakes import first_id_at
from timaeus_service.core.unit_of_work import UnitOfWork

_CLOCK_SKEW = timedelta(minutes=5)
_SHORTEST_PURGE = 3


@dataclass(frozen=True)
class StoryGround(Ground):
    new_since: datetime | None
    """The moment from which posts may have been missed, or None if the campaign keeps no more of them."""
    kept: Mapping[int, Mapping[int, PostKept]]
    """The recent posts that were kept as they were typed, by channel and then by message."""
    seated: frozenset[int]
    """The people whose posts can matter."""

    def user_behind(self, name: str) -> int | None:
        """Return who has lately posted through a proxy under a name, if that is one person."""
        posts = (each for channel in self.kept.values() for each in channel.values())
        writers = {
            writer for each in posts if not each.in_person and each.writer == name for writer in writers_of(each.writer)
        }
        return int(writers.pop()) if len(writers) == 1 else None


def sort_missing(kept: Sequence[PostKept], found: Collection[int]) -> tuple[list[int], list[int]]:
    """Return the ids of the kept posts that have been deleted, and of those that have been purged.

    Discord does not say afterwards which it was. People can delete only their own posts, so a long gap that takes in
    several people's is taken for a moderator's purge.
    """
    deleted: list[int] = []
    purged: list[int] = []
    standing = sorted((each for each in kept if each.text and not each.purged), key=lambda each: each.message_id)
    for is_there, run in groupby(standing, key=lambda each: each.message_id in found):
        if not is_there:
            gap = list(run)
            is_purge = len(gap) >= _SHORTEST_PURGE and len({each.author for each in gap}) > 1
            (purged if is_purge else deleted).extend(each.message_id for each in gap)
    return deleted, purged


class MissedPosts:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def ground(self, campaign_id: int, absent_since: datetime) -> StoryGround | None:
        """Return what must be read, or None if there is nothing.

        Call it before reading, so that a post which is made meanwhile is not taken for a deleted one.
        """
        oldest = absent_since - WINDOW
        async with self._unit_of_work.reading() as transaction:
            if not await transaction.store.awards.is_running(campaign_id):
                return None
            campaign = await transaction.load(campaign_id)
            kept: defaultdict[int, dict[int, PostKept]] = defaultdict(dict)
            first = first_id_at(oldest)
            for record in await transaction.store.chronicle.between(campaign_id, post_key(first), post_key(2**63)):
                post = PostKept.model_validate_json(record.body) if record.kind == PostKept.kind else None
                if post and post.by is None and post.message_id >= first:
                    kept[post.channel_id][post.message_id] = post
            if not (kept or campaign.keeps_posts):
                return None
            return StoryGround(
                guild_id=campaign.row.guild_id,
                channel_ids=frozenset({await play_channel(campaign)}),
                oldest=max(oldest, campaign.row.created_at.replace(microsecond=0) - _CLOCK_SKEW),
                archived_since=absent_since,
                new_since=absent_since - _CLOCK_SKEW if campaign.keeps_posts else None,
                kept=kept,
                seated=frozenset(each.user_id for each in campaign.holders if campaign.seat_of(each.user_id)),
            )
