"""The `/privacy` commands, with which a person sees, exports or erases what the bot keeps about them."""

import io
import logging

import discord
from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.ui.files import send_json_file
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import bold, plain
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_cogs.wording.posts import word
from timaeus_rules.parsing.text import counted, listing
from timaeus_service.core.campaign_events import SeatErased
from timaeus_service.core.errors import Unavailable
from timaeus_service.deadlines.firing import RETRY
from timaeus_service.posts.outbox import Dispatch
from timaeus_service.privacy.people import Holding

log = logging.getLogger(__name__)

ERASE = Button("erase-me", "Erase my data", discord.ButtonStyle.danger)

_NOTHING = "I keep nothing about you, in any server."
_KEPT = (
    "For each campaign I keep your Discord id, your display name, what you wrote in my commands and "
    "forms, when you used them, your awards, and any time zone and quiet hours that you set. "
    "Where a campaign keeps posts and you have a seat, I also keep what you post in its play channel and its threads, "
    "unless you have left yours out, under Scenes and posts on My turn. "
    "I keep no other message unless a player chooses it."
)
_REMAINS = (
    "**What remains**: the game's numbers and the names of its pieces, such as characters, skills, places and notes; "
    "what others wrote, even about you; messages in Discord, mine included, which a moderator can delete; "
    "exports that people have saved; the host's backups, until those are rotated out; and a scrambled form of your "
    "id, by which I erase you again if a backup is restored."
)
_UNSIGNED = (
    "⚠️ I also keep some texts that came without a writer, so I cannot tell whether any are yours. That may concern you "
    "if you handed a seat over or shared the GM's work under version 0.1.0, or if a post that you made through a proxy "
    "was kept in a chronicle. If you find one, its campaign's GM can take it out."
)
_TOO_BIG = "Even packed, that is too big for Discord. /campaign export gives you your writing one campaign at a time."
_UNDER_WAY = "Your erasure has begun, but {cause}. It will finish by itself, and you need not ask again."


def _holding(request: Request, holding: Holding) -> str:
    guild = request.interaction.client.get_guild(holding.guild_id)
    server = plain(guild.name) if guild else "a server that I have left"
    standing = "deleted" if holding.deleted else "seated" if holding.seated else "not seated"
    names = f", as {plain(listing(holding.names))}" if holding.names else ""
    return f"- {bold(holding.campaign)} in {server} ({standing}): {counted(holding.texts, 'text')}{names}"


async def _holdings(request: Request) -> list[Holding]:
    await request.acknowledge()
    return await request.service.privacy.holdings(request.interaction.user.id)


async def _nothing(request: Request) -> str:
    unsigned = await _unsigned(request)
    return paragraphs("I keep nothing that I know to be about you.", unsigned) if unsigned else _NOTHING


async def _unsigned(request: Request) -> str:
    return _UNSIGNED if await request.service.privacy.has_unsigned_texts() else ""


@ERASE.pressed
async def _erase(request: Request) -> None:
    await request.acknowledge()
    bot, user_id, erasures = request.interaction.client, request.interaction.user.id, request.service.privacy.erasures
    await erasures.request(user_id)
    try:
        campaigns = await erasures.carry_out(user_id)
    except Exception as error:
        bot.run_by("erasures", discord.utils.utcnow() + RETRY, erasures.finish)
        if not isinstance(error, Unavailable):
            log.exception("An erasure failed, and will be tried again")
        await request.say(_UNDER_WAY.format(cause=getattr(error, "cause", "something went wrong on my side")))
        return
    done = paragraphs(f"You are erased from {counted(campaigns, 'campaign')}.", await _unsigned(request), _REMAINS)
    await request.say(done if campaigns else await _nothing(request))


@word.register
def _erased(event: SeatErased, post: Dispatch) -> Card:
    if event.was_last_gm:
        return Card(
            "⏸️ The GM has left and had their data erased, so the campaign is paused. Someone with Manage Server can "
            "name a new GM with `/campaign gm`, who carries on with `/campaign resume`."
        )
    return Card("Someone has left and had their data erased. Their character and its rolls stay on record.")


@listed(subject="Privacy", outside=True)
class PrivacyCog(Cog, GroupCog, group_name="privacy", group_description="What I keep about you, in every server"):
    @app_commands.command()
    @answered
    async def show(self, request: Request) -> None:
        """See what I keep about you, and where."""
        holdings, policy = await _holdings(request), request.interaction.client.policy_url
        body = paragraphs(
            lines(*(_holding(request, each) for each in holdings)) or await _nothing(request),
            await _unsigned(request) if holdings else "",
            _KEPT,
            "`/privacy export` gives you a copy, and `/privacy erase` removes it.",
            policy and f"This bot's host has a privacy policy, at <{policy}>.",
        )
        await request.say(Card(body, title="Your data"))

    @app_commands.command()
    @answered
    async def export(self, request: Request) -> None:
        """Get what I keep about you as a JSON file."""
        await request.acknowledge()
        content = await request.service.privacy.export(request.interaction.user.id)
        message = "Here is what I keep about you, from every server."
        await send_json_file(request, message, "your data", io.BytesIO(content), _TOO_BIG)

    @app_commands.command()
    @answered
    async def erase(self, request: Request) -> None:
        """Leave every campaign, and erase your id, name and writing. I ask before I do it."""
        holdings = await _holdings(request)
        if not holdings:
            await _erase(request)
            return
        orphans = listing(bold(each.campaign) for each in holdings if each.last_gm and not (each.deleted or each.alone))
        purged = listing(bold(each.campaign) for each in holdings if each.alone)
        body = paragraphs(
            "You will leave these campaigns, and your id, names and writing will be erased from them. "
            "**This cannot be taken back.** `/privacy export` gives you a copy first.",
            lines(*(_holding(request, each) for each in holdings)),
            orphans
            and f"⚠️ You are the only GM of {orphans}. Play there will pause, unless you first name another with "
            "`/campaign gm`.",
            purged and f"⚠️ Nobody else has had a part in {purged}, which will be deleted at once and for good.",
            await _unsigned(request),
            _REMAINS,
        )
        await request.say(Card(body, title="Erase your data?"), ERASE(0))
