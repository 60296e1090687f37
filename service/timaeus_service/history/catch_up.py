"""What has happened since someone's last visit."""

import asyncio
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from timaeus_rules.core.events import Event, board_topic
from timaeus_rules.core.seats import TABLE, SeatId, audiences
from timaeus_service.chronicle.entries import PostKept
from timaeus_service.chronicle.records import find_entries
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.journal import contribution_of
from timaeus_service.core.unit_of_work import UnitOfWork
from timaeus_service.core.view import CampaignView, view_of
from timaeus_service.history.story_so_far import Landmarks, Story, story_so_far
from timaeus_service.table.attendance import SetAway, SetHabits
from timaeus_service.table.seating import Join
from timaeus_storage.queries.history import Act
from timaeus_storage.tables import RecordRow

MOST_RECORDS = 1000
MOST_POSTS = 2000
SHORTEST_ABSENCE = timedelta(hours=6)
"""Commands that are closer together than this belong to one visit."""
_MOST_ACTS = 500
_NOT_ACTS = ("React", *(command.journal_name for command in (Join, SetAway, SetHabits)))
"""The commands that someone can give without having caught up."""


@dataclass(frozen=True)
class Item:
    event: Event
    link: str | None
    edit: str | None
    """The item's text, if the GM has changed it in the chronicle."""
    is_own: bool
    """Whether the reader's own command caused the event."""
    is_update: bool
    """Whether the event only changed a post that was there before the absence."""


@dataclass(frozen=True)
class Recap:
    campaign: CampaignView[Any]
    since: datetime | None
    """When the absence began. It is None if the recap reaches back to the start of the campaign."""
    items: tuple[Item, ...]
    """What has happened, oldest first, with only the latest event on each topic."""
    is_cut: bool
    """Whether so much has happened that the oldest of it has not been read."""
    awarded: dict[SeatId, int]
    """The dice that the reader has been given, by giver."""
    board: str | None
    posts: dict[SeatId, int]
    """How many posts each of the others has had kept."""
    has_more_posts: bool
    """Whether there were too many posts to count them all."""
    first_post: str | None
    """The link to the first of those."""


def _ends_of_visits(acts: Iterable[Act], now: datetime) -> list[Act]:
    """Return the last act of each visit before the present one. Both lists are newest first."""
    ends, later = [], now
    for act in acts:
        if later - act.at >= SHORTEST_ABSENCE:
            ends.append(act)
        later = act.at
    return ends


class Recaps:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def story(self, caller: Caller, landmarks: Landmarks, lore: Sequence[str] = ()) -> Story:
        async with self._unit_of_work.reading() as transaction:
            return await story_so_far(await transaction.find(caller), landmarks, lore)

    async def is_newcomer(self, caller: Caller) -> bool:
        """Say whether the caller is on their first visit to a story that had begun without them."""
        async with self._unit_of_work.reading() as transaction:
            campaign = await transaction.find(caller)
            acts, viewer = await _acts(campaign), campaign.viewer
            if viewer is None or not acts:
                return campaign.window is not None or campaign.game.has_ended(campaign.state)
            chair = campaign.table.chairs[viewer.id]
            if _ends_of_visits(acts, campaign.now) or not (sat_down := chair.taken_at or chair.since):
                return False
            year_before = await transaction.store.chronicle.year_at(campaign.row.id, sat_down - timedelta.resolution)
            return (year_before or 0) > 1

    async def recap(self, caller: Caller, visits: int = 1) -> Recap:
        """Return what has happened since the end of the caller's last visit, or of the one `visits` ago."""
        async with self._unit_of_work.reading() as transaction:
            campaign, history = await transaction.find(caller), transaction.store.history
            campaign_id, viewer, acts = campaign.row.id, campaign.viewer, await _acts(campaign)
            ends = _ends_of_visits(acts, campaign.now)
            after, since = ends[visits - 1] if len(ends) >= visits else (0, None)
            records = await history.latest(campaign_id, audiences(viewer), after, MOST_RECORDS + 1)
            written = await history.posts_since(campaign_id, audiences(viewer), after, MOST_POSTS + 1)
            told = await asyncio.to_thread(_told, records[:MOST_RECORDS])
            keys = {name: event.passage.key for name, (_, event) in told.items() if event.passage}
            entries = await find_entries(campaign, set(keys.values()))
            struck = {entry.passage.key for entry in entries if entry.struck or entry.withdrawn}
            edits = {entry.passage.key: entry.passage.text for entry in entries if entry.edited}
            on_the_board, own = board_topic(campaign.year), {act.id for act in acts}
            links = await campaign.links([*told, on_the_board])
            updated = await history.topics_until(campaign_id, TABLE, list(told), after)
            awarded = await transaction.store.awards.received(campaign_id, viewer.id, since) if viewer else {}
            others = [
                (at, SeatId(seat)) for at, seat in written[:MOST_POSTS] if seat and seat != (viewer and viewer.id)
            ]
            first = await history.record(others[0][0]) if others else None
            first_post = first.read_event() if first else None
            return Recap(
                campaign=await view_of(campaign),
                since=since,
                items=tuple(
                    Item(event, links.get(name), edits.get(keys.get(name, "")), entry in own, name in updated)
                    for name, (entry, event) in reversed(told.items())
                    if keys.get(name) not in struck
                ),
                is_cut=len(records) > MOST_RECORDS,
                awarded={SeatId(giver): dice for giver, dice in awarded.items() if dice > 0},
                board=links.get(on_the_board),
                posts=Counter(sorted(seat for _, seat in others)),
                has_more_posts=len(written) > MOST_POSTS,
                first_post=first_post.link if isinstance(first_post, PostKept) else None,
            )


async def _acts(campaign: LoadedCampaign[Any]) -> list[Act]:
    """Return the viewer's latest commands, newest first, without those of the seat's former holders."""
    if (viewer := campaign.viewer) is None:
        return []
    taken_at = campaign.table.chairs[viewer.id].taken_at
    acts = await campaign.store.history.acts(campaign.row.id, viewer.id, _NOT_ACTS, _MOST_ACTS)
    return [act for act in acts if taken_at is None or act.at > taken_at]


def _told(records: Sequence[RecordRow]) -> dict[str, tuple[int, Event]]:
    """Return each post's latest event, and each secret that has no post, with its journal entry, newest first."""
    told: dict[str, tuple[int, Event]] = {}
    for record in records:
        if record.audience == TABLE and record.topic in told:
            continue
        if (event := record.read_event()).is_posted:
            told.setdefault(contribution_of(event, record), (record.journal_id, event))
        elif record.audience != TABLE:
            told[f"record:{record.id}"] = record.journal_id, event
    return told
