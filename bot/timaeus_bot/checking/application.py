"""The token, and the application's settings in Discord's developer portal."""

import re
from collections.abc import Iterator

import discord

from timaeus_bot.checking.findings import Fault, Finding, failed, note, right
from timaeus_bot.client import may_read_posts
from timaeus_bot.settings import Settings
from timaeus_cogs.ui.access import permissions

_REJECTED = (
    "Discord rejected the token. It may have been reset, or be the client secret. "
    "Get a new one with Reset Token, on the application's Bot page."
)


async def sign_in(client: discord.Client, token: str) -> discord.AppInfo:
    """Log in without opening the gateway, and return the application to which the token belongs."""
    if not re.fullmatch(r"[!-~]+", token):
        raise Fault("The token has a space or another character that no token has. Copy it again.")
    try:
        await client.login(token)
    except discord.LoginFailure:
        raise Fault(_REJECTED) from None
    assert client.application is not None
    return client.application


def examine(about: discord.AppInfo, settings: Settings) -> Iterator[Finding]:
    if settings.discord.application_id not in (None, about.id):
        yield failed("Application", "application_id under [discord] is not the token's application. Leave it out.")
    if about.interactions_endpoint_url:
        yield failed(
            "Application",
            "Commands go to a web address, and never reach the bot. "
            "On the General Information page, empty Interactions Endpoint URL.",
        )
    yield _message_content(about, settings.discord.message_content)
    yield from list(_installation(about)) or [right("Installation", "The bot can be added to a server.")]
    if about.bot_public:
        yield note(
            "Public Bot",
            "It is on, so anyone can add the bot and keep campaigns on this machine. Unless you want that, set "
            "Install Link to None on the Installation page, and then switch Public Bot off on the Bot page.",
        )
    else:
        yield right("Public Bot", "It is off, so only you can add the bot to a server.")
    if about.privacy_policy_url and settings.privacy.policy_url:
        yield right("Privacy policy", "The application and the settings both name one.")
    else:
        yield note(
            "Privacy policy",
            "Discord requires one, and docs/privacy.md has one to adapt. Put its address in Privacy Policy URL on "
            "the General Information page, and in policy_url under [privacy] in the settings.",
        )


def _message_content(about: discord.AppInfo, wanted: bool | None) -> Finding:
    if wanted is False:
        return right("Message Content", "The settings turn it down, so what players type is not kept.")
    if may_read_posts(about.flags):
        return right("Message Content", "It is on, so what players type can reach the book.")
    return (failed if wanted else note)(
        "Message Content",
        "It is off, so what players type is not kept. On the Bot page, switch Message Content Intent on. "
        "The bot reads the switch when it starts.",
    )


def _installation(about: discord.AppInfo) -> Iterator[Finding]:
    in_servers = about.guild_integration_config
    if about.bot_require_code_grant:
        yield failed("Installation", "No invite link can work. On the Bot page, switch Requires OAuth2 Code Grant off.")
    if about.user_integration_config and not in_servers:
        yield failed(
            "Installation", "The bot cannot be added to a server. On the Installation page, tick Guild Install."
        )
    elif about.user_integration_config:
        yield note("Installation", "The bot works only in servers. On the Installation page, untick User Install.")
    if about.install_params and not about.custom_install_url:
        link = (in_servers and in_servers.oauth2_install_params) or about.install_params
        if "bot" not in link.scopes or (not link.permissions.administrator and permissions.missing(link.permissions)):
            yield note(
                "Installation",
                "Discord's own link leaves out the bot or its permissions. On the Installation page, set Install Link "
                "to None, or to the link that timaeus invite prints.",
            )
