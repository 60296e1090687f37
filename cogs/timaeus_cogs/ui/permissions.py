"""The Discord permissions that the bot needs, and which of them it lacks in a channel."""

import discord

from timaeus_rules.parsing.text import listing

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "add_reactions": "Add Reactions",
    "read_message_history": "Read Message History",
}
_OPTIONAL_NAMES = {
    "manage_webhooks": "Manage Webhooks",
    "manage_messages": "Manage Messages",
    "create_public_threads": "Create Public Threads",
    "create_private_threads": "Create Private Threads",
    "manage_threads": "Manage Threads",
}

ACCESS = "access to write (a private thread needs me added to it)"
NEEDED = discord.Permissions(**dict.fromkeys(_NAMES, True))
OPTIONAL = discord.Permissions(**dict.fromkeys(_OPTIONAL_NAMES, True))
"""These let characters post under their own names, and give years and scenes their threads. Play goes on without."""


def missing(granted: discord.Permissions, channel: object = None) -> str:
    """List the permissions that the bot lacks, by the names that Discord's settings give them.

    Without the right to see a channel or to write in it, discord.py reports all that depends on it as lacking too.
    """
    in_threads = isinstance(channel, discord.Thread | discord.ForumChannel)
    needed = [flag for flag in _NAMES if not (in_threads and flag == "send_messages")]
    lacking = [flag for flag in needed if not getattr(granted, flag)]
    if "view_channel" in lacking:
        lacking = ["view_channel"]
    elif ("send_messages_in_threads" if in_threads else "send_messages") in lacking:
        lacking = [flag for flag in lacking if flag not in ("embed_links", "attach_files")]
    return listing(_NAMES[flag] for flag in lacking)


def missing_optional(granted: discord.Permissions) -> str:
    return listing(name for flag, name in _OPTIONAL_NAMES.items() if not getattr(granted, flag))


def may_speak(channel: object) -> bool:
    """Say whether to use a webhook here. A webhook ignores permissions, so the bot itself must be able to post too."""
    allowed = granted(channel)
    return allowed is not None and allowed.manage_webhooks and not missing(allowed, channel)


def missing_to_repost(channel: object) -> str:
    """List the optional permissions that the bot lacks here to put a copy in the place of someone's post."""
    allowed = granted(channel) or OPTIONAL
    wanted = {"Manage Webhooks": allowed.manage_webhooks, "Manage Messages": allowed.manage_messages}
    return listing(name for name, has in wanted.items() if not has)


def bar_to_threads(channel: object, *, private: bool = False) -> str:
    """Return why no thread can be opened under a channel, or an empty string if one can."""
    if not isinstance(channel, discord.TextChannel):
        return "Play is in a thread already, or in a channel that has none."
    allowed = channel.permissions_for(channel.guild.me)
    wanted = {
        "Create Public Threads": allowed.create_public_threads or private,
        "Create Private Threads": allowed.create_private_threads or not private,
        "Manage Threads": allowed.manage_threads or not private,
        "Send Messages in Threads": allowed.send_messages_in_threads,
    }
    lacking = listing(name for name, has in wanted.items() if not has)
    return lacking and f"I lack {lacking}."


def granted(channel: object) -> discord.Permissions | None:
    """Return the bot's permissions in a server's channel, or None if they are unknown."""
    if isinstance(channel, discord.Thread) and channel.parent is None:
        return None
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return channel.permissions_for(channel.guild.me)
    return None
