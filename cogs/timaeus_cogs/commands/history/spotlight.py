"""The line of the GM's briefing that says who has lacked the spotlight, and why."""

from collections.abc import Sequence
from typing import Any

from timaeus_cogs.ui.text.markup import bold, plain
from timaeus_rules.parsing.text import counted, listing
from timaeus_service.core.view import CampaignView
from timaeus_service.history.spotlight import Light, Standing

_NEGLECTED = 0.75
"""The part of an even share below which a player is worth pointing out."""
_MOST_REASONS = 3
_NOUNS = {
    Light.NAMED: ("mention in what others have told", "mentions in what others have told"),
    Light.SCENE: ("scene", "scenes"),
    Light.ROLL: ("roll", "rolls"),
    Light.POST: ("post", "posts"),
    Light.AWARD: ("award", "awards"),
}


def _reason(light: Light, times: int) -> str:
    return f"only {counted(times, *_NOUNS[light])}" if times else f"no {_NOUNS[light][0]}"


def spotlight_line(campaign: CampaignView[Any], standings: Sequence[Standing]) -> str:
    """Name the most neglected player, who stands first, unless the spotlight has been shared about evenly."""
    if not standings or (last := standings[0]).share >= _NEGLECTED:
        return ""
    player = campaign.seats[last.seat].name
    who = f"{bold(last.character)} ({plain(player)})" if last.character else bold(player)
    why = listing(_reason(*each) for each in list(last.lacks.items())[:_MOST_REASONS])
    return f"🔦 {who} has had the least of the spotlight lately, with {why}."
