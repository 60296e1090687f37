"""The command `/campaign create`, whose choices and options are those of the games that the host offers."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any

import discord
from discord import app_commands

from timaeus_cogs.plugins.registry import AnyPlugin, offered
from timaeus_cogs.ui.access import permissions
from timaeus_cogs.ui.access.invite import invite_link
from timaeus_cogs.ui.host import Interaction
from timaeus_cogs.ui.listing import listed, never
from timaeus_cogs.ui.request import REFUSED, Request
from timaeus_cogs.ui.text.markup import bold
from timaeus_cogs.ui.widgets.cards import lines
from timaeus_cogs.wording.posts import SET_UP
from timaeus_rules.parsing.text import listing
from timaeus_rules.refusal import Refusal


async def may_begin(request: Request, doing: str) -> bool:
    """Check that a campaign can be made or imported here. If it cannot, the person is told why."""
    interaction = request.interaction
    if not interaction.permissions.manage_channels:
        raise Refusal(f"{doing} a campaign needs the Manage Channels permission here. Ask someone who has it.")
    if interaction.client.get_guild(request.caller.place.guild_id):
        return True
    # This is no `Refusal`, whose text could not have a link.
    await request.say(
        f"{REFUSED} My commands were added to this server, but I was not, so I cannot post here. Someone with Manage "
        f"Server can add me with [this link](<{invite_link(interaction.application_id)}>). Then try again."
    )
    return False


def is_in_forum(request: Request) -> bool:
    channel = request.interaction.channel
    return isinstance(channel, discord.Thread) and isinstance(channel.parent, discord.ForumChannel)


def permission_warning(request: Request) -> str:
    """Return a warning if the bot lacks a permission that it needs in the request's channel."""
    interaction = request.interaction
    lacking = permissions.missing(interaction.app_permissions, interaction.channel)
    return lacking and f"⚠️ In <#{interaction.channel_id}> I lack {lacking}. Posts may wait until I have that."


async def _create(request: Request, name: str, plugin: AnyPlugin, options: Mapping[str, object]) -> None:
    if not await may_begin(request, "Making"):
        return
    _refuse_foreign_options(offered(request.interaction.client.games), plugin, options)
    state, campaigns = plugin.new(options), request.service.campaigns
    campaign = await request.wait_for(
        lambda caller: campaigns.create(caller, name, plugin.game, state, in_forum=is_in_forum(request))
    )
    ready = f"{bold(campaign.name)} is ready, and you are its GM."
    await request.say(
        lines(ready, plugin.guide.next_steps(campaign).body, permission_warning(request)), SET_UP(campaign.id)
    )


def command(games: Sequence[AnyPlugin]) -> app_commands.Command[Any, ..., None]:
    """Return `/campaign create`, with these games to choose from and with all their options."""
    by_key, options = {each.key: each for each in games}, [option for each in games for option in each.options]

    @listed(when=never, outside=True)
    async def callback(interaction: Interaction, name: str, game: str, **given: object) -> None:
        async def work(request: Request) -> None:
            request.heed_limit()
            typed = {key: value for key, value in given.items() if value is not None}
            await _create(request, name, by_key[game], typed)

        await Request(interaction).carry_out(work)

    *fixed, rest = inspect.signature(callback).parameters.values()
    added = (inspect.Parameter(each.name, rest.KEYWORD_ONLY, default=None, annotation=each.kind) for each in options)
    vars(callback)["__signature__"] = inspect.Signature([*fixed, *added])
    about = {each.name: each.about for each in options}
    app_commands.describe(name="What the campaign is called", game="The game to play", **about)(callback)
    app_commands.choices(game=[app_commands.Choice(name=key, value=key) for key in by_key])(callback)
    description = "Make a campaign in this channel, with you as its GM. Needs Manage Channels."
    return app_commands.Command(name="create", description=description, callback=callback)


def _refuse_foreign_options(games: Sequence[AnyPlugin], chosen: AnyPlugin, given: Mapping[str, object]) -> None:
    for other in games:
        names = [each.name for each in other.options]
        if other is not chosen and not given.keys().isdisjoint(names):
            raise Refusal(
                f"{chosen.game.title} has no {listing(names, 'or')}: those are {other.key.capitalize()}'s. "
                "Leave them out."
            )
