"""The least that the bot must be allowed to do."""

import discord

from timaeus_rules.text import listing

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "add_reactions": "Add Reactions",
    "read_message_history": "Read Message History",
}

NEEDED = discord.Permissions(**dict.fromkeys(_NAMES, True))


def missing(granted: discord.Permissions) -> str:
    """The permissions that are lacking, by the names that Discord's settings give them."""
    return listing(name for flag, name in _NAMES.items() if not getattr(granted, flag))
