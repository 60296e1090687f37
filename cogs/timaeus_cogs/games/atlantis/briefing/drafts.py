"""Filling in the report, a roll on offer or a stake from one of the briefing's prompts."""

from discord import ButtonStyle

from timaeus_cogs.commands.story.briefing import prompt_on_offer
from timaeus_cogs.games.atlantis.briefing.cues import last_steps
from timaeus_cogs.games.atlantis.controls import TELL_REPORT
from timaeus_cogs.games.atlantis.lookups import abilities_of, sheet_named
from timaeus_cogs.games.atlantis.when_usable import report_is_due
from timaeus_cogs.games.atlantis.wording.world.signs import Sign, signs, told
from timaeus_cogs.games.atlantis.world.narration import REPORT
from timaeus_cogs.games.atlantis.world.stakes import REPORT_AND_STAKE, STAKE, ask_for_challenge
from timaeus_cogs.plugins.briefing import TELL_PROMPT
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, paragraphs
from timaeus_rules.atlantis.commands.tasks.challenges import MOST_CHALLENGES, OfferRoll, read_offers
from timaeus_rules.atlantis.commands.year.phases import Report, SetStake
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.views import View
from timaeus_rules.parsing.lists import read_names
from timaeus_rules.parsing.text import fold
from timaeus_rules.prompts.drawing import Offer
from timaeus_service.core.view import CampaignView
from timaeus_service.history.briefings import Background

AS_REPORT = Button("draft-report", "Report", ButtonStyle.primary)
AS_STAKE = Button("draft-stake", "Stake")
AS_ROLL = Button("draft-roll", "Roll")

_EASIEST = 5


def uses(campaign: CampaignView[View], offer: Offer, is_used: bool) -> list[Button]:
    """Return a button for each way in which a prompt can be used now."""
    view = campaign.view
    may_roll = not report_is_due(campaign) and view.phase in (Phase.REFLEXIVE, Phase.TURNING_POINT)
    roll, offered = _roll(view, offer), view.in_store[view.year].challenges
    works = {
        AS_REPORT: report_is_due(campaign),
        TELL_PROMPT: not (report_is_due(campaign) or is_used),
        AS_ROLL: may_roll and is_used and roll is not None and all(roll.what != each.what for each in offered),
        AS_STAKE: "stake" in offer.parts and not (view.stake or view.phase.is_after_the_actions),
    }
    return [button for button, it_works in works.items() if it_works]


def advice(campaign: CampaignView[View]) -> str:
    if report_is_due(campaign):
        return (
            "**Report** drafts the year's report, with a roll for that character. **Stake** drafts it with a turning "
            "point, which suits about one year in three. You can change every word before it is posted."
        )
    return "Each button opens a form that is filled in, and you can change every word before it is posted."


async def own_report(request: Request, campaign: CampaignView[View]) -> Card:
    button = TELL_REPORT(campaign.id, label="My own report", highlighted=False)
    return Card("", buttons=(button,) if report_is_due(campaign) and not campaign.paused else ())


def _signs(background: Background[View]) -> list[Sign]:
    return signs(background.campaign, last_steps(background))


def opening(background: Background[View]) -> str:
    view = background.campaign.view
    warning = "🌊 **Atlantis may fall when this year closes.** Give it a last night, with a **Stake**."
    return paragraphs(warning * (view.may_fall and not view.stake), told(_signs(background), view.year))


def _roll(view: View, offer: Offer) -> OfferRoll | None:
    """Return the prompt's roll, made no harder than the character's best skill for it allows."""
    if "roll" not in offer.parts or len(view.in_store[view.year].challenges) >= MOST_CHALLENGES:
        return None
    (roll,) = read_offers(offer.parts["roll"])
    sheet = sheet_named(view, offer.cue.slots["who"])
    fitting = set(map(fold, read_names(roll.skills or "")))
    levels = (each.level // (1 if not fitting or fold(each.name) in fitting else 2) for each in abilities_of(sheet))
    difficulty = min(roll.difficulty or _EASIEST, max(max(levels, default=0) * 3 // 4, _EASIEST))
    return OfferRoll(roll.what, difficulty, roll.skills, characters=sheet.name)


def _line(roll: OfferRoll | None, *, for_all: bool = False) -> str:
    """Return a roll as it is written in a form."""
    if roll is None:
        return ""
    notes = ", ".join(filter(None, (roll.skills, "" if for_all else f"for {roll.characters}")))
    return f"{roll.what}: {roll.difficulty}" + (notes and f" ({notes})")


def _report(background: Background[View], offer: Offer) -> str:
    return paragraphs(next((sign.words for sign in _signs(background) if sign.is_news), ""), offer.text)


@AS_REPORT.pressed
async def _draft_report(request: Request, prompt_id: str) -> None:
    background, offer = await prompt_on_offer(request, prompt_id)
    view = (await request.rehearse(ATLANTIS, Report("…"))).view
    await request.open(REPORT(prompt_id, text=_report(background, offer), offers=_line(_roll(view, offer))))


@AS_STAKE.pressed
async def _draft_stake(request: Request, prompt_id: str) -> None:
    background, offer = await prompt_on_offer(request, prompt_id)
    campaign = await request.rehearse(ATLANTIS, SetStake("…"))
    view, parts = campaign.view, offer.parts
    prepared = {"offers": _line(_roll(view, offer), for_all=True), "won": parts.get("won"), "lost": parts.get("lost")}
    if report_is_due(campaign):
        filled = REPORT_AND_STAKE(prompt_id, report=_report(background, offer), text=parts.get("stake"), **prepared)
    else:
        is_told = prompt_id in background.memory.used
        filled = STAKE(prompt_id, text=paragraphs("" if is_told else offer.text, parts.get("stake")), **prepared)
    await request.open(filled)


@AS_ROLL.pressed
async def _draft_roll(request: Request, prompt_id: str) -> None:
    background, offer = await prompt_on_offer(request, prompt_id)
    roll = _roll(background.campaign.view, offer) or OfferRoll("")
    filled = {
        "difficulty": str(roll.difficulty or ""),
        "skills": roll.skills or "",
        "characters": roll.characters or "",
    }
    await ask_for_challenge(request, prompt_id, what=roll.what, **filled)
