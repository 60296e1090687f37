"""Erasing a person from every campaign, in short transactions between which other tables play on.

The wish is written down first. Every later step can be repeated, so an erasure that is cut short is simply run again.
"""

import json
import secrets
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from timaeus_rules.core.events import Venue, read_event
from timaeus_rules.core.seats import SeatId, gms
from timaeus_rules.writing.prose import rewritten
from timaeus_rules.writing.signed import SOMEONE, Writer, without
from timaeus_service.chronicle.deletion import rewrite_state, store_event
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.campaign_events import SeatErased, person_topic
from timaeus_service.core.state.document import compact
from timaeus_service.core.state.table import Chair
from timaeus_service.core.text_writers import Writers
from timaeus_service.core.unit_of_work import Transaction, UnitOfWork
from timaeus_service.deadlines import waits
from timaeus_service.privacy.purging import purge_hidden
from timaeus_service.secrets import access
from timaeus_storage.queries.erasures import digest_of
from timaeus_storage.store import Store
from timaeus_storage.tables import ErasureRow

COMMAND = "Erase"

_TEXTS_AT_ONCE = 10
PATCHES_AT_ONCE = 500


def is_last_gm(campaign: LoadedCampaign[Any]) -> bool:
    return campaign.viewer is not None and gms(campaign.seats) == (campaign.viewer.id,)


async def is_alone(campaign: LoadedCampaign[Any], user_id: int) -> bool:
    """Say whether nobody else has had a seat in the campaign, or has words in it."""
    holders = (holder.user_id for holder in campaign.holders if holder.user_id > 0)
    return {*holders, *await campaign.store.erasures.writers(campaign.row.id)} <= {user_id}


class Erasures:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def request(self, user_id: int) -> None:
        """Record a request for erasure. Once this has returned, the erasure will be carried out whatever happens."""
        async with self._unit_of_work.writing(everywhere=True) as transaction:
            digest = digest_of(user_id)
            row = await transaction.store.erasures.get(digest) or ErasureRow(digest=digest, token="")
            row.token, row.done = secrets.token_hex(8), False
            transaction.store.add(row)

    async def finish(self) -> None:
        """Carry out the erasures that were cut short, or that a restore has made necessary again."""
        async with self._unit_of_work.reading() as transaction:
            pending = set(await transaction.store.erasures.pending())
            everyone = await transaction.store.erasures.everyone() if pending else ()
        for user_id in everyone:
            if digest_of(user_id) in pending:
                await self.carry_out(user_id)
        if pending:
            async with self._unit_of_work.writing(everywhere=True) as transaction:
                for digest in pending:
                    await _mark_done(transaction.store, digest)

    async def carry_out(self, user_id: int) -> int:
        """Erase a person, and return the number of campaigns that they were erased from."""
        async with self._unit_of_work.reading() as transaction:
            campaigns = await transaction.store.erasures.campaigns_knowing(user_id)
        for campaign_id in campaigns:
            await self._erase_from(campaign_id, user_id)
        async with self._unit_of_work.writing(everywhere=True) as transaction:
            await transaction.store.bulk.forget_user(user_id)
            await _mark_done(transaction.store, digest_of(user_id))
        await self._unit_of_work.scrub()
        return len(campaigns)

    async def _erase_from(self, campaign_id: int, user_id: int) -> None:
        """Erase a person from one campaign. If nobody else has had a part in it, all of it goes."""
        async with self._unit_of_work.writing(everywhere=True) as transaction:
            campaign = await transaction.load(campaign_id, user_id)
            if alone := await is_alone(campaign, user_id):
                await transaction.store.bulk.hide(campaign_id)
            else:
                last_entry = await _leave(transaction, campaign, user_id)
        if alone:
            await purge_hidden(self._unit_of_work, campaign_id, everywhere=True)
        else:
            await self._erase_history(campaign_id, Writer(str(user_id)), last_entry)

    async def _erase_history(self, campaign_id: int, writer: Writer, last_entry: int) -> None:
        # No undo reaches past an erasure, and the patches hold time zones, quiet hours and secrets.
        async with self._unit_of_work.reading() as transaction:
            patches = await transaction.store.erasures.patched(campaign_id, before=last_entry + 1)
        await self._in_batches(patches, PATCHES_AT_ONCE, lambda store, ids: store.erasures.drop_patches(ids))
        async with self._unit_of_work.reading() as transaction:
            keys = await transaction.store.erasures.prose_keys_with(campaign_id, mention(writer))
        await self._in_batches(keys, _TEXTS_AT_ONCE, lambda store, some: _erase_prose(store, campaign_id, some, writer))
        last = None
        # Whoever edits a note meanwhile may copy some of the words into a new record.
        while ids := await self._records_after(campaign_id, writer, last):
            await self._in_batches(ids, _TEXTS_AT_ONCE, lambda store, some: _erase_records(store, some, writer))
            last = ids[-1]

    async def _records_after(self, campaign_id: int, writer: Writer, last: int | None) -> Sequence[int]:
        async with self._unit_of_work.reading() as transaction:
            return await transaction.store.erasures.record_ids_with(campaign_id, mention(writer), after=last)

    async def _in_batches(
        self, items: Sequence[Any], size: int, work: Callable[[Store, Sequence[Any]], Awaitable[None]]
    ) -> None:
        for start in range(0, len(items), size):
            async with self._unit_of_work.writing(everywhere=True) as transaction:
                await work(transaction.store, items[start : start + size])


def mention(writer: Writer) -> str:
    """Return a fragment that is in the stored JSON of everything that this person has written."""
    return f'"by":"{writer}"'


async def _mark_done(store: Store, digest: str) -> None:
    if row := await store.erasures.get(digest):
        row.done = True


async def _leave(transaction: Transaction, campaign: LoadedCampaign[Any], user_id: int) -> int:
    """Empty a person's seat, take their words and secrets out of the live game, and return the journal entry's id."""
    await Writers({user_id}).keep(transaction.store, campaign.row.id)
    rewrite_state(campaign, lambda text: without(text, Writer(str(user_id))))
    await _vacate(campaign)
    await transaction.record(campaign, COMMAND)
    for record in await transaction.store.history.records(campaign.row.id, [person_topic(user_id)]):
        await transaction.store.delete(record)
    return (await transaction.store.journal.latest(campaign.row.id, 1))[0].id


async def _vacate(campaign: LoadedCampaign[Any]) -> None:
    """Erase the person from their seat. The game refers to the seat, so it stays, under an id that no account has."""
    if (holder := campaign.holder(campaign.user_id)) is None:
        return
    seat, last_gm = SeatId(holder.seat), is_last_gm(campaign)
    chair = campaign.table.chairs[seat]
    await access.withhold(campaign, seat, holder.user_id)
    holder.user_id, holder.name = -seat, SOMEONE
    campaign.table.chairs[seat] = Chair(present=False)
    await campaign.store.awards.forget_names(campaign.row.id, seat)
    for post in await campaign.store.posts.pending(campaign.row.id):
        record = await campaign.store.history.record(post.record_id)
        if Venue.DIRECT in (event := record.read_event()).venues and seat in event.calls:
            post.pending = False
    if last_gm:
        campaign.table.paused = True
        waits.stop(campaign)
    if chair.present:
        campaign.tell(SeatErased(seat=seat, was_last_gm=last_gm, was_gm=chair.gm, hushed=campaign.table.archived))
        campaign.play(campaign.game.on_table_change, None)


async def _erase_prose(store: Store, campaign_id: int, keys: Sequence[str], writer: Writer) -> None:
    for row in await store.history.prose(campaign_id, keys):
        row.text = compact(rewritten(json.loads(row.text), lambda text: without(text, writer)))


async def _erase_records(store: Store, ids: Sequence[int], writer: Writer) -> None:
    for record in await store.bulk.records_with(ids):
        if (event := record.read_event().without(writer)) is None:
            await store.delete(record)
        else:
            fields = rewritten(event.model_dump(mode="json"), lambda text: without(text, writer))
            store_event(record, read_event(record.kind, compact(fields)))
