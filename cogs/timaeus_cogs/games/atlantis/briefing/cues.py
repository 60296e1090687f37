"""What in a campaign of Atlantis a prompt can be about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from timaeus_cogs.games.atlantis.lookups import colonies_of
from timaeus_cogs.games.atlantis.wording.world.signs import has_leapt, holder_of
from timaeus_rules.atlantis.characters.people import CITY_NAME, Nature
from timaeus_rules.atlantis.commands.tasks.challenges import CHALLENGE_LIMIT, read_offers
from timaeus_rules.atlantis.events import YearClosed
from timaeus_rules.atlantis.views import Sheet, View
from timaeus_rules.atlantis.world import engine
from timaeus_rules.atlantis.world.arc import Fall
from timaeus_rules.atlantis.world.engine import Change, Step
from timaeus_rules.prompts.deck import Vocabulary
from timaeus_rules.prompts.drawing import Cue, mark
from timaeus_rules.refusal import Refusal
from timaeus_service.history.briefings import Background

LAST_DAYS = 20
"""The potency at and below which the city is in its last days."""
_LONG_AFTER = 8
"""The years from the Fall after which the Dawn's prompts fit, even if it has not been begun."""
BANDS = {
    engine.ICE: (15, 40),
    engine.ASSAULT: (15, 40),
    engine.DISINTEGRATION: (25, 60),
    engine.DECADENCE: (25, 60),
    engine.DECREMENT: (8, 20),
    engine.NATURE: (8, 20),
    engine.DEGENERATION: (6, 15),
}
"""The levels from which each value counts as middle, and as high."""


def _check_roll(parts: Mapping[str, str]) -> None:
    if "roll" in parts and len(read_offers(parts["roll"])) != 1:
        raise Refusal("Its roll must be a single one, like Keep your footing: 10 (Dance).")


VOCABULARY = Vocabulary(
    topics=(
        *BANDS,
        "value",
        "city",
        "colony",
        "motivation",
        "statist",
        "thread",
        "dynasty",
        "last-days",
        "last-night",
        "ruin",
        "dawn",
    ),
    facts=(
        *("year", "age", "king", "heritage", "forfeit", "in_atlantis", "colonies", "fallen", "since", "sunk", "dawn"),
        *("level", "low", "middle", "high", "potency", "person"),
    ),
    slots=("who", "other", "home", "skill", "parent", "child", "value", "colony", "statist", "motivation", "thread"),
    parts={"roll": CHALLENGE_LIMIT, "stake": 300, "won": 200, "lost": 200},
    recurring=("tribe", "place"),
    check=_check_roll,
)


def last_steps(background: Background[View]) -> Sequence[Step]:
    return background.last.steps if isinstance(background.last, YearClosed) else ()


def cues(background: Background[View]) -> Iterator[Cue]:
    view = background.campaign.view
    for sheet in (each for each in view.sheets if each.seat is not None):
        own = _own(view, sheet)
        yield from _of_the_engine(view, sheet, own, last_steps(background))
        yield from _of_the_age(view, own)
        yield from _of_the_cast(view, sheet, own)
        for thread in background.threads[:3]:
            yield _about(own, "thread", 4, f"An open thread: {thread}", thread=thread.rstrip("."))


def _own(view: View, sheet: Sheet) -> Cue:
    """Return a cue with the slots and the facts that every prompt for one character has."""
    assert sheet.seat is not None
    others = [each for each in view.sheets if each.seat not in (None, sheet.seat)]
    near = [each.name for each in others if each.place == sheet.place]
    children = [each.name for each in view.sheets if sheet.name in each.parents]
    slots = {
        "who": [sheet.name],
        "other": near,
        "home": [sheet.place] * (sheet.place in view.places),
        "skill": [each.name for each in sorted(sheet.skills, key=lambda each: -each.level)[:1]],
        "parent": sheet.parents,
        "child": children,
    }
    facts = {
        "year": view.year,
        "age": sheet.age,
        "king": sheet.king,
        "heritage": sheet.heritage,
        "forfeit": sheet.forfeit,
        "in_atlantis": sheet.place == CITY_NAME and not view.arc.fall,
        "colonies": len(colonies_of(view)),
        "fallen": view.arc.fall is not None,
        "since": view.year - (view.arc.fell_in or view.year),
        "sunk": view.arc.fall is Fall.SUNK,
        "dawn": view.arc.dawn,
    }
    chosen = {slot: names[view.year % len(names)] for slot, names in slots.items() if names}
    return Cue(topic="", seat=sheet.seat, slots=chosen, facts=facts, detail=(mark(sheet.name),))


def _about(own: Cue, topic: str, weight: float, why: str, facts: Mapping[str, int] = {}, **slots: str) -> Cue:
    """Return a cue on one topic, which adds its own slots and facts to those of its character."""
    detail = (*own.detail, mark(" ".join(slots.values())))
    facts = {**own.facts, **facts}
    return replace(own, topic=topic, weight=weight, why=why, slots={**own.slots, **slots}, facts=facts, detail=detail)


def _of_the_engine(view: View, sheet: Sheet, own: Cue, steps: Sequence[Step]) -> Iterator[Cue]:
    """Yield a cue for each level that this character feels. A leap weighs most, and then a rise that nobody stopped."""
    last, scopes = {step.gauge: step for step in steps}, {value.id: value.scope for value in view.engine}
    for each in view.readings:
        topic, holder = each.gauge.value, holder_of(view, each.gauge, each.name)
        is_here = holder in (sheet.name, sheet.place) if holder else own.facts["in_atlantis"] or topic not in BANDS
        if not is_here or not (each.level or topic == engine.ICE or topic not in BANDS):
            continue
        step, weight, why = last.get(each.gauge), 2, f"{each.name} is at {each.level}"
        if step and has_leapt(step):
            weight, why = 40, f"{each.name} has leapt to {each.level}"
        elif step and step.change is Change.CONDITIONAL and step.pushed_by:
            weight, why = 3, f"Nobody stopped the rise of {each.name}"
        middle, high = BANDS.get(topic, BANDS[engine.ICE])
        level = each.level
        facts = {"level": level, "low": level < middle, "middle": middle <= level < high, "high": level >= high}
        colony = {"colony": holder} if scopes[topic] is engine.Scope.COLONY else {}
        yield _about(own, topic if topic in BANDS else "value", weight, why, facts, value=each.name, **colony)


def _of_the_age(view: View, own: Cue) -> Iterator[Cue]:
    city = next((each for each in view.statists if each.name == CITY_NAME), None)
    if view.arc.dawn:
        yield _about(own, "dawn", 100, "The Dawn")
    elif own.facts["since"] >= _LONG_AFTER:
        yield _about(own, "dawn", 3, "The first signs of the Dawn")
    if view.arc.fall:
        yield _about(own, "ruin", 3 if view.arc.dawn or own.facts["since"] > 3 else 100, "After the Fall")
    elif city and own.facts["in_atlantis"]:
        is_near = city.potency <= LAST_DAYS
        topic, why = ("last-days", "The Fall is near") if is_near else ("city", "Life in the ideal state")
        yield _about(own, topic, 8 if is_near else 3, why, {"potency": city.potency})
        if view.may_fall:
            yield _about(own, "last-night", 10_000, "The last night of Atlantis")


def _of_the_cast(view: View, sheet: Sheet, own: Cue) -> Iterator[Cue]:
    yield _about(own, "dynasty", 20 if sheet.forfeit else 1 + sheet.age // 30, f"{sheet.name}'s family and heirs")
    for each in sheet.motivations:
        cue = _about(own, "motivation", 3, f"{sheet.name}'s motivation", motivation=each.name.rstrip("."))
        yield replace(cue, quotes=each.name)
    for statist in (each for each in view.statists if each.name != CITY_NAME):
        facts = {"potency": statist.potency, "person": statist.nature is Nature.PERSON}
        if statist.nature is not Nature.CITY:
            yield _about(own, "statist", 3, f"The statist {statist.name}", facts, statist=statist.name)
        elif sheet.place in (statist.name, CITY_NAME):
            yield _about(own, "colony", 2, f"The colony {statist.name}", facts, colony=statist.name)
