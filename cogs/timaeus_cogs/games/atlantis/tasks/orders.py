"""The `/orders` commands, which set what a character does when their player is silent."""

from dataclasses import replace
from typing import Literal

from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.games.atlantis import suggestions
from timaeus_cogs.games.atlantis.controls import REPEAT, SET_ASIDE, name_mark
from timaeus_cogs.games.atlantis.lookups import dice_in, own_sheet, still_open
from timaeus_cogs.games.atlantis.tasks.commands import OPTIONS, SKILL, TARGET, WHOSE, kinds
from timaeus_cogs.games.atlantis.tasks.picker import (
    DIFFICULTY,
    POOLS,
    WHICH_SKILL,
    chosen_pools,
    first_guess,
    pools_for,
    read_guess,
    ticked,
)
from timaeus_cogs.games.atlantis.wording.tasks.orders import instructions
from timaeus_cogs.games.atlantis.wording.tasks.queue import endings
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.widgets.forms import Field, Filled, Form
from timaeus_rules.atlantis.commands.tasks import orders
from timaeus_rules.atlantis.commands.tasks.requests import WHAT_LIMIT
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.lookup import YEAR
from timaeus_rules.atlantis.state import AtlantisCommand
from timaeus_rules.atlantis.tasks.orders.instructions import HIGHEST_CAP
from timaeus_rules.atlantis.views import View
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import read_number
from timaeus_rules.refusal import Refusal
from timaeus_service.core.view import CampaignView

_USUAL_YEARS = 5
_USUAL_FACE = 3
"""Dividing a total by this gives enough dice to reach it."""
_TERMS = {
    "cap": "The most dice that I may spend on one roll",
    "pools": "Where the dice come from, with commas. Leave out, and I ask",
    "guess": "The total to aim above. Default: half your effective skill",
    "skill": SKILL,
    "character": WHOSE,
}

_LASTING = replace(POOLS, about="Year dice are lost each year, so keep a motivation ticked if one is relevant.")

STANDING = Form(
    "standing",
    "Repeat it when you are silent",
    (Field("cap", "At most how many dice a year?", 3), Field("years", "For how many years?", 3), DIFFICULTY, _LASTING),
)
ORDER = Form(
    "order",
    "Which dice may your order spend?",
    (
        _LASTING,
        Field("what", "What is tried?", WHAT_LIMIT, long=True),
        WHICH_SKILL,
        Field("target", "Aimed at what?", 200, required=False),
        Field("modifiers", "What helps?", 1000, required=False),
    ),
)
DEFENCE = Form("defence", "Which dice may your defence spend?", (_LASTING, WHICH_SKILL))
"""`ORDER` and `DEFENCE` ask for the pools that a command has left out. Their arguments are its other options."""


async def _show(request: Request, campaign: CampaignView[View]) -> None:
    own = [each.name for each in campaign.view.instructions]
    others = {name_mark(name): name for name in campaign.view.orders if campaign.seat.gm and name not in own}
    menus = [SET_ASIDE.menu(campaign.id, others)] if others else []
    await request.say(instructions(campaign.view, others.values()).after(endings(campaign)), *menus)


async def _play_and_show(request: Request, command: AtlantisCommand) -> None:
    await _show(request, await request.play(ATLANTIS, command))


async def _marked_character(request: Request, mark: str) -> str:
    names = (sheet.name for sheet in (await request.look(ATLANTIS)).view.sheets if name_mark(sheet.name) == mark)
    if (name := next(names, None)) is None:
        raise Refusal("That character has left the story, or has a new name. /orders show lists the orders.")
    return name


async def _give_order(
    request: Request, command: orders.SetOrder | orders.SetDefence, filled: Filled, character: str | None
) -> None:
    """Play an order. If it names no pools then first ask which may serve, since year dice alone would not last."""
    if command.terms.pools:
        await _play_and_show(request, command)
        return
    campaign = await request.rehearse(ATLANTIS, command)
    names = {sheet.name: sheet.name for sheet in campaign.view.sheets}
    who = find(character, names, "There is no character") if character else own_sheet(campaign).name
    if (pools := ticked(campaign, who)) == YEAR:  # There is nothing to ask, and the rules warn of that.
        await _play_and_show(request, command)
        return
    terms = (name_mark(who), command.terms.cap, "" if command.terms.guess is None else command.terms.guess)
    filled = filled.form(*terms, *filled.arguments, **filled.values, pools=pools)
    await request.open(filled, choices={"pools": pools_for(campaign, who)})


@ORDER.submitted
async def _order(
    request: Request, mark: str, cap: str, guess: str, kind: str, years: str, pools: str, **typed: str
) -> None:
    terms, who = orders.Terms(int(cap), pools, read_guess(guess)), await _marked_character(request, mark)
    await _play_and_show(request, orders.SetOrder(kind, terms=terms, years=int(years), character=who, **typed))


@DEFENCE.submitted
async def _defence(request: Request, mark: str, cap: str, guess: str, pools: str, skill: str) -> None:
    terms = orders.Terms(int(cap), pools, read_guess(guess))
    await _play_and_show(request, orders.SetDefence(skill, terms, await _marked_character(request, mark)))


@SET_ASIDE.pressed
async def _set_aside(request: Request, mark: str) -> None:
    await _play_and_show(request, orders.Cancel("action", await _marked_character(request, mark)))


@REPEAT.pressed
async def _ask_for_terms(request: Request, number: str) -> None:
    campaign = await request.rehearse(ATLANTIS, orders.RepeatAction(number, orders.Terms(1), 1))
    card = still_open(campaign, number)
    chosen, guess = chosen_pools(card, card.seat), first_guess(campaign.view, card)
    lasts = any(each.name in chosen.splitlines() for each in campaign.view.players[card.seat].motivations)
    filled = STANDING(
        number,
        cap=min(len(dice_in(card)) or max(guess // _USUAL_FACE, 1), HIGHEST_CAP),
        years=_USUAL_YEARS,
        difficulty=guess,
        pools=chosen if lasts else ticked(campaign, card.who),
    )
    await request.open(filled, choices={"pools": pools_for(campaign, card.who)})


@STANDING.submitted
async def _repeat(request: Request, number: str, cap: str, years: str, difficulty: str, pools: str) -> None:
    terms = orders.Terms(read_number(cap, "The number of dice"), pools, read_guess(difficulty))
    await _play_and_show(request, orders.RepeatAction(number, terms, read_number(years, "The number of years")))


@listed(subject="Standing orders")
class OrderCog(Cog, GroupCog, group_name="orders", group_description="What your character does when you are silent"):
    @app_commands.command()
    @answered
    async def show(self, request: Request) -> None:
        """Your standing order, saved defence and growth plan. The GM sees every standing order."""
        await _show(request, await request.look(ATLANTIS))

    @app_commands.command()
    @app_commands.describe(
        **_TERMS,
        kind="other is anything that the world allows",
        what=OPTIONS["what"],
        years="How long the order lasts",
        target=TARGET,
        modifiers=OPTIONS["modifiers"],
    )
    @app_commands.choices(kind=kinds(lambda kind: kind.repeatable))
    @app_commands.autocomplete(
        skill=suggestions.skills,
        pools=suggestions.pools,
        target=suggestions.targets,
        modifiers=suggestions.modifiers,
        character=suggestions.characters,
    )
    @answered
    async def action(
        self,
        request: Request,
        kind: str,
        what: str,
        skill: str,
        cap: int,
        years: int = _USUAL_YEARS,
        pools: str | None = None,
        target: str | None = None,
        modifiers: str | None = None,
        guess: int | None = None,
        character: str | None = None,
    ) -> None:
        """Leave a standing order: your action in any year in which you hand in none."""
        terms = orders.Terms(cap, pools, guess)
        command = orders.SetOrder(kind, what, skill, terms, years, target, modifiers, character)
        filled = ORDER(kind, years, what=what, skill=skill, target=target, modifiers=modifiers)
        await _give_order(request, command, filled, character)

    @app_commands.command()
    @app_commands.describe(**_TERMS)
    @app_commands.autocomplete(skill=suggestions.skills, pools=suggestions.pools, character=suggestions.characters)
    @answered
    async def defence(
        self,
        request: Request,
        skill: str,
        cap: int,
        pools: str | None = None,
        guess: int | None = None,
        character: str | None = None,
    ) -> None:
        """Save the roll with which you resist an assassin, if you are not there."""
        command = orders.SetDefence(skill, orders.Terms(cap, pools, guess), character)
        await _give_order(request, command, DEFENCE(skill=skill), character)

    @app_commands.command()
    @app_commands.describe(
        goals="The most wanted first, like: Engineering 40, Dance 30, History 20 (Dance, Physics)", character=WHOSE
    )
    @app_commands.autocomplete(character=suggestions.characters)
    @answered
    async def growth(self, request: Request, goals: str, character: str | None = None) -> None:
        """Have your points spent for you as each year closes, toward levels that you name."""
        await _play_and_show(request, orders.PlanGrowth(goals, character))

    @app_commands.command()
    @app_commands.describe(order="Which", character=WHOSE)
    @app_commands.autocomplete(character=suggestions.characters)
    @answered
    async def cancel(
        self, request: Request, order: Literal["action", "defence", "growth"], character: str | None = None
    ) -> None:
        """Take one of them back. The GM can set aside anyone's standing order."""
        await _play_and_show(request, orders.Cancel(order, character))
