"""Which posts belong in a scene's thread, and what becomes of that thread.

Until the thread opens, its posts wait in a venue that has no channel. A private scene's posts never leave theirs, so
that none can fall back to the play channel.
"""

from dataclasses import dataclass
from typing import Any

from timaeus_rules.core.events import Event, Venue
from timaeus_rules.core.seats import TABLE, members
from timaeus_service.chronicle.entries import Reposted, Spoke
from timaeus_service.chronicle.plain_rolls import DiceRolled
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.state.scenes import SceneOpened, scene_topic
from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_storage.tables import PostRow

_WAITING, _PRIVATE = "scene:", "private:"


def place(campaign: LoadedCampaign[Any], event: Event, venue: Venue) -> tuple[str, int | None] | None:
    """Return the venue of a new post and its own channel, if it has one, or None if it can be posted nowhere."""
    scene = campaign.table.scenes.get(event.in_scene or "") or campaign.closed_scenes.get(event.in_scene or "")
    if event.audience != TABLE:
        fits = scene and scene.room.audience == event.audience and (scene.thread_id or scene.thread_is_due)
        return (f"{_PRIVATE}{scene.id}", scene.thread_id) if scene and fits and venue is event.venues[0] else None
    if scene is None or scene.private or venue is not Venue.PLAY:
        return venue, None
    return (f"{_WAITING}{scene.id}", None) if scene.thread_is_due else (venue, scene.thread_id)


def own_channel(event: Event) -> int | None:
    """Return the channel in which someone spoke or rolled, if the event is posted there and nowhere else."""
    return event.channel_id if isinstance(event, Spoke | Reposted | DiceRolled) else None


def opens_a_thread(post: PostRow) -> bool:
    """Say whether this is the post that announces a scene, whose thread is still to be opened."""
    _, _, scene_id = post.venue.partition(":")
    return post.channel_id is None and post.contribution == scene_topic(scene_id)


def is_private(post: PostRow) -> bool:
    return post.venue.startswith(_PRIVATE)


@dataclass(frozen=True)
class Members:
    """Who is to be in a private scene's thread, and who may have been let in earlier and is not."""

    inside: frozenset[int]
    outside: frozenset[int]


async def members_of(campaign: LoadedCampaign[Any], event: SceneOpened) -> Members:
    seats = members(event.audience, campaign.seats.values())
    inside = frozenset(holder.user_id for holder in campaign.holders if holder.seat in seats)
    known = (*(holder.user_id for holder in campaign.holders), *await campaign.store.erasures.writers(campaign.row.id))
    return Members(inside, frozenset(each for each in known if each > 0) - inside)


class SceneThreads:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def settle(self, post_id: int, thread_id: int | None) -> None:
        """Record a scene's thread, or that it can have none, and send the posts that have waited for it on their way.

        Without a thread, an open scene is played in the channel, and a private one is given up.
        """
        async with self._unit_of_work.writing() as transaction:
            opening = await transaction.store.posts.get(post_id)
            campaign, venue, private = await transaction.load(opening.campaign_id), opening.venue, is_private(opening)
            for post in (
                each for each in await transaction.store.posts.pending(campaign.row.id) if each.venue == venue
            ):
                if private:
                    post.channel_id, post.pending = thread_id, thread_id is not None
                else:
                    post.venue, post.channel_id = Venue.PLAY, None if post is opening else thread_id
                    post.threaded = thread_id is None and campaign.table.settings.year_threads
            if scene := campaign.table.scenes.get(venue.partition(":")[2]):
                scene.thread_id, scene.thread_is_due = thread_id, False
                if private and thread_id is None:
                    del campaign.table.scenes[scene.id]
            await transaction.record(campaign, "SceneThread")

    async def lost(self, parent_id: int, thread_id: int) -> None:
        """Note that a thread has been deleted."""
        async with self._unit_of_work.writing() as transaction:
            for binding in await transaction.store.campaigns.bound_to(parent_id):
                await _go_without(transaction, await transaction.load(binding.campaign_id), thread_id)

    async def found_gone(self, post_id: int) -> bool:
        """Note that a post's own channel has been deleted, and say whether the post can go to the play channel.

        It can if it was there only for being part of an open scene.
        """
        async with self._unit_of_work.writing() as transaction:
            post = await transaction.store.posts.get(post_id)
            campaign = await transaction.load(post.campaign_id)
            await _go_without(transaction, campaign, post.channel_id or 0)
            record = await transaction.store.history.record(post.record_id)
            event = record.read_event()
            if moves := bool(event.in_scene) and not (is_private(post) or own_channel(event)):
                post.channel_id, post.threaded = None, campaign.table.settings.year_threads
            return moves


async def _go_without(transaction: Transaction, campaign: LoadedCampaign[Any], thread_id: int) -> None:
    """Take a deleted thread from its scene. An open scene goes on in the channel, and a private one is over."""
    for scene in [each for each in campaign.table.scenes.values() if each.thread_id == thread_id]:
        scene.thread_id = None
        if scene.private:
            del campaign.table.scenes[scene.id]
        await transaction.record(campaign, "SceneThread")
