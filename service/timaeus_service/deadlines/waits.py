"""Keeping a campaign's deadline row in step with its game."""

from datetime import datetime, timedelta
from typing import Any

from timaeus_rules.core.events import WindowOpened
from timaeus_rules.core.game import Window
from timaeus_rules.core.seats import TABLE, gms
from timaeus_rules.refusal import AtLimit
from timaeus_service.core import readiness
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.events import DeadlineHeld, DeadlineSet, FewAreHere
from timaeus_service.core.state.scenes import Scene
from timaeus_service.deadlines import pings
from timaeus_service.times.quiet_hours import on_the_hour, window_end
from timaeus_storage.tables import DeadlineRow

_NEAR_THE_END = timedelta(hours=12)
_TIME_TO_NOTICE = timedelta(hours=1)
_LULLS = 4
_HAIRSBREADTH = timedelta(minutes=10)
"""A deadline is not extended for an answer by less than this."""


def set_due(campaign: LoadedCampaign[Any], row: DeadlineRow, due_at: datetime | None, *, afresh: bool = True) -> None:
    """Set the deadline and its reminder. With `afresh`, even those who have had a reminder get a new one."""
    row.due_at, row.set_at, row.remind_at, row.seconds_left, row.overdue = due_at, campaign.now, None, None, False
    if due_at and (lead := campaign.table.settings.reminder):
        row.remind_at = due_at - min(lead, (due_at - campaign.now) / 2)
    for chair in campaign.table.chairs.values():
        chair.reminded &= not afresh


def _full_window(campaign: LoadedCampaign[Any], window: Window) -> datetime | None:
    settings = campaign.table.settings
    return window_end(campaign.now, window.length, settings.usual_hour, settings.timezone) if window.length else None


def stop(campaign: LoadedCampaign[Any], as_of: datetime | None = None) -> None:
    if (row := campaign.deadline) and row.due_at:
        row.seconds_left = max((row.due_at - (as_of or campaign.now)).total_seconds(), 0)
        row.due_at = None


def restart(campaign: LoadedCampaign[Any]) -> None:
    if (row := campaign.deadline) and row.seconds_left is not None:
        set_due(campaign, row, campaign.now + timedelta(seconds=row.seconds_left), afresh=False)


async def begin_afresh(campaign: LoadedCampaign[Any]) -> None:
    """Reset the deadline after an undo. The same wait keeps its own; any other starts in full, with nobody Ready."""
    row, window = campaign.deadline, campaign.window
    if window is None or (row and row.window == window.key and not row.overdue):
        return
    if row:
        await campaign.store.delete(row)
    row = campaign.deadline = DeadlineRow(campaign_id=campaign.row.id, window=window.key)
    set_due(campaign, row, _full_window(campaign, window))
    campaign.store.add(row)
    campaign.table.asked_about = None
    for chair in campaign.table.chairs.values():
        chair.ready = None
    if campaign.table.paused:
        stop(campaign)


def make_room_for_newcomer(campaign: LoadedCampaign[Any]) -> None:
    """Give the wait its full length again if someone joins near its end. This happens at most once in a wait."""
    row, window = campaign.deadline, campaign.window
    if not (row and row.due_at and window and window.length and window.ends_early):
        return
    if campaign.table.extended != window.key and row.due_at - campaign.now < min(window.length / 2, _NEAR_THE_END):
        campaign.table.extended = window.key
        set_due(campaign, row, _full_window(campaign, window), afresh=False)
        campaign.tell(DeadlineSet(title=window.title, due_at=row.due_at, why="newcomer"))


def give_back(campaign: LoadedCampaign[Any], row: DeadlineRow, due_at: datetime, lost: timedelta) -> None:
    window, settings = campaign.window, campaign.table.settings
    assert window is not None
    usual = settings.usual_hour if on_the_hour(due_at, settings.usual_hour, settings.timezone) == due_at else None
    later = on_the_hour(max(due_at + lost, campaign.now + _TIME_TO_NOTICE), usual, settings.timezone)
    set_due(campaign, row, later, afresh=False)
    # Those who expected the deadline to have passed need telling. For the others there is no hurry.
    calls = readiness.awaited(campaign, window) if due_at <= campaign.now else ()
    for seat in calls:
        campaign.table.chairs[seat].reminded = True
    campaign.tell(DeadlineSet(title=window.title, due_at=later, why="downtime", calls=calls))


def wake(campaign: LoadedCampaign[Any], row: DeadlineRow) -> None:
    """Mark the deadline as passed, or else send the pings that are due."""
    window = campaign.window
    assert window is not None
    if row.due_at is None or campaign.now < row.due_at:
        pings.send_due(campaign, row, window)
        return
    if (scene := campaign.table.games_scene) and (later := _end_of_play(campaign, scene, row.due_at, window)):
        set_due(campaign, row, later, afresh=False)
        campaign.tell(DeadlineSet(title=window.title, due_at=later, why="scene").within(scene.room))
        return
    row.due_at, row.overdue = None, True
    if window.hold:
        campaign.tell(DeadlineHeld(title=window.title, hold=window.hold, calls=window.holders))


def _end_of_play(campaign: LoadedCampaign[Any], scene: Scene, due_at: datetime, window: Window) -> datetime | None:
    """Return the later deadline of a wait whose scene is still being played.

    It ends after a lull of a quarter of its length, and is never put off by more than its whole length.
    """
    if not (scene.active_at and window.length):
        return None
    scene.ends_by = scene.ends_by or due_at + window.length
    later = min(scene.active_at + window.length / _LULLS, scene.ends_by)
    return later if later > campaign.now else None


async def follow(campaign: LoadedCampaign[Any]) -> None:
    """After a command, end each wait that is over, give a new wait its deadline, and route the pings."""
    readiness.lapse_for_those_touched(campaign)
    _leave_time_to_answer(campaign)
    end_finished_waits(campaign)
    row, window = campaign.deadline, campaign.window
    if row and (window is None or row.window != window.key):
        await campaign.store.delete(row)
        row = campaign.deadline = None
    if window and row is None:
        row = campaign.deadline = DeadlineRow(campaign_id=campaign.row.id, window=window.key)
        set_due(campaign, row, _full_window(campaign, window))
        campaign.store.add(row)
        _announce(campaign, window, row.due_at)
    pings.route(campaign)
    if row:
        moments = [*pings.moments(campaign, row), *filter(None, [row.due_at])]
        row.wake_at = None if campaign.table.paused else min(moments, default=None)


def end_finished_waits(campaign: LoadedCampaign[Any]) -> None:
    while not campaign.table.paused and _is_over(campaign) and _end_wait(campaign):
        readiness.lapse_for_those_touched(campaign)


def _end_wait(campaign: LoadedCampaign[Any]) -> bool:
    """End the wait, and say whether that worked. A wait that would pass a limit stays open, and the GM is told once."""
    window = campaign.window
    assert window is not None
    before = campaign.state
    try:
        campaign.play(campaign.game.on_deadline, None)
    except AtLimit as limit:
        if campaign.table.asked_about != window.key:
            campaign.table.asked_about = window.key
            campaign.tell(DeadlineHeld(title=window.title, hold=str(limit), calls=gms(campaign.seats)))
        return False
    if campaign.window == window and campaign.state == before:  # It would be ended again and again, for ever.
        raise RuntimeError(f"the on_deadline of {campaign.game.key} did not end its wait")
    return True


def _leave_time_to_answer(campaign: LoadedCampaign[Any]) -> None:
    row, window = campaign.deadline, campaign.window
    if not (row and window and row.window == window.key):
        return
    called = (
        seat for _, event in campaign.events if event.needs_answer and event.audience == TABLE for seat in event.calls
    )
    if all(campaign.seats[seat].away for seat in called):
        return
    due_at = _full_window(campaign, window)
    if row.overdue or (window.last_call and row.due_at and due_at and row.due_at + _HAIRSBREADTH < due_at):
        set_due(campaign, row, due_at)
        campaign.tell(DeadlineSet(title=window.title, due_at=due_at, why="answer"))


def _is_due_to_end(campaign: LoadedCampaign[Any], window: Window) -> bool:
    """Say whether the time is up or most of the table is here and Ready, and nothing holds the wait open."""
    row = campaign.deadline
    if window.hold:
        return False
    if row and row.window == window.key and row.overdue:
        return True
    return readiness.all_ready(campaign, window) and not readiness.most_are_absent(campaign, window)


def warn_if_over(campaign: LoadedCampaign[Any]) -> None:
    """Warn the caller if a table command that is about something else would end the wait."""
    if not campaign.table.paused and (window := campaign.window) and _is_due_to_end(campaign, window):
        campaign.warnings.append(f"Nothing would then be waited for, so {window.title} would end at once.")


def _is_over(campaign: LoadedCampaign[Any]) -> bool:
    """Say whether the wait ends now. If the few who are here are all Ready, the GM is asked once how to go on."""
    if (window := campaign.window) is None:
        return False
    if _is_due_to_end(campaign, window):
        return True
    if not window.hold and readiness.all_ready(campaign, window) and campaign.table.asked_about != window.key:
        campaign.table.asked_about = window.key
        campaign.tell(FewAreHere(title=window.title, calls=gms(campaign.seats)))
    return False


def _announce(campaign: LoadedCampaign[Any], window: Window, due_at: datetime | None) -> None:
    """Announce only the last of the waits that opened in this command, since the others are over."""
    openings = [event for _, event in campaign.events if isinstance(event, WindowOpened)]
    campaign.events = [(year, event) for year, event in campaign.events if not isinstance(event, WindowOpened)]
    awaited = readiness.awaited(campaign, window)
    for event in openings[-1:]:
        calls = tuple(seat for seat in event.calls if seat in awaited)
        campaign.tell(event.but(due_at=due_at, calls=calls, ready_for=window.key if window.ends_early else None))
