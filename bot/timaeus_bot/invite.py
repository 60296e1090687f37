"""The link that adds the bot to a server."""

from base64 import urlsafe_b64decode

import discord

from timaeus_bot.settings import DiscordSettings
from timaeus_cogs.permissions import NEEDED, OPTIONAL


def application_id(settings: DiscordSettings) -> int | None:
    """The configured id, or else the one with which a bot's token begins."""
    if settings.application_id or not settings.token:
        return settings.application_id
    try:
        return int(urlsafe_b64decode(settings.token.get_secret_value().partition(".")[0] + "=="))
    except ValueError:
        return None


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=NEEDED | OPTIONAL, scopes=("bot", "applications.commands")
    )
