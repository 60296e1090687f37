"""Upgrading a campaign's history and state from version 1, for the database and for exports alike."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from timaeus_rules.core.events import Event, read_event
from timaeus_rules.writing.attribution import Attribution, Fields
from timaeus_rules.writing.prose import to_json
from timaeus_rules.writing.signed import ERASED, SOMEONE, UNKNOWN, Writer, added_to, revised, signed, signed_name
from timaeus_service.chronicle import deletion
from timaeus_service.chronicle.entries import NoteSet, note_key
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.game_interface import Upgrade
from timaeus_service.core.state.document import compact
from timaeus_service.core.text_writers import writer_of

OLD_VERSION = 1
FORMER_HOLDER = "table.former-holder"
"""A record of version 1 that said who had held a seat until then. Exports left it out."""
SURVEYED = (FORMER_HOLDER, "table.handover", "table.amended", "table.imported")
"""The kinds of record that must be seen before the history is upgraded."""
MALFORMED = (LookupError, TypeError, ValueError, AttributeError)
"""What upgrading raises when it is given something that version 1 never wrote."""


class OldHolder(NamedTuple):
    writer: Writer
    name: str


class OldRecord(NamedTuple):
    place: int
    """Any number that rises through the history."""
    kind: str
    event: Fields
    year: int = 0
    voided: bool = False


@dataclass
class Upgrader:
    """Upgrades one campaign from version 1. Give it every record, oldest first, and then the state."""

    game: Upgrade
    known: Attribution
    handovers: list[tuple[int, int, Writer]]
    """The place after which a seat had a new holder, the seat, and that holder. The latest comes first."""
    edited: set[str]
    """The keys of the entries that the GM has edited."""
    deleted: set[str] = field(default_factory=set)
    """The keys of the entries whose text has been deleted, and whose earlier versions must therefore go."""
    removed: dict[str, Writer] = field(default_factory=dict)
    """The keys of the notes that have been removed, each with the person whose own words must therefore go."""
    _last_texts: dict[str, str] = field(default_factory=dict)
    _has_text: set[str] = field(default_factory=set)

    @classmethod
    def after_survey(cls, game: Upgrade, holders: dict[int, OldHolder], surveyed: Iterable[OldRecord]) -> "Upgrader":
        """Work back from those who hold the seats now to those who held them first."""
        holding = {seat: holder.writer for seat, holder in holders.items()}
        names = {holder.name: holder.writer for holder in holders.values()}
        handovers, edited, exported = [], set(), True
        records = sorted(surveyed, key=lambda record: -record.place)
        from_a_database = any(record.kind == FORMER_HOLDER for record in records)
        for place, kind, event, _, _ in records:
            earlier: dict[int, OldHolder] = {}
            if kind == FORMER_HOLDER:
                writer = writer_of(event["user_id"]) or UNKNOWN
                earlier, exported = {event["seat"]: OldHolder(writer, event["name"])}, False
            elif kind == "table.imported":
                exported = True
            elif kind == "table.handover" and (exported or not from_a_database):
                # Someone who hands over to a former player is given that player's old seat.
                swapped = (seat for seat, holder in holders.items() if holder.name == event["giver"])
                earlier = dict.fromkeys((event["seat"], *swapped), OldHolder(UNKNOWN, event["giver"]))
            elif kind == "table.amended" and event["text"]:
                edited.add(event["key"])
            for seat, holder in earlier.items():
                names.setdefault(holder.name, holder.writer)
                if holder.writer != holding[seat]:
                    handovers.append((place, seat, holding[seat]))
                    holding[seat] = holder.writer
        for nobody in ("", SOMEONE):
            names.pop(nobody, None)
        return cls(game, Attribution(holding, names), handovers, edited)

    def holder_before(self, place: float, seat: int) -> Writer:
        """Return who held a seat just before a place in the history. Call this before upgrading any record."""
        earlier = (writer for at, each, writer in self.handovers if each == seat and at < place)
        return next(earlier, self.known.holders[seat])

    def record(self, record: OldRecord, actor: int | None = None) -> None:
        """Change the record's event in place."""
        known, (place, kind, event, year, voided) = self.known, record
        self._pass(place)
        known.year, known.actor = year, actor
        if kind.startswith("table."):
            self._note_gms(kind, event)
            self._table_event(kind, event)
        else:
            self.game.event(kind, event, known)
        if kind != FORMER_HOLDER and not voided:
            self._note_text(read_event(kind, compact(event)))

    def state(self, state: Fields) -> None:
        """Change the state in place."""
        self._pass(float("inf"))
        self.game.state(state, self.known)

    def _pass(self, place: float) -> None:
        while self.handovers and self.handovers[-1][0] < place:
            _, seat, writer = self.handovers.pop()
            self.known.holders[seat] = writer
            self.known.changed_hands.add(seat)

    def _note_gms(self, kind: str, event: Fields) -> None:
        if kind == "table.created":
            self.known.gms.add(event["gm"])
        elif kind == "table.imported" and event["made_gm"]:
            self.known.gms.add(event["by"])
        elif event.get("change") == "made-gm" or event.get("chore") == "rulings":
            self.known.gms.add(event["seat"])

    def _table_event(self, kind: str, event: Fields) -> None:
        known, seat = self.known, event["author"]
        match kind.removeprefix("table."):
            case "spoke":
                known.mark(event, "text", seat, event["topic"])
            case "handover":
                event["giver"] = known.sentence(event["giver"])
            case "portrait":
                event["image"] = to_json(signed(event["image"], known.holders[seat], instead=""))
            case "kept":
                self._kept(event)
            case "note":
                self._revise(event, note_key(event["audience"], event["name"]))
            case "amended" if event["text"]:
                old = self._last_texts.get(event["key"], "")
                self._revise(event, event["key"])
                event["added"] = added_to(old, self._last_texts[event["key"]])

    def _kept(self, event: Fields) -> None:
        user_id, name = event.pop("writer_id"), event["writer"]
        writer = writer_of(user_id) or self.known.holders.get(event["author"])
        event["topic"], event["in_person"] = None, bool(user_id) or name in (SOMEONE, *self.known.names)
        if event["text"] != ERASED:
            event["text"] = to_json(signed(event["text"], writer, str(event["message_id"])))
            event["writer"] = to_json(signed_name(name, writer))

    def _revise(self, event: Fields, key: str) -> None:
        text = self.known.text(event["text"], event["author"], f"{key} by {event['author']}")
        self._last_texts[key] = text = revised(text, self._last_texts.get(key, ""))
        event["text"] = to_json(text)

    def _note_text(self, event: Event) -> None:
        """Keep the text of an entry that is going to be edited, and notice when one has been emptied."""
        key = event.passage.key if event.passage else event.topic or ""
        if event.passage and key in self.edited:
            self._last_texts[key] = event.passage.text
        if event.own_text:
            self._has_text.add(key)
            self.deleted.discard(key)
        elif event.own_text == "" and key in self._has_text:
            self.deleted.add(key)
        elif isinstance(event, NoteSet) and event.text:
            self.removed.pop(key, None)
        elif isinstance(event, NoteSet) and event.author:
            self.removed[key] = self.known.holders[event.author]

    async def finish_deleting(self, campaign: LoadedCampaign[Any]) -> None:
        """Delete the earlier versions of deleted texts, which version 1 kept, from the stored campaign."""
        for key in sorted(self.deleted):
            await deletion.change_for_good(campaign, key)
        for key, writer in self.removed.items():
            if writer != UNKNOWN:
                await deletion.remove_note(campaign, key, int(writer))


def survey_export(game: Upgrade, seats: Iterable[Fields], history: Iterable[Fields]) -> Upgrader:
    """Make the upgrader for an export of format 1, from its `seats` and a first pass over its `history`."""
    holders = {each["seat"]: OldHolder(Writer(each["id"] or UNKNOWN), each["name"]) for each in seats}
    surveyed = (
        OldRecord(place, item["kind"], item["event"]) for place, item in enumerate(history) if item["kind"] in SURVEYED
    )
    return Upgrader.after_survey(game, holders, surveyed)
