"""Handing in an action or a roll by menu and form. Each form leads straight to suggested dice."""

import re
from collections.abc import Sequence
from dataclasses import replace

from timaeus_cogs.games.atlantis.controls import (
    ASK_FOR_ROLL,
    ASK_FOR_SEALED_ROLL,
    DECLARE,
    DECLARE_SEALED,
    RESIST,
    TRY_PROJECT,
    WORK_ON_PROJECT,
)
from timaeus_cogs.games.atlantis.lookups import BEFORE_THE_ROLL, abilities_of, action_of, dice_in, own_sheet
from timaeus_cogs.games.atlantis.my_turn import go_on
from timaeus_cogs.games.atlantis.tasks.picker import (
    DIFFICULTY,
    POOLS,
    WHICH_SKILL,
    chosen_pools,
    pools_for,
    read_guess,
    suggest,
    ticked,
)
from timaeus_cogs.games.atlantis.tasks.projects import marked_project, project_list
from timaeus_cogs.games.atlantis.wording.tasks.cards import kind_name
from timaeus_cogs.games.atlantis.wording.tasks.queue import endings, progress
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import length, plain
from timaeus_cogs.ui.widgets.buttons import MOST_OPTIONS
from timaeus_cogs.ui.widgets.cards import lines
from timaeus_cogs.ui.widgets.forms import Field, Filled, Form
from timaeus_rules.atlantis.actions import ASSASSINATE, KINDS, PROJECT, RESIST_ENGINE
from timaeus_rules.atlantis.characters.abilities import NO_SKILL
from timaeus_rules.atlantis.characters.kings import taken_names
from timaeus_rules.atlantis.commands.tasks.actions import DeclareAction
from timaeus_rules.atlantis.commands.tasks.requests import Attempt, RequestTask
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import AtlantisCommand
from timaeus_rules.atlantis.tasks.cards import TaskCard
from timaeus_rules.atlantis.tasks.claims import project_label
from timaeus_rules.atlantis.tasks.modifiers import EDGES_AND_FLAWS, Kind, Modifier
from timaeus_rules.atlantis.tasks.verdicts import HARDEST
from timaeus_rules.atlantis.views import ProjectView, Sheet, View
from timaeus_rules.parsing.dice import write_dice
from timaeus_rules.parsing.lists import read_names, write_name
from timaeus_rules.parsing.names import known
from timaeus_rules.parsing.text import fold, shorten
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.spoilers import veil
from timaeus_service.core.view import CampaignView

_LONGEST_DEED = 200
_LONGEST_ABOUT = 100
_MOST_PROJECTS = 6

_SCENE_LEFT_OUT = "long-scene"
"""In a form's id, this says that the action's scene was too long for the form, and so has not been emptied."""

_SEALED = "sealed"
"""In a form's id, this says that what it hands in is sealed."""
_STORY = Field(
    "story",
    "What do you do?",
    about="The first sentence is the deed. Any more is its scene.",
    long=True,
    takes_post=True,
    before_post="the deed",
)
_HELP = Field(
    "modifiers", "What helps?", 1000, about="Each adds a tenth, if it is relevant.", required=False, long=True, most=10
)
_TARGET = Field("target", "Aimed at what?", 200, required=False)
_TARGET_HINTS = {
    "found-colony": ("The colony's name", "{name}"),
    "modify-conditions": ("The means that you put in place", "A fleet"),
    "introduce": ("A name and an age, which is 0 for a newborn", "{name}, 17"),
    "preparations": ("Leave it empty. For a plan to do harm, write: destructive", None),
    "influence-city": ("Leave it empty, or name the task: Ice, or found-colony: Mu", None),
    "destroy-atlantis": ("Your share of the difficulty of 100. Leave it empty for all that is left", None),
}
_SPARE_NAMES = ("Kleito", "Melite", "Thera", "Erytheia", "Azaes", "Mestor", "Leukippe", "Ampheres", "Evaimon")

ACTION = Form("action", "Your action", (_STORY, WHICH_SKILL, _HELP, DIFFICULTY, POOLS))
AIMED_ACTION = Form("aimed-action", "Your action", (_TARGET, _STORY, WHICH_SKILL, _HELP, POOLS))
TASK = Form("task", "Your roll", (_STORY, WHICH_SKILL, _HELP, DIFFICULTY, POOLS))


def read_story(story: str) -> tuple[str, str]:
    """Return the deed and its scene. A deed that is too long or has a spoiler is left whole in the scene."""
    story = story.strip()
    deed = _first_sentence(veil(story).partition("\n")[0])
    if len(deed) > _LONGEST_DEED or not story.startswith(deed):
        return shorten(deed, _LONGEST_DEED), story
    return deed, story[len(deed) :].strip()


def _first_sentence(line: str) -> str:
    """Return a line's first sentence. The full stop of "Dr." or of "1." ends none, and nor does one inside emphasis."""
    from sentencex import segment

    sentence = ""
    for piece in segment("en", line):
        sentence += piece
        if re.search(r"[^\W\d]", sentence) and not len(re.findall(r"\*+", sentence)) % 2:
            closed = re.match(r".*?[.!?…]\*+(?=\s)", sentence)
            return closed[0] if closed else sentence.rstrip()
    return line.rstrip()


def skill_labels(sheet: Sheet) -> dict[str, str]:
    """Return the label of each affinity and skill by its name, with the highest first."""
    ranked = sorted(abilities_of(sheet), key=lambda each: -each.level)
    return {each.name: f"{each.name} {each.level}" for each in ranked} | {NO_SKILL: NO_SKILL}


def _projects(view: View, sheet: Sheet) -> list[ProjectView]:
    """Return the projects, with the character's own first."""
    return sorted(view.projects, key=lambda each: each.holder != sheet.name)


async def open_roll_form(
    request: Request,
    campaign: CampaignView[View],
    filled: Filled,
    intro: str = "",
    targets: Sequence[str] = (),
    also: Sequence[str] = (),
) -> None:
    """Open a form with menus from the viewer's sheet.

    A king's city is ticked as a help, unless it is a target, and so are the helps in `also`.
    """
    view, sheet = campaign.view, own_sheet(campaign)
    skills = skill_labels(sheet)
    backers = (each for each in view.statists if each.supports and (sheet.king or each.name not in view.places))
    helps = {each.name: f"{each.name} {each.potency}" for each in backers} | skills
    choices = {
        "skill": list(skills.values()) if len(skills) <= MOST_OPTIONS else [],
        "modifiers": [
            *filled.values.get("modifiers", "").splitlines(),
            *(project_label(each.name, each.years) for each in _projects(view, sheet)[:_MOST_PROJECTS] if each.years),
            *(label for name, label in helps.items() if name != NO_SKILL and int(label.split()[-1]) >= 10),
            *also,
        ],
        "pools": pools_for(campaign, sheet.name),
        "target": targets,
    }
    if campaign.scene and campaign.scene.private:
        intro = lines("🔒 This is a private scene, so only its cast and the GM will know of this.", intro)
    home = "" if sheet.place in targets else helps.get(sheet.place, "")
    values = {"pools": ticked(campaign, sheet.name), "modifiers": home, **filled.values}
    values["modifiers"] = lines(*dict.fromkeys([*values["modifiers"].splitlines(), *also]))
    await request.open(replace(filled, values=values), intro, choices)


def _attempt(story: str, skill: str, modifiers: str, difficulty: str) -> Attempt:
    what, scene = read_story(story)
    helps = "\n".join(each for each in modifiers.splitlines() if each != skill)
    return Attempt(what, modifiers=helps, scene=scene, guess=read_guess(difficulty))


async def _hand_in(request: Request, command: AtlantisCommand, what: str, pools: str) -> None:
    await request.answer_last()
    campaign = await request.play(ATLANTIS, command)
    request.typed = None
    own = (
        card
        for card in reversed(campaign.view.tasks)
        if card.seat == campaign.seat.id and fold(card.what) == fold(what)
    )
    if card := next(own, None):
        kept = write_dice(dice_in(card))
        dice = f"It keeps its {kept}, unless you choose others." if card.offers else "Now choose its dice."
        sign, how = ("🔒", ", in secret") if card.secret else ("📝", "")
        intro = lines(f"{sign} #{card.number} is handed in{how}. {dice}", endings(campaign))
        await suggest(request, campaign, card, None, pools, intro)
    else:
        await request.say(progress(campaign))


@DECLARE_SEALED.pressed
async def _ask_for_sealed_action(request: Request, key: str) -> None:
    await _ask_for_action(request, key, sealed=True)


@WORK_ON_PROJECT.pressed
@TRY_PROJECT.pressed
async def _ask_for_action_on_project(request: Request, mark: str, key: str = PROJECT.key) -> None:
    await _ask_for_action(request, key, project_mark=mark)


@DECLARE.pressed
async def _ask_for_action(request: Request, key: str, *, sealed: bool = False, project_mark: str = "") -> None:
    campaign, kind = await request.glance(ATLANTIS), KINDS[key]
    project = marked_project(campaign.view, project_mark) if project_mark else None
    if kind is PROJECT and not campaign.view.projects:
        await request.acknowledge()
        await request.say(project_list(campaign))
        return
    sheet = own_sheet(campaign)
    if campaign.view.phase not in BEFORE_THE_ROLL:
        raise Refusal("This year's actions have been rolled. Declare again when the next year opens.")
    old = action_of(campaign.view, sheet.name)
    targets = campaign.view.open_actions(sheet.name).get(key, [])
    if kind is RESIST_ENGINE:
        forces = campaign.view.rise_difficulties()
        targets.sort(key=lambda each: forces.get(each, HARDEST))
    so_far = _so_far(campaign, old, sheet) if old else {}
    marks = [_SCENE_LEFT_OUT] if old and old.scene and so_far["story"] == old.what else []
    marks += [_SEALED] * sealed
    title = "🔒 " * bool(sealed or (old and old.secret)) + kind_name(key)
    if old and old.kind == key:
        so_far["target"] = known(old.target, {each: each for each in targets}) or ("" if targets else old.target)
    elif len(targets) == 1 or (targets and kind is not ASSASSINATE):
        so_far["target"] = targets[0]
    form = AIMED_ACTION if kind.takes_target else ACTION
    fields = tuple(_target(key, campaign.view) if each is _TARGET else each for each in form.fields)
    also = (project_label(project.name, project.years),) if project else ()
    if kind is PROJECT:
        targets = [each.name for each in _projects(campaign.view, sheet)]
        so_far["target"] = (
            project.name if project else known(so_far.get("target", ""), {t: t for t in targets}) or targets[0]
        )
        fields = (replace(_TARGET, label="Which project?", required=True), _STORY, WHICH_SKILL)
    filled = replace(form, title=title, fields=fields)(key, *marks, **so_far)
    await open_roll_form(request, campaign, filled, targets=targets, also=also)


def _target(key: str, view: View) -> Field:
    """Return the target field with an example that would be accepted. With no example it is optional, or a menu."""
    name = next((each for each in _SPARE_NAMES if fold(each) not in taken_names(view)), None)
    about, example = _TARGET_HINTS.get(key, (None, None))
    if key == RESIST_ENGINE.key and (forces := view.rise_difficulties()):
        each_force = ", ".join(f"{rise} {force}" for rise, force in forces.items())
        about = shorten(f"A long shot, unless your skill is above its difficulty: {each_force}", _LONGEST_ABOUT)
    hint = example.format(name=name) if example and name else None
    return replace(_TARGET, about=about, example=hint, required=bool(example) or KINDS[key].needs_listed_target)


def _so_far(campaign: CampaignView[View], old: TaskCard, sheet: Sheet) -> dict[str, str]:
    """Return the form's values for an action already declared. A scene too long for the form is left out, and kept."""
    story = f"{old.what}\n{old.scene}".strip()
    named = (term.modifier for term in old.reckoning.terms if not term.modifier.automatic)
    modifiers = (_written(each) for each in named if each.kind is not Kind.DRAMA)
    return {
        "story": story if length(story) <= _STORY.limit else old.what,
        "skill": skill_labels(sheet).get(old.skill, NO_SKILL),
        "modifiers": "\n".join(modifiers),
        "difficulty": str(campaign.view.guesses.get(old.number, "")),
        "pools": chosen_pools(old, old.seat) or ticked(campaign, old.who),
    }


def _written(modifier: Modifier) -> str:
    """Return a modifier as a player would type it."""
    if modifier.kind in EDGES_AND_FLAWS:
        return f"{modifier.kind}: {modifier.name}".rstrip(": ")
    if modifier.kind is Kind.PREPARATION:
        return project_label(modifier.name, modifier.amount) if modifier.name else f"{modifier.amount} {modifier.kind}"
    if modifier.kind is Kind.MEASURE:
        whole = write_name(modifier.name) if read_names(modifier.name) == [modifier.name] else f'"{modifier.name}"'
        return f"{whole} {modifier.amount}"
    return f"{modifier.name} {modifier.amount}" if modifier.name else modifier.kind.value


@ACTION.submitted
@AIMED_ACTION.submitted
async def _declare(
    request: Request,
    kind: str,
    *marks: str,
    story: str,
    skill: str,
    modifiers: str,
    pools: str,
    target: str = "",
    difficulty: str = "",
) -> None:
    attempt = _attempt(story, skill, modifiers, difficulty)
    if _SCENE_LEFT_OUT in marks and not attempt.scene:
        attempt = replace(attempt, scene=None)
    if kind == PROJECT.key:
        await request.answer_last()
        campaign = await request.play(ATLANTIS, DeclareAction(kind, attempt, skill, target))
        await go_on(request, campaign, f"🏛️ This year goes to {plain(target)}, and needs no dice.")
        return
    command = DeclareAction(kind, attempt, skill, target, sealed=_SEALED in marks or None)
    await _hand_in(request, command, attempt.what, pools)


@ASK_FOR_ROLL.pressed
async def _ask_for_task(request: Request) -> None:
    await open_roll_form(request, await request.rehearse(ATLANTIS, RequestTask(Attempt("…"), NO_SKILL)), TASK(0))


@ASK_FOR_SEALED_ROLL.pressed
async def _ask_for_sealed_task(request: Request) -> None:
    campaign = await request.rehearse(ATLANTIS, RequestTask(Attempt("…"), NO_SKILL))
    await open_roll_form(request, campaign, replace(TASK, title="🔒 Your sealed roll")(0, _SEALED))


@RESIST.pressed
async def _ask_for_resistance(request: Request, number: str) -> None:
    campaign = await request.rehearse(ATLANTIS, RequestTask(Attempt("…"), NO_SKILL, number))
    await open_roll_form(request, campaign, replace(TASK, title=f"Resist #{number} with a higher total")(number))


@TASK.submitted
async def _request(
    request: Request, against: str, *marks: str, story: str, skill: str, modifiers: str, difficulty: str, pools: str
) -> None:
    attempt = _attempt(story, skill, modifiers, difficulty)
    command = RequestTask(attempt, skill, against if int(against) else None, sealed=_SEALED in marks)
    await _hand_in(request, command, attempt.what, pools)
