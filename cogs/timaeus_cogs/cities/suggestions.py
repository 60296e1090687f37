"""Autocomplete for Fallen Cities."""

from timaeus_cogs.suggestions import suggest
from timaeus_rules.cities.commands.sheets import FACTS, GM_FACTS
from timaeus_rules.cities.game import CITIES
from timaeus_rules.cities.soldiers import STATS
from timaeus_rules.cities.views import View


def stats_in(view: View) -> list[str]:
    """A player's own, and for the GM everyone's."""
    soldiers = [view.own.soldier] if view.own else view.soldiers.values()
    return list(dict.fromkeys((*STATS, *(stat for each in soldiers for stat in each.stats))))


soldiers = suggest(CITIES, lambda sight, _: (each.name for each in sight.view.soldiers.values()))
stats = suggest(CITIES, lambda sight, _: stats_in(sight.view))
facts = suggest(CITIES, lambda sight, _: (*FACTS, *(GM_FACTS if sight.view.files else ()), *stats_in(sight.view)))
