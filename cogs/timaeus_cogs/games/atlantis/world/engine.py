"""The `/engine` commands, which show the Engine and let the GM change it."""

from typing import Literal

from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.games.atlantis import suggestions, when_usable
from timaeus_cogs.games.atlantis.wording.tasks.queue import endings
from timaeus_cogs.games.atlantis.wording.world.engine import engine
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_rules.atlantis.commands.engine import AddValue, BeginDawn, ChangeValue, RetireValue
from timaeus_rules.atlantis.commands.year.phases import SetEngineValue, TurnEngine
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import AtlantisCommand, Chore, Phase

Change = Literal["steady", "immanent", "conditional", "raised"]

_CHANGE = "steady: +1 a year. immanent: rolled. conditional: +1 unless resisted. raised: by actions"
_INDUCERS = "The values that drive it, with commas, or none. For a raised value, those that hamper it"


async def _play_and_show(request: Request, command: AtlantisCommand) -> None:
    campaign = await request.play(ATLANTIS, command)
    await request.say(engine(campaign.view).after(endings(campaign)))


@listed(subject="The Engine", chore=Chore.ENGINE)
class EngineCog(Cog, GroupCog, group_name="engine", group_description="The Engine that drives the Fall"):
    @app_commands.command()
    @listed(subject=when_usable.WORLD)
    @answered
    async def show(self, request: Request) -> None:
        """The Engine's values, what drives them, and where they are heading."""
        await request.say(engine((await request.look(ATLANTIS)).view))

    @app_commands.command(name="set")
    @app_commands.describe(value="Its name", to="Its new level")
    @app_commands.autocomplete(value=suggestions.engine_levels)
    @answered
    async def set_(self, request: Request, value: str, to: int) -> None:
        """GM: change one of the Engine's values, in the open."""
        await _play_and_show(request, SetEngineValue(value, to))

    @app_commands.command()
    @listed(when=when_usable.during(Phase.AFTERMATH))
    @answered
    async def turn(self, request: Request) -> None:
        """GM: turn the Engine now, in the aftermath. Otherwise it turns as the year closes."""
        await _play_and_show(request, TurnEngine())

    @app_commands.command()
    @app_commands.describe(
        name="What it is called",
        change=_CHANGE,
        inducers=_INDUCERS,
        scope="What there is one for",
        level="Where it starts",
    )
    @app_commands.autocomplete(inducers=suggestions.engine_links)
    @answered
    async def add(
        self,
        request: Request,
        name: str,
        change: Change,
        inducers: str = "",
        scope: Literal["world", "colony", "character"] = "world",
        level: int = 0,
    ) -> None:
        """GM: add a value to the Engine."""
        await _play_and_show(request, AddValue(name, change, inducers, scope, level))

    @app_commands.command()
    @app_commands.describe(
        value="Which",
        name="A new name",
        change=_CHANGE,
        inducers=_INDUCERS,
        dice="Your own dice for a value that is rolled (immanent), or default",
        position="Its place in the order of turning, from 1",
    )
    @app_commands.autocomplete(value=suggestions.engine_values, inducers=suggestions.engine_links)
    @answered
    async def change(
        self,
        request: Request,
        value: str,
        name: str | None = None,
        change: Change | None = None,
        inducers: str | None = None,
        dice: str | None = None,
        position: int | None = None,
    ) -> None:
        """GM: change a value's name, links, dice or place in the order."""
        await _play_and_show(request, ChangeValue(value, name, change, inducers, dice, position))

    @app_commands.command()
    @app_commands.describe(value="Which")
    @app_commands.autocomplete(value=suggestions.engine_values)
    @answered
    async def retire(self, request: Request, value: str) -> None:
        """GM: take a value and its links out of the Engine."""
        await _play_and_show(request, RetireValue(value))

    @app_commands.command()
    @app_commands.describe(
        model="egypt, with Culture and Religion; a single isolation; or none",
        keep_old="False retires the whole old Engine",
    )
    @listed(when=lambda campaign: campaign.view.arc.fall)
    @answered
    async def dawn(self, request: Request, model: Literal["egypt", "isolation", "none"], keep_old: bool = True) -> None:
        """GM: after the Fall, begin the Dawn with a new Engine."""
        await _play_and_show(request, BeginDawn(model, keep_old))
