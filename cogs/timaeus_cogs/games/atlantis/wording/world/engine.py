"""The wording of the Engine."""

from collections.abc import Iterable

from timaeus_cogs.games.atlantis.pictures.engine import diagram
from timaeus_cogs.ui.text.markup import bold, plain
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_cogs.wording.posts import name, word
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.views import View
from timaeus_rules.atlantis.world.engine import Change, EngineValue, Forecast, Step
from timaeus_rules.parsing.dice import total, write_dice
from timaeus_rules.parsing.text import listing
from timaeus_service.posts.outbox import Dispatch

_POTENCY = (
    "That is how strong each city is: its potency. Disintegration is taken off that of Atlantis, and a colony's "
    "Decrement off its own."
)


def _cause(step: Step) -> str:
    if step.set_by_gm:
        return "set by the GM"
    pushers = plain(listing(step.pushed_by))
    if step.change is Change.IMMANENT and pushers:
        if not step.faces:
            return f"no {pushers} to feed it"
        rolled = f"rolled {total(step.faces)}, following {pushers}"
        is_step = step.after != total(step.faces)
        return rolled + f"; a roll that {pushers} does not back moves it only one step" * is_step
    causes = [
        pushers and f"raised by {pushers}",
        step.resisted and f"{plain(listing(step.resisted))} resisted",
    ]
    return "; ".join(str(cause) for cause in causes if cause)


def movement(steps: Iterable[Step], cities: Iterable[tuple[str, int]]) -> str:
    def line(step: Step) -> str:
        level = f"{step.before} → **{step.after}**" if step.after != step.before else f"stays at **{step.after}**"
        return f"{plain(step.name)} {level}" + (f" · {cause}" if (cause := _cause(step)) else "")

    moved = (step for step in steps if step.gauge.holder is None or step.after != step.before or step.resisted)
    standing = listing(f"{plain(city)} stands at **{potency}**" for city, potency in cities)
    return lines(*map(line, moved), standing and f"{standing}.")


def _forecast(each: Forecast) -> str:
    return str(each.low) if each.low == each.high else f"{each.low} to {each.high}"


def _unstopped(view: View) -> str:
    causes: dict[str, list[str]] = {}
    for cause, raised in view.unstopped:
        causes.setdefault(raised, []).append(cause)
    if not causes:
        return ""
    each = "together " if view.settings.single_rise else "each "
    rises = (f"{listing(names)} can {each * (len(names) > 1)}raise {raised} by 1" for raised, names in causes.items())
    return (
        f"**Nobody is resisting these rises**: {plain('; '.join(rises))}. "
        "The action **Resist the Engine** stops one of them for a year."
    )


def engine(view: View) -> Card:
    names = {value.id: plain(value.name) for value in view.engine}
    ahead = {
        each.name: f", next {_forecast(each)}" for each in view.forecast if (each.low, each.high) != (each.level,) * 2
    }

    def describe(value: EngineValue) -> str:
        inducers = listing(names[inducer] for inducer in value.inducers)
        dice = "" if value.dice is None else f" with {write_dice(value.dice)}"
        how = {
            Change.STEADY: "Rises by 1 a year.",
            Change.IMMANENT: f"Rolled each year{dice}, and drawn toward {inducers or 'nothing'}.",
            Change.CONDITIONAL: f"Rises by 1 a year, unless actions resist all that drives it: {inducers or 'nothing'}."
            if view.settings.single_rise
            else f"Rises by 1 a year from each of {inducers or 'nothing'}, unless an action resists it.",
            Change.RAISED: "Raised by actions" + (f", and hampered by {inducers}." if inducers else "."),
        }
        readings = [each for each in view.readings if each.gauge.value == value.id]
        levels = [bold(f"{each.name} {each.level}") + ahead.get(each.name, "") for each in readings]
        return lines(" · ".join(levels) or f"{bold(value.name)}, for each {value.scope}", how[value.change])

    cities = " · ".join(bold(f"{each.name} {each.potency}") for each in view.statists if each.name in view.places)
    body = paragraphs(
        *map(describe, view.engine),
        cities and lines(cities, _POTENCY),
        "The Engine has turned this year." if view.turned else _unstopped(view),
    )
    return Card(body or "There is no Engine.", title=f"The Engine in year {view.year}", picture=diagram(view))


@word.register
def _set(event: events.EngineSet, post: Dispatch) -> Card:
    return Card(f"⚙️ {name(post, event.by)} sets {bold(event.name)} from {event.before} to **{event.after}**.")


@word.register
def _turned(event: events.EngineTurned, post: Dispatch) -> Card:
    return Card(movement(event.steps, event.cities), title="The Engine turns")
