"""Taking the game back to before some commands. Seats, channels and awards stay, and dice are never rewound."""

import json
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import islice, takewhile
from typing import Any, Self

from timaeus_rules.core.events import DoneInSecret, Event
from timaeus_rules.core.seats import GM, TABLE, Audiences, SeatId
from timaeus_rules.parsing.text import counted
from timaeus_rules.refusal import Refusal, Stale
from timaeus_rules.writing.prose import KEY, Shelf
from timaeus_service.core.caller import Caller
from timaeus_service.core.campaign import LoadedCampaign
from timaeus_service.core.events import Terms, Undone
from timaeus_service.core.journal import contribution_of
from timaeus_service.core.state.document import Document, Stored, compact
from timaeus_service.core.table_command import TableCommand
from timaeus_service.deadlines import waits
from timaeus_storage.tables import JournalRow, RecordRow

MOST_STEPS = 100
MOST_ENTRIES = 3000
"""How far back the journal is read, awards and reminders included."""

_BEGINNINGS = ("Create", "Import", "Erase")
_NOT_STEPS = (
    "React",
    "GiveDice",
    "Join",
    "Add",
    "Leave",
    "Remove",
    "SetGm",
    "HandOver",
    "HandChore",
    "Reword",
    "DeleteAgain",
    "Unseal",
)
"""These commands change the game only through something that an undo leaves alone, such as a seat or an award."""
_OF_A_GM = Audiences(frozenset({TABLE}), GM)
_SECRETS = ["state", "private"]
"""The path at which a game keeps what even its GM may not see."""


def terms_of(campaign: LoadedCampaign[Any]) -> Terms:
    game, state = campaign.game, campaign.state
    return Terms(awards_stand=bool(game.award_emoji(state)), takes_private_choices=bool(game.secrets(state)))


def within_reach(latest: Iterable[JournalRow], *, has_secrets: bool = False) -> list[JournalRow]:
    """Return the journal entries, newest first, as far back as the latest one that no undo can pass."""
    # An earlier state would show a seat's new holder the secrets of its last.
    barriers = (*_BEGINNINGS, "HandOver") if has_secrets else _BEGINNINGS
    return list(takewhile(lambda entry: entry.command not in barriers, latest))


def _undone_spans(undos: Iterable[tuple[float, int]]) -> list[tuple[int, float]]:
    """Return the ranges of entries that are undone.

    An undo that has itself been undone takes back nothing. `undos` holds each undo's own entry and the first entry that
    it takes back, newest first.
    """
    spans: list[tuple[int, float]] = []
    for entry, first in undos:
        if not spans or entry < spans[-1][0]:
            spans.append((first, entry))
    return spans


def _within(entry: int, spans: Iterable[tuple[int, float]]) -> bool:
    return any(first <= entry < end for first, end in spans)


def _changes_the_game(entry: JournalRow, gm: SeatId) -> bool:
    """Say whether a command changed the game. Another seat's change to secrets must not make a step of it."""
    paths = (operation["path"].split("/")[1:3] for operation in json.loads(entry.reverse_patch))
    seen = (path for path in paths if entry.seat in (gm, None) or path != _SECRETS)
    return entry.command not in _NOT_STEPS and any(path[0] == "state" for path in seen)


@dataclass(frozen=True)
class Reach:
    """What can be undone. Each list is newest first."""

    entries: Sequence[JournalRow]
    shown: Sequence[JournalRow]
    """The entries of which the GM may know, whether or not they have been undone."""
    steps: Sequence[JournalRow]
    undos: Sequence[tuple[int, int]]

    @classmethod
    async def of(cls, campaign: LoadedCampaign[Any]) -> Self:
        journal, has_secrets = campaign.store.journal, bool(campaign.game.secrets(campaign.state))
        entries = within_reach(await journal.latest(campaign.row.id, MOST_ENTRIES), has_secrets=has_secrets)
        undos = [(entry.id, entry.undoes or 0) for entry in await journal.undos(campaign.row.id)]
        spans, gm, shown = _undone_spans(undos), campaign.actor.id, entries
        if has_secrets:
            # What a player has done in private is no step that the GM can count, though it goes with one before it.
            seen = {entry.id for entry in await journal.seen_by(campaign.row.id, _OF_A_GM, 0, MOST_ENTRIES)}
            shown = [entry for entry in entries if entry.id in seen or entry.seat == gm]
        live = (entry for entry in shown if not _within(entry.id, spans))
        steps = (entry for entry in live if entry.undoes or _changes_the_game(entry, gm))
        return cls(entries, shown, list(islice(steps, MOST_STEPS)), undos)

    @property
    def seal(self) -> str:
        """Return a digest of the latest step. It uses no entry's id, which would count players' private commands."""
        latest = f"{len(self.steps)} {self.steps[0].command} {self.steps[0].at}" if self.steps else ""
        return blake2b(latest.encode(), digest_size=6).hexdigest()

    def first_of(self, number: int) -> JournalRow:
        if not self.steps:
            raise Refusal("There is nothing to undo. Seats, channels and awards have commands of their own.")
        if not 1 <= number <= len(self.steps):
            raise Refusal(f"Undo goes back from 1 to {counted(len(self.steps), 'step')} here, and not {number}.")
        return self.steps[number - 1]


@dataclass(frozen=True)
class Undoing:
    """What an undo has changed. Each list is oldest first."""

    taken_back: Sequence[JournalRow]
    brought_back: Sequence[JournalRow]
    """`taken_back` and `brought_back` hold commands, but no undos."""
    records: Sequence[RecordRow]
    """The records that have become void, or that stand again."""


@dataclass(frozen=True)
class Undo(TableCommand):
    steps: int
    seal: str

    async def run(self, campaign: LoadedCampaign[Any], caller: Caller) -> None:
        reach = await Reach.of(campaign)
        if reach.seal != self.seal:
            raise Stale("The game has moved on since that preview. Use /undo again.")
        await take_back(campaign, reach, self.steps)


async def take_back(campaign: LoadedCampaign[Any], reach: Reach, steps: int) -> Undoing:
    first = earliest = reach.first_of(steps).id
    for entry, taken_back in reach.undos:
        if entry >= earliest:  # An undo that is undone brings back what it had taken back.
            earliest = min(earliest, taken_back)
    records = await campaign.store.history.of_play_since(campaign.row.id, earliest)
    events = {record.id: record.read_event() for record in records}
    await _restore(campaign, [entry for entry in reach.entries if entry.id >= first])
    old_spans, spans = _undone_spans(reach.undos), _undone_spans([(float("inf"), first), *reach.undos])
    changed = [each for each in records if _update_voided(campaign, each, events[each.id], spans)]
    await _show_again(campaign, changed, events)
    campaign.play(campaign.game.on_table_change, None)
    for record in records:
        if record.journal_id >= first and (command := campaign.game.redo(events[record.id], record.year)):
            campaign.play(command, None)
    await waits.begin_afresh(campaign)
    if campaign.game.secrets(campaign.state):
        # Anyone may have lost a private answer, and to spare those who have not would show who has.
        for chair in campaign.table.chairs.values():
            chair.ready = None
    turned = [
        entry
        for entry in reversed(reach.shown)
        if _within(entry.id, spans) != _within(entry.id, old_spans)
        and not entry.undoes
        and _changes_the_game(entry, campaign.actor.id)
    ]
    undoing = Undoing(
        taken_back=[entry for entry in turned if _within(entry.id, spans)],
        brought_back=[entry for entry in turned if not _within(entry.id, spans)],
        records=changed,
    )
    public = {record.journal_id for record in records if record.audience == TABLE}
    secret = {record.journal_id for record in records if record.kind == DoneInSecret.kind and record.audience != TABLE}
    _announce(campaign, undoing, public - secret, events)
    campaign.undoes = first
    return undoing


async def _restore(campaign: LoadedCampaign[Any], entries: Iterable[JournalRow]) -> None:
    """Take the state back to before some entries. Texts come from the prose table, with later edits and deletions."""
    body = campaign.found.patched(entry.reverse_patch for entry in entries)
    keys = set(KEY.findall(compact(body))) - campaign.found.prose.keys()
    prose = Shelf(await campaign.store.history.texts(campaign.row.id, keys) | campaign.found.prose)
    campaign.document.state = Document.load(Stored(body, prose), campaign.game).state


def _update_voided(
    campaign: LoadedCampaign[Any], record: RecordRow, event: Event, spans: Iterable[tuple[int, float]]
) -> bool:
    """Void one of the game's records or bring it back, as the spans require, and say whether it changed."""
    of_the_game = campaign.game.owns(record.kind) and not event.outlasts_undo
    was_voided = record.voided
    record.voided = of_the_game and _within(record.journal_id, spans)
    return record.voided != was_voided


async def _show_again(campaign: LoadedCampaign[Any], changed: Iterable[RecordRow], events: dict[int, Event]) -> None:
    """Point each affected post at its last record that stands. A post with none left is marked as undone."""
    store, posted = campaign.store, (record for record in changed if events[record.id].is_posted)
    for contribution, record in {contribution_of(events[each.id], each): each for each in posted}.items():
        others = await store.history.on_topic(campaign.row.id, record.topic) if record.topic else ()
        standing = [each for each in others if not each.voided and each.read_event().is_posted]
        for post in await store.posts.showing(campaign.row.id, contribution):
            shown = await store.history.record(post.record_id)
            fitting = [each for each in (record, *standing) if each.audience in (TABLE, shown.audience)]
            post.record_id = (fitting or [shown])[-1].id
            post.touch()


def _announce(
    campaign: LoadedCampaign[Any], undoing: Undoing, public: Container[int], events: dict[int, Event]
) -> None:
    """Tell the table which of the commands and rolls that it had seen are undone, or stand again."""
    window, row, by = campaign.window, campaign.deadline, campaign.actor.id
    steps, redone = (
        tuple((None if each.seat is None else SeatId(each.seat), each.command) for each in entries if each.id in public)
        for entries in (undoing.taken_back, undoing.brought_back)
    )
    rolls = [(each.voided, events[each.id].dice_rolled) for each in undoing.records if each.audience == TABLE]
    doers = dict.fromkeys(seat for seat, _ in (*steps, *redone))
    undone = Undone(
        by=by,
        steps=steps,
        redone=redone,
        voided=tuple(roll for voided, roll in rolls if roll and voided),
        restored=tuple(roll for voided, roll in rolls if roll and not voided),
        title=window.title if window else "",
        due_at=row.due_at if row and window else None,
        calls=tuple(seat for seat in doers if seat and seat != by and campaign.seats[seat].present),
        needs_answer=True,
        terms=terms_of(campaign),
    )
    campaign.tell(undone)
