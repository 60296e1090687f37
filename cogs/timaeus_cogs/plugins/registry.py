"""The games that are installed, found through the entry point group `timaeus.games`."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import import_module, metadata
from typing import Any

from timaeus_cogs.plugins.guide import Guide
from timaeus_cogs.plugins.plugin import Plugin
from timaeus_cogs.plugins.routes import GameError, Owners, Routes, modules_in
from timaeus_cogs.wording.event_sentences import brief
from timaeus_cogs.wording.posts import word
from timaeus_rules.parsing.names import hint
from timaeus_service.core.campaign import Hosted
from timaeus_service.upkeep.upgrade_history import OLD_VERSION

GROUP = "timaeus.games"
SHARED = "Timaeus itself"
SHARED_HANDLERS = ("timaeus_cogs.wording", "timaeus_cogs.commands")
"""The packages with the handlers that every table has. They are only named here, since they import this module."""

AnyPlugin = Plugin[Any, Any]
"""Each plug-in is checked against its own state and view. Shared code only hands those back to the same game."""


@cache
def installed() -> Mapping[str, AnyPlugin]:
    """Return every installed game by its key, in the order in which they are listed, or raise `GameError`."""
    owners, plugins = Owners(), []
    for entry in metadata.entry_points(group=GROUP):
        owners.take("game", entry.name, entry.value)
        plugins.append(_load(entry))
    if not plugins:
        raise GameError("No game is installed, not even Timaeus's own. Install Timaeus again, or run scripts/setup.")
    return {each.key: each for each in sorted(plugins, key=lambda each: (each.rank, each.key))}


def _load(entry: metadata.EntryPoint) -> AnyPlugin:
    try:
        plugin = entry.load()
        if not isinstance(plugin, Plugin):
            raise TypeError("it is not a Plugin")
        _check(plugin, entry.name)
    except Exception as error:
        raise GameError(f"The game {entry.name}, from {entry.value}, cannot be loaded: {error}") from error
    return plugin


def _check(plugin: AnyPlugin, name: str) -> None:
    if plugin.key != name or not re.fullmatch(r"[a-z][a-z-]*", name) or name == "table":
        raise ValueError('its key must be its entry point\'s name, in small letters and hyphens, and not "table"')
    if plugin.game.version <= OLD_VERSION:
        raise ValueError(f"its version must be above {OLD_VERSION}, which stands for what Timaeus 0.1.0 stored")
    modules = {module.__name__ for module in modules_in(plugin.handlers)}
    for event, wording in (*word.registry.items(), *brief.registry.items()):
        # Undo and the export tell a game's events from the table's by the prefix of their kind.
        kind = getattr(event, "kind", None)
        if kind and wording.__module__ in modules and not kind.startswith(f"{name}."):
            raise ValueError(f'it words the event kind "{kind}", and its own must begin with "{name}."')


def routes_for(plugins: Sequence[AnyPlugin]) -> Routes:
    """Gather the buttons and forms of the bot and of these games. Raise `GameError` if two share a name."""
    found, options = Routes(), Owners()
    found.gather(map(import_module, SHARED_HANDLERS), SHARED)
    for name in ("name", "game"):
        options.take("option of /campaign create", name, SHARED)
    for plugin in plugins:
        found.gather(plugin.handlers, plugin.key)
        found.add_button(plugin.rulebook.menu, plugin.rulebook.show, f"{plugin.key} (its rulebook)")
        for option in plugin.options:
            options.take("option of /campaign create", option.name, plugin.key)
    return found


@cache
def routes() -> Routes:
    """Return the routes of every installed game, since the posts of a game that is no longer offered keep buttons."""
    return routes_for(list(installed().values()))


def offered(keys: Sequence[str] | None = None) -> list[AnyPlugin]:
    """Return the games with these keys, or all that are installed. An unknown key is a `GameError`."""
    games = installed()
    for key in keys or ():
        if key not in games:
            raise GameError(f'There is no game called "{key}" installed. {hint(key, games)}')
    return [games[key] for key in dict.fromkeys(keys or games)]


def hosted(keys: Sequence[str] | None = None) -> list[Hosted[Any]]:
    """Return every installed game as the service needs it, with only those of `keys` offered."""
    chosen = {each.key for each in offered(keys)}
    return [each.hosted(offered=key in chosen) for key, each in installed().items()]


def guide_to(game: str) -> Guide[Any]:
    return installed()[game].guide
