"""When Atlantis's commands can be used, so that More lists only those that can."""

from collections.abc import Callable

from timaeus_cogs.games.atlantis.lookups import active_sheet
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.views import View
from timaeus_service.core.view import CampaignView

CHARACTERS = "Characters"
TASKS = "Tasks and actions"
DICE = "Dice and awards"
YEAR = "The year"
WORLD = "The world"
CORRECTIONS = "Corrections"


def during(*phases: Phase) -> Callable[[CampaignView[View]], bool]:
    return lambda campaign: campaign.view.phase in phases


def in_play(campaign: CampaignView[View]) -> bool:
    return campaign.view.phase not in (Phase.SETUP, Phase.ENDED)


def has_character(campaign: CampaignView[View]) -> bool:
    return active_sheet(campaign) is not None


def can_act(campaign: CampaignView[View]) -> bool:
    return in_play(campaign) and bool(campaign.view.sheets)


def tasks_are_open(campaign: CampaignView[View]) -> bool:
    return bool(campaign.view.tasks)


def report_is_due(campaign: CampaignView[View]) -> bool:
    return campaign.view.phase.is_before_the_actions and not campaign.view.reported


def outcome_is_due(campaign: CampaignView[View]) -> bool:
    return in_play(campaign) and campaign.view.has_outcome_to_tell
