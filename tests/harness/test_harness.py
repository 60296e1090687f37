"""The harness itself: each thing that it is there to catch does fail a test."""

import contextlib
from datetime import timedelta

import discord
import pytest

from tests.harness.simulator import strict
from timaeus_bot.delivery import courier


async def breaches(server, deed):
    with contextlib.suppress(discord.HTTPException):
        await deed
    return " ".join(server.strict.verdict())


@pytest.mark.parametrize(
    ("message", "breach"),
    [
        ({"content": "x" * 2001}, "over-long"),
        ({"embed": discord.Embed(description="😀" * 2049)}, "over-long"),
        ({"content": "@everyone", "allowed_mentions": discord.AllowedMentions.all()}, "stray ping"),
    ],
)
async def test_bad_messages(server, message, breach):
    assert breach in await breaches(server, server.env.bot.get_channel(server.channel.id).send(**message))


async def test_a_ping_inside_a_sentence(server):
    allowed = discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(server.ana.id)])
    sending = server.env.bot.get_channel(server.channel.id).send(f"Hi <@{server.ana.id}>!", allowed_mentions=allowed)
    assert "stray ping" in await breaches(server, sending)


async def test_missing_permissions(server):
    channel = server.env.bot.get_channel(server.channel.id)
    assert "Missing Permissions" in await breaches(server, channel.create_webhook(name="Ione"))
    server.forbid(server.channel, "embed_links")
    assert "Missing Permissions" in await breaches(server, channel.send(embed=discord.Embed(title="A card")))


async def test_unanswered_and_slow_interactions(server, monkeypatch):
    @server.env.bot.tree.command()
    async def mute(interaction: discord.Interaction):
        """Never says anything."""
        await interaction.response.defer(ephemeral=True)

    await server.env.bot.tree.sync()
    monkeypatch.setattr(strict, "ANSWER_SECONDS", 0)
    found = await breaches(server, server.ana.member.slash(server.channel, "mute"))
    assert "never answered" in found
    assert "after three seconds" in found


async def test_an_undescribed_option(server):
    @server.env.bot.tree.command()
    async def vague(interaction: discord.Interaction, what: str):
        """Has an option with no description."""

    assert "description" in await breaches(server, server.env.bot.tree.sync())


async def test_the_bots_timers_ring_only_when_the_clock_is_moved(playing, monkeypatch):
    monkeypatch.setattr(courier, "BOARD_REST", timedelta(seconds=1))
    start = playing.simulation.env.now()
    await playing.ben.reacts(await playing.ana.writes(), "🎲")
    assert playing.simulation.env.now() == start
