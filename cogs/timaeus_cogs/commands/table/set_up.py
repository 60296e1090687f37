"""`/campaign setup`: three questions for the GM, and a proposal to accept."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from discord import ButtonStyle

from timaeus_cogs.commands.help import show_my_turn
from timaeus_cogs.commands.table.anonymous_requests import limits_card
from timaeus_cogs.plugins.registry import guide_to, installed
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import plain
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_cogs.wording import schedule
from timaeus_cogs.wording.posts import OUR_WORLD, SET_UP
from timaeus_rules.core.game import require_gm
from timaeus_rules.core.schedule import MONTH, Posting
from timaeus_rules.parsing.durations import write_duration
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import counted
from timaeus_service.core.state.table import read_months
from timaeus_service.core.view import CampaignView
from timaeus_service.table.running import SetUpCampaign
from timaeus_service.times.zones import read_zone, write_with_time, write_zone

WISH = Form(
    "setup",
    "Set up the campaign",
    (
        Field("months", "How long should the campaign last?", 30, about="In real time, from the start of play"),
        Field("posting", "How often will people post?", 30, about="Go by the slowest of you"),
        Field("timezone", "Your time zone", 100, example="Paris", about="A big city on your clock, such as Paris"),
    ),
)
ACCEPT = Button("setup-accept", "Accept", ButtonStyle.success)
CHANGE = Button("setup-change", "Change the answers")

_MONTHS = (1, 2, 3, 4, 6, 9, 12, 18, 24)
_USUAL_MONTHS = 6
_OPEN_ENDED = "No set length"
_HABITS = {words.capitalize(): posting for posting, words in schedule.HOW_OFTEN.items()}


def _length(months: int | None) -> str:
    return counted(months, "month") if months else _OPEN_ENDED


async def show(request: Request) -> None:
    """Ask a GM who has not set the campaign up. Show anyone else the plan, and what they can add to it."""
    campaign: CampaignView[object] = await request.glance()
    wish, may_plan = campaign.schedule, campaign.seat.gm and not (campaign.schedule.has_ended or campaign.archived)
    if may_plan and wish.posting is None:
        await _ask(request)
        return
    plan = schedule.plan(wish.months, wish.posting, campaign.timezone) if wish.posting else "The GM has made no plan."
    buttons = (*[CHANGE(campaign.id)] * may_plan, OUR_WORLD(campaign.id))
    limits = limits_card(campaign)
    body = paragraphs(plan, schedule.INVITATION, limits.body)
    await request.say(Card(body, "The set-up", Colour.GOLD, (*buttons, *limits.buttons)))


@SET_UP.pressed
@CHANGE.pressed
async def _ask(request: Request, months: str = "", posting: str = "", timezone: str = "") -> None:
    """Open the form, with the answers that a proposal was made from, or else with those in force."""
    campaign: CampaignView[object] = await request.glance()
    require_gm(campaign.viewer, campaign.seats)
    now = campaign.schedule
    ahead = [each for each in _MONTHS if MONTH * each > now.played]
    usual = now.months if now.posting else next((each for each in ahead if each >= _USUAL_MONTHS), None)
    chosen = (int(months) or None) if months else usual
    filled = WISH(
        months=_length(chosen),
        posting=schedule.HOW_OFTEN[Posting(posting or now.posting or Posting.DAILY)].capitalize(),
        timezone=write_zone(timezone or campaign.timezone),
    )
    lengths = [*map(_length, sorted({*ahead, *filter(None, [chosen])})), _OPEN_ENDED]
    so_far = f" I have counted {schedule.about(now.played)} of play so far." * (now.played > timedelta(days=1))
    intro = f"I propose a plan from your answers, and nothing changes until you accept it.{so_far}"
    await request.open(filled, intro, {"months": lengths, "posting": list(_HABITS)})


def _lengths(campaign: CampaignView[object], posting: Posting) -> dict[str, str]:
    """Return the lengths of the game's waits for people who post so often. One that the GM has set is left alone."""
    game, before = installed()[campaign.game].game, campaign.schedule.posting or Posting.DAILY
    present = {each.name: each.value for each in campaign.settings}
    usual = {name.replace("_", "-"): value for name, value in game.settings(game.new()) if isinstance(value, timedelta)}
    return {
        name: write_duration(posting.stretch(length))
        for name, length in usual.items()
        if present[name] == write_duration(before.stretch(length))
    }


async def _propose(request: Request, months: int | None, posting: Posting, timezone: str) -> tuple[str, SetUpCampaign]:
    """Return the game's words on the plan, and the command that would carry it out."""
    campaign: CampaignView[Any] = await request.look()
    require_gm(campaign.viewer, campaign.seats)
    wish = replace(campaign.schedule, months=months, posting=posting)
    proposal = await guide_to(campaign.game).set_up.propose(request, campaign, wish)
    lengths, present = _lengths(campaign, posting), {each.name: each.value for each in campaign.settings}
    settings = {name: value for name, value in {**lengths, **proposal.settings}.items() if value != present[name]}
    command = SetUpCampaign(months, posting, timezone, settings, proposal.start)
    return paragraphs(proposal.text, _waits(lengths)), command


def _waits(lengths: dict[str, str]) -> str:
    named = (f"{name.removesuffix('-length').replace('-', ' ')} {length}" for name, length in lengths.items())
    return f"⏳ The longest that each wait lasts: {plain(', '.join(named))}." if lengths else ""


@WISH.submitted
async def _show_proposal(request: Request, *, months: str, posting: str, timezone: str) -> None:
    await request.acknowledge()
    length = None if months == _OPEN_ENDED else read_months(months)
    habit, zone = find(posting, _HABITS, "There is no such answer as"), read_zone(timezone)
    text, _ = await _propose(request, length, habit, zone)
    assert request.campaign is not None
    clock = f"-# The time zone is {plain(write_with_time(zone, datetime.now(UTC)))}."
    dates = "-# The dates suppose that play starts today." * (request.campaign.window is None and length is not None)
    body = paragraphs(schedule.plan(length, habit, zone), text, lines(clock, dates))
    buttons = tuple(button(request.campaign.id, length or 0, habit, zone) for button in (ACCEPT, CHANGE))
    await request.say(Card(body, "A plan for the campaign", Colour.GOLD, buttons))


@ACCEPT.pressed
async def _accept(request: Request, months: str, posting: str, timezone: str) -> None:
    _, command = await _propose(request, int(months) or None, Posting(posting), timezone)
    done = "The campaign is set up, and the table is told. `/campaign setup` can change the plan at any time."
    await show_my_turn(request, await request.manage(command), done)
