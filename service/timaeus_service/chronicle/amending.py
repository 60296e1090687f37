"""Keeping a post in the chronicle, and amending an entry."""

import json
from dataclasses import dataclass
from typing import Any

from timaeus_rules.core.game import require_gm
from timaeus_rules.core.passages import Role
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.text import read_line, read_passage
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.prose import writings_in
from timaeus_rules.writing.signed import (
    ERASED,
    UNKNOWN,
    added_to,
    joined,
    revised,
    signed,
    signed_name,
    with_names,
    writers_of,
)
from timaeus_service.chronicle import deletion
from timaeus_service.chronicle.entries import POST_LIMIT, WRITER_LIMIT, Entry, EntryAmended, PostKept, post_key
from timaeus_service.chronicle.reading import entry_at
from timaeus_service.chronicle.records import all_versions, find_entries, record_behind
from timaeus_service.core.caller import Caller, Person
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.snowflakes import posted_at
from timaeus_service.core.table_command import TableCommand
from timaeus_service.core.text_writers import UNKNOWN_ID, Writers, writer_of
from timaeus_storage.tables import Deleted


@dataclass(frozen=True)
class KeepPost(TableCommand):
    """Keep a post in the chronicle, or update the kept text. If its writer has no seat, their doing so withdraws it."""

    message_id: int
    writer: Person
    is_person: bool
    text: str
    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        key = post_key(self.message_id)
        old = next(iter(await find_entries(campaign, [key])), None)
        if old and campaign.viewer is None and self.writer.user_id == caller.person.user_id:
            deletion.remember(campaign, Deleted.WITHDRAWN, key, caller.person.user_id)
            campaign.tell(EntryAmended(key=key, struck=True, by_author=True))
            return
        actor, holder = campaign.actor, campaign.holder(self.writer.user_id)
        shown = await record_behind(campaign, self.message_id)
        follows = old and old.stands and isinstance(old.event, PostKept) and not old.event.by and campaign.keeps_posts
        if follows or (shown and shown.campaign_id == campaign.row.id and shown.entry):
            raise Refusal("That is in the chronicle by itself. /chronicle year shows it.")
        if old and not old.stands:
            raise Refusal(
                "That post has been withdrawn or struck. Whoever did so can bring it back, from /chronicle year."
            )
        if not self.text.strip():
            raise Refusal("That post has no text, and the chronicle keeps no attachments.")
        proxy = await campaign.store.awards.proxy(campaign.row.id, self.message_id)
        seat = holder.seat if holder else proxy.seat if proxy else None
        if seat in campaign.table.left_out and seat != actor.id:
            raise Refusal("Its writer has asked for their posts to be left out, so only they can keep one.")
        if self.is_person:
            user_id: int | None = self.writer.user_id
        else:
            user_id = None if shown else _behind_proxy(campaign, self.message_id, seat)
        writer = UNKNOWN if user_id == UNKNOWN_ID else writer_of(user_id)
        text = signed(read_passage(self.text, "A kept post", POST_LIMIT), writer, str(self.message_id))
        if shown:  # One of the bot's own posts may name people and quote them.
            names = {each.name: each.writer for each in campaign.seats.values() if each.writer}
            text = with_names(revised(text, joined(*writings_in(json.loads(shown.body)), between="\n")), names)
        if old and old.edited and old.event.passage and old.event.passage.text != text:
            campaign.warnings.append(
                "The GM has edited that in the chronicle, and its new text would replace the edit."
            )
        await _note_writers(campaign, text)
        kept = PostKept(
            author=None if seat is None else SeatId(seat),
            message_id=self.message_id,
            channel_id=caller.place.channel_id,
            guild_id=caller.place.guild_id,
            writer=signed_name(read_line(self.writer.name, "A writer's name", WRITER_LIMIT), writer),
            in_person=self.is_person,
            text=text,
            by=actor.id,
        )
        year = await campaign.store.chronicle.year_at(campaign.row.id, posted_at(self.message_id))
        year = campaign.year if year is None else min(year, campaign.year)
        if holder and year >= campaign.year - 1:  # An older post may be an earlier character's.
            own = campaign.seats[SeatId(holder.seat)]
            kept = kept.in_the_voice_of(own, campaign.game.voice_of(campaign.state, own.id))
        in_thread = campaign.scene and campaign.scene.thread_id  # In the channel, the post may be older than the scene.
        campaign.events.append((year, kept.within(campaign.room.if_open) if in_thread else kept))
        await deletion.quote_again(campaign, year, key)


def _behind_proxy(campaign: LoadedCampaign[Any], message_id: int, seat: int | None) -> int:
    """Return the id of whoever made a post for a seat, or `UNKNOWN_ID` if the seat has changed hands since."""
    holder = next((each for each in campaign.holders if each.seat == seat and each.user_id > 0), None)
    taken_at = holder and campaign.table.chairs[SeatId(holder.seat)].taken_at
    return UNKNOWN_ID if holder is None or (taken_at and posted_at(message_id) <= taken_at) else holder.user_id


async def _note_writers(campaign: LoadedCampaign[Any], text: str) -> None:
    writers = Writers()
    writers.note(text)
    await writers.keep(campaign.store, campaign.row.id)


async def sign_kept_post(campaign: LoadedCampaign[Any], message_id: int, seat: SeatId | None) -> None:
    """Credit the chronicle's copy of a proxied post, if it has one, to the author who has now been found."""
    if (writer := writer_of(_behind_proxy(campaign, message_id, seat))) is None:
        return
    for record, kept in await all_versions(campaign, post_key(message_id)):
        if isinstance(kept, PostKept) and kept.by and kept.text != ERASED:
            text, name = signed(kept.text, writer, str(message_id)), signed_name(kept.writer, writer)
            record.author = seat
            deletion.store_event(record, kept.but(author=seat, text=text, writer=name))
            await _note_writers(campaign, text)


@dataclass(frozen=True)
class AmendEntry(TableCommand):
    """Edit or strike an entry as the GM, or withdraw it as its author. Each brings back only what they took out."""

    handle: str
    year: int
    text: str | None = None
    struck: bool | None = None
    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        await amend(campaign, await entry_at(campaign, self.handle, self.year), self.text, self.struck)


async def amend(campaign: LoadedCampaign[Any], entry: Entry, text: str | None, struck: bool | None) -> None:
    """Change an entry's text, or whether it is struck. None leaves that part as it is."""
    key, old = entry.passage.key, entry.passage.text
    if entry.passage.role is Role.NOTE:
        raise Refusal("That is a note. Change it with /note write.")
    by_author = entry.is_by(campaign.user_id) and text is None and bool(struck or entry.withdrawn)
    if not by_author:
        require_gm(campaign.actor, campaign.seats)
    if entry.withdrawn and not by_author:
        raise Refusal("Its author has withdrawn that, and only they can bring it back.")
    text = text and campaign.sign(read_passage(text, "An entry"), old)
    if text is not None and old not in text and writers_of(old) - {campaign.writer}:
        campaign.warnings.append(
            "This would replace words that someone else wrote, in the chronicle and the book, and no undo brings "
            "them back. Their post would stay as it is."
        )
    if by_author and struck:
        deletion.remember(campaign, Deleted.WITHDRAWN, key, campaign.user_id)
    elif by_author:
        for withdrawal in await campaign.store.erasures.deletions(campaign.row.id, Deleted.WITHDRAWN, key):
            await campaign.store.delete(withdrawal)
    await deletion.quote_again(campaign, entry.year, key)
    amended = EntryAmended(
        author=campaign.viewer.id if campaign.viewer else None,
        key=key,
        text=text,
        added=added_to(old, text or ""),
        struck=struck,
        by_author=by_author,
    )
    campaign.tell(amended.within(entry.room))
