"""What must hold of an imported table and its events, whatever the game."""

import re
from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Any

from timaeus_rules.core.events import Board, Event
from timaeus_rules.core.game import Game
from timaeus_rules.core.seats import TABLE, SeatId, Seats, only, present, seats_in, with_gm
from timaeus_rules.core.settings import Settings
from timaeus_rules.core.validation import Counts, Part, Path, is_emoji, parts, require
from timaeus_rules.parsing.dice import MOST_DICE, MOST_SIDES
from timaeus_rules.parsing.durations import LONGEST, SHORTEST
from timaeus_rules.prompts.drawing import OFFERED_AT_ONCE
from timaeus_rules.refusal import Refusal
from timaeus_rules.writing.signed import ERASED, SOMEONE, UNKNOWN, Span, spans_of
from timaeus_service.chronicle.entries import PortraitSet
from timaeus_service.chronicle.open_threads import MatterNoted
from timaeus_service.chronicle.plain_rolls import DiceRolled
from timaeus_service.chronicle.prompts import PromptsOffered
from timaeus_service.core import events
from timaeus_service.core.bulk.export_format import HIGHEST_COUNT, Holder
from timaeus_service.core.state.table import MOST_SEATS, TableState
from timaeus_service.scenes.commands import TITLE_LIMIT
from timaeus_service.table.anonymous_requests import MOST_SUBJECTS, SUBJECT_LIMIT
from timaeus_service.table.campaigns import CAMPAIGN_NAME_LIMIT
from timaeus_service.times.quiet_hours import QuietHours
from timaeus_service.times.zones import is_zone

_HIGHEST_SNOWFLAKE = 2**63 - 1
_MESSAGE_LINK = re.compile(r"https://discord\.com/channels(?:/[0-9]{1,20}){3}")
_BASE64_JPEG = re.compile(r"/9j/(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}[A-Za-z0-9+/=]=)?")
_WRITER = re.compile(r"[1-9][0-9]{0,18}")
_SPAN_ID = re.compile(r"[0-9a-f]{12}|name")
_STAND_IN = re.compile(rf"{re.escape(ERASED)}|{SOMEONE}|Erased [0-9a-f]{{6}}|")
_MATTER = re.compile(r"matter:[0-9]{1,20}")
_YEARS = range(2015, 2200)


def check_part(part: Part, seats: Seats) -> None:
    """Check one value. Posts trust any field called `emoji` or `link`, and look up any that is declared a seat."""
    match value := part.value:
        case int() if SeatId in part.types:
            part.require(value in seats, "names a seat that the table does not have")
        case int():
            part.within(*((0, _HIGHEST_SNOWFLAKE) if part.field.endswith("_id") else (-HIGHEST_COUNT, HIGHEST_COUNT)))
        case str():
            _check_text(part, seats)
        case datetime():
            part.require(value.tzinfo and value.year in _YEARS, "must be a moment of our time, with its zone")
        case time():
            part.require(value.tzinfo is None, "must be a time of day, with no zone")
        case timedelta():
            part.require(SHORTEST <= value <= LONGEST, f"must be from a minute to {LONGEST.days} days")
        case QuietHours():
            part.require(value.start != value.end, "must end at another time than it begins")


def _check_span(part: Part, span: Span) -> None:
    is_id = _WRITER.fullmatch(span.by or "") and int(span.by or 0) <= _HIGHEST_SNOWFLAKE
    part.require(span.by in (None, UNKNOWN) or is_id, "has a writer who is no Discord id")
    part.require(_SPAN_ID.fullmatch(span.id) or not (span.by or span.id), "has a span with no possible id")
    part.require(_STAND_IN.fullmatch(span.instead), "would be erased to something that I never write")


def _check_text(part: Part, seats: Seats) -> None:
    for span in spans_of(part.value):
        _check_span(part, span)
    if part.field.endswith("emoji"):
        part.require(is_emoji(part.value), "is not one emoji")
    elif part.field == "link":
        part.require(_MESSAGE_LINK.fullmatch(part.value), "is not a link to a Discord message")
    elif part.field == "audience":
        named = seats_in(part.value)
        possible = part.value in (TABLE, with_gm(*named), *map(only, named)) and all(each in seats for each in named)
        part.require(possible, "is no possible audience")
    elif part.field == "timezone":
        part.require(is_zone(part.value), "is no time zone")


def check_settings(settings: Settings, at: Path) -> None:
    """Check that each setting has a value that a GM could have typed."""
    for listed in settings.listed():
        try:
            settings.changed(listed.name, listed.value)
        except Refusal:
            require(False, (*at, listed.name.replace("-", "_")), "is no value for that setting")


def check_holders(holders: Sequence[Holder], table: TableState, counts: Counts) -> None:
    at = ("seats",)
    require(sorted(each.seat for each in holders) == sorted(table.chairs), at, "must name each chair's seat once")
    ids = [each.id for each in holders if each.id]
    require(len(ids) == len(set(ids)), at, "gives one person two seats")
    for index, holder in enumerate(holders):
        require(0 < holder.seat <= counts.id, (*at, index), "is a seat above last_id")
        require(int(holder.id or 0) <= _HIGHEST_SNOWFLAKE, (*at, index, "id"), "is no Discord id")
        require(holder.id or not table.chairs[holder.seat].present, (*at, index), "is at the table, and has no id")
        require(holder.name.strip() and "\n" not in holder.name, (*at, index, "name"), "must be a name, on one line")


def check_table(table: TableState, seats: Seats, game: Game[Any, object], at: Path) -> None:
    for part in parts(table, at):
        check_part(part, seats)
    name = Part((*at, "name"), table.name, ())
    name.is_name()
    name.at_most(CAMPAIGN_NAME_LIMIT)
    check_settings(table.settings, (*at, "settings"))
    require(seats, (*at, "chairs"), "has no seats")
    require(len(present(seats)) <= MOST_SEATS, (*at, "chairs"), f"has over {MOST_SEATS} people at the table")
    require(table.paused or not table.archived, at, "is archived and yet not paused")
    require(table.paused or not table.pause_asked, at, "has a pause that was asked for, and yet is not paused")
    require(len(table.ruled_out) <= MOST_SUBJECTS, (*at, "ruled_out"), f"has over {MOST_SUBJECTS} subjects")
    require(len({each.subject for each in table.ruled_out}) == len(table.ruled_out), at, "rules out a subject twice")
    for index, each in enumerate(table.ruled_out):
        subject = Part((*at, "ruled_out", index, "subject"), each.subject, ())
        subject.is_name()
        subject.at_most(SUBJECT_LIMIT)
    shared, asked_at = table.silence.chores, table.silence.asked_at
    is_possible = asked_at and len(shared) == len({*shared} & {*game.chores})
    require(not shared or is_possible, (*at, "silence"), "is no possible sharing")
    has_votes = any(chair.would_stand_in is not None for chair in table.chairs.values())
    require(asked_at or not has_votes, (*at, "chairs"), "has a vote that nobody was asked for")
    for key, scene in table.scenes.items():
        require(key == scene.id and len(scene.title) <= TITLE_LIMIT, (*at, "scenes", key), "is no possible scene")
    for seat in seats.values():
        require(set(seat.chores) <= set(game.chores), (*at, "chairs", str(seat.id)), "has a chore that the game lacks")


def check_event(event: Event, seats: Seats, game: Game[Any, object], at: Path) -> None:
    require(not isinstance(event, Board), at, "is of a kind that no export holds")
    match event:
        case events.CampaignCreated():
            require(event.title == game.title, (*at, "title"), "is not the game's title")
        case events.ChoreHanded():
            require(event.chore in game.chores, (*at, "chore"), "is a chore that the game lacks")
        case events.SettingChanged():
            require(not event.name.endswith("emoji") or is_emoji(event.value), (*at, "value"), "is not one emoji")
        case PortraitSet() if event.image:
            require(bool(_BASE64_JPEG.fullmatch(event.image)), (*at, "image"), "is not a JPEG in base64")
        case DiceRolled():
            faces = all(0 < each.face <= each.sides <= MOST_SIDES for each in event.faces)
            require(faces and 0 < len(event.faces) <= MOST_DICE, (*at, "faces"), "are no possible roll")
        case MatterNoted():
            require(_MATTER.fullmatch(event.topic or ""), (*at, "topic"), "is no possible key of a thread")
        case PromptsOffered():
            is_hand = len(dict(event.hand)) == len(event.hand) <= OFFERED_AT_ONCE
            require(is_hand, (*at, "hand"), f"must have at most {OFFERED_AT_ONCE} prompts, all different")
        case events.ChannelChanged():
            require(event.venue != "direct", (*at, "venue"), "is no purpose for a channel")
