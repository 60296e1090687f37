"""The chronicle's own events, and how events add up to entries."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import blake2b

from timaeus_rules.events import Event
from timaeus_rules.passages import Passage, Role
from timaeus_rules.seats import Seat, SeatId
from timaeus_rules.text import fold


class Spoke(Event):
    """Words in a character's voice. With no text, its author has deleted them."""

    kind = "table.spoke"
    character: str
    text: str
    channel_id: int | None = None
    """Where they were spoken."""

    @property
    def passage(self) -> Passage:
        return Passage(self.topic or "", Role.SPEECH, self.character, self.text, (self.character,), gone=not self.text)


class PortraitSet(Event):
    """A small copy is kept here, since Discord's links expire. With no image, the portrait is taken down."""

    kind = "table.portrait"
    character: str
    image: str
    """A JPEG, in base64."""


class PostKept(Event):
    kind = "table.kept"
    venues = ()
    message_id: int
    channel_id: int
    guild_id: int
    writer: str
    writer_id: int | None
    """So that someone with no seat can withdraw it. None for anyone else."""
    text: str
    by: SeatId

    @property
    def passage(self) -> Passage:
        return Passage(f"message:{self.message_id}", Role.POST, self.writer, self.text, (self.writer,))


NOTE_KEYS = "note:"


class NoteSet(Event):
    """With no text, it is removed. A secret note and an open one can share a name."""

    kind = "table.note"
    venues = ()
    name: str
    text: str

    @property
    def passage(self) -> Passage:
        return Passage(
            f"{NOTE_KEYS}{self.audience}:{fold(self.name)}", Role.NOTE, self.name, self.text, gone=not self.text
        )


class EntryAmended(Event):
    kind = "table.amended"
    venues = ()
    key: str
    text: str | None = None
    struck: bool | None = None
    """Each is None where it stays as it was."""
    by_author: bool = False


@dataclass(frozen=True)
class Entry:
    year: int
    passage: Passage
    event: Event
    """The latest that gave it a passage."""
    author: SeatId | None
    edited: bool = False
    struck: bool = False
    withdrawn: bool = False
    """Struck by its author, which the GM cannot take back."""
    writer_id: int | None = None
    """The person, where the reader has looked them up. Their seat may since have gone to someone else."""

    @property
    def stands(self) -> bool:
        return not (self.struck or self.withdrawn or self.passage.gone)

    def is_by(self, user_id: int | None) -> bool:
        return user_id is not None and user_id == self.writer_id

    def shown_to(self, viewer: Seat | None, user_id: int | None) -> bool:
        if self.stands or self.passage.gone:
            return self.stands
        return self.is_by(user_id) or (viewer is not None and viewer.gm and not self.withdrawn)


def handle_of(key: str) -> str:
    """A key can hold a name, which would not fit in a button."""
    return blake2b(key.encode(), digest_size=8).hexdigest()


def portrait_topic(character: str) -> str:
    return f"portrait:{handle_of(fold(character))}"


def words_of(passage: Passage) -> str:
    return fold(" ".join((passage.heading, passage.text, passage.outcome, *passage.characters)))


def indexed(event: Event) -> tuple[str | None, str | None]:
    """The entry to which an event belongs, and its words."""
    if isinstance(event, EntryAmended):
        return event.key, fold(event.text or "")
    return (passage.key, words_of(passage)) if (passage := event.passage) else (None, None)


def entries(history: Iterable[tuple[int, Event]]) -> list[Entry]:
    """From years and events, oldest first and none void. An edit lasts until the author rewrites the text."""
    found: dict[str, Entry] = {}
    originals: dict[str, str] = {}
    for year, event in history:
        if isinstance(event, EntryAmended) and (old := found.get(event.key)):
            found[event.key] = _amended(old, event)
        elif passage := event.passage:
            old = found.get(passage.key, Entry(year, passage, event, event.author))
            edited = old.edited and originals[passage.key] == passage.text
            if passage.role is Role.NARRATION and originals.get(passage.key) != passage.text:
                old = replace(old, withdrawn=False)  # A telling in place of one that was withdrawn.
            originals[passage.key] = passage.text
            passage = passage._replace(text=old.passage.text) if edited else passage
            found[passage.key] = replace(old, passage=passage, event=event, author=event.author, edited=edited)
    return list(found.values())


def _amended(entry: Entry, change: EntryAmended) -> Entry:
    if change.text is not None:
        entry = replace(entry, passage=entry.passage._replace(text=change.text), edited=True)
    if change.struck is None:
        return entry
    return replace(entry, withdrawn=change.struck) if change.by_author else replace(entry, struck=change.struck)
