"""Spending points by form."""

from zlib import crc32

from timaeus_cogs.asks import Ask
from timaeus_cogs.atlantis import mending
from timaeus_cogs.atlantis.guide import GUIDE
from timaeus_cogs.atlantis.sheet_controls import SPEND_POINTS
from timaeus_cogs.atlantis.wording.creation import points_left, proposal
from timaeus_cogs.atlantis.wording.sheets import full_sheet
from timaeus_cogs.cards import lines
from timaeus_cogs.forms import Field, Form
from timaeus_cogs.markup import bold
from timaeus_rules.atlantis.abilities import check_budget, merge, read_abilities, spent, write_abilities
from timaeus_rules.atlantis.commands.characters import Edit, EditCharacter
from timaeus_rules.atlantis.drafts import Allowance, Draft, read_affinities
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.supports import complete
from timaeus_rules.atlantis.views import Sheet, View
from timaeus_rules.refusal import Refusal
from timaeus_service.sight import Sight

__all__ = ["SPEND_POINTS", "open_form", "own_sheet"]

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
            "History 12, Survival 3",
            "Raise a level, or add a line. One above 10 needs two (supports), which I can suggest.",
            required=False,
            long=True,
        ),
    ),
)


def own_sheet(sight: Sight[View]) -> Sheet:
    sheet = sight.view.sheet_of(sight.seat.id)
    if sheet is None:
        raise Refusal("You have no character. Make one with /character create, or name someone else's.")
    return sheet


def _mark(sheet: Sheet) -> str:
    """A name may not fit in a form's id, and the levels typed for one character must not land on another."""
    return f"{crc32(sheet.name.encode()):x}"


@SPEND_POINTS.pressed
async def open_form(ask: Ask) -> None:
    sight = await ask.glance(ATLANTIS)
    sheet = own_sheet(sight)
    affinities = write_abilities(sheet.affinities)
    filled = SPENDING(_mark(sheet), affinities=affinities, skills=write_abilities(sheet.skills, "\n"))
    intro = lines(
        f"{bold(sheet.name)}, aged {sheet.age}. {points_left(sheet.affinity_points, sheet.skill_points)}",
        "Until the campaign starts you can lower levels too, and 0 drops a skill."
        if sight.view.phase is Phase.SETUP
        else "Points keep until you spend them, and then do not come back.",
    )
    await ask.open(filled if filled.fits() else SPENDING(_mark(sheet), affinities=affinities), intro)


@SPENDING.submitted
async def _spend(ask: Ask, mark: str, affinities: str, skills: str) -> None:
    sight = await ask.look(ATLANTIS)
    sheet = own_sheet(sight)
    if _mark(sheet) != mark:
        raise Refusal(f"That form was not for {sheet.name}, whom you play now. Switch back with /character play.")
    allowance, draft = Allowance.of(sheet, sight.view), read_affinities(affinities)
    if len(draft.abilities) == len(sheet.affinities):
        inborn = draft.as_affinities(allowance.affinity_points)
    else:
        inborn = merge(sheet.affinities, read_abilities(affinities))
    wanted = merge(sheet.skills, read_abilities(skills))
    check_budget(wanted, "skill", allowance.skill_points)
    completed = complete(wanted, inborn, allowance, thrifty=True)
    if completed != wanted:
        suggested = write_abilities(completed, "\n")
        await ask.rehearse(ATLANTIS, EditCharacter(Edit(affinities=write_abilities(inborn), skills=suggested)))
        left = points_left(allowance.affinity_points - spent(inborn), allowance.skill_points - spent(completed))
        explanation = proposal(Draft(wanted), completed, inborn, left)
        typed = SPENDING(mark, affinities=affinities, skills=skills)
        if await mending.offer(ask, sight.campaign_id, typed, suggested, explanation):
            return
    sight = await ask.play(ATLANTIS, EditCharacter(Edit(affinities=write_abilities(inborn), skills=skills)))
    await ask.say(full_sheet(own_sheet(sight), sight), *GUIDE.next_steps(sight).buttons)
