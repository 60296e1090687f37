"""The `/deadline` commands, with which the GM sets or moves the end of a phase."""

import asyncio
from datetime import UTC, datetime

from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.commands.table.status import moved_on
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import CAMPAIGN, listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text import markup
from timaeus_cogs.ui.widgets.cards import lines
from timaeus_rules.parsing.durations import is_duration, read_shift, split_direction
from timaeus_service.core.view import CampaignView
from timaeus_service.table.deadline_commands import MoveDeadline, SetDeadline
from timaeus_service.times.deadline_text import read_moment, write_moment


async def _change(request: Request, command: SetDeadline | MoveDeadline, typed_in: str | None = None) -> None:
    """Change the deadline, and show it in the zone in which it was typed, the campaign's zone and the reader's."""
    campaign = await request.manage(command)
    if campaign.due_at is None:
        deadline = "This phase has no deadline."
    else:
        zones = (typed_in or campaign.timezone, campaign.timezone)
        told = dict.fromkeys(markup.plain(write_moment(campaign.due_at, zone, datetime.now(UTC))) for zone in zones)
        deadline = f"The deadline is {', or '.join(told)}, which for you is {markup.when(campaign.due_at)}."
    await request.say(lines(moved_on(campaign), deadline))


@listed(subject=CAMPAIGN, chore=SetDeadline.chore, when=lambda campaign: campaign.window and not campaign.paused)
class DeadlineCog(Cog, GroupCog, group_name="deadline", group_description="The phase's deadline"):
    @app_commands.command(name="set")
    @app_commands.describe(when="48h, 2 days, Friday 20:00 (on the campaign's clock), 9 Jan 8pm London, or none")
    @answered
    async def set_(self, request: Request, when: str) -> None:
        """GM: say when this phase ends."""
        campaign: CampaignView[object] = await request.look(chore=SetDeadline.chore)
        direction, length = split_direction(when)
        if direction and is_duration(length):
            await _change(request, MoveDeadline(read_shift(when, direction)))
            return
        read = await asyncio.to_thread(
            read_moment, when, datetime.now(UTC), campaign.timezone, campaign.habits.timezone
        )
        await _change(request, SetDeadline(read.at), read.zone)

    @app_commands.command()
    @app_commands.describe(by="Like 12h, or 2 days")
    @answered
    async def extend(self, request: Request, by: str) -> None:
        """GM: give this phase more time."""
        await _change(request, MoveDeadline(read_shift(by, 1)))

    @app_commands.command()
    @app_commands.describe(by="Like 12h, or 2 days")
    @answered
    async def shorten(self, request: Request, by: str) -> None:
        """GM: give this phase less time."""
        await _change(request, MoveDeadline(read_shift(by, -1)))
