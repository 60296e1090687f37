"""`/privacy`."""

import discord
from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.asks import Ask, answered
from timaeus_cogs.buttons import Button
from timaeus_cogs.cards import Card, lines, paragraphs
from timaeus_cogs.files import send_json
from timaeus_cogs.host import Cog
from timaeus_cogs.markup import bold, plain
from timaeus_cogs.wording import word
from timaeus_rules.text import counted, listing
from timaeus_service.custody_events import SeatErased
from timaeus_service.outbox import Dispatch
from timaeus_service.privacy.people import Holding

ERASE = Button("erase-me", "Erase my data", discord.ButtonStyle.danger)

_NOTHING = "I keep nothing about you, in any server."
_KEPT = (
    "For each campaign I keep your Discord id, the names that you have gone by, what you wrote in my commands and "
    "forms, when you used them, your awards, and any time zone and quiet hours that you set. "
    "I do not read or keep your other messages."
)
_REMAINS = (
    "**What remains**: the game's numbers, and the names of its characters, skills, motivations and notes; "
    "what others wrote, even about you; messages in Discord, mine included, which a moderator can delete; "
    "exports that people have saved; and the host's backups, until those are rotated out."
)


def _holding(ask: Ask, holding: Holding) -> str:
    guild = ask.interaction.client.get_guild(holding.guild_id)
    server = plain(guild.name) if guild else "a server that I have left"
    standing = "deleted" if holding.deleted else "seated" if holding.seated else "no longer seated"
    return (
        f"- {bold(holding.campaign)} in {server} ({standing}): "
        f"as {plain(listing(holding.names))}, with {counted(holding.texts, 'text')}"
    )


async def _holdings(ask: Ask) -> list[Holding]:
    await ask.acknowledge()
    return await ask.service.privacy.holdings(ask.interaction.user.id)


@ERASE.pressed
async def _erase(ask: Ask) -> None:
    await ask.acknowledge()
    campaigns = await ask.service.privacy.erase(ask.interaction.user.id)
    await ask.say(
        paragraphs(f"You are erased from {counted(campaigns, 'campaign')}.", _REMAINS) if campaigns else _NOTHING
    )


@word.register
def _erased(event: SeatErased, post: Dispatch) -> Card:
    if event.was_last_gm:
        return Card(
            "⏸️ The GM has left and had their data erased, so the campaign is paused. Someone with Manage Server can "
            "name a new GM with `/campaign gm`, who carries on with `/campaign resume`."
        )
    return Card(
        "Someone has left and had their data erased. The GM can pass on their character with `/character give`."
    )


class PrivacyCog(Cog, GroupCog, group_name="privacy", group_description="What I keep about you, in every server"):
    @app_commands.command()
    @answered
    async def show(self, ask: Ask) -> None:
        """See what I keep about you, and where."""
        holdings = await _holdings(ask)
        body = paragraphs(
            lines(*(_holding(ask, each) for each in holdings)) or _NOTHING,
            _KEPT,
            "`/privacy export` gives you a copy, and `/privacy erase` removes it.",
        )
        await ask.say(Card(body, title="Your data"))

    @app_commands.command()
    @answered
    async def export(self, ask: Ask) -> None:
        """Get what I keep about you as a JSON file."""
        await ask.acknowledge()
        content = await ask.service.privacy.export(ask.interaction.user.id)
        await send_json(ask, "Here is what I keep about you, from every server.", "your data", content)

    @app_commands.command()
    @answered
    async def erase(self, ask: Ask) -> None:
        """Leave every campaign, and erase your id, name and writing. I ask before I do it."""
        holdings = await _holdings(ask)
        if not holdings:
            await _erase(ask)
            return
        orphans = listing(bold(each.campaign) for each in holdings if each.last_gm and not each.deleted)
        body = paragraphs(
            "You will leave these campaigns, and your id, names and writing will be erased from them. "
            "**This cannot be taken back.** `/privacy export` gives you a copy first.",
            lines(*(_holding(ask, each) for each in holdings)),
            orphans
            and f"⚠️ You are the only GM of {orphans}. Play there will pause, unless you first name another with "
            "`/campaign gm`. A campaign in which nobody else has had a seat is deleted at once.",
            _REMAINS,
        )
        await ask.say(Card(body, title="Erase your data?"), ERASE(0))
