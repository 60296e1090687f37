"""Campaigns on their way out: deleted by their GM, or left behind in a server that removed the bot."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from timaeus_rules.core.events import Venue
from timaeus_rules.core.game import require_gm
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.text import listing
from timaeus_rules.refusal import Refusal
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.campaign_events import CampaignDeleted, CampaignUndeleted
from timaeus_service.core.gate import WiderAudience, play_channel
from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_service.core.view import CampaignView, view_of
from timaeus_service.deadlines import waits
from timaeus_service.posts import board
from timaeus_service.privacy.purging import purge_hidden
from timaeus_service.table.channels import is_taken
from timaeus_service.table.running import archive
from timaeus_storage.tables import BindingRow

GRACE = timedelta(days=30)
_AT_ONCE = 200


@dataclass(frozen=True)
class DeletedCampaign:
    name: str
    purge_at: datetime


class Retention:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def deletable(self, caller: Caller) -> CampaignView[object]:
        async with self._unit_of_work.reading() as transaction:
            campaign = await transaction.find(caller, even_sealed=True)
            require_gm(campaign.viewer, campaign.seats)
            return await view_of(campaign)

    async def delete(self, caller: Caller, campaign_id: int) -> DeletedCampaign:
        async with self._unit_of_work.writing() as transaction:
            await transaction.refuse_repeat(caller)
            own = await transaction.run_by(caller)
            campaign = next((each for each in own.values() if each.row.id == campaign_id), None)
            if campaign is None:
                raise Refusal("That campaign has been deleted already, or you are no longer its GM.")
            await mark_deleted(campaign, campaign.actor.id)
            await transaction.record(campaign, "Delete", caller.id)
            return DeletedCampaign(campaign.table.name, campaign.now + GRACE)

    async def deleted(self, caller: Caller) -> list[str]:
        async with self._unit_of_work.reading() as transaction:
            return list(await transaction.run_by(caller, deleted=True))

    async def undelete(self, caller: Caller) -> CampaignView[object]:
        """Bring a deleted campaign back as it was: running, paused or archived."""
        async with self._unit_of_work.writing() as transaction:
            await transaction.refuse_repeat(caller)
            campaign = await _deleted_one(transaction, caller)
            record = (await transaction.store.history.of_kind(campaign.row.id, CampaignDeleted.kind))[-1]
            was = CampaignDeleted.model_validate_json(record.body)
            if not was.was_archived:
                await _take_channels_back(transaction, campaign, caller)
            campaign.row.deleted_at = None
            campaign.table.paused, campaign.table.archived = was.was_paused, was.was_archived
            if not was.was_paused:
                waits.restart(campaign)
            campaign.tell(CampaignUndeleted(by=campaign.actor.id, hushed=was.was_archived))
            await transaction.record(campaign, "Undelete", caller.id)
            return await view_of(campaign)

    async def now_in(self, guild_ids: Collection[int], application_id: int) -> list[int]:
        """Note all the servers that the bot is in, and return the ids of the campaigns that are stranded.

        Only the application that was in a server can have been removed from it. The campaigns of any other are
        stranded: they stop and are kept, since the host may have given the wrong token.
        """
        async with self._unit_of_work.reading() as transaction:
            lost = (await transaction.store.bulk.servers(left=False)).difference(guild_ids)
            left = await transaction.store.bulk.servers(left=True)
            others = await transaction.store.bulk.of_other_applications(application_id)
        taken_over = [campaign_id for campaign_id, guild_id in others if guild_id in guild_ids]
        for start in range(0, len(taken_over), _AT_ONCE):
            async with self._unit_of_work.writing() as transaction:
                await transaction.store.bulk.set_application(taken_over[start : start + _AT_ONCE], application_id)
        for guild_id in lost:
            await self._strand(guild_id)
        for guild_id in left.intersection(guild_ids):
            await self._returned(guild_id)
        return await self._begin_grace(application_id) if left or lost else []

    async def _strand(self, guild_id: int) -> None:
        async with self._unit_of_work.writing() as transaction:
            for campaign_id in await transaction.store.bulk.in_server(guild_id, left=False):
                campaign = await transaction.load(campaign_id)
                campaign.row.stranded_at = campaign.now
                await transaction.record(campaign, "ServerLeft")

    async def _begin_grace(self, application_id: int) -> list[int]:
        """Count this application's stranded campaigns as removed from now on, and return the ids of the others."""
        async with self._unit_of_work.writing() as transaction:
            stranded = await transaction.store.bulk.stranded()
            for row in stranded:
                if row.application_id == application_id:
                    row.left_at, row.stranded_at = datetime.now(UTC), None
            return sorted(row.id for row in stranded if row.stranded_at)

    async def give_up_stranded(self) -> list[int]:
        """Count every stranded campaign as removed from its server from now on, and return their ids."""
        async with self._unit_of_work.writing(everywhere=True) as transaction:
            stranded = await transaction.store.bulk.stranded(everywhere=True)
            for row in stranded:
                row.left_at, row.stranded_at = datetime.now(UTC), None
            return sorted(row.id for row in stranded)

    async def _returned(self, guild_id: int) -> None:
        """Restart the clocks in a server that the bot is back in, with the time that they had left."""
        async with self._unit_of_work.writing() as transaction:
            for campaign_id in await transaction.store.bulk.in_server(guild_id, left=True):
                campaign = await transaction.load(campaign_id)
                since = campaign.row.left_at or campaign.row.stranded_at or campaign.now
                campaign.table.silence.note_outage(since, campaign.now)
                campaign.row.left_at = campaign.row.stranded_at = None
                campaign.posts_wait = True
                if not campaign.table.paused:
                    waits.restart(campaign)
                await transaction.record(campaign, "ServerRejoined")

    async def next_purge(self) -> datetime | None:
        async with self._unit_of_work.reading() as transaction:
            first = await transaction.store.bulk.first_given_up()
        return first[0] + GRACE if first else None

    async def purge(self) -> None:
        """Purge the campaigns whose grace is over. The transaction that hides each checks that it is still due."""
        while True:
            async with self._unit_of_work.writing() as transaction:
                first = await transaction.store.bulk.first_given_up()
                if first is None or first[0] + GRACE > datetime.now(UTC):
                    break
                await transaction.store.bulk.hide(first[1])
            await purge_hidden(self._unit_of_work, first[1])
        await self._unit_of_work.scrub()


async def mark_deleted(campaign: LoadedCampaign[Any], by: SeatId | None) -> None:
    """Stop the campaign and free its channels. It is purged when the days of grace are over."""
    table = campaign.table
    campaign.tell(CampaignDeleted(by=by, was_paused=table.paused, was_archived=table.archived, hushed=table.archived))
    campaign.row.deleted_at = campaign.now
    await archive(campaign)


async def _deleted_one(transaction: Transaction, caller: Caller) -> LoadedCampaign[Any]:
    """Return the deleted campaign that is named, or else the only one in this channel, or else the only one."""
    if caller.campaign_name is not None:
        return await transaction.named(caller, caller.campaign_name, "You have no deleted campaign", deleted=True)
    deleted = await transaction.run_by(caller, deleted=True)
    if not deleted:
        raise Refusal(f"No campaign of which you are GM has been deleted in this server in the last {GRACE.days} days.")
    here = [each for each in deleted.values() if caller.place.channel_id in await each.channels()]
    one, *others = here or deleted.values()
    if others:
        raise Refusal(f"Say which, as the campaign: {listing(deleted, 'or')}.")
    return one


async def _take_channels_back(transaction: Transaction, campaign: LoadedCampaign[Any], caller: Caller) -> None:
    """Take back the channels that are still free. If the play channel is not, play moves to the caller's channel."""
    kept, old_play = {}, await play_channel(campaign)
    for binding in await campaign.bindings():
        if await is_taken(campaign, binding.channel_id):
            await transaction.store.delete(binding)
        else:
            kept[binding.channel_id] = binding
    if not any(binding.venue == Venue.PLAY for binding in kept.values()):
        here = caller.place.channel_id
        if await is_taken(campaign, here):
            raise Refusal(
                f"The play channel of {campaign.table.name} now belongs to another campaign. "
                "Use /campaign undelete in a free channel, and play will move there."
            )
        if caller.access and not caller.may_widen and caller.access.is_narrower(old_play, here):
            raise WiderAudience(
                f"The play channel of {campaign.table.name} now belongs to another campaign, so play would move here, "
                "where more people can read it."
            )
        kept.setdefault(here, BindingRow(campaign_id=campaign.row.id, channel_id=here, venue="")).venue = Venue.PLAY
        await board.show_again(campaign)
    for binding in kept.values():
        binding.live = True
        transaction.store.add(binding)
