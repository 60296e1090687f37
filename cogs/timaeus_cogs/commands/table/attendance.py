"""The commands `/ready`, `/away` and `/notify`, which say when a person is waited for and pinged."""

import asyncio
from dataclasses import replace
from datetime import UTC, datetime
from typing import Literal

from discord import app_commands
from discord.app_commands import Choice

from timaeus_cogs.commands.help import catch_up, my_turn, show_my_turn
from timaeus_cogs.commands.table.departures import call_roll_soon
from timaeus_cogs.plugins.registry import guide_to
from timaeus_cogs.ui.autocomplete import choices
from timaeus_cogs.ui.host import Cog, Interaction
from timaeus_cogs.ui.listing import OWN_SEAT, listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import advice, bold, plain
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_cogs.wording.my_turn import Agenda, others_awaited
from timaeus_cogs.wording.posts import BACK, NOT_READY, READY, READY_FOR_YEAR, RESUME
from timaeus_rules.core.duties import Urgency
from timaeus_rules.core.events import WindowOpened
from timaeus_service.core.view import CampaignView
from timaeus_service.table.attendance import CannotBeReady, LeftUndone, SayReady, SetAway, SetHabits
from timaeus_service.table.running import Resume
from timaeus_service.times.zones import suggest_zones, write_with_time

READY_ANYWAY = Button("ready-anyway", "Ready anyway")


def _warning(campaign: CampaignView[object], until: str) -> Card:
    """Return what being Ready would throw away, with the controls that save it."""
    agenda = Agenda(campaign)
    agenda.list_duties(duty for duty in campaign.duties if duty.lost_by_ready)
    if not (agenda.owed and campaign.window):
        return my_turn(campaign)
    agenda.last.append(agenda.button(READY_ANYWAY, until, campaign.window.key))
    opening = "You are not Ready yet. Once everyone is, play moves on, and you have left this undone:"
    return Card(paragraphs(opening, lines(*agenda.owed)), title="Before you are Ready", buttons=agenda.controls())


async def _say_ready(request: Request, command: SayReady, *, warned: bool = False) -> None:
    try:
        campaign = await request.manage(replace(command, careful=not warned))
    except LeftUndone:
        await request.say(_warning(await request.look(), command.until))
        return
    window, others = campaign.window, others_awaited(campaign)
    if command.until == "no":
        await request.say("You are not Ready. Press **Ready** again when you are done.")
    elif campaign.told(WindowOpened) and window:
        await show_my_turn(request, campaign, f"That was everyone, so it is now {bold(window.title)}.")
    else:
        call_roll_soon(request.interaction.client, campaign.id)
        span = guide_to(campaign.game).chapter if command.until == "year" else "phase"
        ready = f"You are Ready for the rest of this {span}. That lapses if something calls you back."
        wait = f"The table is waiting for {others}." if others else "The table now waits for the GM or the deadline."
        in_danger = any(duty.urgency is Urgency.THREAT for duty in campaign.duties)
        has_a_vote = campaign.vote and not campaign.vote.carried and campaign.vote.answers.get(campaign.seat.id) is None
        is_done = campaign.is_ready and not (in_danger or has_a_vote)
        await request.say(lines(ready, wait) if is_done else my_turn(campaign))


async def _press_ready(request: Request, command: SayReady) -> None:
    """Handle a Ready button. Anyone can press one on an old post, so whoever cannot be Ready is shown My turn."""
    try:
        await _say_ready(request, command)
    except CannotBeReady as reason:
        await show_my_turn(request, await request.look(), advice(str(reason)))


@READY.pressed
async def _ready(request: Request, window: str) -> None:
    await _press_ready(request, SayReady("phase", window))


@READY_FOR_YEAR.pressed
async def _ready_for_year(request: Request, window: str) -> None:
    await _press_ready(request, SayReady("year", window))


@READY_ANYWAY.pressed
async def _ready_anyway(request: Request, until: Literal["phase", "year"], window: str) -> None:
    await _say_ready(request, SayReady(until, window), warned=True)


@NOT_READY.pressed
async def _not_ready(request: Request) -> None:
    await _say_ready(request, SayReady("no"))


@RESUME.pressed
async def _resume(request: Request) -> None:
    await request.answer_last()
    await show_my_turn(request, await request.manage(Resume()))


@BACK.pressed
async def _come_back(request: Request) -> None:
    await request.manage(SetAway(away=False))
    await catch_up(request)


async def _zones(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return choices(await asyncio.to_thread(suggest_zones, typed))


def _can_be_ready(campaign: CampaignView[object]) -> bool:
    return not campaign.seat.gm and campaign.window is not None and campaign.window.ends_early


@listed(subject=OWN_SEAT)
class AttendanceCog(Cog):
    @app_commands.command()
    @app_commands.describe(until="The end of this phase, or of the year. no takes it back")
    @listed(when=_can_be_ready)
    @answered
    async def ready(self, request: Request, until: Literal["phase", "year", "no"] = "phase") -> None:
        """Say that nobody need wait for you. When all are Ready, the phase ends early."""
        await _say_ready(request, SayReady(until))

    @app_commands.command()
    @app_commands.describe(back="True when you have returned")
    @listed(when=lambda campaign: not campaign.seat.away)
    @answered
    async def away(self, request: Request, back: bool = False) -> None:
        """Step away for a while. You are not waited for or reminded, and keep all that you have."""
        if back:
            await _come_back(request)
            return
        campaign = await request.manage(SetAway())
        if not campaign.seat.gm:
            meanwhile = "Nothing of yours is spent that you have not allowed."
        elif campaign.paused:
            meanwhile = "Play is paused."
        else:
            meanwhile = "The players stand in." if campaign.vote else "Your co-GM stands in."
        await request.say(f"You are away. {meanwhile} Use `/away back:True` when you return.", BACK(campaign.id))

    @app_commands.command()
    @app_commands.describe(
        quiet="Hours in which you are not pinged, like 22:00-08:00, or off",
        timezone="Yours, if it is not the campaign's",
        direct="True has you called by direct message, and not by a mention",
    )
    @app_commands.autocomplete(timezone=_zones)
    @answered
    async def notify(
        self, request: Request, quiet: str | None = None, timezone: str | None = None, direct: bool | None = None
    ) -> None:
        """Choose when and how this campaign pings you."""
        command = SetHabits(quiet, timezone, direct)
        campaign: CampaignView[object] = await (request.look() if command == SetHabits() else request.manage(command))
        habits = campaign.habits
        zone = plain(write_with_time(habits.timezone or campaign.timezone, datetime.now(UTC)))
        await request.say(
            lines(
                f"You are not pinged from **{habits.quiet}** in {zone}."
                if habits.quiet
                else f"You have no quiet hours. Your time zone is {zone}.",
                "You are called by direct message, or by a mention if that is refused."
                if habits.direct
                else "You are called by a mention in the channel.",
            )
        )
