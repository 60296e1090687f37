"""What a command tells More and `/help` about itself: its subject, whom it is for, and when it can be used."""

from collections.abc import Callable
from typing import Any, TypedDict, TypeVar, Unpack

from timaeus_service.core.view import CampaignView

T = TypeVar("T")

WRITING = "Writing"
HISTORY = "The story so far"
OWN_SEAT = "My seat"
CAMPAIGN = "The campaign"
SEATS = "Who plays"

_LISTING = "timaeus_listing"


class Listing(TypedDict, total=False):
    subject: str
    """The heading under which it is listed. The default is its group's description, or else its game's title."""
    gm: bool
    """Whether it is only for a GM. By default it is if its description begins with "GM"."""
    chore: str | None
    """The chore whose holder may also use it, if it is for a GM."""
    when: Callable[[CampaignView[Any]], object]
    """Says whether it can be used now. This only hides a command that would be refused, and guards nothing."""
    while_paused: bool
    """Whether it works during a pause. By default all do, except those of a game that have a `when`."""
    needs_options: bool
    """Whether it is refused with no options, although none of them is required."""
    outside: bool
    """Whether it works in a channel that has no campaign."""


def listed(**listing: Unpack[Listing]) -> Callable[[T], T]:
    """Describe a command's function, or all the commands of a cog. What is said of the function comes first."""

    def mark(target: T) -> T:
        setattr(target, _LISTING, listing)
        return target

    return mark


def listing_of(cog: object, function: object) -> Listing:
    general: Listing = getattr(cog, _LISTING, Listing())
    own: Listing = getattr(function, _LISTING, Listing())
    return general | own


def never(campaign: CampaignView[Any]) -> bool:
    """The `when` of a command that is of no use to someone who has a seat here."""
    return False
