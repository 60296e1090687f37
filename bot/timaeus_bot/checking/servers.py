"""What each server lets the bot's roles do. A server is named by its id alone."""

import discord

from timaeus_bot.checking.findings import Finding, failed, note, right
from timaeus_cogs.ui.access import permissions
from timaeus_rules.parsing.text import counted

_PAGE = 200
_MOST_NAMED = 20
_REMEDY = "Have its admin open the link that timaeus invite prints, or give the bot's role the same."


async def examine(client: discord.Client) -> list[Finding]:
    granted = await _granted(client)
    if not granted:
        return [failed("Servers", "The bot is in none. Open the link that timaeus invite prints, and pick a server.")]
    failures, notes = [], []
    for server_id, allowed in granted.items():
        if lacking := permissions.missing(allowed):
            failures.append(failed("Servers", f"In server {server_id}, the bot lacks {lacking}. {_REMEDY}"))
        elif lacking := permissions.missing_optional(allowed):
            notes.append(note("Servers", f"In server {server_id}, play goes on without {lacking}. {_REMEDY}"))
    troubles = failures + notes
    findings = troubles[:_MOST_NAMED]
    if rest := troubles[_MOST_NAMED:]:
        findings.append(note("Servers", f"Permissions are lacking in {counted(len(rest), 'more server')}."))
    if well := len(granted) - len(troubles):
        findings.append(right("Servers", f"The bot's roles have every permission in {counted(well, 'server')}."))
    return findings


async def _granted(client: discord.Client) -> dict[int, discord.Permissions]:
    """Return the bot's permissions in the servers of every shard. `Client.fetch_guilds` would drop them."""
    granted: dict[int, discord.Permissions] = {}
    while True:
        page = await client.http.get_guilds(_PAGE, after=max(granted, default=None), with_counts=False)
        for server in page:
            allowed = discord.Permissions(int(server["permissions"]))
            granted[int(server["id"])] = discord.Permissions.all() if allowed.administrator else allowed
        if len(page) < _PAGE:
            return granted
