"""`/deadline`."""

import asyncio
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs import markup
from timaeus_cogs.asks import Ask, answered
from timaeus_cogs.host import Cog
from timaeus_rules.durations import read_duration
from timaeus_service.moments import read_moment
from timaeus_service.orders.timing import MoveDeadline, SetDeadline
from timaeus_service.sight import Sight


def _echo(due_at: datetime | None, zone: str) -> str:
    if due_at is None:
        return "This phase now has no deadline."
    local = due_at.astimezone(ZoneInfo(zone))
    return (
        f"The deadline is {local:%A} {local.day} {local:%B, %H:%M} in {markup.plain(zone)}, "
        f"which for you is {markup.when(due_at)}."
    )


async def _move(ask: Ask, by: timedelta) -> None:
    sight = await ask.manage(MoveDeadline(by))
    await ask.say(_echo(sight.due_at, sight.timezone))


class DeadlineCog(Cog, GroupCog, group_name="deadline", group_description="The phase's deadline"):
    @app_commands.command(name="set")
    @app_commands.describe(when="48h, 2 days, Friday 20:00 (in the campaign's time zone), or none")
    @answered
    async def set_(self, ask: Ask, when: str) -> None:
        """GM: say when this phase ends."""
        sight: Sight[object] = await ask.look(chore=SetDeadline.chore)
        due_at = await asyncio.to_thread(read_moment, when, datetime.now(UTC), sight.timezone)
        await ask.manage(SetDeadline(due_at))
        await ask.say(_echo(due_at, sight.timezone))

    @app_commands.command()
    @app_commands.describe(by="Like 12h, or 2 days")
    @answered
    async def extend(self, ask: Ask, by: str) -> None:
        """GM: give this phase more time."""
        await _move(ask, read_duration(by))

    @app_commands.command()
    @app_commands.describe(by="Like 12h, or 2 days")
    @answered
    async def shorten(self, ask: Ask, by: str) -> None:
        """GM: give this phase less time."""
        await _move(ask, -read_duration(by))
