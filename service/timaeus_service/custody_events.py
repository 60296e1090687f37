"""What can happen to a campaign as a whole, or to what it keeps about someone."""

from timaeus_rules.events import Event
from timaeus_rules.seats import Audience, SeatId

NOBODY = Audience("nobody")


class CampaignImported(Event):
    kind = "table.imported"
    name: str
    by: SeatId
    made_gm: bool
    fresh_window: bool
    archived: bool


class CampaignDeleted(Event):
    kind = "table.deleted"
    by: SeatId
    was_paused: bool
    was_archived: bool


class CampaignUndeleted(Event):
    kind = "table.undeleted"
    by: SeatId


class SeatErased(Event):
    kind = "table.erased"
    seat: SeatId
    was_last_gm: bool


class FormerHolder(Event):
    """Who had a seat until now, and under what name. Without it, what they left behind could not be erased."""

    kind = "table.former-holder"
    venues = ()
    audience: Audience = NOBODY
    seat: SeatId
    user_id: int
    name: str


def person_topic(user_id: int) -> str:
    return f"person:{user_id}"
