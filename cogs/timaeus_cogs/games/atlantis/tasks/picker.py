"""The dice picker, which suggests dice for a task, and the `/odds` command."""

import asyncio
from collections.abc import Iterable, Mapping
from dataclasses import replace

from discord import ButtonStyle, app_commands

from timaeus_cogs.games.atlantis import when_usable
from timaeus_cogs.games.atlantis.controls import CHOOSE_DICE, RECONSIDER, SUGGEST_DICE, TAKE_DICE, name_mark
from timaeus_cogs.games.atlantis.lookups import pools_of, still_open
from timaeus_cogs.games.atlantis.my_turn import my_turn, play_and_report
from timaeus_cogs.games.atlantis.wording.tasks.dice import pool_summary
from timaeus_cogs.games.atlantis.wording.tasks.odds import advice_card, is_long_shot, merits, odds_line
from timaeus_cogs.games.atlantis.wording.tasks.queue import endings
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import split_message
from timaeus_cogs.ui.widgets.cards import Card, lines
from timaeus_cogs.ui.widgets.forms import INTRO_LIMIT, Field, Form
from timaeus_cogs.wording.posts import MY_TURN
from timaeus_rules.atlantis.actions import RESIST_AGE
from timaeus_rules.atlantis.commands.tasks.requests import Later, SetDice
from timaeus_rules.atlantis.dice.picker import NEARLY_AS_GOOD, Advice, advise
from timaeus_rules.atlantis.dice.pyramids import Pool
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.lookup import MOST_POOLS, YEAR
from timaeus_rules.atlantis.state import AtlantisCommand
from timaeus_rules.atlantis.tasks.cards import TaskCard
from timaeus_rules.atlantis.tasks.orders.allowances import aims_high, usual_guess
from timaeus_rules.atlantis.tasks.verdicts import HARDEST
from timaeus_rules.atlantis.views import View
from timaeus_rules.core.odds import chance
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.dice import read_dice, write_dice
from timaeus_rules.parsing.lists import read_names
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import check_range, listing, read_number
from timaeus_rules.refusal import Refusal, Stale
from timaeus_service.core.view import CampaignView

MOST_SIDES = 100
HIGHEST_AIM = 450
"""Three times the highest skill that the game's scale has a use for."""

_ROOM_TO_AIM = 5
"""A roll against age aims to escape a cost only if the skill is at least this far above that cost's difficulty."""
DIFFICULTY = Field(
    "difficulty",
    "How hard do you think it is?",
    4,
    about="5 is routine, 10 moderate, 20 hard, 30 impressive. Leave it empty, and I guess.",
    required=False,
)
POOLS = Field(
    "pools",
    "Dice from",
    1000,
    about="Untick any motivation that is not relevant.",
    required=False,
    long=True,
    most=MOST_POOLS,
)
WHICH_SKILL = Field("skill", "With which skill?", 100)
OWN_DICE = Field(
    "dice", "Your own dice", 200, about="Leave it empty, and I suggest some. Or type dice, or none.", required=False
)
DICE = Form("dice", "Choose dice", (DIFFICULTY, POOLS, OWN_DICE))


def fingerprint(names: Iterable[str]) -> str:
    """Return a checksum of a list. A button names things by their places in it, and so must know if it has changed."""
    return name_mark("\0".join(names))


def pools_for(campaign: CampaignView[View], who: str) -> list[str]:
    """Return the pools that could serve a character's task: the year's first, and then any others that hold dice.

    Their own motivations count even while empty, so that dice which are awarded later need no second visit.
    """
    view, seat = campaign.view, campaign.seat.id
    own = next((sheet.motivations for sheet in view.sheets if sheet.name == who and sheet.seat == seat), None)
    others = set() if own is None else {each.name for each in view.players[seat].motivations if each not in own}
    barred = others | {each.name for each in view.statists} - {who}
    always = {YEAR, *(each.name for each in own or ())}
    return [name for name, pool in view.usable_pools.items() if name not in barred and (pool.size or name in always)]


def ticked(campaign: CampaignView[View], who: str) -> str:
    """Return the pools that are ticked when a form opens: the player's own, and none that is lent to them."""
    own = [each.name for each in pools_of(campaign.view, campaign.seat.id)]
    return "\n".join(name for name in pools_for(campaign, who) if name in own)


def read_guess(typed: str) -> int | None:
    return check_range(read_number(typed, "Your guess"), "Your guess", 0, HARDEST) if typed.strip() else None


def first_guess(view: View, card: TaskCard) -> int:
    """Return the player's own guess, or else the usual one. Against age it is the worst threat that can be met."""
    if card.number in view.guesses and (card.difficulty is None or aims_high(card)):
        return max(view.guesses[card.number], card.difficulty or 0)
    skill, aims = card.reckoning.effective, [usual_guess(card)]
    for sheet in (each for each in view.sheets if each.name == card.who and card.kind == RESIST_AGE.key):
        aims += [threat for _, threat in sheet.threats if threat <= skill - _ROOM_TO_AIM]
    return min(max(aims), HARDEST)


class Suggestion:
    """Advice on dice for one task from some pools. `mask` names those pools in a form that fits in a button's id."""

    def __init__(self, campaign: CampaignView[View], card: TaskCard, guess: int | None, pools: str) -> None:
        self._campaign, self._card, usable = campaign, card, campaign.view.usable_pools
        self.guess = first_guess(campaign.view, card) if guess is None else max(guess, card.difficulty or 0)
        options = {name: name for name in usable}
        self._names = [find(name, options, "You have no pool") for name in read_names(pools, usable) or [YEAR]]
        self.mask = f"{sum(1 << place for place, name in enumerate(usable) if name in self._names):x}"

    async def advise(self, pools: Mapping[str, Pool]) -> Advice:
        card, no_banking = self._card, self._campaign.view.settings.no_banking
        skill, plans = card.reckoning.effective, sum(plan.value for plan in card.plans)
        if skill - plans > HIGHEST_AIM:
            raise Refusal(f"I suggest dice for totals up to {HIGHEST_AIM}. Type your own in the form.")
        beside = [die for offer in card.offers if offer.seat != self._campaign.seat.id for die in offer.dice]
        named = [pool for name, pool in pools.items() if name in self._names]
        return await asyncio.to_thread(advise, named, self.guess, skill, plans, beside=beside, no_banking=no_banking)

    async def work_out(self) -> tuple[Advice, list[str], Card]:
        """Return the advice, the dice to offer and the answer. Another task's dice are offered last, if they help."""
        view, card, seat = self._campaign.view, self._card, self._campaign.seat.id
        spare = view.spare_pools(card.number)
        advice, others = await self.advise(spare), ""
        picks = merits(advice)
        if any(spare[name] != view.usable_pools[name] for name in self._names):
            others = listing(
                f"#{each.number}"
                for each in view.tasks
                if each.number != card.number and any(offer.seat == seat and offer.dice for offer in each.offers)
            )
            best = (await self.advise(view.usable_pools)).likeliest
            if advice.likeliest.success < best.success * (1 - NEARLY_AS_GOOD):
                picks[best] = [f"likelier, but it takes dice from {others}"]
                picks = dict(sorted(picks.items(), key=lambda each: not each[0].success))
        answer = advice_card(advice, picks, self.guess, card, self._names, others)
        return advice, list(dict.fromkeys(write_dice(pick.dice) for pick in picks)), answer


def named_pools(campaign: CampaignView[View], mask: str) -> str:
    """Return the pools in a `Suggestion.mask`, one to a line."""
    return "\n".join(name for place, name in enumerate(campaign.view.usable_pools) if int(mask, 16) >> place & 1)


def check_fresh(names: Iterable[str], expected: str) -> None:
    """Refuse a press if the list no longer has the `fingerprint` that its button carries."""
    if fingerprint(names) != expected:
        raise Stale("Your pools or skills have changed since that suggestion. Ask for another from /me.")


def with_holdings(campaign: CampaignView[View], intro: str) -> str:
    """Add the viewer's pools to the head of a form in which dice can be typed."""
    held = lines(intro, "You have:", *map(pool_summary, pools_of(campaign.view, campaign.seat.id)))
    return split_message(held, INTRO_LIMIT)[0]


def chosen_pools(card: TaskCard, seat: SeatId) -> str:
    """Return the pools from which a seat has put dice in a task, one to a line."""
    return next(("\n".join(offer.pools) for offer in card.offers if offer.seat == seat and offer.dice), "")


async def suggest(
    request: Request, campaign: CampaignView[View], card: TaskCard, guess: int | None, pools: str, intro: str = ""
) -> None:
    """Answer with suggested dice for an open task, and a button that takes each suggestion."""
    suggestion = Suggestion(campaign, card, guess, pools)
    advice, picks, answer = await suggestion.work_out()
    guess, source = suggestion.guess, (suggestion.mask, fingerprint(campaign.view.usable_pools))
    buttons = [TAKE_DICE(campaign.id, card.number, dice, *source, 0, guess, label=dice) for dice in picks]
    if advice.extra and (card.is_action or card.resists) and card.seat == campaign.seat.id:
        dice = write_dice(advice.likeliest.dice)
        label = f"{dice}, + up to {advice.extra} later"
        later = TAKE_DICE(campaign.id, card.number, dice, *source, advice.extra, guess, label=label)
        buttons.insert(len(buttons) if advice.likeliest.success else 0, later)
    buttons.append(CHOOSE_DICE(campaign.id, card.number, guess, suggestion.mask, label=RECONSIDER.label))
    if is_long_shot(advice, card):
        buttons.append(MY_TURN(campaign.id))
        for button in buttons:
            button.style = ButtonStyle.secondary
    await request.say(answer.after(intro), *buttons)


async def play_and_go_on(request: Request, command: AtlantisCommand) -> None:
    """Play a command and answer with My turn, which leads to whatever is owed next and so saves a tap."""
    campaign = await request.play(ATLANTIS, command)
    await request.say(replace(my_turn(campaign).after(endings(campaign)), title="My turn"))


@SUGGEST_DICE.pressed
@CHOOSE_DICE.pressed
async def _ask_for_dice(request: Request, number: str, guess: str = "", mask: str = "") -> None:
    still_open(await request.glance(ATLANTIS), number)
    campaign = await request.rehearse(ATLANTIS, SetDice(number, "none"))
    card = still_open(campaign, number)
    pools = named_pools(campaign, mask) if mask else chosen_pools(card, campaign.seat.id)
    filled = DICE(
        number, difficulty=guess or first_guess(campaign.view, card), pools=pools or ticked(campaign, card.who)
    )
    intro = with_holdings(campaign, f"**#{number}**: the total must not pass **{card.reckoning.effective}**.")
    await request.open(filled, intro, {"pools": pools_for(campaign, card.who)})


@DICE.submitted
async def _suggest(request: Request, number: str, difficulty: str, pools: str, dice: str) -> None:
    guess = read_guess(difficulty)
    if dice.strip():
        await play_and_report(request, SetDice(number, dice, pools or YEAR, Later(0, guess)))
        return
    campaign = await request.look(ATLANTIS)
    await suggest(request, campaign, still_open(campaign, number), guess, pools)


@TAKE_DICE.pressed
async def _take(
    request: Request, number: str, dice: str, mask: str, expected: str, more: str = "0", guess: str = ""
) -> None:
    await request.answer_last()
    campaign = await request.look(ATLANTIS)
    check_fresh(campaign.view.usable_pools, expected)
    await play_and_go_on(
        request, SetDice(number, dice, named_pools(campaign, mask), Later(int(more), read_guess(guess)))
    )


@listed(subject=when_usable.DICE)
class PickerCog(Cog):
    @app_commands.command()
    @app_commands.describe(dice="Like: 3d10 2d8 -1d10", low="The lowest total that you want", high="The highest")
    @answered
    async def odds(self, request: Request, dice: str, low: int, high: int) -> None:
        """The exact chance of a total from low to high."""
        handful = read_dice(dice)
        if any(die.sides > MOST_SIDES for die in handful):
            raise Refusal(f"A die can have at most {MOST_SIDES} sides here. Use smaller ones.")
        if low > high:
            raise Refusal(f"The low end, {low}, is above the high end, {high}. Swap them.")
        await request.acknowledge()
        await request.say(odds_line(handful, low, high, await asyncio.to_thread(chance, handful, low, high)))
