"""Finding things in a view of a campaign, for the forms and the wording alike."""

from timaeus_rules.drives.model.characters import Character
from timaeus_rules.drives.play.lookup import available_characters, present_characters
from timaeus_rules.drives.state import MOST_CALLS
from timaeus_rules.drives.views import View
from timaeus_service.core.view import CampaignView


def in_charge_of(campaign: CampaignView[View]) -> list[Character]:
    """Return the characters on whom the viewer rules, which for a player with the GM's chore are not their own."""
    return [
        each
        for each in present_characters(campaign.view, campaign.seats)
        if campaign.seat.gm or each.seat != campaign.seat.id
    ]


def can_call(campaign: CampaignView[View]) -> bool:
    """Say whether a call for everyone to make a check would be accepted."""
    return bool(available_characters(campaign.view, campaign.seats)) and len(campaign.view.calls) < MOST_CALLS
