"""`/character`."""

from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.asks import Ask, Cog, answered
from timaeus_cogs.atlantis import suggestions
from timaeus_cogs.atlantis.controls import NEW_CHARACTER
from timaeus_cogs.atlantis.guide import GUIDE
from timaeus_cogs.atlantis.wording.sheets import full_sheet
from timaeus_cogs.cards import lines
from timaeus_cogs.forms import Field, Filled, Form
from timaeus_cogs.markup import bold
from timaeus_rules.atlantis.commands.characters import NOTES_LIMIT, CreateCharacter, Edit, EditCharacter
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.views import Sheet, View
from timaeus_rules.names import find
from timaeus_rules.refusal import Refusal
from timaeus_rules.text import NAME_LIMIT, read_number
from timaeus_service.sight import Sight

AFFINITIES = "Dance 20, Alchemy 20, Physics 20"
SKILLS = "Politics 20 (History, Philosophy), History 10, Philosophy 10"

CHARACTER = Form(
    "character",
    "Your philosopher king",
    (
        Field("name", "Name", NAME_LIMIT),
        Field("age", "Age", 6, "30", "Each year gives 2 affinity points, 3 skill points and a starting die."),
        Field(
            "affinities",
            "Three inborn affinities",
            300,
            AFFINITIES,
            "The highest is at most half as much again as the lowest. Philosophy is never one.",
        ),
        Field(
            "skills",
            "Skills",
            3500,
            SKILLS,
            "One above 10 names two supports, and is at most 10 above the lower. Unspent points keep.",
            required=False,
            long=True,
        ),
        Field("notes", "Family, politics, looks", NOTES_LIMIT, required=False, long=True),
    ),
)


def _own_sheet(sight: Sight[View]) -> Sheet:
    sheet = sight.view.sheet_of(sight.seat.id)
    if sheet is None:
        raise Refusal("You have no character. Make one with /character create, or name someone else's.")
    return sheet


async def _open_form(ask: Ask, filled: Filled) -> None:
    sight = await ask.glance(ATLANTIS)
    if sheet := sight.view.sheet_of(sight.seat.id):
        raise Refusal(f"You already play {sheet.name}. Change their sheet with /character edit.")
    await ask.open(filled)


@NEW_CHARACTER.pressed
async def _new_character(ask: Ask) -> None:
    await _open_form(ask, CHARACTER())


@CHARACTER.submitted
async def _create(ask: Ask, name: str, age: str, affinities: str, skills: str, notes: str) -> None:
    command = CreateCharacter(name, read_number(age, "A character's age"), affinities, skills, notes)
    sight = await ask.play(ATLANTIS, command)
    await ask.say(lines(f"{bold(_own_sheet(sight).name)} enters the story.", GUIDE.next_steps(sight).body))


class CharacterCog(Cog, GroupCog, group_name="character", group_description="Characters and their sheets"):
    @app_commands.command()
    @app_commands.describe(
        name="Your character's name",
        age="20 or more. Each year gives 2 affinity points, 3 skill points and a starting die",
        affinities=f"Three, like: {AFFINITIES}",
        skills=f"Like: {SKILLS}",
        notes="Family, politics, looks",
    )
    @answered
    async def create(
        self,
        ask: Ask,
        name: str | None = None,
        age: int | None = None,
        affinities: str | None = None,
        skills: str | None = None,
        notes: str = "",
    ) -> None:
        """Make your character. Leave the options out to get a form."""
        filled = CHARACTER(name=name, age=age, affinities=affinities, skills=skills, notes=notes)
        if None in (name, age, affinities, skills):
            await _open_form(ask, filled)
        else:
            ask.typed = filled
            await _create(ask, **filled.values)

    @app_commands.command()
    @app_commands.describe(
        skills="New levels for some, like: History 12 (Philosophy, Dance), Survival 3",
        affinities="New levels for some, like: Dance 21, Physics 21",
        name="A new name",
        notes="Family, politics, looks",
        age="Only before the campaign starts",
    )
    @answered
    async def edit(
        self,
        ask: Ask,
        skills: str | None = None,
        affinities: str | None = None,
        name: str | None = None,
        notes: str | None = None,
        age: int | None = None,
    ) -> None:
        """Spend points, or change your character's name or notes."""
        edit = Edit(name=name, age=age, affinities=affinities, skills=skills, notes=notes)
        sight = await ask.play(ATLANTIS, EditCharacter(edit))
        await ask.say(full_sheet(_own_sheet(sight), sight))

    @app_commands.command()
    @app_commands.describe(name="Whose; your own if left out")
    @app_commands.autocomplete(name=suggestions.characters)
    @answered
    async def sheet(self, ask: Ask, name: str | None = None) -> None:
        """See anyone's character sheet."""
        sight = await ask.look(ATLANTIS)
        sheets = {sheet.name: sheet for sheet in sight.view.sheets}
        await ask.say(full_sheet(find(name, sheets, "There is no character") if name else _own_sheet(sight), sight))
