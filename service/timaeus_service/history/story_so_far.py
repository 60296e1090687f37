"""The few entries of the chronicle that tell a newcomer the story. The whole table may see every one of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from timaeus_rules.core.seats import TABLE
from timaeus_rules.parsing.text import fold
from timaeus_service.chronicle.entries import Entry
from timaeus_service.chronicle.notes import Note, notes_of
from timaeus_service.chronicle.open_threads import OpenThread, open_threads
from timaeus_service.chronicle.reading import look_up
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.state.scenes import SCENE_SUMMARIES
from timaeus_service.core.view import CampaignView, view_of

T = TypeVar("T")

MOST_LORE = 2
MOST_EVENTS = 6
MOST_DEPARTURES = 3
_SPARES = 3
"""How many times as many entries are read as are told, since some may have been taken out of the chronicle."""


@dataclass(frozen=True)
class Landmarks:
    """Which of a game's entries make up its story. Each is known by how its key begins."""

    events: Sequence[str] = (SCENE_SUMMARIES,)
    """The great events, greatest first. A later kind is told only as far as the earlier ones leave room."""
    departures: Sequence[str] = ()
    news: Sequence[str] = ()
    """The entries that bring the table up to date, of which the latest ends the story."""


@dataclass(frozen=True)
class Story:
    campaign: CampaignView[Any]
    lore: list[Note]
    """The table's first answers about its world."""
    told: list[Entry]
    """The great events and the latest departures, oldest first."""
    more_departures: int
    latest: Entry | None
    threads: list[OpenThread]
    links: dict[str, str]
    milestones: Sequence[tuple[int, str]] = ()
    """The year and a sentence for each great event that is no entry."""


def spread(items: Sequence[T], most: int) -> list[T]:
    """Return at most so many of the items, evenly spaced. The last is always among them, and then the first."""
    if len(items) <= most or most < 2:
        return list(items[len(items) - min(most, len(items)) :])
    return [items[round(at * (len(items) - 1) / (most - 1))] for at in range(most)]


async def story_so_far(campaign: LoadedCampaign[Any], landmarks: Landmarks, lore: Sequence[str]) -> Story:
    """Choose what to tell by the entries' keys, so that only a fixed number of entries is read at any age.

    `lore` has the names of the notes that may open the story, with the most telling first.
    """
    beginnings = (*landmarks.events, *landmarks.departures, *landmarks.news)
    keys = await campaign.store.chronicle.open_keys(campaign.row.id, beginnings) if beginnings else []

    def keys_of(*starts: str) -> list[str]:
        return [key for key in keys if key.startswith(starts)]

    departures, news = keys_of(*landmarks.departures), keys_of(*landmarks.news)[-_SPARES:]
    kinds = [spread(keys_of(start), _SPARES * MOST_EVENTS) for start in landmarks.events]
    wanted = {*news, *departures[-_SPARES * MOST_DEPARTURES :], *(key for kind in kinds for key in kind)}
    entries, links = await look_up(campaign, wanted)
    standing = {each.passage.key: each for each in entries if each.stands and each.event.audience == TABLE}
    last = next((standing[key] for key in reversed(news) if key in standing), None)
    latest = last if last and last.passage.text else None
    events: list[str] = []
    for kind in kinds:
        left = [key for key in kind if key in standing and standing[key] is not latest]
        events += spread(left, MOST_EVENTS - len(events))
    gone = [key for key in departures if key in standing][-MOST_DEPARTURES:]
    notes = {fold(each.name): each for each in await notes_of(campaign) if not (each.secret or each.removed)}
    return Story(
        campaign=await view_of(campaign),
        lore=[notes[name] for name in map(fold, lore) if name in notes][:MOST_LORE],
        told=sorted((standing[key] for key in keys if key in (*events, *gone)), key=lambda each: each.year),
        more_departures=departures.index(gone[0]) if gone else 0,
        latest=latest,
        threads=[each for each in await open_threads(campaign) if not each.secret],
        links=links,
    )
