"""The baseline: a discord.py bot with Timaeus's intents, which answers everything and keeps nothing."""

import os

import discord


def main() -> None:
    shards = int(os.environ["TIMAEUS_DISCORD_SHARDS"] or 0)
    intents = discord.Intents(guilds=True, guild_reactions=True, guild_messages=True)
    kind = discord.AutoShardedClient if shards else discord.Client
    client = kind(intents=intents, max_messages=None, shard_count=shards or None)

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([discord.app_commands.Choice(name="Ione", value="Ione")])
        else:
            await interaction.response.defer(ephemeral=True, thinking=True)
            await interaction.followup.send("Done.", ephemeral=True)

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
