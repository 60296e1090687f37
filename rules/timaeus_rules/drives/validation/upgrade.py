"""Bringing the state and events of Drives and Traits from version 1, in which texts had no writers."""

from timaeus_rules.core.seats import TABLE
from timaeus_rules.drives.model.characters import DriveKind
from timaeus_rules.writing.attribution import Attribution, Fields
from timaeus_rules.writing.prose import to_json
from timaeus_rules.writing.signed import as_label, joined

_BY_THE_GM = {"drives.hit-points": "what", "drives.experience": "why", "drives.points": "deed"}
_TOLD_APART = ("drives.hit-points", "drives.effect", "drives.points", "drives.toss", "drives.sheet-changed")
_KINDS = {kind.value for kind in DriveKind}


def upgrade_event(kind: str, event: Fields, known: Attribution) -> None:
    gm = known.actor or known.gm
    _shared_fields(kind, event, gm, known)
    if kind in _TOLD_APART and event["audience"] == TABLE:
        event["id"] = known.spare_id()
    match kind.removeprefix("drives."):
        case "chapter":
            known.mark(event, "title", event["author"], f"title:{event['number']}")
            known.mark(event, "text", event["author"], f"chapter:{event['number']}")
        case "call":
            _call(event["call"], event["author"] or gm, known)
        case "toss":
            known.mark(event, "what", event["by"], f"toss:{event['by']}")
        case "effect":
            effects = event["effect"].split("; ") if event["lifted"] else [event["effect"]]
            event["effect"] = to_json(joined(*(_effect(each, gm, known) for each in effects), between="; "))
        case "hook":
            known.mark(event, "drive", None, f"drive:{event['who']}", "drive")
        case "sheet-changed":
            event["changes"] = [to_json(_change(each, event, known)) for each in event["changes"]]
        case "board":
            _story(event, "chapter_title", event["characters"], event["called"], known)


def _shared_fields(kind: str, event: Fields, gm: int | None, known: Attribution) -> None:
    """Mark who wrote the fields that several kinds of event have."""
    if kind in _BY_THE_GM:
        known.mark(event, _BY_THE_GM[kind], gm, f"{kind}:{gm}")
    if "character" in event:
        _character(event["character"], known, fresh=kind == "drives.sheet")
    if "check" in event:
        _check(event["check"], known)


def upgrade_state(state: Fields, known: Attribution) -> None:
    characters = [*state["characters"].values(), *state["applicants"].values()]
    _story(state, "title", characters, list(state["calls"].values()), known)
    for check in (*state["checks"], *state["failed_saves"]):
        _check(check, known)


def _story(owner: Fields, title: str, characters: list[Fields], calls: list[Fields], known: Attribution) -> None:
    known.mark(owner, title, known.gm, f"title:{owner['chapter']}")
    for character in characters:
        _character(character, known, fresh=False)
    for call in calls:
        _call(call, known.gm, known)


def _character(character: Fields, known: Attribution, *, fresh: bool) -> None:
    seat, own = character["seat"], f"sheet:{character['id']}"
    known.mark(character, "description", seat, own, fresh=fresh)
    for drive in character["drives"]:
        by_name = f"drive:{character['name']}"
        known.remember(known.mark(drive, "text", seat, own, by_name, fresh=fresh), by_name, "drive")
    character["effects"] = [to_json(_effect(each, known.gm, known)) for each in character["effects"]]


def _effect(text: str, gm: int | None, known: Attribution) -> str:
    return as_label(known.text(text, gm, "effect"))


def _change(text: str, event: Fields, known: Attribution) -> str:
    kind, colon, drive = text.partition(": ")
    return joined(kind, colon, known.text(drive, event["by"], f"drive:{event['who']}")) if kind in _KINDS else text


def _call(call: Fields, gm: int | None, known: Attribution) -> None:
    what = known.mark(call, "what", gm, f"call:{call['id']}")
    known.remember(what, *(f"called:{each['character']}" for each in call["asked"]))


def _check(check: Fields, known: Attribution) -> None:
    """Mark who wrote a check's words. A check that answers a call has the call's words."""
    own = f"check:{check['number'] or check['by']}:{check['character']}"
    known.mark(check, "what", check["by"], own, f"called:{check['character']}")
