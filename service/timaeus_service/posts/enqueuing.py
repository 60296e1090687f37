"""Putting a command's events in the outbox, each as a new post or as a change to the post on its topic."""

from collections.abc import Sequence
from typing import Any

from timaeus_rules.core.events import Event, Venue
from timaeus_rules.core.seats import TABLE
from timaeus_service.chronicle.entries import PortraitSet
from timaeus_service.chronicle.open_threads import MatterNoted
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.journal import contribution_of
from timaeus_service.posts import scene_threads, year_threads
from timaeus_storage.tables import PostRow, RecordRow


async def queue_posts(campaign: LoadedCampaign[Any], records: Sequence[RecordRow]) -> None:
    for record, (_, event) in zip(records, campaign.events, strict=True):
        if event.is_posted:
            campaign.posts_wait = True
            await _post(campaign, event, record)


async def _post(campaign: LoadedCampaign[Any], event: Event, record: RecordRow) -> None:
    """Queue an event's posts. A secret goes only to its private scene, as nobody knows who reads a channel."""
    contribution = contribution_of(event, record)
    posts = await campaign.store.posts.showing(record.campaign_id, contribution) if event.topic else []
    earner = None if isinstance(event, PortraitSet | MatterNoted) else event.author
    for post in posts:
        shown = await campaign.store.history.record(post.record_id)
        if event.audience not in (TABLE, shown.audience):
            continue
        if shown.voided:
            # What was undone stays where it is, and what takes its place is posted anew.
            for message in await campaign.store.posts.messages(post.id):
                message.part = None
        post.record_id, post.seat = record.id, earner
        post.touch()
    for venue in () if posts else event.venues:
        placed = scene_threads.place(campaign, event, venue)
        if placed and (venue is not Venue.CHRONICLE or venue in (await campaign.channels()).values()):
            await campaign.store.history.append(
                PostRow(
                    campaign_id=record.campaign_id,
                    contribution=contribution,
                    venue=placed[0],
                    seat=earner,
                    year=record.year,
                    record_id=record.id,
                    created_at=campaign.now,
                    channel_id=scene_threads.own_channel(event) or placed[1],
                    threaded=placed[0] == Venue.PLAY and year_threads.is_threaded(campaign, event),
                )
            )
