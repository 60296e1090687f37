"""The campaign's length: what the set-up proposes, and what the GM's briefing says of the Fall and the plan."""

from discord import ButtonStyle

from timaeus_cogs.games.atlantis.controls import PREVIEW_QUIET
from timaeus_cogs.games.atlantis.wording.world import pace
from timaeus_cogs.plugins.set_up import Proposal, Question, SetUp
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, lines
from timaeus_cogs.wording.posts import SET_UP
from timaeus_rules.atlantis.commands.year.phases import ChooseStart
from timaeus_rules.atlantis.views import View
from timaeus_rules.core.schedule import Schedule
from timaeus_rules.parsing.text import counted
from timaeus_service.core.view import CampaignView
from timaeus_service.games.atlantis.forecasts import Outlooks
from timaeus_service.table.running import Configure

SLOW_DOWN = Button("slow-engine", "Slow the Engine")

_SINGLE_RISE = "single-rise"

_QUESTIONS = (
    Question(
        "The mark",
        "What marks an Atlantean out at a glance?",
        "It might be blue skin, white hair or a sixth finger. It fades as their blood mixes with that of humans.",
    ),
    Question(
        "The city",
        "What does a traveller first see of Atlantis?",
        "Millions live there, with machines like ours and magic too. It may be all gilded domes, or glass towers.",
    ),
    Question(
        "Mu",
        "Was there ever a Mu, and what did it leave behind?",
        "Some say that a sister state lay in the Indian Ocean, and left a curse when it went. Or it is only a tale.",
    ),
    Question(
        "The old gods",
        "Do the old gods sleep under the southern ice?",
        "If they do, what would wake them? If not, who gains by saying so?",
    ),
    Question(
        "Project Gaia",
        "Has Project Gaia been built, and who runs it?",
        "It would be a vast station in the far north, which draws its power from the Earth's magnetic field.",
    ),
    Question(
        "The wild lands",
        "What lives beyond the last Atlantean farm?",
        "There may be mammoths, neanderthals and forests of giant trees, besides the tribes.",
    ),
)


async def _propose(request: Request, campaign: CampaignView[View], wish: Schedule) -> Proposal:
    fit = await request.service.extension(Outlooks).fit(request.caller, wish)
    start = (fit.start, ChooseStart(fit.start)) if fit.start and fit.is_new_start else None
    return Proposal(pace.proposal(campaign.view, wish, fit), {_SINGLE_RISE: "on" if fit.single_rise else "off"}, start)


SETUP = SetUp(_propose, _QUESTIONS)


async def forecast(request: Request, campaign: CampaignView[View]) -> Card:
    """Return the briefing's part on when the Fall will come, with what would keep the campaign to its length."""
    if not campaign.seat.gm or campaign.schedule.has_ended:
        return Card("")
    outlook = await request.service.extension(Outlooks).outlook(request.caller)
    buttons = [SET_UP(campaign.id)] * (campaign.schedule.posting is None)
    if years := outlook.quiet_now * (not campaign.paused):
        buttons.append(PREVIEW_QUIET(campaign.id, years, label=f"Let {counted(years, 'quiet year')} pass"))
    elif outlook.may_slow:
        buttons.append(SLOW_DOWN(campaign.id))
    for button in buttons:
        button.style = ButtonStyle.primary if years or outlook.should_slow else ButtonStyle.secondary
    view = campaign.view
    return Card(lines(pace.forecast(view, outlook), pace.advice(campaign.schedule, outlook)), buttons=tuple(buttons))


@SLOW_DOWN.pressed
async def _slow_down(request: Request) -> None:
    await request.manage(Configure(_SINGLE_RISE, "on"))
    await request.say(f"{pace.SLOW_RULE} The table is told, and `/campaign set` can turn it off again.")
