"""`/pyramid`."""

import discord
from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.asks import Ask, Cog, answered
from timaeus_cogs.atlantis import suggestions
from timaeus_cogs.atlantis.wording.dice import holdings, pool_detail
from timaeus_cogs.cards import paragraphs
from timaeus_cogs.markup import bold
from timaeus_rules.atlantis.commands.pyramids import BuildPyramid, MoveDice, PlaceDice, RemoveGmDie, ShareYearDice
from timaeus_rules.atlantis.events import PoolChanged, TaskShown
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import AtlantisCommand
from timaeus_rules.refusal import Refusal

_POOL = "year, or one of your motivations"


async def _rearrange(ask: Ask, command: AtlantisCommand) -> None:
    sight = await ask.play(ATLANTIS, command)
    pools = {event.pool.name: event.pool for event in sight.told(PoolChanged)}
    short = [event.card.number for event in sight.told(TaskShown) if event.card.shortfall]
    warnings = (f"⚠️ #{number} is now short of dice. Choose others with `/dice set`." for number in short)
    await ask.say(paragraphs(*map(pool_detail, pools.values()), *warnings))


class PyramidCog(Cog, GroupCog, group_name="pyramid", group_description="Your counters and pyramids"):
    @app_commands.command()
    @app_commands.describe(player="Whose; your own if left out")
    @answered
    async def show(self, ask: Ask, player: discord.User | None = None) -> None:
        """See your dice, or another player's."""
        sight = await ask.look(ATLANTIS)
        seat = sight.users.get(player.id) if player else sight.seat.id
        if seat is None or seat not in sight.view.players:
            raise Refusal("That person has no seat here, and so no dice. /campaign status lists the players.")
        await ask.say(holdings(sight, seat))

    @app_commands.command()
    @app_commands.describe(pool=_POOL, shape="Bottom row first, each shorter than the last, like: 4d10 3d8 1d6")
    @app_commands.autocomplete(pool=suggestions.pool)
    @answered
    async def build(self, ask: Ask, pool: str, shape: str) -> None:
        """Make a new pyramid from counters."""
        await _rearrange(ask, BuildPyramid(pool, shape))

    @app_commands.command()
    @app_commands.describe(
        pool=_POOL,
        dice="Placed one at a time, like: d8, or 2d8 1d6",
        pyramid="Its number in /pyramid show; the newest if left out",
        new_row="Start a new row, even if the top row has room",
    )
    @app_commands.autocomplete(pool=suggestions.pool)
    @answered
    async def place(self, ask: Ask, pool: str, dice: str, pyramid: int | None = None, new_row: bool = False) -> None:
        """Add counters to a pyramid, die by die."""
        await _rearrange(ask, PlaceDice(pool, dice, pyramid, new_row))

    @app_commands.command()
    @app_commands.describe(player="Who may roll them", share="False stops sharing")
    @answered
    async def share(self, ask: Ask, player: discord.User, share: bool = True) -> None:
        """Let another player roll your year dice."""
        await ask.play_on(ATLANTIS, player, lambda seat: ShareYearDice(seat, share))
        await ask.say(f"{bold(player.display_name)} may {'now' if share else 'no longer'} roll your year dice.")

    @app_commands.command()
    @app_commands.describe(source=_POOL, dice="From a pyramid's ends, or d10s for counters", to=_POOL)
    @app_commands.autocomplete(source=suggestions.pool, to=suggestions.pool)
    @answered
    async def move(self, ask: Ask, source: str, dice: str, to: str) -> None:
        """GM: move your own dice to another of your pools, as counters."""
        await _rearrange(ask, MoveDice(source, dice, to))

    @app_commands.command()
    @app_commands.describe(
        pool="One of the GM's",
        die="counter, or a die at a pyramid's end, like d8",
        pyramid="Its number in /pyramid show",
    )
    @app_commands.autocomplete(pool=suggestions.gm_pools)
    @answered
    async def remove(self, ask: Ask, pool: str, die: str = "counter", pyramid: int | None = None) -> None:
        """Once in each aftermath, remove one of the GM's dice."""
        await _rearrange(ask, RemoveGmDie(pool, die, pyramid))
