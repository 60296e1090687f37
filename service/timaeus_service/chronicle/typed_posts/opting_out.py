"""Someone's say in whether their own posts are kept."""

from dataclasses import dataclass
from typing import Any

from timaeus_rules.core.seats import SeatId
from timaeus_service.chronicle import deletion
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.events import SeatChanged, SeatHandedOver
from timaeus_service.core.table_command import TableCommand
from timaeus_storage.tables import Deleted


def leave_out(campaign: LoadedCampaign[Any], seat: SeatId) -> None:
    campaign.table.left_out = tuple(sorted({*campaign.table.left_out, seat}))


def take_in(campaign: LoadedCampaign[Any], seat: SeatId) -> None:
    campaign.table.left_out = tuple(each for each in campaign.table.left_out if each != seat)
    campaign.table.chairs[seat].since = campaign.now


async def follow(campaign: LoadedCampaign[Any]) -> None:
    """Leave out whoever has just taken a seat, if they asked for that in another one."""
    taken = {event.seat for _, event in campaign.events if isinstance(event, SeatChanged | SeatHandedOver)}
    for holder in (each for each in campaign.holders if each.seat in taken):
        if await deletion.remembered(campaign, Deleted.LEFT_OUT, "", holder.user_id):
            leave_out(campaign, SeatId(holder.seat))


@dataclass(frozen=True)
class KeepMyPosts(TableCommand):
    """Have one's posts kept from now on, or left out. The wish to be left out outlasts a handover or a restore."""

    keep: bool

    gm_only = False
    even_archived = True
    even_sealed = True

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        seat, user_id = campaign.actor.id, caller.person.user_id
        if self.keep == (seat not in campaign.table.left_out):
            return
        if self.keep:
            take_in(campaign, seat)
            await deletion.forget(campaign, Deleted.LEFT_OUT, "", user_id)
        else:
            leave_out(campaign, seat)
            deletion.remember(campaign, Deleted.LEFT_OUT, "", user_id)
