"""The link that adds the bot to a server."""

import discord

from timaeus_cogs.ui.access.permissions import NEEDED, OPTIONAL


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=NEEDED | OPTIONAL, scopes=("bot", "applications.commands")
    )
