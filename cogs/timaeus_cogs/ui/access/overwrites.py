"""Comparing who can read two channels, from their permissions alone, since the bot has no list of members."""

from collections.abc import Collection, Mapping
from itertools import product
from typing import NamedTuple

import discord

Channel = discord.abc.GuildChannel | discord.Thread


class _Rule(NamedTuple):
    """What one overwrite says about View Channel."""

    allows: bool
    is_role: bool


def is_narrower(channel: Channel, other: Channel) -> bool:
    """Say whether there could be someone who can view the other channel and not this one."""
    if isinstance(channel, discord.Thread) and channel.is_private():
        return True
    here, there = _rules(channel), _rules(other)
    everyone, rules = channel.guild.id, here | there
    # If anyone is left out, then so is someone who has just one way into the other channel and one bar to this.
    ways_in = [everyone, *(target for target, rule in there.items() if rule.allows)]
    bars = [everyone, *(target for target, rule in here.items() if not rule.allows)]
    return any(
        _can_view(there, held, everyone) and not _can_view(here, held, everyone)
        for held in ({*pair} - {everyone} for pair in product(ways_in, bars))
        if sum(not rules[target].is_role for target in held) <= 1
    )


def _rules(channel: Channel) -> dict[int, _Rule]:
    """Return a channel's rules by role or member id, without bots' roles or this bot. A thread has its parent's."""
    guild, source = channel.guild, channel.parent if isinstance(channel, discord.Thread) else channel
    assert source is not None
    ignored = {guild.me.id, *(role.id for role in guild.roles if role.is_bot_managed())}
    return {
        target.id: _Rule(overwrite.view_channel, isinstance(target, discord.Role))
        for target, overwrite in source.overwrites.items()
        if overwrite.view_channel is not None and target.id not in ignored
    }


def _can_view(rules: Mapping[int, _Rule], held: Collection[int], everyone: int) -> bool:
    """Decide as Discord does: by a member's own overwrite, else by whether any role allows, else by @everyone's."""
    applying = [rules[target] for target in held if target in rules]
    own = [rule for rule in applying if not rule.is_role]
    deciding = own or applying or [rules.get(everyone, _Rule(allows=True, is_role=True))]
    return any(rule.allows for rule in deciding)
