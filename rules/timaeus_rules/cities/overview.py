"""The stable summary in an export, for people's own scripts and spreadsheets."""

from collections.abc import Sequence
from typing import Any

from timaeus_rules.cities.events import Rolled, RolledInPrivate
from timaeus_rules.cities.model.soldiers import COUNTS, Soldier
from timaeus_rules.cities.views import View
from timaeus_rules.core.events import Event
from timaeus_rules.core.rooms import is_private
from timaeus_rules.core.seats import SeatId, Seats, present

_PLAIN_FACTS = {"name", "rank", "stats", "awards", "notes", "condition", "token", "fate", *COUNTS}


def overview(view: View, seats: Seats, history: Sequence[Event], ids: dict[SeatId, str]) -> dict[str, Any]:
    return {
        "year": view.mission.number,
        "phase": view.phase.value,
        "players": [{"id": ids[seat], "name": seats[seat].name, "gm": seats[seat].gm} for seat in present(seats)],
        "characters": [_character(view, each, ids) for each in (*view.soldiers.values(), *view.gone)],
        "rolls": [_roll(event) for event in history if isinstance(event, Rolled | RolledInPrivate)],
        "future": view.endgame and view.endgame.future,
        **({"bag": {"hope": view.files.hope, "despair": view.files.despair}} if view.files else {}),
    }


def _character(view: View, soldier: Soldier, ids: dict[SeatId, str]) -> dict[str, Any]:
    facts = {"player": ids[soldier.seat], **soldier.model_dump(mode="json", include=_PLAIN_FACTS)}
    if (own := view.own) and own.soldier is soldier:
        facts |= {"loyalty": own.loyalty, "wish": own.wish, "hope": own.hope, "despair": own.despair}
    return facts


def _roll(event: Rolled | RolledInPrivate) -> dict[str, Any]:
    roll = event.roll
    return {
        "number": event.number if isinstance(event, Rolled) and not is_private(event.number) else None,
        "year": roll.mission,
        "character": roll.who,
        "purpose": roll.purpose,
        "dice": [face._asdict() for face in roll.faces],
        "modifiers": [each._asdict() for each in roll.modifiers],
        "total": roll.total,
        "verdict": roll.grade,
        "replaced": roll.replaced,
    }
