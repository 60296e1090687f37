"""`/deadline`."""

import asyncio
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs import markup
from timaeus_cogs.asks import Ask, Cog, answered
from timaeus_service.moments import read_moment
from timaeus_service.orders.running import SetDeadline
from timaeus_service.sight import Sight


class DeadlineCog(Cog, GroupCog, group_name="deadline", group_description="The phase's deadline"):
    @app_commands.command(name="set")
    @app_commands.describe(when="48h, 2 days, Friday 20:00 (in the campaign's time zone), or none")
    @answered
    async def set_(self, ask: Ask, when: str) -> None:
        """GM: say when this phase ends."""
        sight: Sight[object] = await ask.look(chore=SetDeadline.chore)
        due_at = await asyncio.to_thread(read_moment, when, datetime.now(UTC), sight.timezone)
        await ask.manage(SetDeadline(due_at))
        if due_at is None:
            await ask.say("This phase now has no deadline.")
            return
        local = due_at.astimezone(ZoneInfo(sight.timezone))
        await ask.say(
            f"The deadline is {local:%A} {local.day} {local:%B, %H:%M} in {markup.plain(sight.timezone)}, "
            f"which for you is {markup.when(due_at)}."
        )
