"""`/ready` and `/away`."""

from typing import Literal

from discord import app_commands

from timaeus_cogs.asks import Ask, Cog, answered
from timaeus_cogs.cards import lines
from timaeus_cogs.markup import bold, plain
from timaeus_cogs.wording import READY, READY_FOR_YEAR
from timaeus_rules.events import WindowOpened
from timaeus_rules.text import listing
from timaeus_service.orders.attendance import SayReady, SetAway


async def _say(ask: Ask, order: SayReady) -> None:
    sight = await ask.manage(order)
    if order.until == "no":
        await ask.say("You are not Ready, and the table waits for you until the deadline.")
    elif sight.told(WindowOpened) and sight.window:
        await ask.say(f"That was everyone. It is now {bold(sight.window.title)}.")
    else:
        others = listing(plain(sight.seats[seat].name) for seat in sight.not_ready)
        await ask.say(
            lines(
                f"You are Ready for the rest of this {order.until}. That lapses if something calls you back.",
                f"Not Ready yet: {others}." if others else "The table now waits only for the GM.",
            )
        )


@READY.pressed
async def _ready(ask: Ask, window: str) -> None:
    await _say(ask, SayReady("phase", window))


@READY_FOR_YEAR.pressed
async def _ready_for_year(ask: Ask, window: str) -> None:
    await _say(ask, SayReady("year", window))


class AttendanceCog(Cog):
    @app_commands.command()
    @app_commands.describe(until="The end of this phase, or of the year. no takes it back")
    @answered
    async def ready(self, ask: Ask, until: Literal["phase", "year", "no"] = "phase") -> None:
        """Say that nobody need wait for you. When all are Ready, the phase ends early."""
        await _say(ask, SayReady(until))

    @app_commands.command()
    @app_commands.describe(back="True when you have returned")
    @answered
    async def away(self, ask: Ask, back: bool = False) -> None:
        """Step away for a while. You are not waited for or reminded, and keep your seat and dice."""
        await ask.manage(SetAway(not back))
        await ask.say("Welcome back. `/help` says what to do now." if back else "`/away back:True` when you return.")
