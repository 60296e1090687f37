"""An export, checked through and ready to be stored. This is slow work, and touches no database.

It goes in stages, whatever the order of the file's keys: the outline with the seats and the table, then the history
record by record, then the state, then the awards. The long lists are written to temporary files as they pass.
"""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from timaeus_rules import Table
from timaeus_rules.core.events import Event, read_event
from timaeus_rules.core.game import Command
from timaeus_rules.core.seats import SeatId, Seats, gms, present
from timaeus_rules.core.secrecy import FIELD
from timaeus_rules.core.validation import Counts, Path, Unsound, parts, require
from timaeus_rules.parsing.text import quote
from timaeus_rules.refusal import Refusal
from timaeus_service.core.bulk.export_format import FORMAT, Award, Campaign, Deadline, Holder, Record
from timaeus_service.core.bulk.spools import Spool, temporary_file
from timaeus_service.core.events import PostsStuck, SettingChanged
from timaeus_service.core.game_interface import GameInterface
from timaeus_service.core.state.document import Document, compact
from timaeus_service.core.text_writers import Writers
from timaeus_service.secrets.sealing import Packet, fingerprint
from timaeus_service.transfer import checks as checking
from timaeus_service.transfer.json_reader import AWARDS, HISTORY, ExportFile
from timaeus_service.transfer.unsealing import Unsealer
from timaeus_service.upkeep.upgrade_history import MALFORMED, OLD_VERSION, OldRecord, Upgrader, survey_export
from timaeus_storage.sieve import sieve_of
from timaeus_storage.tables import HolderRow

log = logging.getLogger(__name__)

M = TypeVar("M", bound=BaseModel)

_KEYS = ("format", "overview", "seats", "campaign", "history")
_FAULTS = {"missing": "is missing", "extra_forbidden": "is not part of an export"}


@dataclass(frozen=True)
class ValidatedExport:
    interface: GameInterface[Any]
    document: Document[Any]
    counts: Counts
    holders: list[HolderRow]
    deadline: Deadline | None
    packets: dict[SeatId, Packet]
    """The secrets that came sealed. The state has a newcomer's in their place."""
    records: Spool[dict[str, Any]]
    awards: Spool[dict[str, Any]]
    writers: Writers
    upgrader: Upgrader | None
    """The upgrader that brought the export from an older version, if it was in one."""


@dataclass(frozen=True)
class _Outline:
    """The small parts of an export. All but the state have been checked."""

    campaign: Campaign
    interface: GameInterface[Any]
    counts: Counts
    holders: list[HolderRow]
    seats: Seats
    packets: dict[SeatId, Packet]
    other_games: set[str]
    upgrader: Upgrader | None


def validate(
    file: ExportFile, games: Mapping[str, GameInterface[Any]], unsealer: Unsealer, files: ExitStack
) -> ValidatedExport:
    """Check an export, or refuse it. The result's temporary files last until `files` is closed."""
    with file.explaining():
        outline = _outline(file, games, unsealer)
        history = _History(outline, files)
        history.take_in(file.items(HISTORY))
        state = _state(outline.campaign.state, outline)
        history.check_against(state)
        history.writers.note(outline.campaign.state)
        _rehearse(outline, state, history.of_the_game)
        awards: Spool[dict[str, Any]] = Spool(files.enter_context(temporary_file()))
        awards.extend(_awards(file.items(AWARDS), outline, state))
    return ValidatedExport(
        interface=outline.interface,
        document=Document(outline.campaign.table, state),
        counts=outline.counts,
        holders=outline.holders,
        deadline=outline.campaign.deadline,
        packets=outline.packets,
        records=history.rows,
        awards=awards,
        writers=history.writers,
        upgrader=outline.upgrader,
    )


def _outline(file: ExportFile, games: Mapping[str, GameInterface[Any]], unsealer: Unsealer) -> _Outline:
    _check_format(file.format())
    export = file.outline()
    _check_keys(export)
    campaign = _strictly(Campaign, export["campaign"], ("campaign",))
    interface = _interface_for(campaign, games)
    table, counts = campaign.table, Counts(campaign.last_number, campaign.last_id)
    holders = [_strictly(Holder, each, ("seats", index)) for index, each in enumerate(export["seats"])]
    checking.check_holders(holders, table, counts)
    rows = [
        HolderRow(campaign_id=0, seat=each.seat, user_id=int(each.id or -each.seat), name=each.name) for each in holders
    ]
    seats = table.seats(rows)
    checking.check_table(table, seats, interface.game, ("campaign", "table"))
    for part in parts(campaign.deadline, ("campaign", "deadline")):
        checking.check_part(part, seats)
    packets = {}
    if campaign.sealed:
        packets = unsealer.open(campaign, rows, fingerprint(table.name, campaign.state, file.items(HISTORY)))
    upgrader = None
    if campaign.version == OLD_VERSION:
        with _upgrading(HISTORY):
            upgrader = survey_export(interface.upgrade, export["seats"], file.items(HISTORY))
    return _Outline(campaign, interface, counts, rows, seats, packets, games.keys() - {interface.game.key}, upgrader)


@contextmanager
def _upgrading(at: Path) -> Iterator[None]:
    try:
        yield
    except MALFORMED:
        raise Unsound(at, f"is not as version {OLD_VERSION} of the game wrote it") from None


def _check_format(number: Any) -> None:
    if number is None:
        raise Refusal("That file is JSON, but not an export: it has no format. Make one with /campaign export.")
    require(type(number) is int and number > 0, ("format",), "must be a whole number above 0")
    if number > FORMAT:
        raise Refusal(
            f"That export is in format {number}, from a newer version of Timaeus, and I read up to "
            f"format {FORMAT}. Ask this bot's host to upgrade it."
        )


def _check_keys(export: dict[str, Any]) -> None:
    if "campaign" not in export:
        raise Refusal(
            "That is a player's export, which leaves out the secrets and the game's state, so play cannot go on "
            "from it. Ask a GM of that campaign for theirs, from /campaign export."
        )
    for key in export:
        require(key in _KEYS, (key,), _FAULTS["extra_forbidden"])
    for key in ("seats", "history"):
        require(isinstance(export.get(key), list), (key,), "must be a list")


def _typed(parse: Callable[[str], M], text: str, at: Path) -> M:
    try:
        return parse(text)
    except ValidationError as error:
        first = error.errors(include_input=False, include_url=False)[0]
        fault = _FAULTS.get(first["type"], f"is wrong ({first['msg'][:1].lower()}{first['msg'][1:150]})")
        raise Unsound((*at, *first["loc"]), fault) from None
    except (TypeError, AttributeError):
        # A game's own validators expect what the game wrote.
        raise Unsound(at, "holds a value of the wrong type") from None


def _strictly(model: type[M], value: object, at: Path) -> M:
    return _typed(partial(model.model_validate_json, strict=True), compact(value), at)


def _interface_for(campaign: Campaign, games: Mapping[str, GameInterface[Any]]) -> GameInterface[Any]:
    interface = games.get(campaign.game)
    if interface is None:
        raise Refusal(
            f"That is a campaign of {quote(campaign.game)}, which I do not play. Ask this bot's host to install that "
            "game, or to upgrade Timaeus."
        )
    if not interface.offered:
        raise Refusal(
            f"That is a campaign of {interface.game.title}, which this bot's host does not offer. "
            "Keep the file, and ask the host to offer that game."
        )
    if campaign.version > interface.game.version:
        raise Refusal(
            f"That campaign is at version {campaign.version} of its game, from a newer version of Timaeus, and I "
            f"read up to version {interface.game.version}. Ask this bot's host to upgrade it."
        )
    return interface


class _History:
    """The records, which are checked one at a time and kept in temporary files."""

    def __init__(self, outline: _Outline, files: ExitStack) -> None:
        self._outline = outline
        self.rows: Spool[dict[str, Any]] = Spool(files.enter_context(temporary_file()))
        self.of_the_game = Spool(files.enter_context(temporary_file()), lambda stored: read_event(*stored))
        """The game's own events that were not undone, from which it makes its overview."""
        self.writers = Writers()
        self._settings: dict[str, Path] = {}
        """Each setting that an event changes, and the first place that names it."""

    def take_in(self, listed: Iterable[Any]) -> None:
        """Keep the file's records, and each private record of the sealed texts in its old place among them."""
        private: defaultdict[int, list[dict[str, Any]]] = defaultdict(list)
        for packet in self._outline.packets.values():
            for place, record in packet.records:
                private[place].append(_record_row(record, read_event(record.kind, compact(record.event))))
        for index, each in enumerate(listed):
            self.rows.extend(private.pop(index, ()))
            self._keep(*self._checked(each, index))
        self.rows.extend(row for place in sorted(private) for row in private[place])

    def check_against(self, state: Any) -> None:
        """Make the one check of the history that has to wait for the state."""
        listed = self._outline.campaign.table.settings.listed() + self._outline.interface.game.settings(state).listed()
        for name, at in self._settings.items():
            require(any(each.name == name for each in listed), at, "is no setting")

    def _checked(self, item: Any, index: int) -> tuple[Record, Event]:
        outline, at = self._outline, (*HISTORY, index, "event")
        record = _strictly(Record, item, (*HISTORY, index))
        owner, kind_at = record.kind.partition(".")[0], (*HISTORY, index, "kind")
        require(owner not in outline.other_games, kind_at, "is another game's")
        if outline.upgrader:
            with _upgrading(at):
                outline.upgrader.record(OldRecord(index, record.kind, record.event, record.year, record.voided))
        try:
            loosely = _typed(partial(read_event, record.kind), compact(record.event), at)
        except KeyError:
            raise Unsound(kind_at, "is no kind of event that I know") from None
        event = _strictly(type(loosely), record.event, at)
        for part in parts(event, at):
            checking.check_part(part, outline.seats)
            if owner == outline.interface.game.key:
                outline.interface.checks.part(part, outline.counts)
        checking.check_event(event, outline.seats, outline.interface.game, at)
        if isinstance(event, SettingChanged):
            self._settings.setdefault(event.name, (*at, "name"))
        self.writers.note(record.event)
        return record, event

    def _keep(self, record: Record, event: Event) -> None:
        # This notice's text is the bot's own markup, about channels that are left behind.
        if isinstance(event, PostsStuck):
            return
        self.rows.append(row := _record_row(record, event))
        if not record.voided and self._outline.interface.game.owns(event.kind):
            self.of_the_game.append((event.kind, row["body"]))


def _record_row(record: Record, event: Event) -> dict[str, Any]:
    entry, words = event.indexed
    return {
        "year": record.year,
        "kind": event.kind,
        "audience": event.audience,
        "author": event.author,
        "topic": event.topic,
        "body": event.model_dump_json(),
        "voided": record.voided,
        "entry": entry,
        "words": words,
        "sieve": sieve_of(words),
    }


def _state(plain: dict[str, Any], outline: _Outline) -> Any:
    at, game = ("campaign", "state"), outline.interface.game
    if outline.upgrader:
        with _upgrading(at):
            outline.upgrader.state(plain)
    state = _strictly(game.state_type, plain, at)
    for part in parts(state, at):
        checking.check_part(part, outline.seats)
    checking.check_settings(game.settings(state), (*at, "settings"))
    outline.interface.checks.state(state, outline.seats, outline.counts, at)
    secrets = game.secrets(state)
    require(
        outline.campaign.sealed.keys() <= secrets.keys(), ("campaign", "sealed"), "names a seat that has no secrets"
    )
    for seat, own in secrets.items():
        # A sealed text that was put here would open without anyone having checked which campaign it is from.
        require(not own.sealed, (*at, FIELD, str(seat), "sealed"), "must be empty")
        if seat in outline.campaign.sealed:
            secrets[seat] = type(own)()
    return state


def _awards(listed: Iterable[Any], outline: _Outline, state: Any) -> Iterator[dict[str, Any]]:
    checks = outline.interface.checks
    seen: set[tuple[str, SeatId]] = set()
    renamed: dict[str, str] = {}
    for index, each in enumerate(listed):
        at = (*AWARDS, index)
        award = _strictly(Award, each, at)
        detail = _typed(partial(checks.award_detail.model_validate_json, strict=True), award.detail, (*at, "detail"))
        for part in (*parts(award, at), *parts(detail, (*at, "detail"))):
            # A reaction is kept as Discord spelled it, only to be compared.
            if part.field != "emoji":
                checking.check_part(part, outline.seats)
        require((award.contribution, award.giver) not in seen, at, "repeats an earlier award")
        require(award.giver != award.receiver, at, "is an award to its own giver")
        seen.add((award.contribution, award.giver))
        try:
            checks.awards(state, [(award, detail)], AWARDS)
        except Unsound as unsound:
            raise Unsound(AWARDS if unsound.path == AWARDS else at, unsound.fault) from None
        # A post with no topic is known by its record's id, which here will be another record's.
        if award.contribution.startswith(("record:", "moved:")):
            renamed.setdefault(award.contribution, f"moved:{len(renamed)}")
        yield dict(award) | {"contribution": renamed.get(award.contribution, award.contribution)}


def _rehearse(outline: _Outline, state: Any, history: Sequence[Event]) -> None:
    """Show the campaign to everyone and play on with it, on a copy."""
    interface, seats, counts = outline.interface, dict(outline.seats), outline.counts
    if not gms(seats):  # The last one has been erased, so somebody stands in.
        first = next(iter(seats))
        seats[first] = replace(seats[first], gm=True, present=True)
    game, gm = interface.game, seats[gms(seats)[0]]
    table = Table(game, lambda low, high: (low + high) // 2, state)
    table.seats, table.last_number, table.last_id = seats, counts.number, counts.id

    def play(command: Command[Any]) -> Any:
        table.play(gm.id, command)
        return table.state

    def show(events: Sequence[Event]) -> None:
        game.window(table.state, seats)
        game.board(table.state, seats).model_dump_json()
        to_json(game.overview(game.view(table.state, gm, seats), seats, events, dict.fromkeys(seats, "")))

    try:
        for viewer in (None, *(seats[seat] for seat in present(seats))):
            game.view(state, viewer, seats)
        show(history)
        interface.checks.rehearse(play(game.on_table_change), play)
        show(())
    except Exception as error:  # noqa: BLE001 - whatever it is would have happened at the table
        log.warning("An import failed its rehearsal, with %s", type(error).__name__)
        raise Unsound(("campaign", "state"), "is not one from which play can go on") from None
