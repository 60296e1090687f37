"""The rolls that are made as soon as their dice are chosen: a roll on offer, and a roll against age."""

from timaeus_cogs.games.atlantis.controls import (
    AGING,
    MEET,
    RECONSIDER,
    TAKE_AND_ROLL,
)
from timaeus_cogs.games.atlantis.lookups import last_card, own_sheet
from timaeus_cogs.games.atlantis.tasks.hand_ins import open_roll_form, skill_labels
from timaeus_cogs.games.atlantis.tasks.picker import (
    DIFFICULTY,
    OWN_DICE,
    POOLS,
    WHICH_SKILL,
    Suggestion,
    check_fresh,
    fingerprint,
    named_pools,
    play_and_go_on,
    read_guess,
    with_holdings,
)
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold_phrase, plain
from timaeus_cogs.ui.widgets.cards import lines
from timaeus_cogs.ui.widgets.forms import Form
from timaeus_rules.atlantis.characters.abilities import NO_SKILL
from timaeus_rules.atlantis.characters.aging import write_threats
from timaeus_rules.atlantis.commands.characters.cast import RollAging
from timaeus_rules.atlantis.commands.tasks.challenges import MeetChallenge
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import AtlantisCommand
from timaeus_rules.atlantis.tasks.cards import Wait
from timaeus_rules.parsing.text import fold, listing

_AGE = "age"
"""This prefix and a year stand in a control's id for a roll against age, where a challenge's id would."""

ON_THE_SPOT = Form("on-the-spot", "Your roll", (WHICH_SKILL, DIFFICULTY, POOLS, OWN_DICE), comes_back=False)


def _command(subject: str, skill: str, dice: str | None = None, pools: str | None = None) -> AtlantisCommand:
    """Return the command for a challenge or a roll against age. It rolls at once, so play it only with its dice."""
    if subject.startswith(_AGE):
        return RollAging(skill, dice or "none", pools, year=int(subject.removeprefix(_AGE)))
    return MeetChallenge(int(subject), skill, dice, pools)


@MEET.pressed
async def _ask_for_skill(request: Request, challenge_id: str, **so_far: str) -> None:
    campaign = await request.rehearse(ATLANTIS, _command(challenge_id, NO_SKILL))
    challenge = next(each for each in campaign.view.challenges if each.id == int(challenge_id))
    fitting = (
        label for name, label in skill_labels(own_sheet(campaign)).items() if fold(name) in map(fold, challenge.skills)
    )
    note = (
        f"It calls for {plain(listing(challenge.skills, 'or'))}. Another skill counts half." if challenge.skills else ""
    )
    filled = ON_THE_SPOT(challenge_id, **{"skill": next(fitting, None)} | so_far)
    await open_roll_form(request, campaign, filled, with_holdings(campaign, lines(bold_phrase(challenge.what), note)))


@AGING.pressed
async def _ask_for_medicine(request: Request, **so_far: str) -> None:
    campaign = await request.rehearse(ATLANTIS, RollAging(NO_SKILL, "none"))
    sheet = own_sheet(campaign)
    intro = (
        f"This year it takes {write_threats(sheet.threats)}. The total is rolled in the aftermath and kept for as long "
        "as it serves, so aim higher if your skill allows. The skill must be one that could keep age off."
    )
    filled = ON_THE_SPOT(f"{_AGE}{campaign.view.year}", **{"skill": skill_labels(sheet).get("Medicine")} | so_far)
    await open_roll_form(request, campaign, filled, with_holdings(campaign, intro))


@RECONSIDER.pressed
async def _ask_again(request: Request, subject: str, guess: str, skill: str, mask: str, expected: str) -> None:
    campaign = await request.glance(ATLANTIS)
    skills = skill_labels(own_sheet(campaign))
    check_fresh((*campaign.view.usable_pools, *skills), expected)
    so_far = {"difficulty": guess, "skill": [*skills.values()][int(skill)], "pools": named_pools(campaign, mask)}
    if subject.startswith(_AGE):
        await _ask_for_medicine(request, **so_far)
    else:
        await _ask_for_skill(request, subject, **so_far)


@ON_THE_SPOT.submitted
async def _suggest_on_the_spot(
    request: Request, subject: str, skill: str, difficulty: str, pools: str, dice: str
) -> None:
    if dice.strip():
        await request.answer_last()
        await play_and_go_on(request, _command(subject, skill, dice, pools))
        return
    await request.acknowledge()
    campaign = await request.rehearse(ATLANTIS, _command(subject, skill))
    card = last_card(campaign)
    suggestion, skills = (
        Suggestion(campaign, card, read_guess(difficulty), pools),
        list(skill_labels(own_sheet(campaign))),
    )
    _, picks, answer = await suggestion.work_out()
    verb = "Hand in" if Wait.PHASE in card.waits else "Roll"
    choice = skills.index(card.skill or NO_SKILL), suggestion.mask, fingerprint((*campaign.view.usable_pools, *skills))
    await request.say(
        answer.after(f"{bold_phrase(card.what)}, with {plain(card.skill or 'no skill')}."),
        *(TAKE_AND_ROLL(campaign.id, subject, dice, *choice, label=f"{verb} {dice}") for dice in picks),
        RECONSIDER(campaign.id, subject, suggestion.guess, *choice),
    )


@TAKE_AND_ROLL.pressed
async def _roll(request: Request, subject: str, dice: str, skill: str, mask: str, expected: str) -> None:
    await request.answer_last()
    campaign = await request.look(ATLANTIS)
    skills = list(skill_labels(own_sheet(campaign)))
    check_fresh((*campaign.view.usable_pools, *skills), expected)
    await play_and_go_on(request, _command(subject, skills[int(skill)], dice, named_pools(campaign, mask)))
