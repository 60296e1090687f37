"""The chronicle's own events, and how events add up to entries."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import ClassVar, Self

from timaeus_rules.core.events import Event, Venue
from timaeus_rules.core.passages import Passage, Role
from timaeus_rules.core.rooms import Room
from timaeus_rules.core.seats import TABLE, Audience, Seat, SeatId
from timaeus_rules.parsing.text import PASSAGE_LIMIT, fold, read_passage
from timaeus_rules.writing.prose import Prose
from timaeus_rules.writing.signed import Writer, loses_most, spans_of, writers_of
from timaeus_service.core.caller import message_link
from timaeus_service.core.text_writers import writer_of

POST_LIMIT = 2 * PASSAGE_LIMIT
WRITER_LIMIT = 80
_MOST_WATCHED = 50
"""How many of the latest taken posts a new entry is compared with."""


class Spoke(Event):
    """Someone spoke in a character's voice. An empty text means that they have deleted the words."""

    kind = "table.spoke"
    character: str
    text: Prose
    channel_id: int | None = None
    """The channel in which the words were spoken."""
    follows: str = ""
    """The key of the roll whose outcome the words tell, if they tell one."""

    @property
    def passage(self) -> Passage:
        return Passage(self.topic or "", Role.SPEECH, self.character, self.text, (self.character,), gone=not self.text)

    @property
    def own_text(self) -> str:
        return self.text

    def reworded(self, text: str) -> Self:
        return self.but(text=text)


class PortraitSet(Event):
    """A character's portrait was set, or with no image taken down. We keep a copy, since Discord's links expire."""

    kind = "table.portrait"
    character: str
    image: Prose
    """A JPEG, in base64."""

    @property
    def own_text(self) -> str:
        return self.image

    def reworded(self, text: str) -> Self:
        return self.but(image=text)


class PostKept(Event):
    """A post in Discord was kept in the chronicle. An empty text means that it has been deleted."""

    kind = "table.kept"
    venues: ClassVar[tuple[Venue, ...]] = ()
    message_id: int
    channel_id: int
    guild_id: int
    writer: Prose
    """The name that the post was made under."""
    in_person: bool
    """Whether `writer` is a person's own name, and not a character's or a bot's."""
    text: Prose
    by: SeatId | None
    """The seat that chose to keep the post, or None if it was kept as it was typed, and so follows its edits."""
    character: str = ""
    """The character whom a player was playing, if they posted under their own name."""
    narrates: bool = False
    """Whether a GM posted it under their own name."""
    purged: bool = False
    """Whether a moderator has cleared the post out of Discord along with others, which leaves its text here."""

    @property
    def link(self) -> str | None:
        return None if self.purged else message_link(self.guild_id, self.channel_id, self.message_id)

    @property
    def passage(self) -> Passage:
        who = self.character or self.writer
        return Passage(post_key(self.message_id), Role.POST, who, self.text, (who,), gone=not self.text)

    def in_the_voice_of(self, seat: Seat, character: str) -> Self:
        """Return the post as that of a seat's holder, who plays this character."""
        return self.but(character="" if seat.gm else character, narrates=seat.gm) if self.in_person else self

    @property
    def indexed(self) -> tuple[str, str]:
        return self.passage.key, self.passage.words if self.text else ""

    @property
    def own_text(self) -> str:
        return self.text

    def reworded(self, text: str) -> Self:
        return self.but(text=text)

    def without(self, writer: Writer) -> Self | None:
        """Drop a post that nobody chose to keep, since thousands of erased ones would bury the story."""
        return None if self.by is None and writer in writers_of(self.writer) else self


class Reposted(PostKept):
    """A typed post that the bot posts again under a character's name, which is its `writer`.

    It keeps the original's `message_id`, and with that its key and its place in the chronicle.
    """

    kind = "table.reposted"
    venues = (Venue.PLAY,)
    in_person: bool = False
    by: SeatId | None = None
    has_files: bool = False
    reply_to_id: int | None = None
    copy_id: int | None = None
    """The copy's first message, once the original is gone."""
    rival_id: int | None = None
    """A proxy bot's copy of the same post."""
    deleted: bool = False
    """Whether the post has been taken back. An empty text does not show that, since it may be all attachments."""

    @property
    def is_due(self) -> bool:
        """Say whether the original has yet to be replaced."""
        return not (self.copy_id or self.deleted)

    @property
    def link(self) -> str:
        return message_link(self.guild_id, self.channel_id, self.copy_id or self.message_id)

    def reworded(self, text: str) -> Self:
        return self.but(text=text, deleted=not text)

    def without(self, writer: Writer) -> Self:
        return self.reworded("") if writer in writers_of(self.writer) else self


class PostTaken(Event):
    """A kept post's words were put into a form, to be a narration or a scene as well."""

    kind = "table.post-taken"
    venues = ()
    key: str
    by: str
    """The key of the entry that took the words, or nothing if they are kept in store to be told later."""

    @property
    def indexed(self) -> tuple[str, str]:
        return self.key, ""


POST_KINDS = (PostKept.kind, Reposted.kind)
"""The indexes in storage name these kinds too, so another needs a migration."""
_POST_KEYS = "message:"


def read_story(text: str) -> str:
    """Return what is kept of a post whose asides have been taken out, which may be nothing."""
    return read_passage(text, "A post", POST_LIMIT) if fold(text) else ""


def post_key(message_id: int | str) -> str:
    return f"{_POST_KEYS}{message_id}"


def message_of(key: str) -> int:
    """Return the id of the message that an entry was kept from, or 0 if the entry is no kept post."""
    number = key.removeprefix(_POST_KEYS)
    return int(number) if number != key and number.isdecimal() else 0


class NoteSet(Event):
    """A note was written, or with no text removed. A secret note and an open one can share a name."""

    kind = "table.note"
    venues = ()
    name: str
    text: Prose

    @property
    def passage(self) -> Passage:
        heading = self.name + " 🔒" * (self.audience != TABLE)
        return Passage(note_key(self.audience, self.name), Role.NOTE, heading, self.text, gone=not self.text)

    def without(self, writer: Writer) -> Self | None:
        """Drop this version if the writer wrote all of it, so that the version before it shows again."""
        return None if writers_of(self.text) == {writer} else self


class EntryAmended(Event):
    kind = "table.amended"
    venues = ()
    key: str
    text: Prose | None = None
    struck: bool | None = None
    """None in `text` or `struck` leaves that part of the entry as it was."""
    by_author: bool = False
    added: str = ""
    """The id of the spans that the editor added to the text."""

    @property
    def indexed(self) -> tuple[str, str]:
        return self.key, fold(self.text or "")

    def without(self, writer: Writer) -> Self:
        """Drop the edit if this writer made it, so that the entry's own text shows again."""
        is_theirs = any(span.by == writer and span.id == self.added for span in spans_of(self.text or ""))
        return self.but(text=None) if is_theirs else self


@dataclass(frozen=True)
class Entry:
    year: int
    passage: Passage
    event: Event
    """The latest event that gave the entry a passage."""
    author: SeatId | None
    scene: str | None = None
    """The id of the scene in which the entry was played."""
    edited: bool = False
    struck: bool = False
    withdrawn: bool = False
    """Whether its author has struck the entry, which the GM cannot take back."""
    took: tuple[str, ...] = ()
    """The keys of the posts that are left out because this entry has their words."""

    @property
    def follows(self) -> str:
        """Return the key of the roll whose outcome the entry tells, if it tells one."""
        return self.event.follows if isinstance(self.event, Spoke) else ""

    @property
    def writers(self) -> frozenset[Writer]:
        """Return who wrote the entry's own text, or else its heading. Their seat may have changed hands since."""
        own = self.event.passage or self.passage
        return writers_of(own.text) or writers_of(own.heading)

    @property
    def room(self) -> Room:
        return Room(scene=self.scene, audience=self.event.audience)

    @property
    def stands(self) -> bool:
        return not (self.struck or self.withdrawn or self.passage.gone)

    def is_by(self, user_id: int | None) -> bool:
        return writer_of(user_id) in self.writers

    def shown_to(self, viewer: Seat | None, user_id: int | None) -> bool:
        if self.stands or self.passage.gone:
            return self.stands
        return self.is_by(user_id) or (viewer is not None and viewer.gm and not self.withdrawn)


def handle_of(key: str) -> str:
    """Return a short digest of a key. A key can hold a name, which would not fit in a button."""
    return blake2b(key.encode(), digest_size=8).hexdigest()


def note_key(audience: Audience, name: str) -> str:
    """Return a note's key. It holds no part of the name, since it is remembered after the note is deleted."""
    return f"note:{audience}:{handle_of(fold(name))}"


def portrait_topic(character: str) -> str:
    return f"portrait:{handle_of(fold(character))}"


def entries(history: Iterable[tuple[int, Event]]) -> list[Entry]:
    """Build the entries from events that are not void, oldest first. An edit lasts until the author rewrites.

    A post that was taken into a form is left out while an entry that has its words stands.
    """
    found: dict[str, Entry] = {}
    originals: dict[str, str] = {}
    copies = _Copies()
    for year, event in history:
        if isinstance(event, PostTaken) and (old := found.get(event.key)):
            copies.look_out_for(old.passage, event.by)
        elif isinstance(event, EntryAmended) and (old := found.get(event.key)):
            found[event.key] = _amended(old, event)
        elif passage := event.passage:
            old = found.get(passage.key, Entry(year, passage, event, event.author, event.in_scene))
            edited = old.edited and originals[passage.key] == passage.text
            if passage.role is Role.NARRATION and originals.get(passage.key) != passage.text:
                old = replace(old, withdrawn=False)  # A telling in place of one that was withdrawn.
            originals[passage.key] = passage.text
            passage = passage._replace(text=old.passage.text) if edited else passage
            found[passage.key] = replace(old, passage=passage, event=event, author=event.author, edited=edited)
            copies.note(passage)
    for key, copy in copies.told_elsewhere(found).items():
        found[copy] = replace(found[copy], took=(*found[copy].took, key))
        del found[key]
    return [found[key] for key in in_order(found, found.values())]


def bare_words(text: str) -> str:
    """Return a text without its spaces, which a form may have changed where it split the text."""
    return "".join(text.split())


class _Copies:
    """The entries that have held the words of each taken post. There can be several, as when an action is replaced."""

    def __init__(self) -> None:
        self._latest: deque[tuple[str, str]] = deque(maxlen=_MOST_WATCHED)
        self._found: dict[str, set[str]] = defaultdict(set)

    def look_out_for(self, post: Passage, taker: str) -> None:
        """Watch for a post's words. Its first `taker` is noted by key, since the post may have been edited since."""
        self._found[post.key].add(taker)
        self._latest.append((post.key, bare_words(post.text)))

    def note(self, passage: Passage) -> None:
        if self._latest and passage.role not in (Role.POST, Role.SPEECH, Role.NOTE):
            words = bare_words(passage.heading + passage.text)
            for key, taken in self._latest:
                if taken and taken in words:
                    self._found[key].add(passage.key)

    def told_elsewhere(self, found: Mapping[str, Entry]) -> dict[str, str]:
        """Return for each post the key of a standing entry that still has most of it, if there is one."""

        def tells(copy: Entry, post: Entry) -> bool:
            return copy.stands and not loses_most(post.passage.text, f"{copy.passage.heading} {copy.passage.text}")

        standing = ((key, copies) for key, copies in self._found.items() if found[key].stands)
        return {
            key: each
            for key, copies in standing
            for each in sorted(copies & found.keys())
            if tells(found[each], found[key])
        }


def in_order(keys: Iterable[str], known: Iterable[Entry]) -> list[str]:
    """Put keys in the chronicle's order. Of their entries, only those that are not kept posts need be known.

    Each telling of what happened goes just after its roll, if that is among them.
    """
    ordered = _in_order_written(keys)
    present = set(ordered)
    follows = {entry.passage.key: entry.follows for entry in known}
    others: list[str] = []
    tellings: defaultdict[str, list[str]] = defaultdict(list)
    for key in ordered:
        if (roll := follows.get(key)) and roll in present:
            tellings[roll].append(key)
        else:
            others.append(key)
    return [each for key in others for each in (key, *tellings.get(key, ()))]


def _in_order_written(keys: Iterable[str]) -> list[str]:
    """Move the key of each post that was kept late back before those of the posts that were written after it."""
    ordered: list[str] = []
    newest = 0
    for key in keys:
        place, message_id = len(ordered), message_of(key)
        for earlier in range(place - 1, -1, -1) if 0 < message_id < newest else ():
            if 0 < (other := message_of(ordered[earlier])) < message_id:
                break
            place = earlier if other else place
        ordered.insert(place, key)
        newest = max(newest, message_id)
    return ordered


def _amended(entry: Entry, change: EntryAmended) -> Entry:
    if change.text is not None:
        entry = replace(entry, passage=entry.passage._replace(text=change.text), edited=True)
    if change.struck is None:
        return entry
    return replace(entry, withdrawn=change.struck) if change.by_author else replace(entry, struck=change.struck)
