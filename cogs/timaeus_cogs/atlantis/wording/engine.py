"""The wording of the Engine."""

from collections.abc import Iterable

from timaeus_cogs.cards import Card, lines, paragraphs
from timaeus_cogs.markup import bold, plain
from timaeus_cogs.wording import name, word
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.engine import Change, EngineValue, Forecast, Step
from timaeus_rules.atlantis.views import View
from timaeus_rules.dice import total
from timaeus_rules.text import listing
from timaeus_service.outbox import Dispatch


def _cause(step: Step) -> str:
    if step.set_by_gm:
        return "set by the GM"
    pushers = plain(listing(step.pushed_by))
    if step.change is Change.IMMANENT:
        return f"rolled {total(step.faces)}, following {pushers}" if step.faces else f"no {pushers} to feed it"
    causes = [
        pushers and f"raised by {pushers}",
        step.resisted and f"{plain(listing(step.resisted))} resisted",
    ]
    return "; ".join(str(cause) for cause in causes if cause)


def movement(steps: Iterable[Step], atlantis: int) -> str:
    def line(step: Step) -> str:
        level = f"{step.before} → **{step.after}**" if step.after != step.before else f"stays at **{step.after}**"
        return f"{plain(step.name)} {level}" + (f" · {cause}" if (cause := _cause(step)) else "")

    return lines(*map(line, steps), f"Atlantis stands at **{atlantis}**.")


def forecast(each: Forecast) -> str:
    return str(each.low) if each.low == each.high else f"{each.low} to {each.high}"


def engine(view: View) -> Card:
    names = {value.id: plain(value.name) for value in view.engine}
    ahead = {each.name: f" Next: {forecast(each)}." for each in view.forecast}

    def describe(value: EngineValue) -> str:
        inducers = listing(names[inducer] for inducer in value.inducers)
        how = {
            Change.STEADY: "Rises by 1 a year.",
            Change.IMMANENT: f"Rolled each year, and drawn toward {inducers}.",
            Change.CONDITIONAL: f"Rises by 1 a year for each of {inducers}, unless an action resists it.",
        }
        return lines(bold(f"{value.name} {value.level}"), how[value.change] + ahead.get(value.name, ""))

    city = lines(f"**Atlantis {view.atlantis}**", "Its potency is 100 less Disintegration.")
    turned = "" if view.forecast else "The Engine has turned this year."
    return Card(paragraphs(*map(describe, view.engine), city, turned), title=f"The Engine in year {view.year}")


@word.register
def _set(event: events.EngineSet, post: Dispatch) -> Card:
    return Card(f"⚙️ {name(post, event.by)} sets {bold(event.name)} from {event.before} to **{event.after}**.")


@word.register
def _turned(event: events.EngineTurned, post: Dispatch) -> Card:
    return Card(movement(event.steps, event.atlantis), title="The Engine turns")
