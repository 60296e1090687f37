"""Leaving a table, by choice or by leaving its server.

Discord announces that someone has left a server only to a bot with the privileged Members intent. So this bot asks
about the people for whom a table is waiting, and about anyone whom it is about to message directly.
"""

import asyncio
import logging
from datetime import timedelta
from functools import partial

import discord

from timaeus_cogs.ui.access.channel_access import UNREACHABLE, ChannelAccess, NoAnswer, ask_discord_for, find_member
from timaeus_cogs.ui.host import Cog, Host
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card
from timaeus_cogs.wording.posts import name, word
from timaeus_rules.parsing.text import counted
from timaeus_rules.refusal import Refusal
from timaeus_service.core.caller import Visibility
from timaeus_service.core.gate import Barred
from timaeus_service.core.unit_of_work import NoCampaignHere
from timaeus_service.posts.outbox import Dispatch
from timaeus_service.table.departures import LastGmLeft
from timaeus_service.table.seating import Leave

log = logging.getLogger(__name__)

LEAVE_HIDDEN = Button("leave-hidden", "Leave", discord.ButtonStyle.danger)

ROLL_CALL_DELAY = timedelta(minutes=1)
"""Requests for a roll call that come within this time share one."""


async def leave(request: Request) -> None:
    """Give up the caller's seat. This works even if they can no longer view any of the campaign's channels."""
    try:
        await request.manage(Leave())
    except Barred as barred:
        await request.withdraw(Leave(), barred)
    except NoCampaignHere:
        if not (number := await request.service.campaigns.departures.count_hidden_seats(request.caller)):
            raise
        await request.say(
            f"There is no campaign in this channel, but you have a seat in {counted(number, 'campaign')} "
            "whose play channel you cannot view.",
            LEAVE_HIDDEN(0),
        )
        return
    await request.say("You have left. `/campaign join` brings you back to the same seat, unless the table is closed.")


@LEAVE_HIDDEN.pressed
async def _leave_hidden(request: Request) -> None:
    await request.acknowledge()
    if not (number := await request.service.campaigns.departures.leave_hidden_seats(request.caller)):
        raise Refusal("You have no such seat to give up now. To leave a campaign, use /campaign leave in its channel.")
    await request.say(f"You have left {counted(number, 'campaign')}.")


async def may_message(bot: Host, campaign_id: int, user_id: int) -> bool:
    """Say whether someone is still in the server and can view the play channel. One who has left loses their seat.

    If Discord does not answer, this raises discord.py's error or `TimeoutError`, and can be tried again.
    """
    await bot.wait_until_ready()
    roll_call = await bot.service.campaigns.departures.roll_call(campaign_id)
    if roll_call is None or (guild := bot.get_guild(roll_call.guild_id)) is None:
        return False
    if (member := await find_member(guild, user_id)) is None:
        await bot.service.campaigns.departures.left_server(campaign_id, user_id)
        return False
    access = ChannelAccess(guild, [member])

    async def look() -> Visibility:
        return access.visibility(roll_call.play_channel, user_id)

    try:
        return await ask_discord_for(look) is Visibility.VISIBLE
    except NoAnswer as error:
        raise TimeoutError from error


def call_roll_soon(bot: Host, campaign_id: int) -> None:
    """Have the bot check, in the background, that everyone for whom a table is waiting is still in the server."""
    bot.dispatch("roll_call_wanted", campaign_id)


@word.register
def _last_gm_left(event: LastGmLeft, post: Dispatch) -> Card:
    return Card(
        f"⏸️ {name(post, event.seat)} was the only GM and is no longer in this server, so the campaign is paused. "
        "Someone with Manage Server can name a new GM with `/campaign gm`, who carries on with `/campaign resume`. "
        "If nobody has by tomorrow, I will ask the players whether to go on by themselves."
    )


class DepartureCog(Cog):
    async def cog_load(self) -> None:
        self._asking = asyncio.Lock()
        """Roll calls take turns, so that many deadlines at once leave most of Discord's rate limit for posts."""
        self.bot.before_deadline_of(self.on_roll_call_wanted)

    @Cog.listener()
    async def on_roll_call_wanted(self, campaign_id: int) -> None:
        """Schedule a roll call. A deadline does not wait for it, so it checks the people whom the next phase awaits."""
        moment = discord.utils.utcnow() + ROLL_CALL_DELAY
        self.bot.run_by(f"roll call {campaign_id}", moment, partial(self._call_roll, campaign_id))

    async def _call_roll(self, campaign_id: int) -> None:
        departures = self.bot.service.campaigns.departures
        async with self._asking:
            roll_call = await departures.roll_call(campaign_id)
            if roll_call is None or (guild := self.bot.get_guild(roll_call.guild_id)) is None or guild.unavailable:
                return
            try:
                for user_id in roll_call.awaited:
                    if await find_member(guild, user_id) is None:
                        await departures.left_server(campaign_id, user_id)
            except UNREACHABLE as error:
                log.warning("Campaign %d's roll call is left to the next: %s", campaign_id, type(error).__name__)
