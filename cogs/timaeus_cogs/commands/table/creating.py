"""The command `/campaign create`, whose choices and options are those of the games that the host offers."""

import inspect
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from discord import app_commands

from timaeus_cogs.plugins.registry import AnyPlugin
from timaeus_cogs.ui.host import Interaction
from timaeus_cogs.ui.listing import listed, never
from timaeus_cogs.ui.request import Request
from timaeus_rules.parsing.text import listing
from timaeus_rules.refusal import Refusal

Create = Callable[[Request, str, AnyPlugin, Mapping[str, object]], Awaitable[None]]


def create_command(games: Sequence[AnyPlugin], create: Create) -> app_commands.Command[Any, ..., None]:
    """Return the command. `create` gets the campaign's name, its game, and those options that were given."""
    by_key, options = {each.key: each for each in games}, [option for each in games for option in each.options]

    @listed(when=never, outside=True)
    async def callback(interaction: Interaction, name: str, game: str, **given: object) -> None:
        async def work(request: Request) -> None:
            request.heed_limit()
            await create(request, name, by_key[game], {key: value for key, value in given.items() if value is not None})

        await Request(interaction).carry_out(work)

    *fixed, rest = inspect.signature(callback).parameters.values()
    added = (inspect.Parameter(each.name, rest.KEYWORD_ONLY, default=None, annotation=each.kind) for each in options)
    vars(callback)["__signature__"] = inspect.Signature([*fixed, *added])
    about = {each.name: each.about for each in options}
    app_commands.describe(name="What the campaign is called", game="The game to play", **about)(callback)
    app_commands.choices(game=[app_commands.Choice(name=key, value=key) for key in by_key])(callback)
    description = "Make a campaign in this channel, with you as its GM. Needs Manage Channels."
    return app_commands.Command(name="create", description=description, callback=callback)


def refuse_foreign_options(games: Sequence[AnyPlugin], chosen: AnyPlugin, given: Mapping[str, object]) -> None:
    for other in games:
        names = [each.name for each in other.options]
        if other is not chosen and not given.keys().isdisjoint(names):
            raise Refusal(
                f"{chosen.game.title} has no {listing(names, 'or')}: those are {other.key.capitalize()}'s. "
                "Leave them out."
            )
