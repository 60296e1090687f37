"""The wording of a year's ledger, and of a run of quiet years."""

from collections import Counter
from collections.abc import Iterable

from timaeus_cogs.games.atlantis.pictures.engine import chart
from timaeus_cogs.games.atlantis.wording.characters.sheets import toll
from timaeus_cogs.games.atlantis.wording.tasks.cards import deed_line
from timaeus_cogs.games.atlantis.wording.tasks.dice import dice_count
from timaeus_cogs.games.atlantis.wording.world.engine import movement
from timaeus_cogs.ui.text.markup import bold, phrase, plain
from timaeus_cogs.ui.widgets.cards import Card, Colour, Picture, lines, paragraphs
from timaeus_cogs.wording.posts import word
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.characters.abilities import Growth
from timaeus_rules.atlantis.characters.aging import Cost
from timaeus_rules.atlantis.commands.tasks.requests import WHAT_LIMIT
from timaeus_rules.atlantis.world.engine import Gauge, Step
from timaeus_rules.atlantis.world.headlines import headline
from timaeus_rules.core.events import Event
from timaeus_rules.core.seats import Seats
from timaeus_rules.parsing.text import counted, listing
from timaeus_service.posts.outbox import Dispatch


def _life(life: events.Life) -> str:
    heading = bold(life.name) + (f", now {life.age}" if life.age is not None else "")
    action = [deed_line(deed, "**Action**: ", WHAT_LIMIT) for deed in life.deeds if deed.is_action]
    others = [deed_line(deed) for deed in life.deeds if not deed.is_action]
    return lines(heading, *action, *others, _grown(life.grown), toll(life.aged) if life.aged else "")


def _quiet(lives: Iterable[events.Life]) -> str:
    """Return a line for each character who tried nothing this year."""
    said = (
        (f"{bold(life.name)} turns {life.age}.", _grown(life.grown), toll(life.aged) if life.aged else "")
        for life in lives
    )
    return lines(*(" ".join(filter(None, parts)) for parts in said))


def ledger(event: events.YearClosed, seats: Seats, levels: Iterable[Event]) -> Card:
    """Return all of a year's rolls and numbers."""
    awarded = ", ".join(f"{plain(seats[seat].name)} {dice}" for seat, dice in event.awarded)
    body = paragraphs(
        *(_life(life) for life in event.lives if life.deeds),
        _quiet(life for life in event.lives if not life.deeds),
        lines("🌍 **Also this year**", *(plain(headline(each, seats)) for each in event.news)) if event.news else "",
        lines("⚙️ **The Engine**", movement(event.steps, event.cities)) if event.steps else movement((), event.cities),
        lines(
            awarded and f"💛 Dice awarded: {awarded}.",
            f"{dice_count(event.carried)} given late will carry over." if event.carried else "",
        ),
    )
    return Card(body, f"The ledger of year {event.year}", Colour.GOLD, picture=_chart(levels, event.year))


def _chart(levels: Iterable[Event], last: int) -> Picture | None:
    """Return the Engine's chart up to a year. A year that was closed again after an undo counts as it last closed."""
    years = {each.year: each.levels for each in levels if isinstance(each, events.LevelsNoted)}
    return chart([(year, noted) for year, noted in sorted(years.items()) if year <= last])


def _grown(growths: Iterable[Growth]) -> str:
    rises = ", ".join(f"{plain(name)} {before} → {after}" for name, before, after in growths)
    return rises and f"📖 {rises}."


def lives_by_name(years: Iterable[events.YearClosed]) -> dict[str, list[events.Life]]:
    """Return what the summaries of some years say of each character, in the order of the years."""
    lives: dict[str, list[events.Life]] = {}
    for life in (life for year in years for life in year.lives):
        lives.setdefault(life.name, []).append(life)
    return lives


def _quiet_life(lives: list[events.Life]) -> str:
    """Sum up one character's quiet years: how often each thing was tried, what they learned, and what age took."""
    last, deeds = lives[-1], [deed for life in lives for deed in life.deeds if deed.result.ending.was_tried]
    tried, won = Counter(deed.what for deed in deeds), Counter(deed.what for deed in deeds if deed.result.succeeded)
    costs = Counter(cost for life in lives if life.aged for cost in life.aged.costs)
    tolls = listing(
        "a forfeit life" if cost is Cost.LIFE else f"{cost} ({counted(n, 'time')})" for cost, n in costs.items()
    )
    levels: dict[str, Growth] = {}
    for growth in (each for life in lives for each in life.grown):
        levels[growth.name] = levels.get(growth.name, growth)._replace(after=growth.after)
    return lines(
        bold(last.name) + (f", now {last.age}" if last.age is not None else ""),
        *(f"⚒️ {phrase(what.rstrip('.'), 100)}: **{won[what]} of {n}** succeeded." for what, n in tried.items()),
        _grown(levels.values()),
        tolls and f"⌛ Age brought {tolls}.",
    )


@word.register
def _quiet_years(event: events.QuietYearsPassed, post: Dispatch) -> Card:
    first, last = event.years[0], event.years[-1]
    spans: dict[Gauge, Step] = {}
    for step in (step for year in event.years for step in year.steps):
        start = spans.get(step.gauge, step).before
        spans[step.gauge] = step.but(before=start, pushed_by=(), resisted=(), set_by_gm=False)
    news = {headline(each, post.seats): year.year for year in event.years for each in year.news}
    warnings = (text for each in event.warnings if (text := headline(each, post.seats)) not in news)
    body = paragraphs(
        *map(_quiet_life, lives_by_name(event.years).values()),
        lines("🌍 **Also**", *(f"Year {year}: {plain(text)}" for text, year in news.items())) if news else "",
        lines("⚙️ **The Engine**", movement(spans.values(), last.cities)),
        lines(*(f"⚠️ {plain(text)}" for text in warnings)),
        event.stopped_by and f"⏸️ {plain(event.stopped_by)} So the quiet ends.",
    )
    span = f"Year {first.year}, a quiet one" if first is last else f"The quiet years {first.year} to {last.year}"
    return Card(body, title=span, colour=Colour.GOLD, picture=_chart(post.earlier, last.year))
