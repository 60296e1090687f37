"""How narrations, rolls and summaries are shown, and which rolls mattered."""

from collections.abc import Mapping
from dataclasses import replace

from timaeus_cogs.book.edition import Favourite, Score, Telling
from timaeus_cogs.book.record import Record
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.world.headlines import headline
from timaeus_rules.atlantis.world.news import StakeSettled, is_story
from timaeus_rules.atlantis.world.notices import AtlantisFell
from timaeus_rules.parsing.text import counted
from timaeus_service.core.state.scenes import SceneOpened

_NARRATIONS = {
    "report": Telling(heading="", signed=False),
    "vignette": Telling(heading="A vignette"),
    "stake": Telling(heading="At stake", signed=False),
    "outcome": Telling(heading="And so it came out", signed=False),
    "eulogy": Telling(heading=""),
}
_UPKEEP = {"resist-age", "heal", "support", "schooling"}


def tell(record: Record) -> dict[str, Telling]:
    revealed = {each.number: each.rulings[-1] for _, each in record.events(events.DifficultyRevealed) if each.rulings}
    levels = {each.year: each.levels for _, each in record.events(events.LevelsNoted)}
    # After an undo a year can have had several turning points, and the last one stands.
    scenes = {year: each.in_scene for year, each in record.events(SceneOpened) if each.of_the_game}
    closed = {each.year: each.event for each in record.story.values() if isinstance(each.event, events.YearClosed)}
    found = {}
    for key, entry in record.story.items():
        match entry.event:
            case events.Narrated(part="stake" | "outcome" as part, year=year):
                effects = _effects(closed[year]) if part == "outcome" and year in closed else None
                found[key] = replace(_NARRATIONS[part], scene=scenes.get(year), outcome=effects)
            case events.Narrated(part=part):
                found[key] = _NARRATIONS[part]
            case events.TaskShown():
                found[key] = Telling(outcome="Not yet rolled.", slight=True)
            case events.TaskEnded() as ended:
                found[key] = _roll(ended, revealed.get(ended.card.number, ended.card.difficulty))
            case events.YearClosed() as summary:
                found[key] = _summary(summary, levels.get(summary.year, {}))
            case AtlantisFell(how=how):
                found[key] = Telling(heading=f"Atlantis {how.told}")
    return found


def _roll(event: events.TaskEnded, difficulty: int | None) -> Telling:
    """Return how a roll is shown. It is slight if it is upkeep, or a standing order's that nobody opposed."""
    card, result = event.card, event.result
    odds = (
        f"total {result.total}",
        f"{sum(plan.value for plan in event.plans):+} from plans" if event.plans else "",
        f"{card.skill or 'skill'} {card.reckoning.effective}" if card.reckoning.effective else "",
        "" if difficulty is None else f"difficulty {difficulty}",
        result.opponent and f"against {result.opponent}",
    )
    # An introduction's effect only tells its player which command comes next.
    told = event.but(result=result.but(total=None, effect="" if card.kind == "introduce" else result.effect))
    return Telling(
        outcome=f"{told.passage.outcome} {event.reason}".strip(),
        slight=card.kind in _UPKEEP or (card.by_order and result.standing is None),
        succeeded=result.succeeded,
        dice=event.faces,
        odds="" if result.total is None else ", ".join(filter(None, odds)),
    )


def _effects(event: events.YearClosed) -> str:
    """Return what a turning point changed, but for deaths and the Fall, which have entries of their own."""
    settled = (each for each in event.news if isinstance(each, StakeSettled))
    return " ".join(
        f"{each.subject}{'' if each.fact == 'level' else f' ({each.fact})'} goes from {each.before} to {each.after}."
        for item in settled
        for each in item.corrections
        if each.fact not in ("life", "fall")
    )


def _summary(event: events.YearClosed, levels: Mapping[str, int]) -> Telling:
    """Return how a year's summary is shown, without deeds, stakes and deaths, which have their own entries."""
    news = (headline(each, {}) for each in event.news if is_story(each))
    scores = {**dict(event.cities), **levels}
    return Telling(heading="", outcome=" ".join(news), scores=[Score(*each) for each in scores.items() if each[1]])


def favourites(record: Record) -> list[Favourite]:
    years = (each.event for each in record.story.values() if isinstance(each.event, events.YearClosed))
    return [
        Favourite(year.year, best.contribution, best.author, best.link, _praise(best), best.dice)
        for year in years
        if (best := year.best_loved)
    ]


def _praise(best: events.BestLoved) -> str:
    return f"{counted(best.dice, 'die', 'dice')} from {counted(best.givers, 'player')}"
