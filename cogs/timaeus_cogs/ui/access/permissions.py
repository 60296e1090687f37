"""The Discord permissions that the bot needs, and which of them it lacks in a channel."""

import discord

from timaeus_rules.parsing.text import listing

_NEEDED = (
    "view_channel",
    "send_messages",
    "send_messages_in_threads",
    "embed_links",
    "attach_files",
    "add_reactions",
    "read_message_history",
)
_OPTIONAL = ("manage_webhooks", "manage_messages", "create_public_threads", "create_private_threads", "manage_threads")

ACCESS = "access to write (a private thread needs me added to it)"
NEEDED = discord.Permissions(**dict.fromkeys(_NEEDED, True))
OPTIONAL = discord.Permissions(**dict.fromkeys(_OPTIONAL, True))
"""These let characters post under their own names, and give years and scenes their threads. Play goes on without."""


def _lacking(granted: discord.Permissions, *flags: str) -> str:
    """List those of the permissions that are not granted, by the names that Discord's settings give them."""
    names = (flag.replace("_", " ").title() for flag in flags if not getattr(granted, flag))
    return listing(name.replace(" In ", " in ") for name in names)


def missing(granted: discord.Permissions, channel: object = None) -> str:
    """List the needed permissions that the bot lacks.

    Without the right to see a channel or to write in it, discord.py reports all that depends on it as lacking too.
    """
    if not granted.view_channel:
        return _lacking(granted, "view_channel")
    in_threads = isinstance(channel, discord.Thread | discord.ForumChannel)
    ignored = ["send_messages"] if in_threads else []
    if not (granted.send_messages_in_threads if in_threads else granted.send_messages):
        ignored += ["embed_links", "attach_files"]
    return _lacking(granted, *(flag for flag in _NEEDED if flag not in ignored))


def missing_optional(granted: discord.Permissions) -> str:
    return _lacking(granted, *_OPTIONAL)


def may_speak(channel: object) -> bool:
    """Say whether to use a webhook here. A webhook ignores permissions, so the bot itself must be able to post too."""
    allowed = granted(channel)
    return allowed is not None and allowed.manage_webhooks and not missing(allowed, channel)


def missing_to_repost(channel: object) -> str:
    """List the optional permissions that the bot lacks here to put a copy in the place of someone's post."""
    return _lacking(granted(channel) or OPTIONAL, "manage_webhooks", "manage_messages")


def bar_to_threads(channel: object, *, private: bool = False) -> str:
    """Return why no thread can be opened under a channel, or an empty string if one can."""
    if not isinstance(channel, discord.TextChannel):
        return "Play is in a thread already, or in a channel that has none."
    wanted = ("create_private_threads", "manage_threads") if private else ("create_public_threads",)
    lacking = _lacking(channel.permissions_for(channel.guild.me), *wanted, "send_messages_in_threads")
    return lacking and f"I lack {lacking}."


def granted(channel: object) -> discord.Permissions | None:
    """Return the bot's permissions in a server's channel, or None if they are unknown."""
    if isinstance(channel, discord.Thread) and channel.parent is None:
        return None
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return channel.permissions_for(channel.guild.me)
    return None
