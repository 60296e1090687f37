"""Notes: writing them, removing them, and restoring an earlier version."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any, Literal

from timaeus_rules.core.game import require_gm
from timaeus_rules.core.seats import GM, TABLE, Audience, Seat, SeatId, audiences, seats_in, with_gm
from timaeus_rules.parsing.names import find
from timaeus_rules.parsing.text import fold, read_line, read_passage
from timaeus_rules.refusal import Refusal, Stale
from timaeus_rules.writing.signed import Writer, joined, writers_of
from timaeus_service.chronicle import deletion
from timaeus_service.chronicle.entries import NoteSet, handle_of, note_key
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.table_command import TableCommand
from timaeus_service.core.unit_of_work import UnitOfWork
from timaeus_service.core.view import CampaignView, view_of
from timaeus_storage.tables import Deleted

MOST_NOTES = 500


@dataclass(frozen=True)
class Note:
    versions: tuple[NoteSet, ...]
    """The versions that have text, oldest first."""
    removed: bool

    @property
    def latest(self) -> NoteSet:
        return self.versions[-1]

    @property
    def name(self) -> str:
        return self.latest.name

    @property
    def text(self) -> str:
        return self.latest.text

    @property
    def secret(self) -> bool:
        return self.latest.audience != TABLE

    @property
    def keeper(self) -> SeatId | None:
        """Return the player whose secret the note is, or None if it is open or the GMs' own."""
        return next(iter(seats_in(self.latest.audience)), None)

    def is_kept_by(self, seat: Seat | None) -> bool:
        """Say whether this is one of a seat's own secret notes."""
        return seat is not None and self.secret and (self.keeper == seat.id or (self.keeper is None and seat.gm))

    @property
    def key(self) -> str:
        return self.latest.passage.key

    @property
    def writers(self) -> frozenset[Writer]:
        """Return everyone who has words in any version."""
        return frozenset().union(*(writers_of(each.text) for each in self.versions))

    def version(self, handle: str) -> NoteSet:
        found = next((each for each in self.versions if handle_of(each.text) == handle), None)
        if found is None:
            raise Stale("That version of the note is gone. /note show lists those that there are.")
        return found


class WouldReplace(Refusal):
    """The text would replace a note that has someone else's words, which the caller has not been shown."""

    def __init__(self, note: Note) -> None:
        super().__init__(f"There is a note called {note.name} already. /note write opens it.")
        self.note = note


async def notes_of(campaign: LoadedCampaign[Any]) -> list[Note]:
    """Return the notes that the viewer may see. Only its writers and the GMs see a removed note."""
    viewer, visible = campaign.viewer, audiences(campaign.viewer)
    histories: dict[str, list[NoteSet]] = {}
    for record in await campaign.store.history.of_kind(campaign.row.id, NoteSet.kind):
        if record.audience in visible:
            histories.setdefault(record.entry or "", []).append(NoteSet.model_validate_json(record.body))
    notes = (Note(tuple(each for each in history if each.text), not history[-1].text) for history in histories.values())
    return [
        note
        for note in notes
        if note.versions and (not note.removed or (viewer and viewer.gm) or campaign.writer in note.writers)
    ]


def _audience_of_secret(seat: Seat, name: str, notes: Container[str]) -> Audience:
    """Return who reads a seat's secret note. One from before its holder became a GM stays where it is."""
    own = with_gm(seat.id)
    return GM if seat.gm and note_key(own, name) not in notes else own


def _note_at(notes: list[Note], handle: str) -> Note:
    found = next((note for note in notes if handle_of(note.key) == handle), None)
    if found is None:
        raise Stale("That note is gone. /note show lists those that there are.")
    return found


class Notes:
    def __init__(self, unit_of_work: UnitOfWork) -> None:
        self._unit_of_work = unit_of_work

    async def all(self, caller: Caller) -> tuple[CampaignView[Any], list[Note]]:
        async with self._unit_of_work.reading() as transaction:
            campaign = await transaction.find(caller)
            return await view_of(campaign), await notes_of(campaign)

    async def one(self, caller: Caller, handle: str) -> tuple[CampaignView[Any], Note]:
        """Return the note that a button's handle names."""
        seen, notes = await self.all(caller)
        return seen, _note_at(notes, handle)


@dataclass(frozen=True)
class WriteNote(TableCommand):
    """Write a note. A GM who writes in secret under an open note's name makes it secret, with all its versions."""

    name: str
    text: str
    secret: bool = False
    seen: str = ""
    """The handle of the text that its writer was shown, and so may replace."""
    how: Literal["edit", "add", "replace"] = "replace"
    """Whether the text was made by editing what is there, goes after it, or takes its place."""
    keeper: SeatId | None = None
    """The player in whose secret note a GM is writing."""

    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        actor, name = campaign.actor, read_line(self.name, "A note's name")
        notes = {note.key: note for note in await notes_of(campaign) if not note.removed}
        audience = _audience_of_secret(actor, name, notes) if self.secret else TABLE
        if self.keeper is not None and note_key(audience := with_gm(self.keeper), name) not in notes:
            raise Refusal(f"That secret note is gone. To begin one called {name}, use the option secret.")
        old = notes.get(note_key(audience, name)) or (notes.get(note_key(TABLE, name)) if audience == GM else None)
        alike = sum(note.latest.audience == audience for note in notes.values())
        if (old is None or old.secret != self.secret) and alike >= MOST_NOTES:
            raise Refusal(
                f"There can be {MOST_NOTES} open notes, and you can have as many secret ones. Use /note remove."
            )
        text, before = read_passage(self.text, "A note"), old.text if old else ""
        if old and self.how == "add":
            read_passage(f"{before}\n{text}", "The note with your addition")
            text = joined(before, "\n", campaign.sign(text))
        elif old and writers_of(before) - {campaign.writer} and self.seen != handle_of(before):
            raise WouldReplace(old)
        else:
            text = campaign.sign(text, before if self.how == "edit" or before in text else "")
        if old and old.secret != self.secret:
            # Whoever adds or replaces has been told this with `WouldReplace`.
            if self.how == "edit" and old.writers - {campaign.writer}:
                campaign.warnings.append(f"The table would lose the note {name}, with what others have written in it.")
            deletion.remember(campaign, Deleted.OPEN_NOTE, old.key)
            await deletion.make_note_secret(campaign, old.key)
        campaign.tell(NoteSet(author=actor.id, audience=audience, name=name, text=text))


@dataclass(frozen=True)
class RestoreNote(TableCommand):
    """Make an earlier version of a note the latest, with its writers. The replaced version can be restored too."""

    note: str
    version: str
    """`note` and `version` are handles, as `handle_of` makes them."""

    gm_only = False

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        note = _note_at(await notes_of(campaign), self.note)
        version = note.version(self.version)
        if version.text == note.text and not note.removed:
            raise Refusal("That is what the note says now.")
        campaign.tell(version.but(author=campaign.actor.id))


@dataclass(frozen=True)
class RemoveNote(TableCommand):
    """Delete the caller's words from every version of a note. A GM also takes other people's words out of view."""

    name: str
    secret: bool | None = None
    """Which note is meant, if an open note and a secret one share the name."""

    gm_only = False
    even_sealed = True

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        notes = [
            each
            for each in await notes_of(campaign)
            if self.secret in (None, each.secret) and (not each.removed or campaign.writer in each.writers)
        ]
        name = find(self.name, {each.name: each.name for each in notes}, "There is no note")
        named = [each for each in notes if fold(each.name) == fold(name)]
        if len({each.secret for each in named}) > 1:
            raise Refusal(f"An open note and a secret one are called {name}. Say which, with the option secret.")
        note, *namesakes = [each for each in named if each.is_kept_by(campaign.viewer)] or named
        if namesakes:
            raise Refusal(f"Several players have a secret note called {name}. Ask its writer to remove it.")
        if campaign.writer in note.writers:
            campaign.warnings.append(f"Your words would be deleted from every version of the note {name}, for good.")
        else:
            require_gm(campaign.viewer, campaign.seats)
        deletion.remember(campaign, Deleted.NOTE, note.key, caller.person.user_id)
        await deletion.remove_note(campaign, note.key, caller.person.user_id)
