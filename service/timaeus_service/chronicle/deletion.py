"""Deleting or changing one text wherever a campaign has it: in the history, the state and the journal."""

import json
import secrets
from collections.abc import Callable, Iterable
from typing import Any

from timaeus_rules.core.events import Event
from timaeus_rules.core.passages import summary_key
from timaeus_rules.core.seats import GM, Audience, audiences
from timaeus_rules.writing.prose import Shelf, from_json, rewritten, to_json
from timaeus_rules.writing.signed import replaced, spans_of, writers_of
from timaeus_service.chronicle.entries import EntryAmended, NoteSet, PostTaken
from timaeus_service.chronicle.records import all_versions
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.state.document import Document, Stored, compact
from timaeus_service.core.text_writers import writer_of
from timaeus_storage.queries.erasures import digest_of
from timaeus_storage.sieve import sieve_of
from timaeus_storage.tables import Deleted, DeletionRow, PostRow, RecordRow


def store_event(record: RecordRow, event: Event) -> None:
    """Put another event in a record's place. The row keeps its audience, which a handover may have narrowed."""
    record.body = event.model_dump_json()
    record.entry, record.words = event.indexed
    record.sieve = sieve_of(record.words)


def rewrite_state(campaign: LoadedCampaign[Any], rewrite: Callable[[str], str]) -> None:
    stored = campaign.document.store()
    changed = Stored(stored.body, Shelf(rewritten(stored.prose, rewrite)))
    document = Document.load(changed, campaign.game)
    campaign.document.state, campaign.table.scenes = document.state, document.table.scenes


def remember(campaign: LoadedCampaign[Any], what: Deleted, key: str, user_id: int | None = None) -> None:
    """Note a deletion, so that it can be made again if the campaign is taken back to a backup."""
    row = DeletionRow(
        token=secrets.token_hex(8),
        campaign_id=campaign.row.id,
        created_at=campaign.row.created_at,
        at=campaign.now,
        what=what.value,
        key=key,
        person=digest_of(user_id) if user_id else None,
    )
    campaign.store.add(row)


async def remembered(campaign: LoadedCampaign[Any], what: Deleted, key: str, user_id: int) -> list[DeletionRow]:
    """Return the notes that `remember` has made of one person's deletion."""
    rows = await campaign.store.erasures.deletions(campaign.row.id, what, key)
    return [each for each in rows if each.person == digest_of(user_id)]


async def forget(campaign: LoadedCampaign[Any], what: Deleted, key: str, user_id: int) -> None:
    """Drop the notes of one person's deletion, since they have changed their mind."""
    for row in await remembered(campaign, what, key, user_id):
        await campaign.store.delete(row)


async def change_for_good(campaign: LoadedCampaign[Any], key: str, text: str = "", user_id: int | None = None) -> None:
    """Replace the versions of a speech, a scene or a portrait, so that no restore brings them back."""
    remember(campaign, Deleted.TEXT, key, user_id)
    await replace_text(campaign, key, text, user_id)


async def replace_text(campaign: LoadedCampaign[Any], key: str, text: str, user_id: int | None) -> None:
    """Replace the text in every version of an entry, or only in the versions that have one person's words.

    The GM's edits of the entry are dropped too.
    """
    versions = set()
    for record, event in await all_versions(campaign, key):
        if isinstance(event, EntryAmended) and event.text is not None:
            store_event(record, event.but(text=None))
        elif isinstance(event, PostTaken):  # The post that took its words may show only a link to them.
            show_again(campaign, await campaign.store.posts.showing(campaign.row.id, event.by))
        elif event.own_text and (user_id is None or writer_of(user_id) in writers_of(event.own_text)):
            versions.add(spans_of(event.own_text))
            await reword_record(campaign, record, text)
            await quote_again(campaign, record.year, key)

    def changed(found: str) -> str:
        return text if spans_of(found) in versions else found

    if ids := {span.id for version in versions for span in version if span.by}:
        rewrite_state(campaign, changed)
        for row in await campaign.store.erasures.prose_with(campaign.row.id, ids):
            row.text = compact(to_json(changed(from_json(json.loads(row.text)))))
    campaign.needs_scrubbing = True


async def reword_record(campaign: LoadedCampaign[Any], record: RecordRow, text: str) -> None:
    """Change one record's own text, and have its posts shown again."""
    store_event(record, record.read_event().reworded(text))
    show_again(campaign, await campaign.store.erasures.posts_of(record.id))


def show_again(campaign: LoadedCampaign[Any], posts: Iterable[PostRow]) -> None:
    """Have some posts delivered again, so that their messages are brought up to date."""
    for post in posts:
        post.touch()
        campaign.posts_wait = True


async def quote_again(campaign: LoadedCampaign[Any], year: int, key: str) -> None:
    """Have a year's summary edited, if it quotes an entry that has changed."""
    for record in await campaign.store.chronicle.records(campaign.row.id, audiences(None), [summary_key(year)]):
        if key in record.read_event().quotes:
            show_again(campaign, await campaign.store.erasures.posts_of(record.id))


def readdress(record: RecordRow, audience: Audience) -> None:
    """Give a record another audience, as when a secret is revealed."""
    record.audience = audience
    store_event(record, record.read_event().but(audience=audience))


async def make_note_secret(campaign: LoadedCampaign[Any], key: str) -> None:
    """Move every version of an open note to the secret one of the same name."""
    for record in await campaign.store.erasures.versions(campaign.row.id, key):
        readdress(record, GM)


async def remove_note(campaign: LoadedCampaign[Any], key: str, user_id: int) -> None:
    """Delete one person's words from every version of a note. A GM also takes what is left out of view."""
    writer, seat = writer_of(user_id), campaign.seat_of(user_id)
    removals: list[RecordRow] = []
    latest: NoteSet | None = None
    for record in await campaign.store.erasures.versions(campaign.row.id, key):
        note = NoteSet.model_validate_json(record.body)
        text = replaced(note.text, lambda span: "" if span.by == writer else None)
        if not note.text:
            latest = latest and note
            removals.append(record)
        elif writers_of(text) and not (latest and latest.text.strip() == text.strip()):
            latest = note.but(text=text)
            store_event(record, latest)
        else:
            await campaign.store.delete(record)
    if latest is None:
        for record in removals:
            await campaign.store.delete(record)
    elif latest.text and seat and seat.gm:
        campaign.tell(latest.but(text="", author=seat.id))
    campaign.needs_scrubbing = True
