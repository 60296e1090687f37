"""What is on record about rolls: one task's whole story, a player's faces, and revealed difficulties."""

from collections.abc import Iterator
from itertools import groupby

from timaeus_cogs.games.atlantis.controls import UNSEAL
from timaeus_cogs.games.atlantis.wording.tasks.cards import facts, outcome, title
from timaeus_cogs.games.atlantis.wording.tasks.dice import thrown
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold_phrase
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import word
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.core.events import Event
from timaeus_rules.core.seats import GM, TABLE, SeatId
from timaeus_rules.parsing.dice import Face
from timaeus_rules.refusal import Refusal
from timaeus_service.games.atlantis.revealing_difficulties import rulings_in
from timaeus_service.history.log import Recorded
from timaeus_service.posts.outbox import Dispatch

_MOST_LISTED = 30


def _changes(rulings: tuple[int, ...]) -> str:
    return " → ".join(map(str, rulings))


def _story(records: list[Recorded]) -> Iterator[str]:
    for event, voided in records:
        mark = "↩️ *Undone:* " if voided else ""
        if isinstance(event, events.DifficultySet):
            yield f"{mark}⚖️ Difficulty {event.difficulty} is put on record."
        elif isinstance(event, events.TaskEnded):
            sign, verdict, _ = outcome(event.result)
            roll = f"🎲 {thrown(event.faces)} → **total {event.result.total}** · " if event.faces else ""
            yield f"{mark}{roll}{sign} {verdict}."


async def record_of(request: Request, number: int) -> Card:
    campaign, records = await request.service.histories.on_topic(request.caller, ATLANTIS, events.task_topic(number))
    _, revealed = await request.service.histories.on_topic(request.caller, ATLANTIS, events.revelation_topic(number))
    shown = [each for each in records if isinstance(each.event, events.TaskShown | events.TaskEnded)]
    if not shown:
        raise Refusal(f"There has been no task #{number}. /log lists what has happened.")
    latest = ([each for each in shown if not each.voided] or shown)[-1].event
    assert isinstance(latest, events.TaskShown | events.TaskEnded)
    told = (event for event, _ in revealed[-1:] if isinstance(event, events.DifficultyRevealed))
    body = paragraphs(
        lines(bold_phrase(latest.card.what), facts(latest.card, campaign.seats)),
        lines(*(line for line, _ in groupby(_story(records))), *(f"🔓 Revealed: {_changes(e.rulings)}." for e in told)),
    )
    is_sealed = (
        latest.card.sealed
        and latest.audience != TABLE
        and not (latest.passage.gone or all(each.voided for each in shown))
    )
    buttons = (UNSEAL(campaign.id, number, label=f"Reveal #{number}"),) if is_sealed else ()
    return Card(body, title=f"{title(latest.card)}, year {latest.card.year}", buttons=buttons)


async def faces_of(request: Request, seat: SeatId) -> list[Face]:
    """Return the faces that a seat has rolled. Dice fall in the order of their offers, which gives each its owner."""
    _, records = await request.service.histories.of_kind(request.caller, ATLANTIS, events.TaskEnded.kind)
    faces = []
    for event in (each.event for each in records if isinstance(each.event, events.TaskEnded)):
        owners = (offer.seat for offer in event.card.offers for _ in offer.dice)
        faces += [face for face, owner in zip(event.faces, owners, strict=False) if owner == seat]
    return faces


@word.register
def _revealed(event: events.DifficultyRevealed, post: Dispatch) -> Card:
    changed = f" The rulings were {_changes(event.rulings)}." if len(event.rulings) > 1 else ""
    return Card(f"🔓 The difficulty of #{event.number} was **{event.rulings[-1]}**.{changed}")


@word.register
def _all_revealed(event: events.AllRevealed, post: Dispatch) -> Card:
    tasks: dict[int, list[Event]] = {}
    for each in post.earlier:
        if isinstance(each, events.DifficultySet) and each.audience == GM:
            tasks.setdefault(each.number, []).append(each)
    rulings = {number: rulings_in(each) for number, each in tasks.items()}
    written = {number: f"#{number} **{_changes(each)}**" for number, each in rulings.items()}
    note = (
        "An arrow is a change of ruling. `/log roll:` and `/campaign export` now show anyone all that the GM could "
        "see, apart from private scenes."
    )
    if len(tasks) > _MOST_LISTED:  # A long campaign's list would bury its ending.
        changed = " · ".join(written[number] for number, each in rulings.items() if len(each) > 1)
        listed = f"All {len(tasks)} are open now. Changed before the roll: {changed or 'none'}."
    else:
        listed = " · ".join(written[number] for number in sorted(written))
    return Card(paragraphs(listed or "None was ever set.", note), "Every difficulty", Colour.STONE)
