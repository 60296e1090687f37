"""Deleting a campaign and taking that back, noticing which servers the bot is in, and the timer that purges."""

import logging
from dataclasses import replace
from datetime import datetime

import discord

from timaeus_cogs.ui.autocomplete import suggesting
from timaeus_cogs.ui.host import Cog, Host
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold, when
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card
from timaeus_cogs.wording.posts import name, word
from timaeus_rules.core.seats import present
from timaeus_rules.parsing.names import containing
from timaeus_rules.parsing.text import counted
from timaeus_service.core.campaign_events import CampaignDeleted, CampaignUndeleted
from timaeus_service.posts.outbox import Dispatch
from timaeus_service.upkeep.restores import Restored
from timaeus_service.upkeep.retention import GRACE

log = logging.getLogger(__name__)

# Each button carries its campaign as an argument, since a GM can delete one from outside its channels.
DELETE = Button("delete", "Delete it", discord.ButtonStyle.danger)
DELETE_SURELY = Button("delete-surely", "Yes, delete it for everyone", discord.ButtonStyle.danger)


async def follow_servers(bot: Host) -> list[int]:
    """Tell the service which servers the bot is in, even those in an outage, and return the stranded campaigns' ids."""
    assert bot.application_id is not None
    return await bot.service.retention.now_in({guild.id for guild in bot.guilds}, bot.application_id)


async def schedule_purge(bot: Host) -> None:
    """Set a timer for the next purge, if any campaign is waiting to be purged."""

    async def purge() -> None:
        # A server may have invited the bot back meanwhile. Each new connection schedules the purge again.
        if bot.is_connected:
            await follow_servers(bot)
            await bot.service.retention.purge()
            await schedule_purge(bot)

    if moment := await bot.service.retention.next_purge():
        bot.run_by("purge", moment, purge)


async def ask_to_delete(request: Request, campaign: str | None) -> None:
    viewed = await request.wait_for(
        lambda caller: request.service.retention.deletable(replace(caller, campaign_name=campaign))
    )
    await request.say(
        f"Delete {bold(viewed.name)}, with its {counted(len(present(viewed.seats)), 'seat')} and all its history? "
        "`/campaign export` gives you a copy first, and `/campaign archive` puts it away without deleting it.",
        DELETE(0, viewed.id),
    )


@DELETE.pressed
async def _ask_again(request: Request, campaign_id: str) -> None:
    await request.say(
        f"Are you sure? Play stops at once. After {GRACE.days} days the campaign is gone for good.",
        DELETE_SURELY(0, campaign_id),
    )


@DELETE_SURELY.pressed
async def _delete(request: Request, campaign_id: str) -> None:
    await request.acknowledge()
    deleted = await request.service.retention.delete(request.caller, int(campaign_id))
    await schedule_purge(request.interaction.client)
    await request.say(
        f"{bold(deleted.name)} is deleted. `/campaign undelete` brings it back until {when(deleted.purge_at)}. "
        "What I have posted in Discord stays there."
    )


@suggesting
async def deleted_campaigns(request: Request, typed: str) -> list[str]:
    return containing(typed, await request.service.retention.deleted(request.caller))


async def undelete(request: Request, campaign: str | None) -> None:
    viewed = await request.wait_for(
        lambda caller: request.service.retention.undelete(replace(caller, campaign_name=campaign))
    )
    await request.say(f"{bold(viewed.name)} is back{', and archived as it was' * viewed.archived}.")


@word.register
def _deleted(event: CampaignDeleted, post: Dispatch) -> Card:
    done = (
        "The campaign has been deleted since that backup, and stays so"
        if event.by is None
        else f"{name(post, event.by)} deletes the campaign"
    )
    return Card(f"🗑️ {done}. For {GRACE.days} days, a GM can bring it back with `/campaign undelete`.")


@word.register
def _restored(event: Restored, post: Dispatch) -> Card:
    return Card(
        f"⏪ The bot's host has restored a backup, so the campaign is back as it was at {when(event.to)}. "
        "The commands and awards since then no longer count, though their posts are still here. "
        "If you have erased your data or deleted a text since, please check: I have done it again unless the host's "
        "newer database was lost. `/privacy show` says what I keep about you."
    )


@word.register
def _undeleted(event: CampaignUndeleted, post: Dispatch) -> Card:
    return Card(f"♻️ {name(post, event.by)} brings the campaign back, as it was and with the time that was left.")


class RetentionCog(Cog):
    async def cog_load(self) -> None:
        self._stranded: list[int] = []
        self.bot.before_deadlines(self._follow_servers)

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")
    @Cog.listener("on_guild_remove")
    async def servers_changed(self, *_: discord.Guild) -> None:
        """Update the list of servers in a job, since a job is retried if it fails and awaited when the bot stops."""
        if self.bot.is_ready():
            self.bot.run_by("servers", discord.utils.utcnow(), self._follow_servers)

    async def _follow_servers(self, *_: datetime) -> None:
        stranded = await follow_servers(self.bot)
        if stranded and stranded != self._stranded:
            log.warning(
                "This bot is not in the servers of some campaigns, and is not known ever to have been (ids: %s). "
                "They are stopped and kept. Check that the token is the right bot's, or invite this one there. "
                "If they are not wanted, run: timaeus give-up-stranded",
                ", ".join(map(str, stranded)),
            )
        self._stranded = stranded
        await schedule_purge(self.bot)
