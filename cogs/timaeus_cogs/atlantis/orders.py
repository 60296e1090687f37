"""`/orders`."""

from typing import Literal

from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.asks import Ask, answered
from timaeus_cogs.atlantis import suggestions
from timaeus_cogs.atlantis.controls import REPEAT
from timaeus_cogs.atlantis.picker import DIFFICULTY, POOLS, first_guess, pools_for, read_guess, ticked
from timaeus_cogs.atlantis.tasks import OPTIONS, SKILL, TARGET, WHOSE, kinds, still_open
from timaeus_cogs.atlantis.wording.orders import instructions
from timaeus_cogs.forms import Field, Form
from timaeus_cogs.host import Cog
from timaeus_rules.atlantis.commands import orders
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import AtlantisCommand
from timaeus_rules.text import read_number

_USUAL_YEARS = 5
_USUAL_CAP = 3
_TERMS = {
    "cap": "The most dice that I may spend on one roll",
    "pools": OPTIONS["pools"],
    "guess": "The total to aim above. Default: half your effective skill",
    "skill": SKILL,
    "character": WHOSE,
}

STANDING = Form(
    "standing",
    "Repeat it when you are silent",
    (Field("cap", "At most how many dice a year?", 3), Field("years", "For how many years?", 3), DIFFICULTY, POOLS),
)


async def _leave(ask: Ask, command: AtlantisCommand) -> None:
    await ask.say(instructions((await ask.play(ATLANTIS, command)).view))


@REPEAT.pressed
async def _ask_for_terms(ask: Ask, number: str) -> None:
    sight = await ask.rehearse(ATLANTIS, orders.RepeatAction(number, orders.Terms(1), 1))
    card = still_open(sight, number)
    offer = next((offer for offer in card.offers if offer.dice), None)
    filled = STANDING(
        number,
        cap=len(offer.dice) if offer else _USUAL_CAP,
        years=_USUAL_YEARS,
        difficulty=first_guess(card),
        pools="\n".join(offer.pools) if offer else ticked(sight, card.who),
    )
    await ask.open(filled, choices={"pools": pools_for(sight, card.who)})


@STANDING.submitted
async def _repeat(ask: Ask, number: str, cap: str, years: str, difficulty: str, pools: str) -> None:
    terms = orders.Terms(read_number(cap, "The number of dice"), pools, read_guess(difficulty))
    await _leave(ask, orders.RepeatAction(number, terms, read_number(years, "The number of years")))


class OrderCog(Cog, GroupCog, group_name="orders", group_description="What your character does when you are silent"):
    @app_commands.command()
    @answered
    async def show(self, ask: Ask) -> None:
        """Your standing order, saved defence and growth plan."""
        await ask.say(instructions((await ask.look(ATLANTIS)).view))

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
        ask: Ask,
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
        await _leave(ask, orders.SetOrder(kind, what, skill, terms, years, target, modifiers, character))

    @app_commands.command()
    @app_commands.describe(**_TERMS)
    @app_commands.autocomplete(skill=suggestions.skills, pools=suggestions.pools, character=suggestions.characters)
    @answered
    async def defence(
        self,
        ask: Ask,
        skill: str,
        cap: int,
        pools: str | None = None,
        guess: int | None = None,
        character: str | None = None,
    ) -> None:
        """Save the roll with which you resist an assassin, if you are not there."""
        await _leave(ask, orders.SetDefence(skill, orders.Terms(cap, pools, guess), character))

    @app_commands.command()
    @app_commands.describe(
        goals="The most wanted first, like: Engineering 40, Dance 30, History 20 (Dance, Physics)", character=WHOSE
    )
    @app_commands.autocomplete(character=suggestions.characters)
    @answered
    async def growth(self, ask: Ask, goals: str, character: str | None = None) -> None:
        """Have your points spent for you as each year closes, toward levels that you name."""
        await _leave(ask, orders.PlanGrowth(goals, character))

    @app_commands.command()
    @app_commands.describe(order="Which", character=WHOSE)
    @app_commands.autocomplete(character=suggestions.characters)
    @answered
    async def cancel(
        self, ask: Ask, order: Literal["action", "defence", "growth"], character: str | None = None
    ) -> None:
        """Take one of them back."""
        await _leave(ask, orders.Cancel(order, character))
