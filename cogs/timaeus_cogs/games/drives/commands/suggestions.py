"""Autocomplete for `/drives`."""

from discord.app_commands import Namespace

from timaeus_cogs.ui.autocomplete import suggest
from timaeus_rules.drives.commands.characters import TALLIES
from timaeus_rules.drives.game import DRIVES
from timaeus_rules.drives.model.characters import ATTRIBUTES, HIGHEST_RATING, Character
from timaeus_rules.drives.model.checks import Check
from timaeus_rules.drives.play.lookup import call_labels, named_characters, present_characters
from timaeus_rules.drives.views import View
from timaeus_service.core.view import CampaignView


def _meant(campaign: CampaignView[View], options: Namespace) -> list[Character]:
    """Return the characters named in the command, or else the asker's active one, or else everyone in play."""
    view = campaign.view
    if typed := options.character or options.characters:
        return named_characters(view, campaign.seats, typed)
    return view.characters_of(campaign.seat.id)[:1] or present_characters(view, campaign.seats)


def _everyone(campaign: CampaignView[View], _: Namespace) -> list[str]:
    return [each.name for each in campaign.view.characters.values()]


def _own(campaign: CampaignView[View], _: Namespace) -> list[str]:
    return [
        each.name for each in campaign.view.characters.values() if campaign.seat.gm or each.seat == campaign.seat.id
    ]


def _traits(campaign: CampaignView[View], options: Namespace) -> list[str]:
    return [trait.name for each in _meant(campaign, options) for trait in each.traits]


def _ratings(campaign: CampaignView[View], options: Namespace) -> list[str]:
    return [*ATTRIBUTES, *_traits(campaign, options)]


def _raisable(campaign: CampaignView[View], options: Namespace) -> list[str]:
    return [trait.name for each in _meant(campaign, options) for trait in each.traits if trait.rating < HIGHEST_RATING]


def _checks(campaign: CampaignView[View]) -> dict[str, Check]:
    """Return the open checks by number, and in a private scene each character's latest there by name. Newest last."""
    checks, here = campaign.view.checks, campaign.scene and campaign.scene.id
    numbered = {each.named(): each for each in checks if not each.room.is_secret}
    return numbered | {each.who: each for each in checks if each.room.is_secret and each.room.scene == here}


def _claims(campaign: CampaignView[View], options: Namespace) -> list[str]:
    checks = (each for name, each in _checks(campaign).items() if name.strip("#") == str(options.check).strip("# "))
    return [die.name for each in checks for die in reversed(each.dice) if not die.struck]


ANYONE = suggest(DRIVES, _everyone)
SEVERAL = suggest(DRIVES, _everyone, several=True)
OWN = suggest(DRIVES, _own)
USES = suggest(DRIVES, _ratings, several=True)
AGAINST = suggest(DRIVES, _traits, several=True)
RAISABLE = suggest(DRIVES, _raisable)
ATTRIBUTE = suggest(DRIVES, lambda campaign, _: ATTRIBUTES)
NUMBER = suggest(DRIVES, lambda campaign, options: (*TALLIES, *_ratings(campaign, options)))
EFFECT = suggest(
    DRIVES, lambda campaign, options: (effect for each in _meant(campaign, options) for effect in each.effects)
)
CALL = suggest(DRIVES, lambda campaign, _: call_labels(campaign.view))
CHECK = suggest(DRIVES, lambda campaign, _: reversed(_checks(campaign)))
CLAIM = suggest(DRIVES, _claims)
