"""Loading the records from which the chronicle's entries are built."""

from collections.abc import Collection
from typing import Any

from timaeus_rules.core.events import Event
from timaeus_rules.core.seats import audiences
from timaeus_service.chronicle.entries import POST_KINDS, Entry, entries
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_storage.tables import RecordRow

History = list[tuple[RecordRow, Event]]
"""Some records, oldest first, each with its event."""


async def history_of(campaign: LoadedCampaign[Any], keys: Collection[str]) -> History:
    """Return the records of some entries that the viewer may see, and that are not void."""
    records = await campaign.store.chronicle.records(campaign.row.id, audiences(campaign.viewer), keys) if keys else ()
    return [(record, record.read_event()) for record in records]


async def all_versions(campaign: LoadedCampaign[Any], key: str) -> History:
    """Return every record of an entry or a topic, whatever its audience and even if it is void."""
    records = await campaign.store.erasures.versions(campaign.row.id, key)
    return [(record, record.read_event()) for record in records]


def entries_in(history: History) -> list[Entry]:
    return entries((record.year, event) for record, event in history if not record.voided)


async def find_entries(campaign: LoadedCampaign[Any], keys: Collection[str]) -> list[Entry]:
    """Return the entries that have these keys, as the viewer may see them, oldest first."""
    return entries_in(await history_of(campaign, keys))


async def latest_posts(campaign: LoadedCampaign[Any], most: int) -> list[RecordRow]:
    """Return the records of the latest kept posts that the whole table can read, newest first."""
    posts: list[RecordRow] = []
    # One query for each kind reads the index in order, and so need not sort a whole campaign's posts.
    for kind in POST_KINDS:
        posts += await campaign.store.chronicle.latest(campaign.row.id, audiences(None), kind, most)
    return sorted(posts, key=lambda record: record.id, reverse=True)[:most]


async def record_behind(campaign: LoadedCampaign[Any], message_id: int) -> RecordRow | None:
    """Return the record that one of the bot's messages shows, which may be another campaign's."""
    post = await campaign.store.posts.behind(message_id)
    return await campaign.store.history.record(post.record_id) if post else None
