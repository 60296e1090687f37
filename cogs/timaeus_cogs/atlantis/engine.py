"""`/engine`."""

from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.asks import Ask, Cog, answered
from timaeus_cogs.atlantis import suggestions
from timaeus_cogs.atlantis.wording.engine import engine
from timaeus_rules.atlantis.commands.year import SetEngineValue, TurnEngine
from timaeus_rules.atlantis.game import ATLANTIS


class EngineCog(Cog, GroupCog, group_name="engine", group_description="The Engine that drives the Fall"):
    @app_commands.command()
    @answered
    async def show(self, ask: Ask) -> None:
        """The Engine's values, what drives them, and where they are heading."""
        await ask.say(engine((await ask.look(ATLANTIS)).view))

    @app_commands.command(name="set")
    @app_commands.describe(value="Its name", to="Its new level")
    @app_commands.autocomplete(value=suggestions.engine_values)
    @answered
    async def set_(self, ask: Ask, value: str, to: int) -> None:
        """GM: change one of the Engine's values, in the open."""
        await ask.say(engine((await ask.play(ATLANTIS, SetEngineValue(value, to))).view))

    @app_commands.command()
    @answered
    async def turn(self, ask: Ask) -> None:
        """GM: turn the Engine now, in the aftermath. Otherwise it turns as the year closes."""
        await ask.say(engine((await ask.play(ATLANTIS, TurnEngine())).view))
