"""Giving Discord the commands only when they have changed, since it limits how often that may be done."""

import json
import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from discord import AppCommandType, app_commands
from discord.ext import commands

log = logging.getLogger(__name__)


Registered = Sequence[Mapping[str, Any]]
"""The commands as Discord has them."""


async def registered(bot: commands.Bot) -> Registered:
    return await bot.http.get_global_commands(bot.application_id or 0)


async def sync_if_changed(bot: commands.Bot, database: Path) -> Registered:
    """Sync the commands if they differ from the digest kept beside the database. Losing that costs only a sync."""
    receipt = database.with_name(f"{database.name}.commands")
    with suppress(OSError):
        if receipt.read_bytes() == _digest(bot, theirs := await registered(bot)):
            log.debug("The commands have not changed")
            return theirs
    await bot.tree.sync()
    log.debug("The commands are synced")
    theirs = await registered(bot)
    with suppress(OSError):
        receipt.write_bytes(_digest(bot, theirs))
    return theirs


def command_ids(bot: commands.Bot, theirs: Registered) -> dict[str, int | None]:
    """Return the id of each of our slash commands by its whole name, or None if Discord does not have it yet."""
    ids = {each["name"]: int(each["id"]) for each in theirs if each["type"] == AppCommandType.chat_input.value}
    ours = (each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command))
    return {each.qualified_name: ids.get((each.root_parent or each).name) for each in ours}


def _digest(bot: commands.Bot, theirs: Registered) -> bytes:
    """Return a digest of our commands and Discord's, because another version of the bot may have replaced those."""
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    both = json.dumps([ours, sorted(theirs, key=lambda command: command["id"])], sort_keys=True)
    return sha256(both.encode()).hexdigest().encode()
