"""Atlantis's part of the GM's briefing. Its prompts are the data files in the folder `prompts`."""

from timaeus_cogs.games.atlantis.briefing import arc, cues, drafts
from timaeus_cogs.games.atlantis.world.pace import forecast
from timaeus_cogs.plugins.briefing import Briefing
from timaeus_rules.atlantis.events import YearClosed

BRIEFING = Briefing(
    package=__name__,
    vocabulary=cues.VOCABULARY,
    cues=cues.cues,
    uses=drafts.uses,
    advice=drafts.advice,
    opening=drafts.opening,
    looks_back_on=YearClosed.kind,
    parts=(drafts.own_report, forecast, arc.what_comes_next),
)
