"""Making a character: the ready-made kings, the form, and what follows it."""

from dataclasses import replace

from timaeus_cogs.games.atlantis.characters import skill_suggestions
from timaeus_cogs.games.atlantis.controls import ADD_MOTIVATION, NEW_CHARACTER, SPEND_POINTS, name_mark
from timaeus_cogs.games.atlantis.my_turn import my_turn
from timaeus_cogs.games.atlantis.wording.characters import creation as wording
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import plain
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import paragraphs
from timaeus_cogs.ui.widgets.forms import Field, Filled, Form
from timaeus_rules.atlantis.characters.abilities import check_budget, spent, write_abilities
from timaeus_rules.atlantis.characters.drafts import Allowance, read_affinities, read_draft
from timaeus_rules.atlantis.characters.kings import KINGS, King, taken_names
from timaeus_rules.atlantis.characters.people import MOST_AFFINITIES, Newcomer
from timaeus_rules.atlantis.characters.supports import complete
from timaeus_rules.atlantis.commands.characters.sheets import NOTES_LIMIT, AskForSheet, CreateCharacter
from timaeus_rules.atlantis.events import CharacterShown
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.lookup import OLDEST
from timaeus_rules.atlantis.views import View
from timaeus_rules.parsing.text import NAME_LIMIT, check_range, fold, listing, read_number
from timaeus_rules.refusal import Refusal
from timaeus_service.core.view import CampaignView

AFFINITIES = "Dance 20, Alchemy 20, Physics 20"
SKILLS = "Politics 20 (History, Philosophy), History 10, Philosophy 10"

PICK_KING = Button("king", "From scratch")

_SHEET = (
    Field("name", "Name", NAME_LIMIT),
    Field(
        "age",
        "Age",
        6,
        "30",
        "A king is 20 or more. Each year gives 2 affinity points, 3 skill points and a starting die.",
    ),
    Field(
        "affinities",
        "Three inborn affinities",
        300,
        "Dance, Alchemy, Physics",
        "Any gifts but Philosophy. Leave the levels out, and I share the points evenly.",
    ),
    Field(
        "skills",
        "Skills",
        3500,
        "Politics 20, History 10, Sailing 5",
        "Any subjects. One above 10 rests on two others, in brackets, which I can suggest. Spare points keep.",
        required=False,
        long=True,
    ),
)
CHARACTER = Form(
    "character",
    "Your philosopher king",
    (*_SHEET, Field("notes", "Family, politics, looks", NOTES_LIMIT, required=False, long=True)),
)
"""When the form is filled in from a king, its arguments are the king's key and the age that the levels fit."""
QUICK_CHARACTER = Form(
    "quick-character",
    "Your philosopher king",
    (
        Field("king", "Start from a ready-made king", 100, about="It fills in what you leave blank.", required=False),
        *(replace(each, required=False) for each in _SHEET),
    ),
)
"""A form holds only five fields, so the menu of kings takes the place of the notes."""


def _newcomer(campaign: CampaignView[View], mark: str = "") -> Newcomer | None:
    """Return the viewer's newcomer whose name has this mark, or else the first that the viewer has introduced."""
    own = [each for each in campaign.view.newcomers if each.seat == campaign.seat.id]
    return max(own, key=lambda each: name_mark(each.name) == mark, default=None)


def _read_age(typed: str) -> int:
    return check_range(read_number(typed, "A character's age"), "A character's age", 0, OLDEST)


def _levels(king: King, age: int, view: View) -> dict[str, str]:
    affinities, skills = king.abilities(Allowance.at(age, view))
    return {"affinities": write_abilities(affinities), "skills": write_abilities(skills, "\n")}


def _from_king(king: King, campaign: CampaignView[View], mark: str = "") -> Filled:
    newcomer = _newcomer(campaign, mark)
    name, age = (newcomer.name, newcomer.age) if newcomer else (king.free_name(campaign.view), king.age)
    return CHARACTER(king.key, age, name=name, age=age, notes=king.line, **_levels(king, age, campaign.view))


def _blank(form: Form, campaign: CampaignView[View], mark: str = "") -> Filled:
    newcomer = _newcomer(campaign, mark)
    return form(name=newcomer.name, age=newcomer.age) if newcomer else form()


async def open_form(request: Request, filled: Filled) -> None:
    campaign = await request.rehearse(ATLANTIS, AskForSheet())
    if any(filled.values.values()):
        await request.open(filled)
    else:
        await request.open(
            _blank(QUICK_CHARACTER, campaign), choices={"king": [*map(wording.king_choice, KINGS.values())]}
        )


@NEW_CHARACTER.pressed
async def _show_kings(request: Request, mark: str = "") -> None:
    await request.acknowledge()
    campaign = await request.rehearse(ATLANTIS, AskForSheet())
    whose = [mark] if mark else []
    kings = (PICK_KING(campaign.id, king.key, *whose, label=wording.king_label(king)) for king in KINGS.values())
    await request.say(wording.gallery(_newcomer(campaign, mark)), *kings, PICK_KING(campaign.id, "", *whose))


@PICK_KING.pressed
async def _pick_king(request: Request, key: str = "", mark: str = "") -> None:
    campaign = await request.rehearse(ATLANTIS, AskForSheet())
    await request.open(_from_king(KINGS[key], campaign, mark) if key in KINGS else _blank(CHARACTER, campaign, mark))


@QUICK_CHARACTER.submitted
async def _fill_blanks(request: Request, king: str, **typed: str) -> None:
    """Fill in the blanks from the chosen king, and go on as the full form, since a reopened form has no menu."""
    given = {name: text for name, text in typed.items() if text.strip()}
    chosen = next((each for each in KINGS.values() if wording.king_choice(each) == king), None)
    if not (chosen or given):
        await _show_kings(request)
        return
    request.typed = CHARACTER(**typed, notes="")
    if chosen:
        ready = _from_king(chosen, await request.look(ATLANTIS), name_mark(typed["name"]))
        request.typed = replace(ready, values={**ready.values, **given})
    elif missing := [name for name in ("name", "age", "affinities") if name not in given]:
        raise Refusal(f"With no ready-made king chosen, I need the {listing(missing)} too.")
    await _submit(request, *request.typed.arguments, **request.typed.values)


def _refitted(king: King, fitted_to: int, typed: dict[str, str], campaign: CampaignView[View]) -> Filled:
    """Return the form with the king's unedited levels fitted to the typed age, and a new name if theirs was taken."""
    age, view, newcomer = _read_age(typed["age"]), campaign.view, _newcomer(campaign, name_mark(typed["name"]))
    then, now = _levels(king, fitted_to, view), _levels(king, age, view)
    changes = {field: now[field] for field in now if fold(typed[field]) == fold(then[field])}
    name = typed["name"]
    if name in king.names and fold(name) in taken_names(view) and not (newcomer and newcomer.name == name):
        changes["name"] = king.free_name(view)
    return CHARACTER(king.key, age, **typed | changes)


@CHARACTER.submitted
async def _submit(request: Request, key: str = "", fitted_to: str = "", **typed: str) -> None:
    await request.answer_last()
    campaign = await request.look(ATLANTIS)
    request.typed = filled = (
        _refitted(KINGS[key], int(fitted_to), typed, campaign) if key in KINGS else CHARACTER(**typed)
    )
    name, age, notes = filled.values["name"], _read_age(typed["age"]), typed["notes"]
    allowance = Allowance.at(age, campaign.view)
    affinities = read_affinities(filled.values["affinities"]).as_affinities(allowance.affinity_points)
    if len(affinities) != MOST_AFFINITIES:
        raise Refusal(
            f"A philosopher king has three affinities, and this sheet has {len(affinities)}. "
            "Name three, with commas, like Dance, Alchemy, Physics."
        )
    draft = read_draft(filled.values["skills"])
    unskilled = CreateCharacter(name, age, write_abilities(affinities), "", notes)
    try:
        check_budget(draft.abilities, "skill", allowance.skill_points)
    except Refusal as overspent:
        raise await _with_other_faults(request, unskilled, overspent) from None
    skills = complete(draft.as_skills(allowance.skill_points), affinities, allowance)
    if skills != draft.abilities:
        await request.rehearse(ATLANTIS, replace(unskilled, skills=write_abilities(skills)))
        left = wording.points_left(
            allowance.affinity_points - spent(affinities), allowance.skill_points - spent(skills)
        )
        explanation = wording.proposal(draft, skills, affinities, left)
        if await skill_suggestions.offer(request, campaign.id, filled, write_abilities(skills, "\n"), explanation):
            return
    renamed = f"{plain(typed['name'])} was taken. `/character edit` changes a name." if name != typed["name"] else ""
    await create(request, replace(unskilled, skills=write_abilities(draft.abilities)), key, renamed)


async def _with_other_faults(request: Request, unskilled: CreateCharacter, fault: Refusal) -> Refusal:
    """Return the skills' fault together with any other in the sheet, so that one correction can mend both."""
    try:
        await request.rehearse(ATLANTIS, unskilled)
    except Refusal as other:
        return Refusal(f"{other}\n{fault}")
    return fault


async def create(request: Request, command: CreateCharacter, king: str = "", remark: str = "") -> None:
    """Make a character and lead on to a motivation. `king` is the key of the ready-made king that they began as."""
    campaign = await request.play(ATLANTIS, command)
    sheet = campaign.told(CharacterShown)[0].sheet
    entrance = wording.entrance(sheet, remark)
    if sheet.seat is None:
        steps = my_turn(campaign)
        await request.say(paragraphs(entrance, steps.body), *steps.buttons)
        return
    spending = [SPEND_POINTS(campaign.id)] if sheet.affinity_points or sheet.skill_points else []
    answer = paragraphs(entrance, wording.call_for_motivation(sheet))
    await request.say(answer, ADD_MOTIVATION(campaign.id, king), *spending)
