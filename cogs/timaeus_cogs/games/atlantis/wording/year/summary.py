"""A year's summary, which tells the story on a phone's screen or two. The numbers are behind its button."""

from collections.abc import Sequence

from timaeus_cogs.games.atlantis.wording.tasks.cards import outcome
from timaeus_cogs.games.atlantis.wording.tasks.dice import dice_count
from timaeus_cogs.games.atlantis.wording.year.ledger import ledger
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold, excerpt, phrase, plain, quoted
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import name, word
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.tasks.task import Deed
from timaeus_rules.atlantis.world.headlines import headline
from timaeus_rules.core.passages import summary_key
from timaeus_rules.parsing.text import counted, listing, shorten
from timaeus_service.chronicle.entries import handle_of
from timaeus_service.posts.outbox import Dispatch

LEDGER = Button("ledger", "The ledger")

_DEEDS_ROOM = 700
"""About how many characters all the deeds' words and effects may take, however many characters acted."""
_SHORTEST_DEED, _LONGEST_DEED = 30, 120
_MOST_NEWS, _MOST_VALUES = 4, 8
_NEWS, _STAKE, _QUOTATION = 160, 200, 280
"""The most characters that are shown of each."""


def _chief_deed(life: events.Life) -> Deed | None:
    """Return a character's action, or else the last thing that they tried."""
    tried = [deed for deed in life.deeds if deed.result.ending.was_tried]
    return max(reversed(tried), key=lambda deed: deed.is_action, default=None)


def _deeds(lives: Sequence[events.Life]) -> str:
    deeds = [deed for life in lives if (deed := _chief_deed(life))]
    room = _DEEDS_ROOM // max(len(deeds), 1)

    def line(deed: Deed) -> str:
        sign, short, _ = outcome(deed.result)
        what = phrase(deed.what.rstrip("."), min(max(room, _SHORTEST_DEED), _LONGEST_DEED))
        effect = deed.result.effect if len(what) + len(deed.result.effect) <= room else ""
        return f"{sign} {bold(deed.who)}: {what} — *{short.lower()}*. {plain(effect)}".strip()

    return lines(*map(line, deeds))


def _turning_point(event: events.YearClosed) -> str:
    told = event.stake_outcome and lines("And so it came out:", quoted(excerpt(event.stake_outcome, _STAKE)))
    return event.stake and lines("⚖️ **The turning point**", quoted(excerpt(event.stake, _STAKE)), told)


def _news(event: events.YearClosed, post: Dispatch) -> str:
    """Return the year's latest news, which is where its deaths and its Fall are."""
    said = [plain(shorten(headline(each, post.seats), _NEWS)) for each in event.news]
    more = f"The ledger has {counted(len(said) - _MOST_NEWS, 'more piece')} of news." * (len(said) > _MOST_NEWS)
    return lines(*(f"🌍 {each}" for each in said[-_MOST_NEWS:]), more)


def _loved(event: events.YearClosed, post: Dispatch) -> str:
    """Quote the best-loved post. Where posts are not kept by themselves, offer to keep those that were loved."""
    if (best := event.best_loved) is None:
        return ""
    entry = post.quoted.get(best.contribution)
    # Only this year's entry is quoted, since only a change to that has the summary edited.
    text = entry.passage.text if entry and entry.stands and entry.year == event.year else ""
    unkept = [
        each
        for each in event.loved
        if each.contribution.startswith("message:") and each.contribution not in post.quoted
    ]
    links = listing(f"[{name(post, each.author)}'s post]({each.link})" for each in unkept if not post.keeps_posts)
    return lines(
        f"💛 **Best loved**: [a post]({best.link}) by {name(post, best.author)}, with {dice_count(best.dice)} "
        f"from {counted(best.givers, 'player')}.",
        text and quoted(excerpt(text, _QUOTATION)),
        links and f"The book lacks {links}. To keep a post, open its menu and choose **Apps > Keep in the chronicle**.",
    )


def _world(event: events.YearClosed) -> str:
    moved = [step for step in event.steps if step.gauge.holder is None and step.after != step.before]
    values = " · ".join(f"{plain(step.name)} {step.before} → {step.after}" for step in moved[:_MOST_VALUES])
    return values and f"-# {values}"


@word.register
def _summary(event: events.YearClosed, post: Dispatch) -> Card:
    story = paragraphs(_deeds(event.lives), _turning_point(event), _news(event, post), _loved(event, post))
    body = paragraphs(story or "The year passed, and nobody tried anything.", _world(event))
    return Card(body, f"Year {event.year} in summary", Colour.GOLD, (LEDGER(post.campaign_id, event.year),))


@LEDGER.pressed
async def _show_ledger(request: Request, year: str) -> None:
    await request.acknowledge()
    found = await request.service.chronicle.entry(request.caller, handle_of(summary_key(int(year))), int(year))
    _, levels = await request.service.histories.of_kind(request.caller, ATLANTIS, events.LevelsNoted.kind)
    closed = found.entries[0].event
    assert isinstance(closed, events.YearClosed)
    await request.say(ledger(closed, found.campaign.seats, (each.event for each in levels if not each.voided)))
