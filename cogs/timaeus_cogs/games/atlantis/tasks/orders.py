"""The `/orders` commands, which set what a character does when their player is silent."""

from dataclasses import replace
from typing import Literal

from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.games.atlantis import suggestions
from timaeus_cogs.games.atlantis.controls import REPEAT, SET_ASIDE, name_mark
from timaeus_cogs.games.atlantis.my_turn import own_sheet
from timaeus_cogs.games.atlantis.tasks.commands import OPTIONS, SKILL, TARGET, WHOSE, kinds, still_open
from timaeus_cogs.games.atlantis.tasks.picker import (
    DIFFICULTY,
    POOLS,
    chosen_pools,
    first_guess,
    pools_for,
    read_guess,
    ticked,
)
from timaeus_cogs.games.atlantis.wording.orders import instructions
from timaeus_cogs.games.atlantis.wording.queue import endings
from timaeus_cogs.ui.forms import Field, Filled, Form
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_rules.atlantis.commands import orders
from timaeus_rules.atlantis.commands.tasks import WHAT_LIMIT
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.lookup import YEAR
from timaeus_rules.atlantis.state import AtlantisCommand
from timaeus_rules.atlantis.tasks.instructions import HIGHEST_CAP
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
_SKILL = Field("skill", "With which skill?", 100)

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
        _SKILL,
        Field("target", "Aimed at what?", 200, required=False),
        Field("modifiers", "What helps?", 1000, required=False),
    ),
)
DEFENCE = Form("defence", "Which dice may your defence spend?", (_LASTING, _SKILL))
"""`ORDER` and `DEFENCE` ask for the pools that a command has left out. Their arguments are its other options."""


async def _show(request: Request, campaign: CampaignView[View]) -> None:
    own = [each.name for each in campaign.view.instructions]
    others = {name_mark(name): name for name in campaign.view.orders if campaign.seat.gm and name not in own}
    menus = [SET_ASIDE.menu(campaign.id, others)] if others else []
    await request.say(instructions(campaign.view, others.values()).after(endings(campaign)), *menus)


async def _leave(request: Request, command: AtlantisCommand) -> None:
    await _show(request, await request.play(ATLANTIS, command))


async def _marked(request: Request, mark: str) -> str:
    names = (sheet.name for sheet in (await request.look(ATLANTIS)).view.sheets if name_mark(sheet.name) == mark)
    if (name := next(names, None)) is None:
        raise Refusal("That character has left the story, or has a new name. /orders show lists the orders.")
    return name


async def _ask_for_pools(
    request: Request, command: orders.SetOrder | orders.SetDefence, filled: Filled, character: str | None
) -> None:
    """Ask which pools may serve, since year dice alone would not last. With no other pool, the rules warn of that."""
    campaign = await request.rehearse(ATLANTIS, command)
    names = {sheet.name: sheet.name for sheet in campaign.view.sheets}
    who = find(character, names, "There is no character") if character else own_sheet(campaign).name
    if ticked(campaign, who) == YEAR:
        await _leave(request, command)
        return
    terms = (name_mark(who), command.terms.cap, "" if command.terms.guess is None else command.terms.guess)
    filled = filled.form(*terms, *filled.arguments, **filled.values, pools=ticked(campaign, who))
    await request.open(filled, choices={"pools": pools_for(campaign, who)})


@ORDER.submitted
async def _order(
    request: Request, mark: str, cap: str, guess: str, kind: str, years: str, pools: str, **typed: str
) -> None:
    terms, who = orders.Terms(int(cap), pools, read_guess(guess)), await _marked(request, mark)
    await _leave(request, orders.SetOrder(kind, terms=terms, years=int(years), character=who, **typed))


@DEFENCE.submitted
async def _defence(request: Request, mark: str, cap: str, guess: str, pools: str, skill: str) -> None:
    terms = orders.Terms(int(cap), pools, read_guess(guess))
    await _leave(request, orders.SetDefence(skill, terms, await _marked(request, mark)))


@SET_ASIDE.pressed
async def _set_aside(request: Request, mark: str) -> None:
    await _leave(request, orders.Cancel("action", await _marked(request, mark)))


@REPEAT.pressed
async def _ask_for_terms(request: Request, number: str) -> None:
    campaign = await request.rehearse(ATLANTIS, orders.RepeatAction(number, orders.Terms(1), 1))
    card = still_open(campaign, number)
    chosen, guess = chosen_pools(card, card.seat), first_guess(campaign.view, card)
    lasts = any(each.name in chosen.splitlines() for each in campaign.view.players[card.seat].motivations)
    filled = STANDING(
        number,
        cap=min(sum(len(offer.dice) for offer in card.offers) or max(guess // _USUAL_FACE, 1), HIGHEST_CAP),
        years=_USUAL_YEARS,
        difficulty=guess,
        pools=chosen if lasts else ticked(campaign, card.who),
    )
    await request.open(filled, choices={"pools": pools_for(campaign, card.who)})


@STANDING.submitted
async def _repeat(request: Request, number: str, cap: str, years: str, difficulty: str, pools: str) -> None:
    terms = orders.Terms(read_number(cap, "The number of dice"), pools, read_guess(difficulty))
    await _leave(request, orders.RepeatAction(number, terms, read_number(years, "The number of years")))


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
        await (_leave(request, command) if pools else _ask_for_pools(request, command, filled, character))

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
        await (_leave(request, command) if pools else _ask_for_pools(request, command, DEFENCE(skill=skill), character))

    @app_commands.command()
    @app_commands.describe(
        goals="The most wanted first, like: Engineering 40, Dance 30, History 20 (Dance, Physics)", character=WHOSE
    )
    @app_commands.autocomplete(character=suggestions.characters)
    @answered
    async def growth(self, request: Request, goals: str, character: str | None = None) -> None:
        """Have your points spent for you as each year closes, toward levels that you name."""
        await _leave(request, orders.PlanGrowth(goals, character))

    @app_commands.command()
    @app_commands.describe(order="Which", character=WHOSE)
    @app_commands.autocomplete(character=suggestions.characters)
    @answered
    async def cancel(
        self, request: Request, order: Literal["action", "defence", "growth"], character: str | None = None
    ) -> None:
        """Take one of them back. The GM can set aside anyone's standing order."""
        await _leave(request, orders.Cancel(order, character))
