"""The stable summary in an export, for people's own scripts and spreadsheets."""

from collections.abc import Sequence
from typing import Any

from timaeus_rules.core.events import Event
from timaeus_rules.core.rooms import is_private
from timaeus_rules.core.seats import SeatId, Seats, present
from timaeus_rules.drives.events import CheckAmended, CheckRolled, SecretlyRolled
from timaeus_rules.drives.model.characters import Character
from timaeus_rules.drives.model.checks import SIDES, Check
from timaeus_rules.drives.views import View


def overview(view: View, seats: Seats, history: Sequence[Event], ids: dict[SeatId, str]) -> dict[str, Any]:
    amended = {event.check.number: event.check for event in history if isinstance(event, CheckAmended)}
    kept = amended | {check.number: check for check in view.checks}
    rolled = (event.check for event in history if isinstance(event, CheckRolled | SecretlyRolled))
    return {
        "year": view.chapter,
        "phase": "setup" if not view.started else "ended" if view.ended else "checks" if view.table_calls else "play",
        "players": [{"id": ids[seat], "name": seats[seat].name, "gm": seats[seat].gm} for seat in present(seats)],
        "characters": [_character(view, each, ids) for _, each in sorted(view.characters.items())],
        "calls": [{"what": call.what, "waiting": [each.who for each in call.waiting]} for call in view.open_calls],
        "rolls": [_roll(kept.get(check.number, check)) for check in rolled],
    }


def _character(view: View, character: Character, ids: dict[SeatId, str]) -> dict[str, Any]:
    has_hp = view.settings.keeps_hit_points
    return {
        "name": character.name,
        "player": ids[character.seat],
        "class": character.calling,
        **character.model_dump(mode="json", include={"description", "drives", "level", "xp", "luck", "effects"}),
        "attributes": {each.name: each.rating for each in character.attributes},
        "traits": {each.name: each.rating for each in character.traits},
        "trait_points": character.points,
        "untrained_points": character.untrained,
        "hp": character.hp if has_hp else None,
        "max_hp": character.max_hp if has_hp else None,
    }


def _roll(check: Check) -> dict[str, Any]:
    is_secret = not check.number or is_private(check.number)
    return {
        "number": None if is_secret else check.number,
        "year": check.chapter,
        "character": check.who,
        "what": check.what,
        "dice": [{"sides": SIDES, "target": die.target, **die.model_dump(mode="json")} for die in check.dice],
        "verdict": check.verdict.value,
        "save": check.save,
        "secret": is_secret,
    }
