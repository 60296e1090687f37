"""What becomes of a campaign whose game the host has stopped offering: it is paused, and kept whole."""

from datetime import datetime
from typing import Any

from timaeus_rules.core.events import Event
from timaeus_rules.refusal import Refusal
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.deadlines import waits


class GameWithdrawn(Event):
    kind = "table.game-withdrawn"


class NotOffered(Refusal):
    def __init__(self, title: str) -> None:
        super().__init__(
            f"This table plays {title}, which this bot's host does not offer now. Nothing of the campaign is lost. "
            "Its GM can ask the host to offer the game again, or take it to another bot with /campaign export."
        )


def pause(campaign: LoadedCampaign[Any], since: datetime) -> None:
    """Pause a campaign that is running. Its deadline keeps the time that it had left at the moment `since`."""
    if campaign.table.paused:
        return
    set_at = campaign.deadline.set_at if campaign.deadline else None
    campaign.table.paused = True
    waits.stop(campaign, as_of=max(since, set_at or since))
    campaign.tell(GameWithdrawn())
