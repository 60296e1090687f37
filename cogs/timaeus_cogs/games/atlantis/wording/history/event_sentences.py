"""A sentence for each of Atlantis's events, in `/catchup`, `/log` and the preview of an undo."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from timaeus_cogs.games.atlantis.wording.tasks.cards import outcome
from timaeus_cogs.games.atlantis.wording.tasks.dice import dice_count
from timaeus_cogs.games.atlantis.wording.world.notices import proposed
from timaeus_cogs.games.atlantis.wording.year.ledger import lives_by_name
from timaeus_cogs.ui.text.markup import as_typed
from timaeus_cogs.wording.event_sentences import Brief, Weight, brief, excerpt, leave_out
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.characters.aging import Cost
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.tasks.cards import TaskCard
from timaeus_rules.atlantis.tasks.task import Ending
from timaeus_rules.atlantis.views import View
from timaeus_rules.atlantis.world import news, notices
from timaeus_rules.atlantis.world.headlines import headline
from timaeus_rules.core.events import Event
from timaeus_rules.core.seats import SeatId, Seats
from timaeus_rules.parsing.text import counted, listing, shorten, tidy
from timaeus_service.core.view import CampaignView
from timaeus_service.games.atlantis.awards.proxies import NameQueried

ASIDE, MINOR, STORY, MILESTONE = Weight
_MOST_CHANGES = 4
_LONGEST_REASON = 200
_TOLD = {
    "vignette": "opened year {year} with a vignette",
    "report": "told the events of year {year}",
    "stake": "said what was at stake in year {year}",
    "outcome": "told how the turning point of year {year} came out",
    "eulogy": "gave the world a eulogy",
}
_NOT_TRIED = {Ending.REFUSED: "was refused", Ending.WITHDRAWN: "was withdrawn", Ending.LAPSED: "lapsed without a roll"}


def played_by(campaign: CampaignView[View], seat: SeatId, history: Sequence[Event]) -> list[str]:
    departed = (event.sheet for event in history if isinstance(event, events.Departed))
    return [sheet.name for sheet in (*campaign.view.sheets, *departed) if sheet.seat == seat]


def moment(campaign: CampaignView[View]) -> str:
    ends = {
        Phase.SETUP: "the set-up, before year 1",
        Phase.ENDED: f"the end of the story, in year {campaign.view.year}",
    }
    return campaign.window.title if campaign.window else ends[campaign.view.phase]


# Each task's own card tells of these.
leave_out(events.ResultsIn, events.RulingWanted)
# `LevelsNoted` is only for the charts, and `NameQueried` asks the GM about a webhook.
leave_out(events.LevelsNoted, NameQueried)


@brief.register
def _narrated(event: events.Narrated, seats: Seats) -> Brief:
    teller = "Someone" if event.author is None else seats[event.author].name
    said = f"{teller} {_TOLD[event.part].format(year=event.year)}"
    return Brief(MINOR if event.part == "vignette" else STORY, "📜", said, excerpt(event.text))


@brief.register
def _phase(event: events.PhaseOpened, seats: Seats) -> Brief:
    return Brief(ASIDE, "⏳", f"The next phase began: year {event.year}, {event.phase.label}")


@brief.register
def _narrator(event: events.NarratorNamed, seats: Seats) -> Brief:
    said = f"{seats[event.seat].name} was asked to write the vignette for year {event.year}"
    return Brief(ASIDE, "🖋️", said, about=(event.seat,))


def _numbered(card: TaskCard) -> str:
    return f"{'sealed ' * card.sealed}{'action' if card.is_action else 'task'} #{card.number}"


def _party_to(card: TaskCard) -> tuple[SeatId | str, ...]:
    """Return a task's player, its target, and those who have dice in it."""
    return (card.seat, card.aim, *(offer.seat for offer in card.offers))


@brief.register
def _asked(event: events.TaskShown, seats: Seats) -> Brief:
    card = event.card
    did = "'s standing order handed in" if card.by_order else " handed in" if card.is_action else " asked for"
    said = f"{card.who}{did} {_numbered(card)}"
    return Brief(STORY, "📝", said, excerpt(card.what), (*_party_to(card), *event.calls), "It is still open.")


@brief.register
def _held(event: events.TaskHeld, seats: Seats) -> Brief:
    return Brief(MINOR, "⚠️", f"Task #{event.number} was held up for want of dice", "", event.calls, event.shortfall)


@brief.register
def _ended(event: events.TaskEnded, seats: Seats) -> Brief:
    card, result, (sign, _, why) = event.card, event.result, outcome(event.result, event.card)
    task = _numbered(card)
    if result.ending.was_tried:
        said = f"{card.who} {'succeeded' if result.succeeded else 'did not succeed'} in {task}"
    else:
        said = f"{card.who}'s {task} {_NOT_TRIED[result.ending]}"
    more = " ".join(filter(None, (why, shorten(tidy(event.reason), _LONGEST_REASON), result.effect)))
    weight = ASIDE if result.ending is Ending.WITHDRAWN else STORY if card.is_action else MINOR
    return Brief(weight, sign, said, excerpt(card.what), _party_to(card), more)


@brief.register
def _ruled(event: events.DifficultySet, seats: Seats) -> Brief:
    return Brief(ASIDE, "⚖️", f"The difficulty of #{event.number} was set at {event.difficulty}")


@brief.register
def _revealed(event: events.DifficultyRevealed, seats: Seats) -> Brief:
    return Brief(MINOR, "🔓", f"The difficulty of #{event.number} was revealed to be {event.rulings[-1]}")


@brief.register
def _all_revealed(event: events.AllRevealed, seats: Seats) -> Brief:
    return Brief(MINOR, "🔓", "Every difficulty was revealed")


@brief.register
def _offered(event: events.ChallengeOffered, seats: Seats) -> Brief:
    called = event.challenge.characters
    return Brief(
        MINOR, "⚡", f"The GM offered {listing(called) or 'everyone'} a roll", excerpt(event.challenge.what), called
    )


@brief.register
def _unsealed(event: events.Unsealed, seats: Seats) -> Brief:
    by = "The story's end" if event.by is None else seats[event.by].name
    parts = (Brief(STORY, "🔓", f"#{deed.number} was {deed.who}'s", excerpt(deed.what)) for deed in event.deeds)
    return Brief(STORY, "🔓", f"{by} revealed {counted(len(event.versions), 'sealed action')}", parts=tuple(parts))


@brief.register
def _secret_plan(event: events.SecretPlanSet, seats: Seats) -> Brief:
    return Brief(ASIDE, "🗺️", f"A secret plan was {'taken from' if event.dropped else 'put on'} {event.holder}")


@brief.register
def _introduced(event: events.CharacterShown, seats: Seats) -> Brief:
    return Brief(STORY, "👤", f"{event.sheet.name} entered the story", once=True)


@brief.register
def _sheet(event: events.SheetChanged, seats: Seats) -> Brief:
    rest = len(event.changes) - _MOST_CHANGES
    changes = listing((*event.changes[:_MOST_CHANGES], *[counted(rest, "other change")] * (rest > 0)))
    said = f"{event.name}'s sheet {'was corrected' if event.corrected else 'changed'}: {changes}"
    return Brief(MINOR, "✏️" if event.corrected else "📖", said, about=(event.name,))


@brief.register
def _motivation(event: events.MotivationChanged, seats: Seats) -> Brief:
    did = {"announced": "took up", "changed": "changed", "retired": "set aside"}[event.change]
    return Brief(MINOR, "🔥", f"{event.who} {did} a motivation", event.motivation.name, (event.who,))


@brief.register
def _young(event: events.YoungCharacterAllowed, seats: Seats) -> Brief:
    return Brief(ASIDE, "👤", f"{seats[event.seat].name} was allowed to play a young character", about=(event.seat,))


@brief.register
def _departed(event: events.Departed, seats: Seats) -> Brief:
    sheet = event.sheet
    heirs = f"You can go on as {listing(event.heirs, 'or')}." if event.heirs else ""
    return Brief(MILESTONE, "🕯️", f"{sheet.name} {event.fate}, aged {sheet.age}", "", (sheet.seat,), heirs)


@brief.register
def _past_aging(event: events.PastAgingJudged, seats: Seats) -> Brief:
    who = event.years[0].name
    return Brief(ASIDE, "⌛", f"{who}'s past years were judged for aging", parts=tuple(_tolls(who, event.years)))


@brief.register
def _pool(event: events.PoolChanged, seats: Seats) -> Brief:
    return Brief(ASIDE, "🔺", f"That left {event.pool.pool} in the pool “{event.pool.name}”")


@brief.register
def _settled(event: events.AwardSettled, seats: Seats) -> Brief | None:
    dice, who = sum(dice for _, dice in event.changes), seats[event.receiver].name
    return Brief(ASIDE, "💛", f"{who} {'gained' if dice > 0 else 'lost'} {dice_count(abs(dice))}") if dice else None


# A catch-up adds up the reader's awards from the ledger, and the log has the sentence above.
leave_out(events.DiceAwarded)


@brief.register
def _refilled(event: events.ChipsRefilled, seats: Seats) -> Brief:
    return Brief(MINOR, "🪙", "Everyone's chips were refilled")


@brief.register
def _moved(event: events.DiceMoved, seats: Seats) -> Brief:
    said = f"{seats[event.by].name} moved {dice_count(event.dice)} from {event.source} to {event.destination}"
    return Brief(MINOR, "🎲", said)


@brief.register
def _sharing(event: events.SharingChanged, seats: Seats) -> Brief:
    did = "began" if event.shared else "stopped"
    said = f"{seats[event.lender].name} {did} sharing their year dice with {seats[event.borrower].name}"
    return Brief(ASIDE, "🤝", said, about=(event.borrower,))


def _named(item: news.News) -> tuple[SeatId | str | None, ...]:
    """Return whom a piece of news is about, from the fields in which every kind names them."""
    subject = item.correction.subject if isinstance(item, news.FactSet) else None
    silent = item.seats if isinstance(item, news.FellSilent) else ()
    return (subject, *silent, *(getattr(item, field, None) for field in ("who", "whom", "seat")))


def _news(item: news.News, seats: Seats, calls: tuple[SeatId, ...] = ()) -> Brief:
    """Return a sentence for news. A warning is only for those whom it names, or for everyone if it names nobody."""
    matter, named = news.matter_of(item), _named(item)
    is_warning = matter is news.Matter.WARNING
    if isinstance(item, news.LifeForfeit):
        weight = MILESTONE
    elif matter is news.Matter.WORLD:
        weight = STORY
    else:
        weight = ASIDE if is_warning and any(named) else MINOR
    return Brief(weight, "⚠️" if is_warning else "📣", headline(item, seats), about=(*named, *calls))


@brief.register
def _notice(event: notices.Notice, seats: Seats) -> Brief:
    return _news(event.news, seats, event.calls)


@brief.register
def _proposal(event: events.ProposalShown, seats: Seats) -> Brief:
    fate = {"open": "is waiting for answers", "carried": "was agreed", "opposed": "was not agreed"}
    said = f"{seats[event.by].name}'s proposal {fate.get(event.standing, 'was overtaken by events')}"
    about: tuple[SeatId | str, ...] = (event.by, event.who, event.to, *event.awaited)
    return Brief(
        STORY if event.standing == "open" else MINOR, "🗳️", said, excerpt(as_typed(proposed(event, seats))), about
    )


@brief.register
def _engine_set(event: events.EngineSet, seats: Seats) -> Brief:
    return Brief(MINOR, "⚙️", f"{event.name} was changed from {event.before} to {event.after}")


@brief.register
def _engine_turned(event: events.EngineTurned, seats: Seats) -> Brief:
    return Brief(MINOR, "⚙️", "The Engine turned, and moved the world's values on by a year")


@brief.register
def _fell(event: notices.AtlantisFell, seats: Seats) -> Brief:
    inside = f"The Fall found {listing(event.stranded)} inside the city."
    return Brief(MILESTONE, "🌊", f"Atlantis was {event.how} in year {event.year}", "", event.stranded, inside)


@brief.register
def _game_ended(event: events.GameEnded, seats: Seats) -> Brief:
    return Brief(MILESTONE, "🌅", f"The story ended in year {event.year}")


def _tolls(who: str, years: Iterable[events.Aged]) -> Iterator[Brief]:
    """Yield what age has cost someone over one year or several."""
    costly = [aged for aged in years if aged.costs]
    costs = Counter(cost for aged in costly for cost in aged.costs)
    if declines := [f"{cost} {n} times" if n > 1 else cost for cost, n in costs.items() if cost is not Cost.LIFE]:
        when = f"{'By' if len(costly) > 1 else 'At'} the age of {costly[-1].age}"
        yield Brief(MINOR, "⌛", f"{when}, {who} suffered {listing(declines)}", about=(who,))
    if Cost.LIFE in costs:
        yield _news(news.LifeForfeit(who=who), {})


def _in_summaries(years: Sequence[events.YearClosed], seats: Seats) -> Iterator[Brief]:
    """Yield what the summaries tell of each life, and their news."""
    for who, lives in lives_by_name(years).items():
        yield from _tolls(who, (life.aged for life in lives if life.aged))
        if grown := {growth.name: growth.after for life in lives for growth in life.grown}:
            levels = listing(f"{name} to {level}" for name, level in grown.items())
            yield Brief(ASIDE, "📖", f"{who} raised {levels}", about=(who,))
    items = (item for year in years for item in year.news if not isinstance(item, news.Gone | news.CityFell))
    yield from dict.fromkeys(_news(item, seats) for item in items)


@brief.register
def _closed(event: events.YearClosed, seats: Seats) -> Brief:
    return Brief(MILESTONE, "📖", f"Year {event.year} came to its close", parts=tuple(_in_summaries([event], seats)))


@brief.register
def _quiet(event: events.QuietYearsPassed, seats: Seats) -> Brief:
    first, last, parts = event.years[0].year, event.years[-1].year, []
    for who, lives in lives_by_name(event.years).items():
        if tried := [deed.result for life in lives for deed in life.deeds if deed.result.ending.was_tried]:
            score = f"{sum(result.succeeded for result in tried)} of {counted(len(tried), 'attempt')}"
            parts.append(Brief(ASIDE, "⚒️", f"In that quiet time, {who} succeeded in {score}", about=(who,)))
    parts += [*_in_summaries(event.years, seats), *(_news(item, seats) for item in event.warnings)]
    span = f"Year {first}" if first == last else f"The years {first} to {last}"
    return Brief(MILESTONE, "📖", f"{span} passed quietly", parts=tuple(parts))
