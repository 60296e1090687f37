"""When the commands of Drives and Traits can be used, so that More lists only those that can."""

from collections.abc import Callable

from timaeus_rules.drives.settings import Growth
from timaeus_rules.drives.views import View
from timaeus_service.core.view import CampaignView

CHECKS = "Checks"
HARM = "Harm and healing"
GROWTH = "Growth"
STORY = "Chapters and hooks"
"""These four are the subjects under which More lists the commands."""


def in_play(campaign: CampaignView[View]) -> bool:
    return campaign.view.in_play


def calls_are_open(campaign: CampaignView[View]) -> bool:
    return bool(campaign.view.calls)


def growing_by(growth: Growth) -> Callable[[CampaignView[View]], bool]:
    return lambda campaign: in_play(campaign) and campaign.view.settings.growth is growth


def has_a_point(campaign: CampaignView[View]) -> bool:
    seat = campaign.seat
    return any(each.points for each in campaign.view.characters.values() if seat.gm or each.seat == seat.id)
