"""The buttons for a player who would rather not think about numbers. Each acts at once, and says what it did."""

from timaeus_cogs.games.atlantis.controls import GROW, JUST_ROLL, LIKELIEST_DICE, STAY_HEALTHY, name_mark
from timaeus_cogs.games.atlantis.lookups import abilities_of, last_card, own_sheet, still_open
from timaeus_cogs.games.atlantis.my_turn import go_on, growth_ahead, play_and_say
from timaeus_cogs.games.atlantis.tasks.picker import Suggestion, chosen_pools, ticked
from timaeus_cogs.games.atlantis.wording.tasks.odds import roughly
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import plain
from timaeus_rules.atlantis.characters.abilities import NO_SKILL
from timaeus_rules.atlantis.characters.aging import write_cost
from timaeus_rules.atlantis.commands.characters.cast import RollAging
from timaeus_rules.atlantis.commands.characters.sheets import GrowAsBefore
from timaeus_rules.atlantis.commands.tasks.challenges import MeetChallenge
from timaeus_rules.atlantis.commands.tasks.requests import Later, SetDice
from timaeus_rules.atlantis.dice.picker import Pick
from timaeus_rules.atlantis.events import SheetChanged
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.tasks.cards import TaskCard
from timaeus_rules.atlantis.views import View
from timaeus_rules.parsing.dice import write_dice
from timaeus_rules.parsing.text import fold, listing
from timaeus_rules.refusal import Stale
from timaeus_service.core.view import CampaignView

_TOO_FEW = "🎲 None of the dice that you have free could succeed at that, so I have done nothing."


@GROW.pressed
async def _grow(request: Request, mark: str = "") -> None:
    await request.answer_last()
    campaign = await request.look(ATLANTIS)
    if name_mark(growth_ahead(campaign.view)) != mark:
        await go_on(request, campaign, "📖 I have spent nothing, because your points have changed since you looked.")
        return
    campaign = await request.play(ATLANTIS, GrowAsBefore())
    (grown,) = campaign.told(SheetChanged)
    await go_on(request, campaign, plain(f"📖 {grown.name} has grown: {listing(grown.changes)}."))


@STAY_HEALTHY.pressed
async def _stay_healthy(request: Request, year: str) -> None:
    await request.answer_last()
    campaign = await request.look(ATLANTIS)
    name, remedy = own_sheet(campaign).name, campaign.view.remedy
    if remedy is None:
        raise Stale(f"I know of no roll against age that would help {name} now. /me shows what you can do.")
    dice = write_dice(remedy.dice)
    escapes = (f"{write_cost(cost)} ({roughly(chance)})" for cost, chance in remedy.chances.items() if chance)
    said = (
        f"⌛ {plain(name)} meets age with {plain(remedy.skill)} and {dice}, for a chance to escape {listing(escapes)}."
    )
    await play_and_say(request, RollAging(remedy.skill, dice, "\n".join(remedy.pools), year=int(year)), said)


async def _likeliest(campaign: CampaignView[View], card: TaskCard) -> tuple[Pick, str, int]:
    """Return the likeliest of the dice that no other task needs, their pools, and the difficulty that they aim at."""
    pools = chosen_pools(card, campaign.seat.id) or ticked(campaign, card.who)
    suggestion = Suggestion(campaign, card, None, pools)
    advice = await suggestion.advise(campaign.view.spare_pools(card.number))
    return advice.likeliest, pools, suggestion.guess


def _odds(card: TaskCard, pick: Pick, guess: int) -> str:
    supposing = f", if the difficulty is {guess}" if card.difficulty is None else f" for a total of {guess} or more"
    return f"{write_dice(pick.dice)}, with a chance of {roughly(pick.success)}{supposing}"


@LIKELIEST_DICE.pressed
async def _take_the_likeliest(request: Request, number: str) -> None:
    await request.answer_last()
    campaign = await request.look(ATLANTIS)
    card = still_open(campaign, number)
    pick, pools, guess = await _likeliest(campaign, card)
    if not pick.success:
        await go_on(request, campaign, _TOO_FEW)
        return
    command = SetDice(number, write_dice(pick.dice), pools, Later(0, guess))
    await play_and_say(request, command, f"🎲 I put in #{number} {_odds(card, pick, guess)}.")


@JUST_ROLL.pressed
async def _just_roll(request: Request, challenge_id: str) -> None:
    """Make a roll on offer with the best skill that it calls for, or else the best of all."""
    await request.answer_last()
    campaign = await request.look(ATLANTIS)
    sheet, number = own_sheet(campaign), int(challenge_id)
    fitting = [fold(name) for each in campaign.view.challenges if each.id == number for name in each.skills]
    worths = {each.name: each.level * (2 if fold(each.name) in fitting else 1) for each in abilities_of(sheet)}
    skill = max(worths, key=worths.__getitem__, default=NO_SKILL)
    campaign = await request.rehearse(ATLANTIS, MeetChallenge(number, skill))
    card = last_card(campaign)
    pick, pools, guess = await _likeliest(campaign, card)
    if not pick.success:
        await go_on(request, campaign, _TOO_FEW)
        return
    said = f"🎲 {plain(sheet.name)} uses {plain(skill)} and {_odds(card, pick, guess)}."
    await play_and_say(request, MeetChallenge(number, skill, write_dice(pick.dice), pools), said)
