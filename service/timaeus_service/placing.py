"""Which posts belong in a year's thread, and the post from which that thread is opened."""

from typing import Any

from timaeus_rules.events import Event, Venue
from timaeus_rules.passages import Role
from timaeus_service.chronicle.entries import PortraitSet
from timaeus_service.sitting import Sitting, channel_for


class YearThread(Event):
    """A message can have only one thread, so opening it from this post makes it once, whatever goes wrong."""

    kind = "table.thread"
    campaign: str
    year: int


def is_threaded(sitting: Sitting[Any], event: Event) -> bool:
    """Summaries stay in the channel, which then reads as the campaign's contents."""
    if not sitting.table.settings.year_threads or isinstance(event, YearThread | PortraitSet):
        return False
    return not (event.passage and event.passage.role is Role.SUMMARY)


async def announce_thread(sitting: Sitting[Any]) -> None:
    """Ahead of the first post that would go in it."""
    table, year = sitting.table, sitting.year
    if not table.settings.year_threads or table.archived or table.board is None:
        return
    topic = f"thread:{year}:{channel_for(Venue.PLAY, await sitting.channels())}"
    if not await sitting.store.posts.showing(sitting.row.id, topic):
        of_the_year = (index for index, (filed, _) in enumerate(sitting.events) if filed == year)
        announcement = YearThread(topic=topic, campaign=table.name, year=year)
        sitting.events.insert(next(of_the_year, len(sitting.events)), (year, announcement))
