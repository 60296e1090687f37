"""Spending points by form."""

from collections.abc import Sequence
from dataclasses import replace

from timaeus_cogs.games.atlantis.characters import skill_suggestions
from timaeus_cogs.games.atlantis.controls import SPEND_POINTS, name_mark
from timaeus_cogs.games.atlantis.lookups import own_sheet
from timaeus_cogs.games.atlantis.my_turn import my_turn
from timaeus_cogs.games.atlantis.wording.characters.creation import points_left, proposal
from timaeus_cogs.games.atlantis.wording.characters.sheets import full_sheet
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold, plain
from timaeus_cogs.ui.widgets.cards import lines
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_rules.atlantis.characters.abilities import Ability, check_budget, merge, spent, write_abilities
from timaeus_rules.atlantis.characters.drafts import Allowance, Draft, read_affinities, read_draft
from timaeus_rules.atlantis.characters.supports import complete, why_capped
from timaeus_rules.atlantis.commands.characters.sheets import Edit, EditCharacter
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.views import Sheet
from timaeus_rules.parsing.text import fold, listing
from timaeus_rules.refusal import Refusal

SPENDING = Form(
    "spend",
    "Spend points",
    (
        Field(
            "affinities", "Affinities", 300, about="Leave the levels out to share the points evenly.", required=False
        ),
        Field(
            "skills",
            "Skills",
            3500,
            about="Raise a level, or add a line like Survival 3. One above 10 needs supports, which I can suggest.",
            required=False,
            long=True,
        ),
    ),
)


@SPEND_POINTS.pressed
async def open_form(request: Request) -> None:
    campaign = await request.glance(ATLANTIS)
    sheet = own_sheet(campaign)
    affinities = write_abilities(sheet.affinities)
    filled = SPENDING(name_mark(sheet.name), affinities=affinities, skills=write_abilities(sheet.skills, "\n"))
    intro = lines(
        f"{bold(sheet.name)}, aged {sheet.age}. {points_left(sheet.affinity_points, sheet.skill_points)}",
        "Until the campaign starts you can lower levels too, and 0 drops a skill."
        if campaign.view.phase is Phase.SETUP
        else "Points keep until you spend them, and then do not come back. I show you the cost first.",
    )
    await request.open(filled if filled.fits() else SPENDING(name_mark(sheet.name), affinities=affinities), intro)


def _affinities(typed: str, sheet: Sheet, points: int, *, started: bool) -> tuple[Ability, ...]:
    """Share unspent points among affinities typed with no level. In play none is lowered, so the lowest come first."""
    draft = read_affinities(typed)
    if not started and len(draft.abilities) == len(sheet.affinities):
        return draft.as_affinities(points)
    levels = {fold(each.name): each for each in merge(sheet.affinities, _kept(draft, sheet.affinities).abilities)}
    blanks = [key for key in levels if key in map(fold, draft.blanks)]
    for _ in range(points - spent(levels.values()) if blanks else 0):
        lowest = min(blanks, key=lambda key: levels[key].level)
        levels[lowest] = levels[lowest].but(level=levels[lowest].level + 1)
    return tuple(levels.values())


def _kept(draft: Draft, held: Sequence[Ability]) -> Draft:
    """Return the draft, with its present level for each ability on the sheet that was typed without one."""
    levels = {fold(each.name): each.level for each in held}
    old = {name for name in draft.blanks if fold(name) in levels}
    abilities = (each.but(level=levels[fold(each.name)]) if each.name in old else each for each in draft.abilities)
    return Draft(tuple(abilities), draft.blanks - old)


def _nothing_spent(sheet: Sheet, draft: Draft, *, shared: bool) -> str:
    if shared and not sheet.affinity_points:
        cause = f"{plain(sheet.name)} has no affinity points left to share out. More come with each birthday."
    elif draft.blanks:
        cause = f"{plain(sheet.name)} has too few skill points left for {plain(listing(sorted(draft.blanks)))}."
    else:
        cause = "Every level is as it was. To spend points, type a higher level in place of the old one."
    return f"Nothing was spent. {cause} {points_left(sheet.affinity_points, sheet.skill_points)}"


@SPENDING.submitted
async def _spend(request: Request, mark: str, affinities: str, skills: str) -> None:
    campaign = await request.look(ATLANTIS)
    sheet = own_sheet(campaign)
    if name_mark(sheet.name) != mark:
        raise Refusal(f"That form was not for {sheet.name}, whom you play now. Switch back with /character play.")
    allowance = Allowance.of(sheet, campaign.view)
    inborn = _affinities(affinities, sheet, allowance.affinity_points, started=campaign.view.phase is not Phase.SETUP)
    typed = _kept(read_draft(skills), sheet.skills)
    draft = Draft(merge(sheet.skills, typed.abilities), typed.blanks)
    check_budget(draft.abilities, "skill", allowance.skill_points)
    completed = complete(draft.as_skills(allowance.skill_points), inborn, allowance, thrifty=True)
    completed = tuple(each for each in completed if each.level or each.name not in draft.blanks)
    left = points_left(allowance.affinity_points - spent(inborn), allowance.skill_points - spent(completed))
    if (inborn, completed) == (sheet.affinities, sheet.skills):
        levels = {each.name: each.level for each in completed}
        if capped := next((each for each in draft.abilities if each.level > levels.get(each.name, 0)), None):
            raise Refusal(f"{why_capped(capped, (*inborn, *completed))} {left.replace('*', '')}")
        again = [SPEND_POINTS(campaign.id)] if sheet.affinity_points or sheet.skill_points else []
        await request.say(_nothing_spent(sheet, draft, shared=bool(read_affinities(affinities).blanks)), *again)
        return
    if completed != draft.abilities:
        suggested = write_abilities(completed, "\n")
        await request.rehearse(ATLANTIS, EditCharacter(Edit(affinities=write_abilities(inborn), skills=suggested)))
        form = SPENDING(mark, affinities=affinities, skills=skills)
        if await skill_suggestions.offer(
            request, campaign.id, form, suggested, proposal(draft, completed, inborn, left)
        ):
            return
    edit = Edit(affinities=write_abilities(inborn), skills=write_abilities(typed.abilities))
    campaign = await request.play(ATLANTIS, EditCharacter(edit))
    await request.say(replace(full_sheet(own_sheet(campaign), campaign), buttons=my_turn(campaign).buttons))
