"""When someone can be waited for and pinged: Ready, away, and quiet hours."""

from dataclasses import dataclass
from typing import Any, Literal

from timaeus_rules.core.seats import gms, stand_ins
from timaeus_rules.core.settings import is_off
from timaeus_rules.refusal import Refusal
from timaeus_service.core import readiness
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.events import DeadlineHeld, SeatChanged
from timaeus_service.core.table_command import TableCommand
from timaeus_service.deadlines import waits
from timaeus_service.table.running import Pause, Resume
from timaeus_service.times.quiet_hours import read_quiet_hours
from timaeus_service.times.zones import read_zone


class CannotBeReady(Refusal):
    """The person is a GM, or the wait is not one that Ready can end."""


class LeftUndone(Exception):
    """Being Ready would throw something away. It is not a `Refusal`, since the person may still insist."""


@dataclass(frozen=True)
class SayReady(TableCommand):
    until: Literal["phase", "year", "no"] = "phase"
    window: str | None = None
    """The wait that a button was posted for."""
    careful: bool = False
    """Whether to raise `LeftUndone` rather than let a duty be lost."""

    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        actor, window = campaign.actor, campaign.window
        if actor.gm:
            raise CannotBeReady("Ready is for the players. The GM moves on from My turn.")
        if window is None or self.window not in (None, window.key):
            raise CannotBeReady("That wait is over, or has not begun. My turn shows what is awaited now.")
        if self.until == "phase" and not window.ends_early:
            raise CannotBeReady("Nothing now waits for the players to be Ready. My turn shows what you can do.")
        if self.careful and self.until != "no" and not campaign.table.paused:
            duties = campaign.game.duties(campaign.state, campaign.seats)
            if any(duty.lost_by_ready and duty.seat == actor.id for duty in duties):
                raise LeftUndone
        if actor.away and self.until != "no":
            await SetAway(away=False).run(campaign, caller)
        marks = {"phase": window.key, "year": readiness.for_the_year(campaign.year), "no": None}
        was_awaited = actor.id in readiness.not_ready(campaign, window)
        campaign.table.chairs[actor.id].ready = marks[self.until]
        if was_awaited and window.hold and readiness.all_ready(campaign, window) and not campaign.table.paused:
            campaign.tell(DeadlineHeld(title=window.title, hold=window.hold, all_ready=True, calls=window.holders))


@dataclass(frozen=True)
class SetAway(TableCommand):
    """Mark the caller as away or back. A GM's work falls to co-GMs or stand-ins, and with none, play pauses."""

    away: bool = True

    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        actor = campaign.actor
        if actor.away == self.away:
            raise Refusal("You are away already. Come back with /away back:True." if self.away else "You are not away.")
        campaign.table.chairs[actor.id].away = self.away
        campaign.tell(SeatChanged(seat=actor.id, change="away" if self.away else "back"))
        co_gms = [seat for seat in gms(campaign.seats) if not campaign.seats[seat].away]
        if actor.gm and self.away and not (co_gms or stand_ins(campaign.seats) or campaign.table.paused):
            await Pause().run(campaign, caller)
            campaign.table.awaits_a_gm = True
        elif actor.gm and not self.away and campaign.table.awaits_a_gm:
            await Resume().run(campaign, caller)
        before = campaign.window
        campaign.play(campaign.game.on_table_change, None)
        if self.away and before and before.key != (campaign.window and campaign.window.key):
            campaign.warnings.append(f"{before.title} waits for you, and would end at once, as if you had been silent.")
        elif self.away:
            waits.warn_if_over(campaign)


@dataclass(frozen=True)
class SetHabits(TableCommand):
    """Change when and where the caller is pinged. A field that is None stays as it is."""

    quiet: str | None = None
    timezone: str | None = None
    direct: bool | None = None
    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        chair = campaign.table.chairs[campaign.actor.id]
        zone = None
        if self.quiet is not None:
            quiet, zone = (None, None) if is_off(self.quiet) else read_quiet_hours(self.quiet)
            chair.habits = chair.habits.but(quiet=quiet, timezone=zone or chair.habits.timezone)
        if self.timezone is not None:
            chair.habits = chair.habits.but(timezone=None if is_off(self.timezone) else read_zone(self.timezone))
        if zone and zone != chair.habits.timezone:
            raise Refusal(f"The quiet hours are in {zone}, and the option timezone names another zone. Give just one.")
        if self.direct is not None:
            chair.habits = chair.habits.but(direct=self.direct)
