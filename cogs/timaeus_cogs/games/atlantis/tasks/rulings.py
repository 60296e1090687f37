"""The GM's ladder and forms for ruling on a task, and a player's answers to what a ruling has changed."""

import asyncio
from dataclasses import replace

from timaeus_cogs.games.atlantis.controls import ALLOW, KEEP_DICE, RULE, RULING_FORM, RUNG, SORT_SKILL, name_mark
from timaeus_cogs.games.atlantis.lookups import abilities_of, still_open
from timaeus_cogs.games.atlantis.my_turn import go_on, play_and_say
from timaeus_cogs.games.atlantis.wording.tasks.ladder import ladder_card, scale_for
from timaeus_cogs.games.atlantis.wording.tasks.queue import (
    SCALES,
    assassinations,
    endings,
    life_at_stake,
    progress,
    rulings_made,
    rulings_owed,
    to_be_ruled,
)
from timaeus_cogs.games.atlantis.wording.tasks.rulings import sorted_as
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import split_message
from timaeus_cogs.ui.widgets.cards import lines, paragraphs
from timaeus_cogs.ui.widgets.forms import INTRO_LIMIT, Field, Form
from timaeus_rules.atlantis.actions import RESIST_AGE, SUPPORT
from timaeus_rules.atlantis.commands.characters.skill_kinds import SortSkill
from timaeus_rules.atlantis.commands.tasks.requests import KeepDice
from timaeus_rules.atlantis.commands.tasks.rulings import Amend, Nod, Rule
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import AtlantisCommand, Chore
from timaeus_rules.atlantis.tasks.cards import TaskCard, Wait
from timaeus_rules.atlantis.tasks.claims import MOST_CLAIMS
from timaeus_rules.atlantis.tasks.difficulty.precedents import KINDS_OF_RECORD, precedents, topics_near
from timaeus_rules.atlantis.tasks.modifiers import DECLINES, EDGES_AND_FLAWS, Kind, Modifier
from timaeus_rules.atlantis.tasks.orders.allowances import usual_difficulty
from timaeus_rules.atlantis.tasks.questions import SkillSorted
from timaeus_rules.atlantis.views import View
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import read_number
from timaeus_rules.refusal import Stale
from timaeus_service.core.view import CampaignView

_MINOR = "A minor action: a success is kept as a routine"
_DECLINES = {
    "A physical task: physical decline counts": Kind.PHYSICAL,
    "A mental task: mental decline counts": Kind.MENTAL,
    "No decline counts in this roll": Kind.NO_DECLINE,
}

_DIFFICULTY = Field(
    "difficulty",
    "Difficulty",
    4,
    "10",
    "Secret. Projects: 10 moderate, 20 hard, 30 impressive. Feats: 5 moderate, 10 hard. 0 needs no roll.",
)
_MODIFIERS = (
    Field("add", "Modifiers to add", 1000, "minor flaw: darkness", "Drama doubles a player's skill.", required=False),
    Field("strike", "Modifiers to strike", 1000, about="The others stand.", required=False, most=MOST_CLAIMS),
    Field("also", "What kind of task is it?", 200, about="Only if you would change that.", required=False, most=2),
)
RULING = Form("ruling", "Your ruling", (_DIFFICULTY, *_MODIFIERS))
NOD = Form("nod", "Its modifiers", _MODIFIERS)


def _as_struck(modifier: Modifier) -> str:
    if modifier.kind in EDGES_AND_FLAWS:
        return f"{modifier.kind}: {modifier.name}".rstrip(": ")
    return modifier.name or modifier.kind.value


def _declines(card: TaskCard, view: View) -> list[str]:
    """Return the other ways in which decline could count, if the task's character has any."""
    sheet = next((each for each in view.sheets if each.name == card.who), None)
    if not (sheet and (sheet.physical_decline or sheet.mental_decline)) or card.kind == RESIST_AGE.key:
        return []
    counted = [term.modifier.kind for term in card.reckoning.terms]
    return [label for label, kind in _DECLINES.items() if kind not in counted]


async def _show_ladder(
    request: Request, campaign: CampaignView[View], number: str, scale: str = "", said: str = ""
) -> None:
    view, card = campaign.view, still_open(campaign, number)
    records = await request.service.histories.on_topics(request.caller, topics_near(card.number), KINDS_OF_RECORD)
    like = precedents(card, view.tasks, (event for event, voided in records if not voided))
    others = len({*rulings_owed(campaign)} - {card.number, card.against})
    ladder = await asyncio.to_thread(ladder_card, campaign, card, like, scale or scale_for(view, card), others)
    lives = (
        f"{life_at_stake(each)}, and the actions may be rolled after your last ruling." for each in assassinations(view)
    )
    await request.say(ladder.after(lines(said, *lives)))


async def _rule_and_go_on(request: Request, command: AtlantisCommand, said: str = "") -> None:
    """Play a ruling, and answer with the next task's ladder, or after the last with My turn."""
    await request.answer_last()
    campaign = await request.play(ATLANTIS, command)
    said = lines(said, rulings_made(campaign), endings(campaign))
    if waiting := rulings_owed(campaign):
        await _show_ladder(request, campaign, str(waiting[0]), said=said)
    else:
        await go_on(request, campaign, said)


@RULE.pressed
async def _open_ladder(request: Request, number: str, scale: str = "") -> None:
    await _show_ladder(request, await request.look(ATLANTIS, chore=Chore.RULINGS), number, scale)


@RUNG.pressed
async def _take_rung(request: Request, number: str, revision: str, difficulty: str) -> None:
    await _rule_and_go_on(request, Rule(number, int(difficulty), revision=int(revision)))


@RULING_FORM.pressed
async def _ask_for_ruling(request: Request, number: str) -> None:
    """Open the ruling form. If the rules or another task give the difficulty, it asks only about modifiers."""
    campaign = await request.glance(ATLANTIS, chore=Chore.RULINGS)
    view, card = campaign.view, still_open(campaign, number)
    form = NOD if Wait.NOD in card.waits or card.resists or card.kind == SUPPORT.key else RULING
    choices = {
        "strike": [_as_struck(term.modifier) for term in card.reckoning.terms if term.modifier.kind not in DECLINES],
        "also": [_MINOR] * (card.can_be_minor and form is RULING) + _declines(card, view),
    }
    form = replace(form, fields=tuple(each for each in form.fields if choices.get(each.name, True)))
    by_the_rules = usual_difficulty(card) if card.difficulty is None else card.difficulty
    difficulty = view.difficulties.get(card.number, by_the_rules)
    filled = form(number, card.revision, difficulty=difficulty, also=_MINOR * card.routine)
    sides = (to_be_ruled(each, campaign.seats) for each in view.tasks if each.number in (card.number, card.against))
    intro = split_message(paragraphs(*sides), INTRO_LIMIT)[0]
    await request.open(filled, paragraphs(intro, SCALES if form.key == RULING.key else ""), choices)


def _with_decline(add: str, also: str) -> str:
    declines = (find(line, _DECLINES, "There is no choice") for line in also.splitlines() if line != _MINOR)
    return lines(add, *declines)


@RULING.submitted
async def _rule(
    request: Request, number: str, revision: str, difficulty: str, add: str, strike: str, also: str
) -> None:
    command = Rule(
        number,
        read_number(difficulty, "A difficulty"),
        _with_decline(add, also),
        strike,
        revision=int(revision),
        minor=_MINOR in also.splitlines(),
    )
    await _rule_and_go_on(request, command)


@NOD.submitted
async def _amend(request: Request, number: str, revision: str, add: str, strike: str, also: str) -> None:
    if add.strip() or strike.strip() or also.strip():
        command = Amend(number, _with_decline(add, also), strike, revision=int(revision))
        await _rule_and_go_on(request, command, f"The modifiers of #{number} are amended.")
    else:
        await allow(request, number, revision)


@ALLOW.pressed
async def allow(request: Request, number: str, revision: str = "") -> None:
    await _rule_and_go_on(request, Nod(number, int(revision) if revision else None), "The modifiers stand.")


@KEEP_DICE.pressed
async def _keep_dice(request: Request, number: str, skill: str) -> None:
    await request.answer_last()
    await play_and_say(request, KeepDice(number, int(skill)), f"You keep the dice of #{number}.")


@SORT_SKILL.pressed
async def _sort_skill(request: Request, who: str, physical: str, skill: str) -> None:
    sheets = (each for each in (await request.look(ATLANTIS)).view.sheets if name_mark(each.name) == who)
    found = ((sheet, each) for sheet in sheets for each in abilities_of(sheet))
    names = next(((sheet.name, each.name) for sheet, each in found if name_mark(each.name) == skill), None)
    if names is None:
        raise Stale("That skill is on no sheet any more.")
    campaign = await request.play(ATLANTIS, SortSkill(*names, physical=bool(int(physical))))
    await request.say(progress(campaign, sorted_as(campaign.told(SkillSorted)[0])))
