"""The dice picker, and `/odds`."""

import asyncio
from collections.abc import Iterable
from zlib import crc32

from discord import app_commands

from timaeus_cogs.asks import Ask, Cog, answered
from timaeus_cogs.atlantis.controls import SUGGEST_DICE, TAKE_DICE
from timaeus_cogs.atlantis.tasks import still_open
from timaeus_cogs.atlantis.wording.odds import advice_card, odds_line
from timaeus_cogs.atlantis.wording.queue import progress
from timaeus_cogs.forms import Field, Form
from timaeus_rules.atlantis.cards import TaskCard
from timaeus_rules.atlantis.commands.tasks import SetDice
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.lookup import MOST_POOLS, YEAR
from timaeus_rules.atlantis.picker import advise
from timaeus_rules.atlantis.verdicts import HARDEST
from timaeus_rules.atlantis.views import View
from timaeus_rules.dice import read_dice, write_dice
from timaeus_rules.names import find
from timaeus_rules.odds import chance
from timaeus_rules.refusal import Refusal, Stale
from timaeus_rules.seats import SeatId
from timaeus_rules.text import check_range, read_number

MOST_SIDES = 100
HIGHEST_AIM = 450
"""Three times the highest skill that the game's scale has a use for."""

GUESS = Form(
    "guess",
    "Suggest dice",
    (
        Field(
            "difficulty",
            "How hard do you think it is?",
            4,
            about="For a project 10 is moderate, 20 hard, 30 impressive.",
        ),
        Field("pools", "From which pools?", about="Motivations must be relevant.", required=False, most=MOST_POOLS),
    ),
    comes_back=False,
)


def _fingerprint(names: Iterable[str]) -> str:
    """A button names pools by their places in a list, and this tells whether that list has changed."""
    return f"{crc32(chr(0).join(names).encode()):x}"


def _pools_for(view: View, card: TaskCard, seat: SeatId) -> list[str]:
    """Those that hold dice and could serve the task, the year's first."""
    player = view.players[seat]
    own = next((sheet.motivations for sheet in view.sheets if sheet.name == card.who and sheet.seat == seat), None)
    statists = {each.name for each in view.statists} - {card.who}
    barred = statists | ({each.name for each in player.motivations if each not in own} if own is not None else set())
    return [name for name, pool in view.usable_pools.items() if name not in barred and (pool.size or name == YEAR)]


@SUGGEST_DICE.pressed
async def _ask_for_guess(ask: Ask, number: str) -> None:
    sight = await ask.glance(ATLANTIS)
    card = still_open(sight, number)
    if card.seat != sight.seat.id:
        raise Refusal(f"Suggestions for #{number} are for its own player. To add dice of yours, press Dice.")
    intro = f"**#{number}**: the total must not pass **{card.reckoning.effective}**."
    filled = GUESS(number, difficulty=10 if card.difficulty is None else card.difficulty, pools=YEAR)
    await ask.open(filled, intro, {"pools": _pools_for(sight.view, card, sight.seat.id)})


@GUESS.submitted
async def _suggest(ask: Ask, number: str, difficulty: str, pools: str) -> None:
    sight = await ask.look(ATLANTIS)
    card, usable = still_open(sight, number), sight.view.usable_pools
    guess = check_range(read_number(difficulty, "Your guess"), "Your guess", 0, HARDEST)
    names = [find(name, {name: name for name in usable}, "You have no pool") for name in pools.splitlines() or [YEAR]]
    skill, plans = card.reckoning.effective, sum(plan.value for plan in card.plans)
    if (
        plans > skill
        or skill - plans > HIGHEST_AIM
        or any(offer.dice for offer in card.offers if offer.seat != card.seat)
    ):
        raise Refusal("I cannot suggest dice beside other players' dice, or for such plans. /odds works out any pool.")
    advice = await asyncio.to_thread(advise, [usable[name] for name in names], guess, skill, plans)
    places = ".".join(str(list(usable).index(name)) for name in names)
    picks = dict.fromkeys(write_dice(each.dice) for each in (advice.likeliest, advice.fewest, advice.sparing))
    buttons = (TAKE_DICE(sight.campaign_id, number, dice, places, _fingerprint(usable), label=dice) for dice in picks)
    await ask.say(advice_card(advice, guess, skill, names), *buttons)


@TAKE_DICE.pressed
async def _take(ask: Ask, number: str, dice: str, places: str, fingerprint: str) -> None:
    usable = list((await ask.look(ATLANTIS)).view.usable_pools)
    if _fingerprint(usable) != fingerprint:
        raise Stale("Your pools have changed since that suggestion. Press Suggest dice again.")
    pools = ", ".join(usable[int(place)] for place in places.split("."))
    await ask.say(progress(await ask.play(ATLANTIS, SetDice(number, dice, pools))))


class PickerCog(Cog):
    @app_commands.command()
    @app_commands.describe(dice="Like: 3d10 2d8 -1d10", low="The lowest total that you want", high="The highest")
    @answered
    async def odds(self, ask: Ask, dice: str, low: int, high: int) -> None:
        """The exact chance of a total from low to high."""
        handful = read_dice(dice)
        if any(die.sides > MOST_SIDES for die in handful):
            raise Refusal(f"A die can have at most {MOST_SIDES} sides here. Use smaller ones.")
        if low > high:
            raise Refusal(f"The low end, {low}, is above the high end, {high}. Swap them.")
        await ask.acknowledge()
        await ask.say(odds_line(handful, low, high, await asyncio.to_thread(chance, handful, low, high)))
