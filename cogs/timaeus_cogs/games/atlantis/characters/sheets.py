"""The `/character` commands, which make, show, change and hand over characters."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.games.atlantis import suggestions, when_usable
from timaeus_cogs.games.atlantis.characters import creation, spending
from timaeus_cogs.games.atlantis.characters.creation import AFFINITIES, CHARACTER, SKILLS
from timaeus_cogs.games.atlantis.characters.heirs import take_up
from timaeus_cogs.games.atlantis.lookups import own_sheet, sheet_named
from timaeus_cogs.games.atlantis.my_turn import play_and_report
from timaeus_cogs.games.atlantis.tasks.commands import OPTIONS, PLANS, WHOSE
from timaeus_cogs.games.atlantis.wording.characters.sheets import full_sheet
from timaeus_cogs.games.atlantis.wording.tasks.queue import progress
from timaeus_cogs.games.atlantis.world import pages
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import plain
from timaeus_rules.atlantis.characters.origins import Origin
from timaeus_rules.atlantis.characters.people import CITY_NAME
from timaeus_rules.atlantis.commands.characters import cast
from timaeus_rules.atlantis.commands.characters.sheets import CreateCharacter, Edit, EditCharacter
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.world.arc import Law
from timaeus_rules.atlantis.world.headlines import headline
from timaeus_rules.atlantis.world.news import Moved, PlayerChanged
from timaeus_rules.atlantis.world.notices import Notice
from timaeus_rules.parsing.names import known, meant
from timaeus_rules.refusal import Refusal


@listed(subject=when_usable.CHARACTERS)
class CharacterCog(Cog, GroupCog, group_name="character", group_description="Characters and their sheets"):
    @app_commands.command()
    @app_commands.describe(
        name="Your character's name",
        age="20 or more. Each year gives 2 affinity points, 3 skill points and a starting die",
        affinities=f"Three, like: {AFFINITIES}",
        skills=f"Like: {SKILLS}",
        notes="Family, politics, looks",
        parents="In play: two, with a comma. For one who is no character, write human or Atlantean",
        heritage="In play, with no parents named: percent Atlantean",
        schooling="In play: by default Atlantean for three affinities, and otherwise human",
        place="In play: Atlantis, a colony, or elsewhere",
    )
    @app_commands.autocomplete(name=suggestions.newcomers, parents=suggestions.parents, place=suggestions.places)
    @listed(when=lambda campaign: campaign.view.may_create, while_paused=True)
    @answered
    async def create(
        self,
        request: Request,
        name: str | None = None,
        age: int | None = None,
        affinities: str | None = None,
        skills: str | None = None,
        notes: str = "",
        parents: str | None = None,
        heritage: int | None = None,
        schooling: Literal["atlantean", "incomplete", "human"] | None = None,
        place: str | None = None,
    ) -> None:
        """Make your character. Leave the options out for a form with ready-made kings."""
        filled = CHARACTER(name=name, age=age, affinities=affinities, skills=skills, notes=notes)
        if (origin := Origin(parents, heritage, schooling, place)) != Origin():
            if name is None or age is None:
                raise Refusal("With parents, heritage, schooling or place, give the name and age too.")
            await creation.create(request, CreateCharacter(name, age, affinities or "", skills or "", notes, origin))
        elif None in (name, age, affinities, skills):
            await creation.open_form(request, filled)
        else:
            request.typed = filled
            await CHARACTER.handler(request, **filled.values)

    @app_commands.command()
    @app_commands.describe(
        skills="New levels for some, like: History 12 (Philosophy, Dance), Survival 3",
        affinities="New levels for some, like: Dance 21, Physics 21",
        name="A new name",
        notes="Family, politics, looks",
        age="Only before the campaign starts",
        character=WHOSE,
    )
    @app_commands.autocomplete(character=suggestions.characters)
    @listed(when=when_usable.has_character, while_paused=True)
    @answered
    async def edit(
        self,
        request: Request,
        skills: str | None = None,
        affinities: str | None = None,
        name: str | None = None,
        notes: str | None = None,
        age: int | None = None,
        character: str | None = None,
    ) -> None:
        """Spend points, or change your character's name or notes. Leave the options out to get a form."""
        edit = Edit(name=name, age=age, affinities=affinities, skills=skills, notes=notes)
        if edit == Edit() and character is None:
            await spending.open_form(request)
            return
        campaign = await request.play(ATLANTIS, EditCharacter(edit, character))
        sheet = known(name or character or "", {each.name: each for each in campaign.view.sheets})
        await request.say(full_sheet(sheet or own_sheet(campaign), campaign))

    @app_commands.command()
    @app_commands.describe(name="Whose, living or dead; your own if left out")
    @app_commands.autocomplete(name=pages.names)
    @answered
    async def sheet(self, request: Request, name: str | None = None) -> None:
        """See anyone's character sheet."""
        campaign = await request.look(ATLANTIS)
        sheets = {sheet.name: sheet for sheet in campaign.view.sheets}
        if living := meant(name, sheets) if name else campaign.view.sheet_of(campaign.seat.id):
            await request.say(pages.with_page(full_sheet(living, campaign), campaign, living.name))
            return
        found = await pages.directory(request)
        own = (event.sheet.name for _, event in found.departed if not name and event.sheet.seat == campaign.seat.id)
        if not (name := pages.named(found, name, "There is no character") if name else next(own, None)):
            raise Refusal("You have no character. Make one with /character create, or name someone else's.")
        await request.say(await pages.sheet_or_page(request, found, name))

    @app_commands.command()
    @app_commands.describe(
        skill="A fitting skill of yours, or a statist whose medicine serves",
        dice="Like: 3d10 2d8. Your sheet shows the totals to aim for",
        pools=OPTIONS["pools"],
        modifiers=OPTIONS["modifiers"],
        plans=PLANS,
        character=WHOSE,
    )
    @app_commands.autocomplete(
        skill=suggestions.doctors,
        pools=suggestions.pools,
        modifiers=suggestions.modifiers,
        plans=suggestions.plans,
        character=suggestions.characters,
    )
    @listed(when=when_usable.can_act)
    @answered
    async def aging(
        self,
        request: Request,
        skill: str,
        dice: str,
        pools: str | None = None,
        modifiers: str | None = None,
        plans: str | None = None,
        character: str | None = None,
    ) -> None:
        """In the aftermath, roll a new total to keep against age."""
        await play_and_report(request, cast.RollAging(skill, dice, pools, modifiers, plans, character))

    @app_commands.command()
    @app_commands.describe(place="Atlantis, a colony, or elsewhere", character=WHOSE)
    @app_commands.autocomplete(place=suggestions.places, character=suggestions.characters)
    @listed(while_paused=False)
    @answered
    async def move(self, request: Request, place: str, character: str | None = None) -> None:
        """Change where your character lives."""
        campaign = await request.play(ATLANTIS, cast.Move(place, character))
        moved = next(each.news for each in campaign.told(Notice) if isinstance(each.news, Moved))
        sheet = sheet_named(campaign.view, moved.who)
        degenerates = sheet.affinities and moved.place != CITY_NAME and campaign.view.arc.holds(Law.DEGENERATION)
        risk = "Outside Atlantis, Degeneration grows and hastens old age: `/engine show` says how fast."
        await request.say(progress(campaign, plain(headline(moved, campaign.seats)), risk if degenerates else ""))

    @app_commands.command()
    @app_commands.describe(name="Another of yours, or one who has no player")
    @app_commands.autocomplete(name=suggestions.characters)
    @answered
    async def play(self, request: Request, name: str) -> None:
        """Switch your active character, or take up an heir. For another player's, they are asked."""
        await take_up(request, name)

    @app_commands.command()
    @app_commands.describe(name="One of yours; the GM can name any", player="Who takes over; nobody if left out")
    @app_commands.autocomplete(name=suggestions.characters)
    @answered
    async def give(self, request: Request, name: str, player: discord.User | None = None) -> None:
        """Hand a character to another player, or leave them without one."""
        campaign = await request.play_on(
            ATLANTIS,
            player or request.interaction.user,
            lambda seat: cast.GiveCharacter(name, seat if player else None),
        )
        changed = next(each.news for each in campaign.told(Notice) if isinstance(each.news, PlayerChanged))
        await request.say(
            progress(campaign, f"{plain(headline(changed, campaign.seats))} Their motivations go with them.")
        )
