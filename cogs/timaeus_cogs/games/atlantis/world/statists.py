"""The `/statist` commands, for the persons, communities and cities that have no sheet."""

from typing import Literal

from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.games.atlantis import suggestions, when_usable
from timaeus_cogs.games.atlantis.my_turn import play_and_report
from timaeus_cogs.games.atlantis.tasks.commands import OPTIONS, TARGET, kinds
from timaeus_cogs.ui.emojis import typed_emoji
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_rules.atlantis.commands.characters.motivations import KeepForStatist
from timaeus_rules.atlantis.commands.tasks.requests import Attempt
from timaeus_rules.atlantis.commands.tasks.statists import AddStatist, Delegate
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Chore


@listed(subject=when_usable.WORLD, chore=Chore.STATISTS)
class StatistCog(
    Cog, GroupCog, group_name="statist", group_description="Persons, communities and cities that have no sheet"
):
    @app_commands.command()
    @app_commands.describe(
        name="What they are called",
        nature="A person takes one task a year, and the others many",
        potency="Its one number, which says how able it is on the scale of skills",
        descriptors="What they are good at, with commas: one for each started ten of potency",
        age="A person's, for when they are introduced",
    )
    @answered
    async def add(
        self,
        request: Request,
        name: str,
        nature: Literal["person", "community", "colony"],
        potency: int,
        descriptors: str = "",
        age: int | None = None,
    ) -> None:
        """GM: bring a statist into the story: a person, group or colony that has no sheet."""
        await request.play(ATLANTIS, AddStatist(name, nature, potency, descriptors, age))
        await request.say("Added. `/world show` lists the statists, and `/gm set` changes them.")

    @app_commands.command()
    @app_commands.describe(
        statist="Who does it",
        what=OPTIONS["what"],
        dice="Like: 3d10 2d8. Others can add theirs",
        pools="Year dice, your pyramid for them, or your motivation if you are their motive",
        descriptor="What makes this routine for them, so that they roll at full potency. A new one fills a gap",
        kind="Makes it one of the year's actions",
        target=TARGET,
        against="The task that they oppose, or the action that they resist",
    )
    @app_commands.choices(kind=kinds(lambda kind: kind.delegable))
    @app_commands.autocomplete(
        statist=suggestions.statists,
        pools=suggestions.pools,
        descriptor=suggestions.descriptors,
        target=suggestions.targets,
        against=suggestions.tasks,
    )
    @listed(when=when_usable.in_play)
    @answered
    async def delegate(
        self,
        request: Request,
        statist: str,
        what: str,
        dice: str | None = None,
        pools: str | None = None,
        descriptor: str | None = None,
        kind: str | None = None,
        target: str | None = None,
        against: str | None = None,
    ) -> None:
        """Have a statist try what no character does. It is free, and nobody's action."""
        command = Delegate(statist, Attempt(what, dice, pools), descriptor, kind, target, against)
        await play_and_report(request, command)

    @app_commands.command()
    @app_commands.describe(statist="Whom it serves", emoji="The reaction that gives it a die")
    @app_commands.autocomplete(statist=suggestions.statists)
    @answered
    async def pyramid(self, request: Request, statist: str, emoji: str) -> None:
        """Keep a pyramid for a statist, good for whatever they do."""
        await request.play(ATLANTIS, KeepForStatist(statist, await typed_emoji(request, emoji)))
        await request.say("It is a pool of yours under their name, and others give it dice as they would a motivation.")
