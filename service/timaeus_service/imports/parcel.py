"""An export, checked through and ready to be stored. This is slow work, and touches no database."""

import json
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import count
from operator import itemgetter
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from timaeus_rules.events import Event, read_event
from timaeus_rules.game import Command, Context
from timaeus_rules.refusal import Refusal
from timaeus_rules.seats import Seats, gms, present
from timaeus_rules.soundness import Counts, Path, Unsound, parts, require
from timaeus_rules.text import quote
from timaeus_service.chronicle.entries import indexed
from timaeus_service.custody import Custody
from timaeus_service.document import Document, compact
from timaeus_service.events import PostsStuck
from timaeus_service.imports import checking, reading
from timaeus_service.imports.layout import FORMAT, Award, Campaign, Deadline, Holder, Record
from timaeus_service.imports.unsealing import Unsealer
from timaeus_storage.tables import HolderRow

log = logging.getLogger(__name__)

M = TypeVar("M", bound=BaseModel)

LARGEST_STATE = 2 * reading.MIB
"""Every command reads and writes all of it."""
_KEYS = ("format", "overview", "seats", "campaign", "history")
_FAULTS = {"missing": "is missing", "extra_forbidden": "is not part of an export"}


@dataclass(frozen=True)
class Parcel:
    custody: Custody
    document: Document[Any]
    counts: Counts
    holders: list[HolderRow]
    deadline: Deadline | None
    records: list[dict[str, Any]]
    awards: list[dict[str, Any]]


def unwrap(content: bytes, games: Mapping[str, Custody], unsealer: Unsealer | None = None) -> Parcel:
    source = reading.read(content)
    try:
        _check_format(source.value)
        reading.check_plain(source.value)
        return _parcel(source.value, games, unsealer or Unsealer())
    except Unsound as unsound:
        raise source.refusal(unsound) from None


def _check_format(export: Any) -> None:
    if not isinstance(export, dict) or "format" not in export:
        raise Refusal("That file is JSON, but not an export: it has no format. Make one with /campaign export.")
    require(type(export["format"]) is int and export["format"] > 0, ("format",), "must be a whole number above 0")
    if export["format"] > FORMAT:
        raise Refusal(
            f"That export is in format {export['format']}, from a newer version of Timaeus, and I read up to "
            f"format {FORMAT}. Ask this bot's host to upgrade it."
        )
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


def _parcel(export: dict[str, Any], games: Mapping[str, Custody], unsealer: Unsealer) -> Parcel:
    campaign = _strictly(Campaign, export["campaign"], ("campaign",))
    custody, table, counts = _custody(campaign, games), campaign.table, Counts(campaign.last_number, campaign.last_id)
    holders = [_strictly(Holder, each, ("seats", index)) for index, each in enumerate(export["seats"])]
    checking.check_holders(holders, table, counts)
    rows = [
        HolderRow(campaign_id=0, seat=each.seat, user_id=int(each.id or -each.seat), name=each.name) for each in holders
    ]
    seats = table.seats(rows)
    checking.check_table(table, seats, custody.game, ("campaign", "table"))
    for part in parts(campaign.deadline, ("campaign", "deadline")):
        checking.check_part(part, seats)
    state = _state(campaign, custody, seats, counts)
    awards = _awards(campaign.awards, custody, seats, state)
    settings = {each.name for each in table.settings.listed() + custody.game.settings(state).listed()}
    history = list(_history(export["history"], custody, games, seats, counts, settings))
    _rehearse(custody, state, seats, counts, [event for record, event in history if not record.voided])
    private = unsealer.take_in(campaign.sealed, custody.game.key, rows, custody.game.secrets(state))
    placed = [(place, (record, read_event(record.kind, compact(record.event)))) for place, record in private]
    records = [_record_row(*each) for _, each in sorted([*placed, *enumerate(history)], key=itemgetter(0))]
    return Parcel(custody, Document(table, state), counts, rows, campaign.deadline, records, awards)


def _custody(campaign: Campaign, games: Mapping[str, Custody]) -> Custody:
    custody = games.get(campaign.game)
    if custody is None:
        raise Refusal(
            f"That is a campaign of {quote(campaign.game)}, which I do not play. Ask this bot's host to upgrade it."
        )
    if campaign.version > custody.game.version:
        raise Refusal(
            f"That campaign is at version {campaign.version} of its game, from a newer version of Timaeus, and I "
            f"read up to version {custody.game.version}. Ask this bot's host to upgrade it."
        )
    return custody


def _state(campaign: Campaign, custody: Custody, seats: Seats, counts: Counts) -> Any:
    at, game = ("campaign", "state"), custody.game
    size = len(compact([campaign.state, campaign.table.model_dump(mode="json")]))
    require(size <= LARGEST_STATE, at, f"can hold at most {LARGEST_STATE // reading.MIB} MiB")
    try:
        upgraded = game.upgrade(campaign.state, campaign.version)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise Unsound(at, f"is not a state of version {campaign.version}") from None
    state = _strictly(game.state_type, upgraded, at)
    for part in parts(state, at):
        checking.check_part(part, seats)
    checking.check_settings(game.settings(state), (*at, "settings"))
    custody.checks.state(state, seats, counts, at)
    return state


def _awards(listed: Sequence[Any], custody: Custody, seats: Seats, state: Any) -> list[dict[str, Any]]:
    at, awards, seen = ("campaign", "awards"), [], set()
    for index, each in enumerate(listed):
        award = _strictly(Award, each, (*at, index))
        read_detail = partial(custody.checks.award_detail.model_validate_json, strict=True)
        detail = _typed(read_detail, award.detail, (*at, index, "detail"))
        for part in (*parts(award, (*at, index)), *parts(detail, (*at, index, "detail"))):
            # A reaction is kept as Discord spelled it, only to be compared.
            if part.field != "emoji":
                checking.check_part(part, seats)
        require((award.contribution, award.giver) not in seen, (*at, index), "repeats an earlier award")
        require(award.giver != award.receiver, (*at, index), "is an award to its own giver")
        seen.add((award.contribution, award.giver))
        awards.append((award, detail))
    custody.checks.awards(state, awards, at)
    # A post with no topic is known by its record's id, which here will be another record's.
    lost = dict.fromkeys(each.contribution for each, _ in awards if each.contribution.startswith(("record:", "moved:")))
    renamed = {old: f"moved:{number}" for number, old in enumerate(lost)}
    return [dict(each) | {"contribution": renamed.get(each.contribution, each.contribution)} for each, _ in awards]


def _history(
    listed: Sequence[Any],
    custody: Custody,
    games: Mapping[str, Custody],
    seats: Seats,
    counts: Counts,
    settings: set[str],
) -> Iterator[tuple[Record, Event]]:
    other_games = games.keys() - {custody.game.key}
    for index, each in enumerate(listed):
        record, at = _strictly(Record, each, ("history", index)), ("history", index, "event")
        require(record.kind.partition(".")[0] not in other_games, ("history", index, "kind"), "is another game's")
        try:
            loosely = _typed(partial(read_event, record.kind), compact(record.event), at)
        except KeyError:
            raise Unsound(("history", index, "kind"), "is no kind of event that I know") from None
        event = _strictly(type(loosely), record.event, at)
        for part in parts(event, at):
            checking.check_part(part, seats)
            custody.checks.part(part, counts)
        checking.check_event(event, seats, custody.game, settings, at)
        # Its text is the bot's own markup, about channels that are left behind.
        if not isinstance(event, PostsStuck):
            yield record.but(event={}), event


def _record_row(record: Record, event: Event) -> dict[str, Any]:
    return {
        "year": record.year,
        "kind": event.kind,
        "audience": event.audience,
        "author": event.author,
        "topic": event.topic,
        "body": event.model_dump_json(),
        "voided": record.voided,
        **dict(zip(("entry", "words"), indexed(event), strict=True)),
    }


def _rehearse(custody: Custody, state: Any, seats: Seats, counts: Counts, history: Sequence[Event]) -> None:
    """Show the campaign to everyone and play on with it, on a copy."""
    game, gm = custody.game, seats[gms(seats)[0]]
    numbers, ids = count(counts.number + 1), count(counts.id + 1)
    context = Context(gm, seats, datetime.now(UTC), lambda sides: (sides + 1) // 2, numbers.__next__, ids.__next__)

    def play(command: Command[Any]) -> Any:
        nonlocal state
        state = game.apply(state, command, context).state
        return state

    def show() -> None:
        game.window(state, seats)
        game.board(state, seats).model_dump_json()
        json.dumps(game.overview(state, gm, seats, history, dict.fromkeys(seats, "")))

    try:
        for viewer in (None, *(seats[seat] for seat in present(seats))):
            game.view(state, viewer, seats)
        show()
        custody.checks.rehearse(play(game.on_table_change), play)
        show()
    except Exception as error:  # noqa: BLE001 - whatever it is would have happened at the table
        log.warning("An import failed its rehearsal, with %s", type(error).__name__)
        raise Unsound(("campaign", "state"), "is not one from which play can go on") from None
