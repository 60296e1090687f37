"""What must be done after a backup has been restored, before anyone plays: deleting again, and telling each table."""

import json
from datetime import datetime
from typing import Any

from timaeus_rules.core.events import Event
from timaeus_rules.core.seats import SeatId
from timaeus_rules.writing.prose import from_json
from timaeus_service.chronicle import deletion
from timaeus_service.chronicle.entries import EntryAmended
from timaeus_service.chronicle.records import all_versions, entries_in
from timaeus_service.chronicle.typed_posts.opting_out import leave_out
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_service.deadlines import waits
from timaeus_service.scenes.commands import end
from timaeus_service.scenes.revealing import disagree_again
from timaeus_service.upkeep.retention import mark_deleted
from timaeus_storage.queries.erasures import digest_of
from timaeus_storage.tables import Deleted, DeletionRow


class Restored(Event):
    kind = "table.restored"
    to: datetime
    """The moment that the backup shows."""


async def delete_again(unit_of_work: UnitOfWork) -> None:
    """Repeat the deletions that were made after the backup."""
    async with unit_of_work.reading() as transaction:
        tokens = await transaction.store.erasures.pending_deletions()
    for token in tokens:
        async with unit_of_work.writing(everywhere=True) as transaction:
            row = await transaction.store.erasures.deletion(token)
            if not row.done:  # Another process may have been quicker.
                row.done = True
                await _repeat(transaction, await transaction.load(row.campaign_id), row)


async def _repeat(transaction: Transaction, campaign: LoadedCampaign[Any], row: DeletionRow) -> None:
    people = [*(each.user_id for each in campaign.holders), *await transaction.store.erasures.writers(row.campaign_id)]
    user_id = next((each for each in people if digest_of(each) == row.person), None)
    if row.what == Deleted.TEXT:
        text, row.text = from_json(json.loads(row.text or "null") or ""), None
        if user_id or not row.person:
            await deletion.replace_text(campaign, row.key, text, user_id)
    elif row.what == Deleted.OPEN_NOTE:
        await deletion.make_note_secret(campaign, row.key)
    elif row.what == Deleted.NOTE and user_id:
        await deletion.remove_note(campaign, row.key, user_id)
    elif row.what == Deleted.WITHDRAWN:
        await _withdraw_again(campaign, row.key, user_id)
    elif row.what == Deleted.LEFT_OUT and (holder := campaign.holder(user_id)):
        leave_out(campaign, SeatId(holder.seat))
    elif row.what == Deleted.CONSENT and (holder := campaign.holder(user_id)):
        await disagree_again(campaign, row.key, campaign.seats[SeatId(holder.seat)].signed_name)
    elif row.what == Deleted.CAMPAIGN and not campaign.row.deleted_at:
        _tell(campaign)
        await mark_deleted(campaign, by=None)
    await transaction.record(campaign, "DeleteAgain")


async def _withdraw_again(campaign: LoadedCampaign[Any], key: str, user_id: int | None) -> None:
    for entry in entries_in(await all_versions(campaign, key)):
        if entry.is_by(user_id):
            campaign.tell(EntryAmended(key=key, struck=True, by_author=True).within(entry.room))


async def tell_tables(unit_of_work: UnitOfWork) -> None:
    async with unit_of_work.reading() as transaction:
        restored = await transaction.store.campaigns.restored()
    for campaign_id in restored:
        async with unit_of_work.writing(everywhere=True) as transaction:
            campaign = await transaction.load(campaign_id)
            if campaign.row.restored_to:  # Another process may have been quicker.
                _tell(campaign)
                await transaction.record(campaign, "Restore")


def _tell(campaign: LoadedCampaign[Any]) -> None:
    if moment := campaign.row.restored_to:
        campaign.row.restored_to = None
        if campaign.table.pause_asked:  # It may have been asked for since the backup.
            waits.stop(campaign, moment)
        campaign.tell(Restored(to=moment, hushed=campaign.table.archived))
        # Someone may have been let into a thread since, of whom the backup knows nothing.
        for scene in [each for each in campaign.table.scenes.values() if each.private]:
            end(campaign, scene)
