"""The channels in which messages can matter, held in memory so that a message anywhere else costs no query."""

from collections.abc import Iterable
from typing import Any

from timaeus_rules.core.events import Venue
from timaeus_service.core.caller import Place
from timaeus_service.core.campaign import LoadedCampaign


def listens(campaign: LoadedCampaign[Any]) -> bool:
    """Say whether a new post in the campaign's play channel can matter to it."""
    reposts = campaign.can_read_posts and any(chair.reposts for chair in campaign.table.chairs.values())
    return campaign.keeps_posts or reposts or bool(campaign.table.scenes) or campaign.table.silence.is_timed


class Listening:
    """The channels in which edits matter, and those in which new posts do. Either set may hold too many."""

    def __init__(self) -> None:
        self._bound: set[int] = set()
        self._playing: set[int] = set()

    def add_all(self, bindings: Iterable[tuple[int, str, bool]]) -> None:
        """Add channels, each with its venue and whether a new post in it can matter."""
        for channel_id, venue, wants_posts in bindings:
            self._bound.add(channel_id)
            if wants_posts and venue == Venue.PLAY:
                self._playing.add(channel_id)

    async def follow(self, campaign: LoadedCampaign[Any]) -> None:
        """Add a campaign's channels after a command. They were loaded with the campaign, so this makes no query."""
        wants_posts = listens(campaign)
        self.add_all((each.channel_id, each.venue, wants_posts) for each in await campaign.bindings())

    def stop_in(self, channel_id: int) -> None:
        self._playing.discard(channel_id)

    def wants_posts_in(self, place: Place) -> bool:
        return place.channel_id in self._playing or place.parent_id in self._playing

    def wants_changes_in(self, place: Place) -> bool:
        """Say whether an edit or a deletion can matter, as it can even in an archived campaign."""
        return place.channel_id in self._bound or place.parent_id in self._bound
