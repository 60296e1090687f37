"""`/motivation`."""

from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.asks import Ask, Cog, answered
from timaeus_cogs.atlantis import suggestions
from timaeus_cogs.atlantis.wording.dice import pool_detail
from timaeus_cogs.cards import lines
from timaeus_rules.atlantis.commands.motivations import AddMotivation, EditMotivation, RetireMotivation
from timaeus_rules.atlantis.events import PoolChanged
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.views import View
from timaeus_rules.text import counted
from timaeus_service.sight import Sight


def _standing(sight: Sight[View]) -> str:
    pool, sheet = sight.told(PoolChanged)[-1].pool, sight.view.sheet_of(sight.seat.id)
    left = sheet.starting_dice if sheet else 0
    return lines(
        pool_detail(pool),
        f"Others give it dice by reacting to your posts with {pool.emoji}.",
        "Counters roll as d10s, or become smaller dice through `/pyramid build`." if pool.pool.counters else "",
        f"{counted(left, 'starting die', 'starting dice')} left, for another motivation or `/motivation edit`."
        if left
        else "",
    )


class MotivationCog(Cog, GroupCog, group_name="motivation", group_description="What drives your character"):
    @app_commands.command()
    @app_commands.describe(
        name="Your character's or your own, like: Stop the ice",
        emoji="The reaction that gives it a die",
        dice="How many of your starting dice it gets",
    )
    @answered
    async def add(self, ask: Ask, name: str, emoji: str, dice: int = 0) -> None:
        """Announce a motivation, or as GM an issue."""
        await ask.say(_standing(await ask.play(ATLANTIS, AddMotivation(name, emoji, dice))))

    @app_commands.command()
    @app_commands.describe(
        motivation="Which one", name="A new name", emoji="A new emoji", dice="Starting dice to add to it"
    )
    @app_commands.autocomplete(motivation=suggestions.motivations)
    @answered
    async def edit(
        self, ask: Ask, motivation: str, name: str | None = None, emoji: str | None = None, dice: int = 0
    ) -> None:
        """Rename a motivation, change its emoji, or give it starting dice."""
        await ask.say(_standing(await ask.play(ATLANTIS, EditMotivation(motivation, name, emoji, dice))))

    @app_commands.command()
    @app_commands.describe(motivation="Which one")
    @app_commands.autocomplete(motivation=suggestions.motivations)
    @answered
    async def retire(self, ask: Ask, motivation: str) -> None:
        """Put a motivation aside, with its dice."""
        await ask.play(ATLANTIS, RetireMotivation(motivation))
        await ask.say("Retired. Announce it again under the same name, and its dice come back with it.")
