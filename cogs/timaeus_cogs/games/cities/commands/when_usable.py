"""When the commands of Fallen Cities can be used, so that More lists only those that can."""

from collections.abc import Callable

from timaeus_rules.cities.state import OPEN_PLAY, ROLLING_IN_PRIVATE, Phase
from timaeus_rules.cities.views import View
from timaeus_service.core.view import CampaignView

Occasion = Callable[[CampaignView[View]], bool]


def during(*phases: Phase) -> Occasion:
    return lambda campaign: campaign.view.phase in phases


def as_soldier(*phases: Phase) -> Occasion:
    """Return the occasion on which the viewer has a soldier, in one of these phases or else in open play."""
    return lambda campaign: campaign.view.own is not None and campaign.view.phase in (phases or OPEN_PLAY)


def before_endgame(campaign: CampaignView[View]) -> bool:
    return campaign.view.endgame is None


def has_open_roll(campaign: CampaignView[View]) -> bool:
    """Say whether the viewer has a move that could be re-rolled, or is in a phase whose rolls are private."""
    view = campaign.view
    is_private = view.phase in ROLLING_IN_PRIVATE
    return view.own is not None and (is_private or any(each.roll.seat == campaign.seat.id for each in view.open_rolls))
