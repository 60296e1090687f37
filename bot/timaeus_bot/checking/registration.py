"""Whether the commands that Discord offers are those that this version, with these games, would give it."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord

from timaeus_bot.checking.findings import Finding, failed, right
from timaeus_bot.client import create_bot
from timaeus_bot.settings import Settings, throwaway_settings
from timaeus_rules.parsing.text import counted

_NESTING = (discord.AppCommandOptionType.subcommand.value, discord.AppCommandOptionType.subcommand_group.value)
_Outline = tuple[str, frozenset[tuple[str, int, bool]]]
"""A command's full name, and each option's name, type and whether it is required."""


async def examine(client: discord.Client, settings: Settings) -> Finding:
    registered = await client.http.get_global_commands(client.application_id or 0)
    if not registered:
        return failed("Commands", "Discord has none yet. Start the bot with timaeus, which registers them.")
    ours = {outline for command in await _ours(settings) for outline in _outlines(command)}
    theirs = {outline for command in registered for outline in _outlines(command)}
    if differing := {name for name, _ in ours ^ theirs}:
        return failed(
            "Commands",
            f"Discord's list differs from this version's in {counted(len(differing), 'command')}. Restart the bot, "
            "which registers them again, and see that no other program uses its token.",
        )
    return right("Commands", f"Discord has all {len(ours)}.")


async def _ours(settings: Settings) -> list[dict[str, Any]]:
    """Return the commands of a bot that never logs in, and is never told where the real database is."""
    with throwaway_settings(settings.games) as unused:
        async with create_bot(unused) as bot:
            await bot.add_cogs()
            return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]


def _outlines(command: Mapping[str, Any], within: str = "") -> Iterator[_Outline]:
    """Yield an outline of each command in a group. It holds nothing for which Discord fills in a default."""
    name, options = f"{within}{command['name']}", command.get("options") or ()
    if any(option["type"] in _NESTING for option in options):
        for option in options:
            yield from _outlines(option, f"{name} ")
    else:
        yield name, frozenset((each["name"], each["type"], bool(each.get("required"))) for each in options)
