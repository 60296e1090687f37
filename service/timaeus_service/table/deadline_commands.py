"""The commands with which the GM sets or moves the deadline."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from timaeus_rules.core.game import Window
from timaeus_rules.parsing.durations import LONGEST, write_duration
from timaeus_rules.refusal import Refusal
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.events import DeadlineSet
from timaeus_service.core.table_command import TableCommand
from timaeus_service.deadlines import waits
from timaeus_service.times.deadline_text import write_moment
from timaeus_service.times.quiet_hours import DAY
from timaeus_service.times.zones import clock_of
from timaeus_storage.tables import DeadlineRow


def _running(campaign: LoadedCampaign[Any]) -> tuple[Window, DeadlineRow]:
    window, row = campaign.window, campaign.deadline
    if window is None or row is None:
        raise Refusal("Nothing is being waited for yet. Begin with /campaign start.")
    if campaign.table.paused:
        raise Refusal("The campaign is paused, and its clock with it. Use /campaign resume first.")
    return window, row


@dataclass(frozen=True)
class SetDeadline(TableCommand):
    """Set the current wait's deadline. With None, the wait runs until the GM ends it."""

    due_at: datetime | None
    chore = "phases"

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        window, row = _running(campaign)
        if self.due_at and self.due_at <= campaign.now:
            zone = campaign.table.settings.timezone
            raise Refusal(f"{write_moment(self.due_at, zone, campaign.now)} has passed. Give a later time.")
        if self.due_at and self.due_at > campaign.now + LONGEST:
            raise Refusal(f"A deadline can be at most {LONGEST.days} days away. For none at all, type none.")
        waits.set_due(campaign, row, self.due_at)
        campaign.tell(DeadlineSet(title=window.title, due_at=self.due_at))


@dataclass(frozen=True)
class MoveDeadline(TableCommand):
    """Move the deadline. Whole days keep its time of day, and a deadline that has passed is extended from now."""

    by: timedelta
    chore = "phases"

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        _, row = _running(campaign)
        if row.due_at is None and not row.overdue:
            raise Refusal("This phase has no deadline to move. Give it one with /deadline set.")
        start = row.due_at or campaign.now
        zone = UTC if self.by % DAY else clock_of(campaign.table.settings.timezone)
        due_at = (start.astimezone(zone) + self.by).astimezone(UTC)
        if due_at <= campaign.now:
            left = write_duration(start - campaign.now)
            raise Refusal(f"The phase has {left} left. Shorten it by less, or end it from /me.")
        await SetDeadline(due_at).run(campaign, caller)
