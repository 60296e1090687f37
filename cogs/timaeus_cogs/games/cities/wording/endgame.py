"""The wording of the EndGame."""

from timaeus_cogs.ui.text.markup import bold, plain, prose
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import MY_TURN, word
from timaeus_rules.cities import events
from timaeus_rules.cities.model.dossiers import Side
from timaeus_rules.cities.model.endings import TITLES
from timaeus_rules.cities.model.futures import Future
from timaeus_rules.parsing.text import listing
from timaeus_service.posts.outbox import Dispatch

SIDES = {Side.REVOLUTION: "🚩 Revolution", Side.CITIZENSHIP: "🏛️ Citizenship"}
FAITHFUL = (
    "A living soldier adds a Hope if their Loyalty matches their wish, whichever side they have joined: 6 or less for "
    "Revolution, and 8 or more for Citizenship."
)
_WHY = {
    Future.RENAISSANCE: "Hope is at least twice Despair",
    Future.LONG_CLIMB: "Hope is ahead, though it is less than twice Despair",
    Future.UNDISCOVERED: "The two are equal",
    Future.TRIBES: "Despair is ahead, though it is less than twice Hope",
    Future.HUNTED: "Despair is at least twice Hope",
    Future.EXTINCTION: "Despair is at least three times Hope",
    Future.DEAD_EARTH: "Despair is at least four times Hope",
}


def _camps(stances: tuple[tuple[str, Side | None], ...], neither: str) -> str:
    camps = (
        (label, [who for who, stance in stances if stance is side]) for side, label in (*SIDES.items(), (None, neither))
    )
    return lines(*(f"{label}: {listing(map(bold, names))}" for label, names in camps if names))


@word.register
def _polled(event: events.Polled, post: Dispatch) -> Card:
    poll = "A soldier at Loyalty 4 or less declares for Revolution, and one at 10 or more for Citizenship."
    then = (
        f"Nobody stands against them. All join the cause, and {bold(event.caller)} is **Glorious Leader**."
        if event.unopposed
        else "The sides take turns to win over the uncommitted. Whoever is at Loyalty 7 after that is killed."
    )
    title = f"{plain(event.caller)} calls the EndGame, for {event.side.title()}"
    body = paragraphs(poll, _camps(event.stances, "Uncommitted"), then)
    return Card(body, title, Colour.FAILURE, (MY_TURN(post.campaign_id),))


@word.register
def _turn(event: events.TurnTaken, post: Dispatch) -> Card:
    return Card(f"🗣️ {plain(event.passage.heading)}.")


@word.register
def _declared(event: events.Declared, post: Dispatch) -> Card:
    return Card(f"{bold(event.who)} has been moved far enough, and declares for {SIDES[event.side]}.")


@word.register
def _allocated(event: events.Allocated, post: Dispatch) -> Card:
    body = paragraphs(
        lines(
            "Two soldiers have reached Loyalty 1 or 12, so the talking stops."
            if event.cut_short
            else "All have had their say.",
            "The uncommitted join Revolution at Loyalty 5 or 6, and Citizenship at 8 or 9.",
        ),
        lines(
            _camps(event.sides, ""),
            *(
                f"⚰️ {bold(who)} stands at 7, cannot choose, and is killed between them: 1 Despair."
                for who in event.killed
            ),
        ),
        f"**{event.winner.title()} wins**, as the larger side."
        if event.winner
        else "**The sides are equal, and the status quo holds.**",
    )
    return Card(body, "The sides are drawn", Colour.FAILURE)


@word.register
def _envelopes(event: events.EnvelopesOpened, post: Dispatch) -> Card:
    earned = f"It is earned by {listing(map(bold, event.fulfilled))}." if event.fulfilled else "Nobody earns it."
    note = lines(FAITHFUL, "" if event.fulfilled is None else earned)
    return Card(paragraphs(_camps(event.wishes, "Empty"), note), "✉️ The envelopes are opened", Colour.GOLD)


@word.register
def _crossed(event: events.Crossed, post: Dispatch) -> Card:
    deed = "was a double agent all along, and crosses over: 1 Despair" if event.crossed else "stands with the losers"
    return Card(f"{bold(event.who)} {deed}.")


@word.register
def _future(event: events.FutureTold, post: Dispatch) -> Card:
    body = paragraphs(
        lines(
            f"The Future Bag is emptied: **{event.hope} Hope** for {event.order}, against **{event.despair} Despair**.",
            f"Another {event.lost} Hope was the losers', and does not count." if event.lost else "",
            f"{_WHY[event.future]}, and so this future comes:",
        ),
        prose(event.ending),
    )
    colour = Colour.GOLD if event.hope >= event.despair else Colour.STONE
    return Card(body, TITLES[event.future], colour, (MY_TURN(post.campaign_id),))
