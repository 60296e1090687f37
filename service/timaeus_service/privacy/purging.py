"""Removing a campaign from the database in short transactions, so that no other table waits for it."""

from timaeus_service.core.unit_of_work import UnitOfWork


async def purge_hidden(unit_of_work: UnitOfWork, campaign_id: int, *, everywhere: bool = False) -> None:
    """Delete a campaign that `BulkQueries.hide` has hidden. If this is interrupted, the next purge finishes it."""
    more = True
    while more:
        async with unit_of_work.writing(everywhere=everywhere) as transaction:
            more = await transaction.store.bulk.purge_batch(campaign_id)
