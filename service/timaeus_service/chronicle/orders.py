"""Keeping a post, writing notes, and amending an entry."""

from dataclasses import dataclass
from typing import Any

from timaeus_rules.game import require_gm
from timaeus_rules.names import find, known
from timaeus_rules.passages import Role
from timaeus_rules.refusal import Refusal
from timaeus_rules.seats import GM, TABLE, SeatId
from timaeus_rules.text import PASSAGE_LIMIT, read_line, read_passage
from timaeus_service.calls import Call, Person
from timaeus_service.chronicle.entries import Entry, EntryAmended, NoteSet, PostKept
from timaeus_service.chronicle.reading import MOST_NOTES, entry_at, look_up, notes_of
from timaeus_service.custody_events import person_topic
from timaeus_service.orders import Order
from timaeus_service.sitting import Sitting

_WRITER_LIMIT = 80


@dataclass(frozen=True)
class KeepPost(Order):
    """Keeping it again takes its present text. For its writer, where they have no seat, it withdraws it."""

    message_id: int
    writer: Person
    is_person: bool
    text: str
    gm_only = False

    async def run(self, sitting: Sitting[Any], call: Call) -> None:
        key = f"message:{self.message_id}"
        old = next(iter((await look_up(sitting, [key]))[0]), None)
        if old and sitting.viewer is None and self.writer.user_id == call.person.user_id:
            sitting.tell(EntryAmended(key=key, struck=True, by_author=True))
            return
        actor, holder = sitting.actor, sitting.holder(self.writer.user_id)
        post = await sitting.store.posts.behind(self.message_id)
        if post and post.campaign_id == sitting.row.id and (await sitting.store.history.record(post.record_id)).entry:
            raise Refusal("That is in the chronicle by itself. /chronicle year shows it.")
        if old and not old.stands:
            raise Refusal(
                "That post has been withdrawn or struck. Whoever did so can bring it back, from /chronicle year."
            )
        if not self.text.strip():
            raise Refusal("That post has no text, and the chronicle keeps no attachments.")
        proxy = await sitting.store.awards.proxy(sitting.row.id, self.message_id)
        seat = holder.seat if holder else proxy.seat if proxy else None
        author = None if seat is None else SeatId(seat)
        kept = PostKept(
            topic=person_topic(self.writer.user_id) if self.is_person and not holder else None,
            author=author,
            message_id=self.message_id,
            channel_id=call.place.channel_id,
            guild_id=call.place.guild_id,
            writer=read_line(self.writer.name, "A writer's name", _WRITER_LIMIT),
            writer_id=self.writer.user_id if self.is_person and not holder else None,
            text=read_passage(self.text, "A kept post", 2 * PASSAGE_LIMIT),
            by=actor.id,
        )
        sitting.tell(kept)


@dataclass(frozen=True)
class WriteNote(Order):
    name: str
    text: str
    secret: bool = False
    gm_only = False

    async def run(self, sitting: Sitting[Any], call: Call) -> None:
        actor, name, notes = sitting.actor, read_line(self.name, "A note's name"), await _notes(sitting, self.secret)
        if len(notes) >= MOST_NOTES and not known(name, notes):
            raise Refusal(f"A campaign has at most {MOST_NOTES} notes, and as many secret ones. Use /note remove.")
        text = read_passage(self.text, "A note")
        sitting.tell(NoteSet(author=actor.id, audience=GM if self.secret else TABLE, name=name, text=text))


@dataclass(frozen=True)
class RemoveNote(Order):
    """For whoever wrote it last, or the GM."""

    name: str
    secret: bool = False
    gm_only = False

    async def run(self, sitting: Sitting[Any], call: Call) -> None:
        note = find(self.name, await _notes(sitting, self.secret), "There is no note")
        if note.author != sitting.actor.id:
            require_gm(sitting.viewer, sitting.seats)
        sitting.tell(NoteSet(author=sitting.actor.id, audience=note.event.audience, name=note.passage.heading, text=""))


async def _notes(sitting: Sitting[Any], secret: bool) -> dict[str, Entry]:
    if secret:
        require_gm(sitting.viewer, sitting.seats)
    return {each.passage.heading: each for each in await notes_of(sitting) if (each.event.audience == GM) == secret}


@dataclass(frozen=True)
class AmendEntry(Order):
    """The GM edits and strikes. An author withdraws, and each brings back only what they took out."""

    handle: str
    year: int
    text: str | None = None
    struck: bool | None = None
    gm_only = False

    async def run(self, sitting: Sitting[Any], call: Call) -> None:
        entry, _ = await entry_at(sitting, self.handle, self.year)
        viewer, key = sitting.viewer, entry.passage.key
        if entry.passage.role is Role.NOTE:
            raise Refusal("That is a note. Change it with /note write.")
        own = entry.is_by(sitting.user_id) and self.text is None and (self.struck or entry.withdrawn)
        if not own:
            require_gm(sitting.actor, sitting.seats)
        if entry.withdrawn and not own:
            raise Refusal("Its author has withdrawn that, and only they can bring it back.")
        text = self.text and read_passage(self.text, "An entry")
        sitting.tell(
            EntryAmended(
                author=viewer.id if viewer else None, key=key, text=text, struck=self.struck, by_author=bool(own)
            )
        )
