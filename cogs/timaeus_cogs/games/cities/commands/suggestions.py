"""Autocomplete for Fallen Cities."""

from timaeus_cogs.ui.autocomplete import suggest
from timaeus_rules.cities.commands.sheets import FACTS, GM_FACTS
from timaeus_rules.cities.game import CITIES
from timaeus_rules.cities.model.soldiers import STATS
from timaeus_rules.cities.views import View


def stats_in(view: View) -> list[str]:
    """Return the usual stats, and any others on the player's own sheet or, for the GM, on anyone's."""
    soldiers = [view.own.soldier] if view.own else view.soldiers.values()
    return list(dict.fromkeys((*STATS, *(stat for each in soldiers for stat in each.stats))))


soldiers = suggest(CITIES, lambda campaign, _: campaign.view.names)
stats = suggest(CITIES, lambda campaign, _: stats_in(campaign.view))
facts = suggest(
    CITIES, lambda campaign, _: (*FACTS, *(GM_FACTS if campaign.view.files else ()), *stats_in(campaign.view))
)
