"""The commands that the bot has registered, and which of them are for a given game, seat and moment."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import discord
from discord import app_commands

from timaeus_cogs.plugins.registry import installed
from timaeus_cogs.ui.host import Host
from timaeus_cogs.ui.listing import Listing, listing_of
from timaeus_cogs.ui.request import Work, method_of
from timaeus_service.core.view import CampaignView

_OTHER = "Other commands"


@dataclass(frozen=True)
class Entry:
    name: str
    """A slash command's whole name, without its slash, or the name of an item in a message's menu."""
    about: str
    game: str | None
    """The key of the game that it belongs to, or None if every table has it."""
    subject: str
    listing: Listing
    on_message: bool = False
    options: str = ""
    """The names, choices and descriptions of its options, for a search to read."""
    run: Work | None = None
    """Runs it with no options, if it needs none."""

    @property
    def line(self) -> str:
        how = f"Hold a post, then **Apps** and **{self.name}**" if self.on_message else f"`/{self.name}`"
        return f"{how} · {self.about}" if self.about else how

    def is_for(self, campaign: CampaignView[Any] | None) -> bool:
        """Say whether it belongs to this campaign's game and the viewer's role, or else works without a campaign."""
        if campaign is None:
            return self.listing.get("outside", False)
        if self.game not in (None, campaign.game):
            return False
        seat, is_gms = campaign.viewer, self.listing.get("gm", self.about.startswith("GM"))
        return not is_gms or bool(seat and (seat.gm or self.listing.get("chore") in seat.chores))

    def is_usable(self, campaign: CampaignView[Any]) -> bool:
        when = self.listing.get("when")
        is_part_of_play = self.game is not None and when is not None
        if campaign.paused and not self.listing.get("while_paused", not is_part_of_play):
            return False
        return self.is_for(campaign) and (when is None or bool(when(campaign)))


def catalogue(bot: Host) -> list[Entry]:
    """Return every command, with the games' first, and with each slash command ahead of the message menus."""
    return sorted(_entries(bot), key=lambda entry: entry.game is None)


def _entries(bot: Host) -> Iterator[Entry]:
    games = {kind: plugin.game for plugin in installed().values() for kind in plugin.cogs}
    groups = {cog.app_command: cog for cog in bot.cogs.values() if cog.app_command}

    def entry(cog: object, function: object, name: str, about: str, group: str = "", **more: Any) -> Entry:
        listing = listing_of(cog, function)
        game = next((each for kind, each in games.items() if type(cog) is kind), None)
        subject = listing.get("subject") or group or (game.title if game else _OTHER)
        return Entry(name, about, game.key if game else None, subject, listing, **more)

    for command in bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            group, method = command.root_parent, method_of(command.callback)
            cog = command.binding or (group and groups.get(group))
            needs_options = listing_of(cog, command.callback).get("needs_options")
            needs_more = needs_options or command.checks or any(each.required for each in command.parameters)
            yield entry(
                cog,
                command.callback,
                command.qualified_name,
                command.description,
                group.description if group else "",
                options=" ".join(map(_described, command.parameters)),
                run=partial(method, command.binding) if method and not needs_more else None,
            )
    for menu in bot.tree.walk_commands(type=discord.AppCommandType.message):
        about = (inspect.getdoc(menu.callback) or "").partition("\n")[0]
        yield entry(getattr(menu.callback, "__self__", None), menu.callback, menu.name, about, on_message=True)


def _described(option: app_commands.Parameter) -> str:
    return " ".join((option.display_name, option.description, *(choice.name for choice in option.choices)))
