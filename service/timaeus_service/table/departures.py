"""Giving up the seats of people who can no longer reach their table: they have left its server, or cannot view it."""

from dataclasses import dataclass
from typing import Any

from timaeus_rules.core.events import Event
from timaeus_rules.core.seats import SeatId, gms, stand_ins
from timaeus_service.core import readiness
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.gate import play_channel
from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_service.deadlines import waits
from timaeus_service.table.seating import Leave, vacate


class LastGmLeft(Event):
    kind = "table.last-gm-left"
    seat: SeatId


@dataclass(frozen=True)
class RollCall:
    """Where a campaign is played, and the users for whom it is waiting."""

    guild_id: int
    play_channel: int
    awaited: tuple[int, ...]


class Departures:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def roll_call(self, campaign_id: int) -> RollCall | None:
        """Return whom a campaign waits for, always including its GMs, or None if the campaign has been purged."""
        async with self._unit_of_work.reading() as transaction:
            if not await transaction.store.campaigns.bindings(campaign_id):
                return None
            campaign = await transaction.load(campaign_id)
            seats = set(gms(campaign.seats))
            if (window := campaign.window) and not campaign.table.paused:
                seats |= {*readiness.awaited(campaign, window), *readiness.not_ready(campaign, window), *window.holders}
            users = tuple(holder.user_id for holder in campaign.holders if holder.seat in seats)
            return RollCall(campaign.row.guild_id, await play_channel(campaign), users)

    async def left_server(self, campaign_id: int, user_id: int) -> None:
        """Treat someone as if they had used /campaign leave. Play pauses if that leaves the table without a GM."""
        async with self._unit_of_work.writing() as transaction:
            campaign = await transaction.load(campaign_id)
            if (seat := campaign.seat_of(user_id)) is None or campaign.table.archived:
                return
            if gms(campaign.seats) == (seat.id,) and not stand_ins(campaign.seats):
                campaign.table.paused = True
                waits.stop(campaign)
                campaign.tell(LastGmLeft(seat=seat.id))
            vacate(campaign, seat.id)
            await transaction.record(campaign, Leave.journal_name)

    async def count_hidden_seats(self, caller: Caller) -> int:
        async with self._unit_of_work.reading() as transaction:
            return len(await _hidden_tables(transaction, caller))

    async def leave_hidden_seats(self, caller: Caller) -> int:
        """Give up the caller's seats at the tables that the gate keeps them from, and say how many there were."""
        async with self._unit_of_work.writing() as transaction:
            campaigns = await _hidden_tables(transaction, caller)
            for campaign in campaigns:
                vacate(campaign, campaign.actor.id)
                await transaction.record(campaign, Leave.journal_name)
            return len(campaigns)


async def _hidden_tables(transaction: Transaction, caller: Caller) -> list[LoadedCampaign[Any]]:
    """Return the campaigns in this server that the caller is barred from, and could otherwise leave."""
    user_id, hidden = caller.person.user_id, []
    for campaign_id in await transaction.store.campaigns.held_by(caller.place.guild_id, user_id):
        campaign = await transaction.load(campaign_id, user_id)
        seat = None if campaign.table.archived else campaign.viewer
        if seat and gms(campaign.seats) != (seat.id,) and await transaction.bar(campaign, caller):
            hidden.append(campaign)
    return hidden
