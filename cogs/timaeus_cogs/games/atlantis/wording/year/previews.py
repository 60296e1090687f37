"""What ending a phase, closing a year, or letting quiet years pass would do, as its rehearsals showed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from hashlib import blake2b
from typing import TypeVar

from timaeus_cogs.games.atlantis.lookups import dice_in
from timaeus_cogs.games.atlantis.wording.tasks.cards import in_brief
from timaeus_cogs.games.atlantis.wording.tasks.orders import order_line
from timaeus_cogs.ui.text.markup import bold, italic_phrase, plain
from timaeus_cogs.ui.widgets.cards import lines, paragraphs
from timaeus_cogs.wording.my_turn import others_awaited
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.actions import ASSASSINATE
from timaeus_rules.atlantis.characters.aging import Cost
from timaeus_rules.atlantis.tasks.task import SOMEONE, Ending
from timaeus_rules.atlantis.views import View
from timaeus_rules.atlantis.world import news
from timaeus_rules.atlantis.world.engine import Change
from timaeus_rules.atlantis.world.notices import AtlantisFell, Notice
from timaeus_rules.core.events import Event
from timaeus_rules.core.odds import distribution
from timaeus_rules.parsing.dice import write_dice
from timaeus_rules.parsing.text import listing
from timaeus_service.core.view import CampaignView
from timaeus_service.table.previews import Preview

E = TypeVar("E", bound=Event)

_DICE_DECIDE = "Depending on the dice: "


@dataclass(frozen=True)
class Foresight:
    """What a step would do, in two parts. Each is Markdown, and is empty if there is nothing to say."""

    losses: str
    """What could not be had back: lives, the city, tasks and a year's action."""
    rest: str

    @property
    def body(self) -> str:
        return paragraphs(self.losses, self.rest)

    @property
    def mark(self) -> str:
        """Return what a button carries to show which losses its reader was warned of."""
        return blake2b(self.losses.encode(), digest_size=4).hexdigest()


def foresee(preview: Preview[View]) -> Foresight:
    losses = paragraphs(lines(*_lives(preview), *_fall(preview)), lines(*_wasted(preview), *_stakes(preview)))
    rest = paragraphs(_awaited(preview.now), _rolls(preview), _close(preview), _afterwards(preview))
    return Foresight(losses, rest)


def foresee_quiet(preview: Preview[View]) -> Foresight:
    view = preview.now.view
    orders = (
        f"{bold(sheet.name)} has a standing order: {order_line(order)}"
        if (order := view.orders.get(sheet.name))
        else f"{bold(sheet.name)} has no standing order, and so takes no actions."
        for sheet in view.sheets
        if sheet.seat is not None or sheet.name in view.orders
    )
    reasons = _hedged(preview, events.QuietYearsPassed, lambda run: [plain(run.stopped_by)] * bool(run.stopped_by))
    rest = paragraphs(
        lines(*orders),
        _close(preview),
        lines(*(f"⏹️ It stops early. {reason}" for reason in reasons)),
        _afterwards(preview),
    )
    return Foresight(lines(*_lives(preview), *_fall(preview), *_stakes(preview)), rest)


def _hedged(preview: Preview[View], kind: type[E], tell: Callable[[E], Iterable[str]]) -> list[str]:
    """Return what is told of the events of one kind, marking whatever did not happen in every rehearsal."""
    runs = [[line for event in outcome.told(kind) for line in tell(event)] for outcome in preview.outcomes]
    told = dict.fromkeys(line for run in runs for line in run)
    return [line if all(line in run for run in runs) else _DICE_DECIDE + line for line in told]


def _ended_tasks(preview: Preview[View]) -> list[events.TaskEnded]:
    """Return the tasks that ended in any of the rehearsals."""
    return [event for outcome in preview.outcomes for event in outcome.told(events.TaskEnded)]


def _span(numbers: Iterable[int]) -> str:
    ordered = sorted(numbers)
    low, high = ordered[0], ordered[-1]
    return str(low) if low == high else f"{low} to {high}"


def _lives(preview: Preview[View]) -> list[str]:
    """List the lives at risk. Every assassination that is rolled counts, since either of two assassins may be first."""

    def departure(event: events.Departed) -> list[str]:
        return [f"**{plain(event.sheet.name)} {plain(event.fate)}.**"]

    def forfeit(notice: Notice) -> list[str]:
        item = notice.news
        return [f"**{plain(item.who)}'s life becomes forfeit.**"] if isinstance(item, news.LifeForfeit) else []

    told = [*_hedged(preview, events.Departed, departure), *_hedged(preview, Notice, forfeit)]
    tried = (event.card for event in _ended_tasks(preview) if event.result.ending.was_tried)
    for card in (card for card in tried if card.kind == ASSASSINATE.key):
        killing = f"**{plain(card.aim)} is killed by {SOMEONE if card.secret else plain(card.who)}.**"
        if killing not in told:
            told.append(_DICE_DECIDE + killing)
    return [f"☠️ {line}" for line in dict.fromkeys(told)]


def _fall(preview: Preview[View]) -> list[str]:
    def fall(event: AtlantisFell) -> list[str]:
        inside = plain(listing(event.stranded))
        fate = (
            f" The year then stays open, so that {inside} can try to flee."
            if event.how.is_deadly
            else f" That leaves {inside} in the wilds, alive."
        )
        return [f"**Atlantis falls: it {event.how.told}.**{fate * bool(inside)}"]

    return [f"🌊 {line}" for line in _hedged(preview, AtlantisFell, fall)]


def _wasted(preview: Preview[View]) -> list[str]:
    def waste(event: events.TaskEnded) -> list[str]:
        card = event.card
        task = f"{plain(card.who)}'s {italic_phrase(in_brief(card.what).rstrip('.'))}"
        if event.result.ending is Ending.LAPSED:
            return [f"{task} lapses. {plain(event.reason)}"]
        no_dice = event.result.ending is Ending.ROLLED and not event.faces and not event.plans
        return [f"{task} is rolled with no dice."] * no_dice

    now, told = preview.now.view, _hedged(preview, events.TaskEnded, waste)
    after = preview.outcomes[0]
    if not now.phase.is_after_the_actions and (after.view.year > now.year or after.view.phase.is_after_the_actions):
        cards = (*after.view.tasks, *(event.card for event in after.told(events.TaskEnded)))
        acting = now.acted | {card.who for card in cards if card.is_action}
        if idle := [plain(each.name) for each in now.sheets if each.seat is not None and each.name not in acting]:
            told.append(f"{listing(idle)} {'take' if len(idle) > 1 else 'takes'} no action this year.")
    return [f"➖ {line}" for line in told]


def _stakes(preview: Preview[View]) -> list[str]:
    def untold(year: events.YearClosed) -> list[str]:
        if not year.stake or year.stake_outcome:
            return []
        unplayed = "" if preview.now.view.phase.is_after_the_actions else " Its turning point passes unplayed."
        return [f"The stake has no outcome yet, which you can still tell afterwards: {in_brief(year.stake)}{unplayed}"]

    return [f"⚖️ {line}" for line in _hedged(preview, events.YearClosed, untold)]


def _awaited(now: CampaignView[View]) -> str:
    names = others_awaited(now)
    return names and f"⏳ The table is still waiting for {names}."


def _rolls(preview: Preview[View]) -> str:
    def roll(event: events.TaskEnded) -> str:
        card, dice = event.card, dice_in(event.card)
        totals = _span(total + sum(plan.value for plan in card.plans) for total in distribution(dice))
        return f"{bold(card.who)}: {in_brief(card.what).rstrip('.')}, with {write_dice(dice)}, for a total of {totals}."

    rolls = {event.card.number: roll(event) for event in _ended_tasks(preview) if event.faces}
    return lines("🎲 **To be rolled**", *rolls.values()) if rolls else ""


def _close(preview: Preview[View]) -> str:
    """Describe what closing the years would change, over all the rehearsals in which a year closed."""
    runs = [years for outcome in preview.outcomes if (years := outcome.told(events.YearClosed))]
    if not runs:
        return ""
    now = preview.now
    ends = [{step.name: step.after for step in run[-1].steps} | dict(run[-1].cities) for run in runs]
    starts = {each.name: each.level for each in now.view.readings}
    starts |= {each.name: each.potency for each in now.view.statists if each.name in now.view.places}
    moves = {name: _span(end[name] for end in ends if name in end) for name in starts if any(name in e for e in ends)}
    if max(map(len, runs)) > 1:  # After two rolls, an immanent value can land outside what the extreme dice gave.
        rolled = {step.name for step in runs[0][-1].steps if step.change is Change.IMMANENT and step.faces}
        moves |= dict.fromkeys(rolled & moves.keys(), "wherever its yearly roll takes it")
    engine = [f"{plain(name)} {starts[name]} → {span}" for name, span in moves.items() if span != str(starts[name])]
    unspent = listing(
        f"{plain(now.seats[seat].name)} holds {player.year.pool.size}"
        for seat, player in now.view.players.items()
        if player.year.pool.size
    )
    return paragraphs(
        lines(*_aging(runs), *_growth(runs)),
        lines("⚙️ **The Engine moves the world on**", *engine) if engine else "",
        unspent and f"Year dice that have not been rolled are lost at the close. {unspent}.",
    )


def _aging(runs: list[list[events.YearClosed]]) -> Iterable[str]:
    aged = [[life.aged for year in run for life in year.lives if life.aged] for run in runs]
    for name in dict.fromkeys(each.name for run in aged for each in run):
        counts = {
            cost: [sum(cost in each.costs for each in run if each.name == name) for run in aged]
            for cost in (Cost.PHYSICAL, Cost.MENTAL)
        }
        if costs := [f"{cost}{_how_often(times)}" for cost, times in counts.items() if any(times)]:
            yield f"⌛ Age brings {plain(name)} {listing(costs)}."


def _how_often(times: list[int]) -> str:
    if max(times) > 1:
        return f" ({_span(times)} times)"
    return "" if min(times) else ", unless the dice are kind"


def _growth(runs: list[list[events.YearClosed]]) -> Iterable[str]:
    years = max(runs, key=len)
    for name in dict.fromkeys(life.name for year in years for life in year.lives if life.grown):
        grown = [each for year in years for life in year.lives if life.name == name for each in life.grown]
        starts, ends = {each.name: each.before for each in reversed(grown)}, {each.name: each.after for each in grown}
        levels = listing(f"{plain(ability)} {starts[ability]} → {level}" for ability, level in ends.items())
        yield f"📖 {plain(name)}'s growth plan spends points on {levels}."


def _afterwards(preview: Preview[View]) -> str:
    places = dict.fromkeys(outcome.window.title for outcome in preview.outcomes if outcome.window)
    return f"Play will then stand at {listing(map(bold, places), 'or')}."
