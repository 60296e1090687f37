"""Finding out whether the bot can work on this host. Nothing here changes the database or the application."""

import discord

from timaeus_bot.checking import application, data, gateway, registration, servers
from timaeus_bot.checking.findings import Tell, attempt, failed, note, right
from timaeus_bot.checking.trial import Trial, find_channel
from timaeus_bot.settings import Settings

_NO_TOKEN = "There is none. Run timaeus in a terminal, which asks for it, or set DISCORD_TOKEN."


async def examine(settings: Settings, channel_id: int | None, tell: Tell) -> None:
    """Tell each finding as it is made. With `channel_id`, the bot's requests are also tried in that channel."""
    await _examine_discord(settings, channel_id, tell)
    await data.examine(settings, tell)


async def _examine_discord(settings: Settings, channel_id: int | None, tell: Tell) -> None:
    if settings.discord.token is None:
        tell(failed("Token", _NO_TOKEN))
        return
    token, about, channel = settings.discord.token.get_secret_value(), None, None
    async with discord.Client(intents=discord.Intents.none()) as client:
        async with attempt("Token", tell):
            about = await application.sign_in(client, token)
        if about is None:
            return
        tell(right("Token", "Discord accepts it."))
        for finding in application.examine(about, settings):
            tell(finding)
        async with attempt("Commands", tell):
            tell(await registration.examine(client, settings))
        async with attempt("Servers", tell):
            for finding in await servers.examine(client):
                tell(finding)
        if channel_id:
            async with attempt("Channel", tell):
                channel = await find_channel(client, channel_id)
    async with gateway.connected(settings, about, channel.guild.id if channel else None, tell) as listener:
        if channel and listener:
            await Trial(listener, tell).run(channel.id)
        elif channel:
            tell(note("Channel", "Nothing was tried there, since that needs the gateway."))
