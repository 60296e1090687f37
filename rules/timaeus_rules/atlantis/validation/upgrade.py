"""Bringing Atlantis's state and events from version 1, in which texts had no writers and news was finished words."""

import re

from timaeus_rules.parsing.text import NAME_LIMIT, shorten
from timaeus_rules.writing.attribution import Attribution, Fields
from timaeus_rules.writing.prose import Json, to_json
from timaeus_rules.writing.signed import as_label, joined

_NUMBERED = re.compile(r"(.*?)((?: \d+)*)", re.DOTALL)
_DAWN = re.compile(r"The Dawn of human history begins\.( The old Engine is still\.)? (?:(.+) joins? the Engine\.|.+)")
_ROUTINE = re.compile(r"(.+?)'s routine, (.+): (.+)")
_ROUTINES_SET = re.compile(r"(.* sets (.+), routines: )(.+) → (.+)\.")
_PLAN = re.compile(r"(.+?)( has a plan worth -?\d+: |'s plan is dropped: )(.+?)(\.(?: It joins their next roll\.)?)")
_STORY = re.compile(r"^The Engine gains | (moves to .+|leaves for the wide world|leaves the Engine, and its .+)\.$")
_PASSING = re.compile(r"(.+?) passes the plan “(.+)”, worth (-?\d+), to (.+)\.")
_REDUCING = re.compile(r"(.+) goes back to being a statist, as the year closes\.")
_DECIDED = ("granted", "denied", "refused")
_FIRST_MAGIC = ["Necromancy", "Summoning", "Conjuration", "Divination", "Alchemy", "Engineering", "Physics", "Genetics"]


def upgrade_event(kind: str, event: Fields, known: Attribution) -> None:
    match kind.removeprefix("atlantis."):
        case "character" | "departed":
            _sheet(event["sheet"], event["author"] or event["sheet"]["seat"], known, fresh=bool(event["author"]))
        case "task":
            _card(event["card"], known)
        case "task-ended":
            _task_ended(event, known)
        case "motivation" if event["who"] in known.names:
            event["who"] = known.sentence(event["who"])
        case "task-held":
            event["shortfall"] = known.sentence(event["shortfall"])
        case "results":
            _deeds(event["deeds"], known)
        case "narrated":
            known.mark(event, "text", event["author"], f"{event['part']}:{event['year']}")
        case "phase" | "challenge":
            _offers(event, known)
        case "secret-plan":
            _plans([event["plan"]], event["holder"], known, known.actor or known.gm)
        case _:
            _news_event(kind, event, known)


def _news_event(kind: str, event: Fields, known: Attribution) -> None:
    match kind.removeprefix("atlantis."):
        case "notice":
            event["news"] = _news(event.pop("text"), known, event.pop("matter"))
        case "proposal":
            event |= _proposed(event.pop("text"), known)
        case "year":
            _summary(event, known)
        case "quiet-years":
            for year in event["years"]:
                _summary(year, known)
            event["warnings"] = [_news(each, known, "warning") for each in event["warnings"]]


def upgrade_state(state: Fields, known: Attribution) -> None:
    year, names = state["year"], {each["id"]: each["name"] for each in state["characters"].values()}
    for task in (*state["tasks"].values(), *year["roused"]):
        who = names.get(task["doer"], "") if isinstance(task["doer"], int) else ""
        known.mark(task, "what", task["seat"], f"task:{task['number']}", f"seat:{task['seat']}", fresh=False)
        known.mark(task, "scene", task["seat"], f"scene:{task['number']}", fresh=False)
        task["plans"] = [to_json(_plan_name(name, who, known)) for name in task["plans"]]
    for character in state["characters"].values():
        name, seat = character["name"], character["keeper"]
        known.mark(character, "notes", seat, f"notes:{seat}", f"notes:{name}", fresh=False)
        _plans(character["plans"], name, known)
        for kept in filter(None, (character["order"], character["aging"], *character["routines"])):
            known.mark(kept, "what", seat, f"deed:{name}", f"seat:{seat}", fresh=False)
    for proposal in state["proposals"].values():
        del proposal["text"]
        proposal["names"] = [names.get(proposal[field], "") for field in ("character", "to")]
        _plans([proposal["plan"]] if proposal["plan"] else [], proposal["names"][0], known)
    for number, omen in state["omens"].items():
        known.mark(omen, "stake", omen["by"], f"stake:{number}", fresh=False)
        for challenge in omen["challenges"]:
            known.mark(challenge, "what", omen["by"], "offer", fresh=False)
    known.mark(year, "vignette", year["vignette_by"], f"vignette:{year['number']}", fresh=False)
    known.mark(year, "next_vignette", year["next_vignette_by"], f"vignette:{year['number'] + 1}", fresh=False)
    for challenge in year["challenges"]:
        known.mark(challenge, "what", known.gm, "offer", fresh=False)
    _deeds(year["deeds"], known)
    _year(year, year["number"], known)
    if state["settings"]["magic"] == _FIRST_MAGIC:
        del state["settings"]["magic"]
    _spare_chosen_dice(state)


def _spare_chosen_dice(state: Fields) -> None:
    """Waive decline on open rolls that have dice, since those were chosen before decline applied by itself."""
    for task in (task for task in state["tasks"].values() if task["offers"] and isinstance(task["doer"], int)):
        doer = state["characters"][str(task["doer"])]
        named = any(claim["kind"] in ("physical", "mental") for claim in task["claims"])
        if (doer["physical_decline"] or doer["mental_decline"]) and not named:
            task["claims"].append({"kind": "no decline"})


def _sheet(sheet: Fields, seat: int | None, known: Attribution, *, fresh: bool) -> None:
    name = sheet["name"]
    known.remember(known.mark(sheet, "notes", seat, f"notes:{name}", f"notes:{seat}", fresh=fresh), f"notes:{seat}")
    _plans(sheet["plans"], name, known)
    for routine in sheet["routines"]:
        routine[0] = to_json(known.text(routine[0], seat, f"deed:{name}", fresh=False))


def _card(card: Fields, known: Attribution) -> str:
    """Mark a card's writers, and return what is tried. Orders, roused cities and rolls on offer repeat older words."""
    number, seat, who = card["number"], card["seat"], card["who"]
    repeats = [f"seat:{seat}"] if card["by_order"] or card["delegated"] else [f"offer:{card['year']}"]
    what = known.mark(card, "what", seat, f"task:{number}", *repeats, fresh=not card["by_order"])
    known.remember(what, f"seat:{seat}", f"deed:{who}")
    known.mark(card, "scene", seat, f"scene:{number}")
    _plans(card["plans"], who, known)
    card["shortfall"] = known.sentence(card["shortfall"])
    for offer in card["offers"]:
        offer["pools"] = [known.sentence(pool) if pool.endswith("'s year") else pool for pool in offer["pools"]]
    return what


def _task_ended(event: Fields, known: Attribution) -> None:
    card = event["card"]
    what = _card(card, known)
    _plans(event["plans"], card["who"], known)
    if card["kind"] == "preparations":
        name = as_label(shorten(re.sub("[,;()]", "", what), NAME_LIMIT), what)
        known.remember(name, f"plan:{card['who']}", "plan")
    if event["result"]["ending"] in _DECIDED and event["reason"] != "It is resisted.":
        known.mark(event, "reason", known.actor or known.gm, f"reason:{card['number']}")


def _deeds(deeds: list[Fields], known: Attribution) -> None:
    for deed in deeds:
        known.mark(deed, "what", None, f"task:{deed['number']}")


def _offers(event: Fields, known: Attribution) -> None:
    """Mark stakes and rolls on offer as the GM's, not the actor's: any command that opens a year may tell them."""
    if "stake" in event:
        known.mark(event, "stake", known.gm, f"stake:{event['year']}")
    for challenge in event.get("challenges", [event.get("challenge")]):
        what = known.mark(challenge, "what", known.gm, f"offer {challenge['id']}")
        known.remember(what, "offer", f"offer:{known.year}")


def _plan_name(name: str, who: str, known: Attribution, granter: int | None = None) -> str:
    """Mark a plan's name, which is a task's words or the GM's, with a number after it if the name was taken."""
    scopes = (f"plan:{who}", "plan")
    numbered = _NUMBERED.fullmatch(name)
    stem, number = (numbered[1], numbered[2]) if numbered and known.has(numbered[1], *scopes) else (name, "")
    if re.fullmatch(r"Erased \d+\.\d+( \d+)*", name):
        return name
    label = as_label(known.text(stem, granter, *scopes))
    known.remember(label, *scopes)
    return joined(label, number)


def _plans(plans: list[Fields], who: str, known: Attribution, granter: int | None = None) -> None:
    for plan in plans:
        plan["name"] = to_json(_plan_name(plan["name"], who, known, granter))


def _summary(event: Fields, known: Attribution) -> None:
    for life in event["lives"]:
        _deeds(life["deeds"], known)
    _year(event, event["year"], known)


def _year(year: Fields, number: int, known: Attribution) -> None:
    known.mark(year, "stake", known.gm, f"stake:{number}", fresh=False)
    known.mark(year, "stake_outcome", known.gm, f"outcome:{number}", fresh=False)
    year["news"] = [_news(each, known) for each in year["news"]]


def _news(text: str, known: Attribution, matter: str = "world") -> Json:
    """Turn a sentence of old news into an item. Most stay sentences, in which people's names and words are marked."""
    if found := _DAWN.fullmatch(text):
        values = re.split(", | and ", found[2]) if found[2] else []
        return {"type": "dawn-begun", "values": values, "keeps_old": not found[1]}
    if found := _ROUTINE.fullmatch(text):
        what = known.text(found[2], None, f"deed:{found[1]}")
        return {"type": "routine-served", "who": found[1], "what": to_json(what), "effect": found[3]}
    if matter == "plan" and (found := _PLAN.fullmatch(text)):
        name = _plan_name(found[3], found[1], known, known.actor or known.gm)
        marked = joined(found[1], found[2], name, found[4])
    elif found := _ROUTINES_SET.fullmatch(text):
        before, after = (
            each if each == "none" else known.text(each, None, f"deed:{found[2]}") for each in found.groups()[2:]
        )
        marked = joined(known.named(found[1]), before, " → ", after, ".")
    else:
        marked = known.named(text)
    return {"type": "sentence", "text": to_json(marked), "about": matter, "story": bool(_STORY.search(text))}


def _proposed(text: str, known: Attribution) -> Fields:
    if found := _PASSING.fullmatch(text):
        plan = {"name": to_json(_plan_name(found[2], found[1], known)), "value": int(found[3])}
        return {"motion": "pass-plan", "who": found[1], "plan": plan, "to": found[4]}
    if found := _REDUCING.fullmatch(text):
        return {"motion": "reduce-to-statist", "who": found[1]}
    return {"motion": "another-character" if text.endswith("one more character.") else "end-the-game"}
