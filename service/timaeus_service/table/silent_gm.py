"""Going on when the GM has fallen silent: the players' vote, the stand-ins, and the GM's return.

Nothing is noted while a GM plays. Once play has stalled, the clock is set to look in the journal for their last act.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal
from zlib import crc32

from timaeus_rules.core.events import Event
from timaeus_rules.core.game import Window
from timaeus_rules.core.seats import SeatId, gms, stand_ins
from timaeus_rules.refusal import Refusal
from timaeus_service.core import readiness
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.events import SeatChanged, SeatHandedOver
from timaeus_service.core.state.table import Silence
from timaeus_service.core.table_command import TableCommand
from timaeus_service.deadlines import waits
from timaeus_service.table.attendance import SetAway

SILENCE = timedelta(days=7)
ANNOUNCED_SILENCE = timedelta(days=21)
"""How long a GM may be silent who has paused play themselves, or has said that they are away."""
_GRACE = timedelta(days=1)
"""How long play must have stalled before the GM's silence is held against them."""
_NEGLECT = timedelta(days=2)
"""How long something may hold up the stand-ins before the game settles it without them."""
_IN_PASSING = ("Post", "React")
"""A GM's post or reaction puts off a vote, but does not take the chores back, since it may only say "go on"."""


class SilenceChanged(Event):
    kind = "table.gm-silence"
    ends_ready = False
    change: Literal["asked", "shared", "joined", "left", "stalled", "over"]
    seats: tuple[SeatId, ...] = ()
    """The stand-ins, or the one who has joined or left them."""
    gm: SeatId | None = None
    """The GM who has ended the silence."""
    since: datetime | None = None
    """When the silence began, if it is being asked about. If it is over, this is when the players were asked."""


class NoVote(Refusal):
    """There is no silence to answer for, or the person has no say in it."""


@dataclass(frozen=True)
class StandIn(TableCommand):
    """Vote on sharing out the GM's chores. Those in favour are the stand-ins, so later on this joins or leaves them."""

    willing: bool

    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        actor, silence = campaign.actor, campaign.table.silence
        if actor.gm or silence.asked_at is None:
            raise NoVote("That is for the players to answer." if silence.asked_at else "The GM is back.")
        campaign.table.chairs[actor.id].would_stand_in = self.willing
        if actor.away and self.willing:
            await SetAway(away=False).run(campaign, caller)
        if silence.chores and self.willing != actor.stands_in:
            campaign.tell(SilenceChanged(change="joined" if self.willing else "left", seats=(actor.id,)))
            campaign.play(campaign.game.on_table_change, None)


@dataclass(frozen=True)
class ReturnAsGm(TableCommand):
    """Say that the GM is here. Like any command of theirs, that ends the silence."""

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        if campaign.actor.away:
            await SetAway(away=False).run(campaign, caller)


async def follow(campaign: LoadedCampaign[Any], command: str) -> None:
    """After a command, and before any wait is ended by it, take the next step that the GM's silence calls for."""
    silence, viewer = campaign.table.silence, campaign.viewer
    if silence.asked_at and (gm := _gm_who_has_come(campaign, command)):
        stood_in = stand_ins(campaign.seats)
        campaign.tell(SilenceChanged(change="over", gm=gm, seats=stood_in, since=silence.asked_at))
        campaign.table.silence = Silence()
        for chair in campaign.table.chairs.values():
            chair.would_stand_in = None
        campaign.play(campaign.game.on_table_change, None)
        return
    if viewer and viewer.stands_in and not campaign.in_private:
        silence.nudged = False
    if silence.vote_ends and not silence.chores:
        _count_votes(campaign, silence.vote_ends)
    elif command == "Deadline" and silence.look_at and silence.look_at <= campaign.now:
        await (_look_at_stand_ins if silence.chores else _look_at_gms)(campaign)


def _gm_who_has_come(campaign: LoadedCampaign[Any], command: str) -> SeatId | None:
    """Return the GM who has given this command, other than to step away, or whom it has newly seated."""
    viewer = campaign.viewer
    if viewer and viewer.gm and command not in _IN_PASSING and not (command == SetAway.journal_name and viewer.away):
        return viewer.id
    seated = (
        event.seat
        for _, event in campaign.events
        if isinstance(event, SeatHandedOver) or (isinstance(event, SeatChanged) and event.change == "made-gm")
    )
    return next((seat for seat in seated if campaign.seats[seat].gm), None)


async def _last_heard(campaign: LoadedCampaign[Any], seats: Iterable[SeatId]) -> datetime:
    """Return when any of these seats last gave a command, wrote a post, made an award or got a new holder."""
    moments = [campaign.row.created_at, campaign.row.restored_at]
    for seat in seats:
        chair, acts = campaign.table.chairs[seat], await campaign.store.history.acts(campaign.row.id, seat, (), 1)
        moments += [chair.since, chair.taken_at, *(act.at for act in acts)]
    return max(filter(None, moments))


async def _look_at_gms(campaign: LoadedCampaign[Any]) -> None:
    table, heads = campaign.table, gms(campaign.seats)
    heard = await _last_heard(campaign, heads)
    has_paused = table.paused and (table.silence.was_paused or not table.pause_asked)
    is_announced = has_paused or all(table.chairs[seat].away for seat in heads)
    due = table.silence.after(heard, ANNOUNCED_SILENCE if is_announced else SILENCE)
    table.silence.look_at = min(due, campaign.now + SILENCE)  # The pause may end meanwhile.
    if not heads or due <= campaign.now:
        table.silence.asked_at = campaign.now
        campaign.tell(SilenceChanged(change="asked", since=heard if heads else None, calls=(*table.voters, *heads)))


def _count_votes(campaign: LoadedCampaign[Any], ends: datetime) -> None:
    """Share out the chores if most players agree. Whoever has let the vote's time go by no longer counts."""
    table, row, window = campaign.table, campaign.deadline, campaign.window
    answers = [table.chairs[seat].would_stand_in for seat in table.voters]
    if campaign.now >= ends:
        answers = [each for each in answers if each is not None]
    if 2 * answers.count(True) <= len(answers):
        return
    table.silence.chores, table.silence.look_at = campaign.game.chores, None
    campaign.tell(SilenceChanged(change="shared", seats=stand_ins(campaign.seats), calls=table.voters))
    campaign.play(campaign.game.on_table_change, None)
    if row and window and window.length and not (row.due_at or row.overdue or row.seconds_left):
        waits.set_due(campaign, row, campaign.now + window.length)  # The GM had lifted the deadline.
        if table.paused:
            waits.stop(campaign)


async def _look_at_stand_ins(campaign: LoadedCampaign[Any]) -> None:
    """Have the game settle what nobody has, and call the other players once if the stand-ins are silent too."""
    silence, standing = campaign.table.silence, stand_ins(campaign.seats)
    silence.look_at = None
    if not campaign.table.paused:
        campaign.play(campaign.game.on_neglect, None)
    if not standing or silence.after(await _last_heard(campaign, standing), SILENCE) <= campaign.now:
        silence.nudged = True
        campaign.tell(SilenceChanged(change="stalled", calls=campaign.table.voters))


def set_alarm(campaign: LoadedCampaign[Any]) -> None:
    """Once the waits are up to date, have the clock wake the campaign when the silence is next to be looked at."""
    table, window, silence = campaign.table, campaign.window, campaign.table.silence
    if window is None or table.archived or not campaign.game.chores or campaign.game.has_ended(campaign.state):
        silence.look_at = None
    elif (ends := silence.vote_ends) and not silence.chores:
        silence.look_at = ends if ends > campaign.now else None
    elif silence.nudged or not _is_stalled(campaign, window):
        silence.look_at = None
    elif silence.chores:
        held_by = f"{crc32(f'{window.key} {window.hold}'.encode()):x}"
        if silence.look_at is None or held_by != silence.held_by:  # Whatever is new has its own two days.
            silence.look_at, silence.held_by = campaign.now + _NEGLECT, held_by
    elif silence.look_at is None:
        silence.look_at = campaign.now + _GRACE
    elif not gms(campaign.seats):
        silence.look_at = min(silence.look_at, campaign.now + _GRACE)
    is_urgent = (silence.asked_at or table.pause_asked) and not table.archived
    put_off = [chair.call_at for chair in table.chairs.values()] if is_urgent else []
    for moment in filter(None, (silence.look_at, *put_off)):  # A pause would otherwise hold the pings back.
        campaign.wake_by(moment)


def _is_stalled(campaign: LoadedCampaign[Any], window: Window) -> bool:
    """Say whether play waits for the GM's work: no clock is running, or no player is waited for."""
    if not (campaign.deadline and campaign.deadline.due_at):
        return True
    leaders = {*gms(campaign.seats), *stand_ins(campaign.seats), *(window.holders if window.hold else ())}
    return not readiness.not_ready(campaign, window) and set(readiness.awaited(campaign, window)) <= leaders
