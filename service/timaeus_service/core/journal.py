"""Writing down what a command did: the document, its journal row and its records."""

from typing import Any

from timaeus_rules.core.events import Event
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.state.document import compact
from timaeus_service.core.text_writers import Writers
from timaeus_storage.queries.erasures import NO_PATCH
from timaeus_storage.sieve import sieve_of
from timaeus_storage.tables import JournalRow, ProseRow, RecordRow


async def write(campaign: LoadedCampaign[Any], command: str, request_id: int | None) -> list[RecordRow]:
    """Save the document and the journal entry, and return the record that was made of each event."""
    await _note_former_holders(campaign)
    store, row, after = campaign.store, campaign.row, campaign.document.store()
    holder = campaign.holder(campaign.user_id)
    seat = holder.seat if holder else None
    row.document, row.version = after.write(), campaign.game.version
    entry = JournalRow(
        campaign_id=row.id,
        request_id=request_id,
        seat=seat,
        command=command,
        at=campaign.now,
        undoes=campaign.undoes,
        reverse_patch=after.patch_to(campaign.found),
    )
    await store.history.append(entry)
    for key in await store.history.lacking_prose(row.id, after.prose.keys() - campaign.found.prose.keys()):
        store.add(ProseRow(campaign_id=row.id, key=key, text=compact(after.prose[key])))
    records = [record_of(entry, year, event) for year, event in campaign.events]
    await store.history.append(*records)
    return records


async def _note_former_holders(campaign: LoadedCampaign[Any]) -> None:
    """List those who have just lost a seat as writers, so that an erasure can find the words that they leave."""
    former = {user_id for user_id, _ in campaign.found_holders.values() if user_id > 0}
    await Writers(former - {holder.user_id for holder in campaign.holders}).keep(campaign.store, campaign.row.id)


async def write_event(campaign: LoadedCampaign[Any], command: str, request_id: int, year: int, event: Event) -> None:
    """Record an event that changes nothing and is not posted, without the cost of saving the document."""
    entry = JournalRow(
        campaign_id=campaign.row.id,
        request_id=request_id,
        seat=event.author,
        command=command,
        at=campaign.now,
        reverse_patch=NO_PATCH,
    )
    await campaign.store.history.append(entry)
    await campaign.store.history.append(record_of(entry, year, event))


def record_of(entry: JournalRow, year: int, event: Event) -> RecordRow:
    key, words = event.indexed
    return RecordRow(
        campaign_id=entry.campaign_id,
        journal_id=entry.id,
        year=year,
        kind=event.kind,
        audience=event.audience,
        author=event.author,
        topic=event.topic,
        body=event.model_dump_json(),
        entry=key,
        words=words,
        sieve=sieve_of(words),
    )


def contribution_of(event: Event, record: RecordRow) -> str:
    return event.topic or f"record:{record.id}"
