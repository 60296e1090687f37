"""The `/pyramid` commands, which show, stack, share and move a player's dice."""

import discord
from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.games.atlantis import suggestions, when_usable
from timaeus_cogs.games.atlantis.controls import BLUEPRINT, BUILD, REMOVE_DIE, STACK, SUGGEST_DICE
from timaeus_cogs.games.atlantis.lookups import pools_of
from timaeus_cogs.games.atlantis.pictures import pyramids as pictures
from timaeus_cogs.games.atlantis.tasks.picker import check_fresh, fingerprint
from timaeus_cogs.games.atlantis.wording.tasks.dice import holdings, pool_detail, shapes_card
from timaeus_cogs.games.atlantis.wording.tasks.queue import endings
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import bold
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_rules.atlantis.commands.pyramids import (
    BuildPyramid,
    KeepToBlueprint,
    MoveDice,
    PlaceDice,
    RemoveGmDie,
    ShareYearDice,
)
from timaeus_rules.atlantis.dice import blueprints
from timaeus_rules.atlantis.events import PoolChanged, TaskShown
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import AtlantisCommand
from timaeus_rules.atlantis.views import PoolView, View
from timaeus_rules.refusal import Refusal
from timaeus_service.core.view import CampaignView

_POOL = "year, or one of your motivations"

REMOVAL = Form(
    "removal",
    "Take one of the GM's dice",
    (
        Field("pool", "From which pool?", 200),
        Field("die", "Which die?", 10, about="Leave it empty for any, or name one at a pyramid's end.", required=False),
    ),
)


async def _rearrange(request: Request, command: AtlantisCommand) -> None:
    campaign = await request.play(ATLANTIS, command)
    pools = {event.pool.name: event.pool for event in campaign.told(PoolChanged)}
    shown = {event.card.number for event in campaign.told(TaskShown)}
    short = [card for card in campaign.view.tasks if card.shortfall and card.number in shown]
    warnings = (f"⚠️ #{card.number} is now short of dice, and needs others." for card in short)
    body = paragraphs(*map(pool_detail, pools.values()), *warnings, endings(campaign))
    await request.say(
        Card(body, title="Dice", picture=pictures.pools(list(pools.values())))
        if pools
        else "It will be taken when the aftermath opens.",
        *(
            SUGGEST_DICE(campaign.id, card.number, label=f"Choose dice for #{card.number}")
            for card in short
            if card.seat == campaign.seat.id
        ),
    )


def _own_pools(campaign: CampaignView[View]) -> dict[str, PoolView]:
    return {each.name: each for each in pools_of(campaign.view, campaign.seat.id)}


@STACK.pressed
async def _suggest_shapes(request: Request, pool: str | None = None) -> None:
    """Suggest pyramids for the named pool, or else for the pool with the most counters."""
    if pool is None:
        campaign = await request.look(ATLANTIS)
        statists = [each.name for each in campaign.view.statists]
        has_room = (
            each for each in _own_pools(campaign).values() if not (each.name in statists and each.pool.pyramids)
        )
        chosen = max(has_room, key=lambda each: each.pool.counters)
    else:
        await request.acknowledge()
        campaign = await request.rehearse(ATLANTIS, KeepToBlueprint(pool, "none"))
        chosen = _own_pools(campaign)[campaign.told(PoolChanged)[0].pool.name]
    pools, shapes = _own_pools(campaign), blueprints.suggest(chosen.pool.counters, campaign.view.settings.ladder)
    if not shapes:
        raise Refusal(f"A pyramid takes at least 3 counters (loose dice), and that pool has {chosen.pool.counters}.")
    which = list(pools).index(chosen.name), fingerprint(pools)
    beside = len(chosen.pool.pyramids)
    buttons = [BUILD(campaign.id, *which, str(p), beside, label=f"Build {merit}") for merit, p in shapes]
    blueprint = BLUEPRINT.menu(campaign.id, {str(p): f"{merit}: {p}" for merit, p in shapes}, *which)
    await request.say(shapes_card(chosen, shapes), *buttons, blueprint)


async def _chosen_pool(request: Request, place: str, expected: str) -> str:
    pools = list(_own_pools(await request.look(ATLANTIS)))
    check_fresh(pools, expected)
    return pools[int(place)]


@BUILD.pressed
async def _build(request: Request, place: str, expected: str, shape: str, beside: str = "") -> None:
    pool = await _chosen_pool(request, place, expected)
    await _rearrange(request, BuildPyramid(pool, shape, int(beside) if beside else None))


@BLUEPRINT.pressed
async def _keep_to(request: Request, place: str, expected: str, shape: str) -> None:
    await _rearrange(request, KeepToBlueprint(await _chosen_pool(request, place, expected), shape))


@REMOVE_DIE.pressed
async def _ask_which_die(request: Request) -> None:
    pools = list(suggestions.gms_pools(await request.glance(ATLANTIS)))
    if not pools:
        raise Refusal("The GM has no dice to take just now.")
    await request.open(REMOVAL(pool=pools[0]), choices={"pool": pools})


@REMOVAL.submitted
async def _remove(request: Request, pool: str, die: str) -> None:
    await _rearrange(request, RemoveGmDie(pool, die))


@listed(subject=when_usable.DICE)
class PyramidCog(Cog, GroupCog, group_name="pyramid", group_description="Your counters and pyramids"):
    @app_commands.command()
    @app_commands.describe(player="Whose; your own if left out")
    @answered
    async def show(self, request: Request, player: discord.User | None = None) -> None:
        """See your dice, or another player's."""
        campaign = await request.look(ATLANTIS)
        seat = campaign.users.get(player.id) if player else campaign.seat.id
        if seat is None or seat not in campaign.view.players:
            raise Refusal("That person has no seat here, and so no dice. /campaign status lists the players.")
        await request.say(holdings(campaign, seat))

    @app_commands.command()
    @app_commands.describe(
        pool=_POOL, shape="Bottom row first, each shorter than the last, like: 4d10 3d8 1d6. Leave out for suggestions"
    )
    @app_commands.autocomplete(pool=suggestions.pool)
    @answered
    async def build(self, request: Request, pool: str, shape: str | None = None) -> None:
        """Make a new pyramid from counters."""
        await (_suggest_shapes(request, pool) if shape is None else _rearrange(request, BuildPyramid(pool, shape)))

    @app_commands.command()
    @app_commands.describe(pool=_POOL, shape="Like: 4d10 3d8 2d6 1d4, or none")
    @app_commands.autocomplete(pool=suggestions.pool)
    @answered
    async def blueprint(self, request: Request, pool: str, shape: str) -> None:
        """Have a pool's counters built into one shape for you, from now on."""
        await _rearrange(request, KeepToBlueprint(pool, shape))

    @app_commands.command()
    @app_commands.describe(
        pool=_POOL,
        dice="Placed one at a time, like: d8, or 2d8 1d6",
        pyramid="Its number in /pyramid show; the newest if left out",
        new_row="Start a new row, even if the top row has room",
    )
    @app_commands.autocomplete(pool=suggestions.pool)
    @answered
    async def place(
        self, request: Request, pool: str, dice: str, pyramid: int | None = None, new_row: bool = False
    ) -> None:
        """Add counters to a pyramid, die by die."""
        await _rearrange(request, PlaceDice(pool, dice, pyramid, new_row))

    @app_commands.command()
    @app_commands.describe(player="Who may roll them", share="False stops sharing")
    @answered
    async def share(self, request: Request, player: discord.User, share: bool = True) -> None:
        """Let another player roll your year dice."""
        campaign = await request.play_on(ATLANTIS, player, lambda seat: ShareYearDice(seat, share))
        said = f"{bold(player.display_name)} may {'now' if share else 'no longer'} roll your year dice."
        await request.say(lines(said, endings(campaign)))

    @app_commands.command()
    @app_commands.describe(source=_POOL, dice="From a pyramid's ends, or d10s for counters", to=_POOL)
    @app_commands.autocomplete(source=suggestions.pool, to=suggestions.pool)
    @answered
    async def move(self, request: Request, source: str, dice: str, to: str) -> None:
        """GM: move your own dice to another of your pools, as counters."""
        await _rearrange(request, MoveDice(source, dice, to))

    @app_commands.command()
    @app_commands.describe(
        pool="One of the GM's",
        die="counter (a loose die), or a die at a pyramid's end, like d8. Default: a counter, if there is one",
        pyramid="Its number in /pyramid show",
    )
    @app_commands.autocomplete(pool=suggestions.gm_pools)
    @listed(when=when_usable.in_play)
    @answered
    async def remove(self, request: Request, pool: str, die: str = "", pyramid: int | None = None) -> None:
        """Remove one of the GM's dice in the aftermath. You can name it earlier in the year."""
        await _rearrange(request, RemoveGmDie(pool, die, pyramid))
