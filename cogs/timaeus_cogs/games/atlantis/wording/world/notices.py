"""The wording of the world at large: notices, the Fall, proposals and the ending."""

from typing import NamedTuple

from timaeus_cogs.games.atlantis.controls import AGREE, CARRY, COME_BACK, EULOGY, OBJECT
from timaeus_cogs.ui.text.markup import as_typed, bold, plain
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import MY_TURN, name, word
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.characters.people import Nature
from timaeus_rules.atlantis.state import Motion
from timaeus_rules.atlantis.views import StatistView, View
from timaeus_rules.atlantis.world import notices
from timaeus_rules.atlantis.world.arc import Fall
from timaeus_rules.atlantis.world.headlines import headline
from timaeus_rules.atlantis.world.news import (
    DawnBegun,
    FellSilent,
    GrowingOld,
    Matter,
    News,
    OrderStopped,
    StatistAdded,
    matter_of,
)
from timaeus_rules.core.seats import Seats
from timaeus_rules.parsing.text import counted, listing
from timaeus_service.core.view import CampaignView
from timaeus_service.posts.outbox import Dispatch

_WHAT_A_STATIST_IS = (
    "-# A statist is a person, group or city without a sheet. Its one number is its potency, which is like a skill."
)
_DAWN = (
    "*The running is over. Atlantis is a story now, and the world belongs to people who are only beginning.*\n\n"
    "Say what mark your character hopes to leave on them: an empire, a law, a child, a myth, or nothing at all."
)
_RAISING = "Nothing drives the new Engine but you, by the action **Raise value**."
_SIGNS = {
    Matter.LIFE: "👣",
    Matter.WORLD: "🌍",
    Matter.PLAN: "🗺️",
    Matter.CORRECTION: "✏️",
    Matter.DICE: "🎲",
    Matter.WARNING: "⚠️",
    Matter.SECRET: "🔒",
}


class Ruin(NamedTuple):
    scene: str
    doom: str
    """What those who are still in the city will do."""


FALLS = {
    Fall.SUNK: Ruin("The sea closes over Atlantis. Its halls and engines lie whole on the bottom.", "drown"),
    Fall.PRESERVED: Ruin("The ice seals Atlantis away, unharmed and out of reach for ever.", "be sealed in"),
    Fall.DESTROYED: Ruin("Atlantis is gone, and nothing is left to show where it stood.", "die"),
    Fall.CRUMBLED: Ruin(
        "Nothing in Atlantis works any more. The last lights go out one by one.", "drift into the wilds"
    ),
    Fall.ABANDONED: Ruin("Nobody lives in Atlantis now. Snow drifts in its streets.", "drift into the wilds"),
}


def _statist(each: StatistView) -> str:
    is_city = each.nature is Nature.CITY
    facts = (
        "" if is_city else each.nature.value,
        "" if each.age is None else f"aged {each.age}",
        *map(plain, each.descriptors),
        f"*room for {counted(each.gaps, 'more descriptor')}*" if each.gaps and not is_city else "",
        "" if each.supports else "*gives no support*",
    )
    described = ", ".join(filter(None, facts))
    return f"{bold(each.name)} {each.potency}" + (described and f": {described}")


def _section(heading: str, items: list[str]) -> str:
    return lines(f"__{heading}__", *items) if items else ""


def world(campaign: CampaignView[View]) -> Card:
    view, arc = campaign.view, campaign.view.arc
    cast = [
        f"{bold(each.name)}, {each.age}, {plain(each.place)} · "
        + ("no player" if each.seat is None else plain(campaign.seats[each.seat].name))
        for each in view.sheets
    ]
    body = paragraphs(
        f"Atlantis fell in year {arc.fell_in}: it {arc.fall.told}." if arc.fall else "",
        f"{arc.destruction} of the 100 that destroys Atlantis is done." if arc.destruction and not arc.fall else "",
        _section("Cities", [_statist(each) for each in view.statists if each.nature is Nature.CITY]),
        _section("Statists", [_statist(each) for each in view.statists if each.nature is not Nature.CITY]),
        _section("Characters", cast + [f"{bold(each.name)}, {each.age} · awaits a sheet" for each in view.newcomers]),
        _section("Means in place", [f"{plain(each.name)}, through year {each.until}" for each in arc.conditions]),
        _section(
            "The paradigm", [plain(text) if holds else f"~~{plain(text)}~~" for text, holds in arc.assumptions.items()]
        ),
        _WHAT_A_STATIST_IS,
    )
    return Card(body, title=f"The world in year {view.year}" + f": {arc.part}" * bool(arc.fall or arc.dawn))


def _escaped_headline(item: News, seats: Seats) -> str:
    """Escape a headline. In a warning that may name a command only the name is escaped, so the command is tappable."""
    match item:
        case GrowingOld() | OrderStopped(obstacle=""):
            return headline(item.but(who=as_typed(item.who)), seats)
    return as_typed(headline(item, seats))


@word.register
def _notice(event: notices.Notice, post: Dispatch) -> Card:
    matter, button = matter_of(event.news), COME_BACK if isinstance(event.news, FellSilent) else MY_TURN
    buttons = (button(post.campaign_id),) if matter in (Matter.WARNING, Matter.SECRET) else ()
    said = f"{_SIGNS[matter]} {_escaped_headline(event.news, post.seats)}"
    if isinstance(event.news, DawnBegun):
        return Card(paragraphs(_DAWN, said, _RAISING * bool(event.news.values)), "The Dawn", Colour.GOLD)
    return Card(lines(said, _WHAT_A_STATIST_IS * isinstance(event.news, StatistAdded)), buttons=buttons)


@word.register
def _fell(event: notices.AtlantisFell, post: Dispatch) -> Card:
    (scene, doom), names = FALLS[event.how], plain(listing(event.stranded))
    way_out = (
        f"The last to leave, into the wilds: {names}. From there, **My turn** leads to any colony."
        if event.at_close
        else f"Still in the city: {names}. Whoever has not fled to a colony, from **My turn**, when the year closes "
        f"will {doom}."
    )
    body = paragraphs(
        f"*{scene}*",
        "It supports nobody now, takes no tasks, and neither heals nor schools. Magic and high technology live on "
        "only in the colonies.",
        way_out if event.stranded else "",
    )
    buttons = (MY_TURN(post.campaign_id),) if event.stranded else ()
    return Card(body, title=f"Year {event.year}: the Fall of Atlantis", colour=Colour.FAILURE, buttons=buttons)


def proposed(event: events.ProposalShown, seats: Seats) -> str:
    """Return what a proposal asks for, in plain text."""
    if event.plan:
        return f"{event.who} passes the plan “{event.plan.name}”, worth {event.plan.value}, to {event.to}."
    if event.motion is Motion.ANOTHER_CHARACTER:
        return f"{seats[event.by].name} may play one more character."
    if event.motion is Motion.TAKE_UP:
        return f"{seats[event.by].name} takes up {event.who}, and plays them from now on."
    if event.motion is Motion.REDUCE:
        return f"{event.who} goes back to being a statist, without a sheet or a player, as the year closes."
    return "The game ends here, and each who wishes gives the world its eulogy."


@word.register
def _proposal(event: events.ProposalShown, post: Dispatch) -> Card:
    standing = {
        "open": f"⏳ Waiting for {listing(name(post, seat) for seat in event.awaited)}.",
        "carried": "✅ Agreed.",
        "opposed": "❌ Not agreed.",
        "dropped": "➖ Overtaken by events.",
    }
    buttons = (AGREE, OBJECT, CARRY) if event.standing == "open" else ()
    return Card(
        paragraphs(as_typed(proposed(event, post.seats)), standing[event.standing]),
        title=f"{name(post, event.by)} proposes",
        buttons=tuple(button(post.campaign_id, event.id) for button in buttons),
    )


@word.register
def _ended(event: events.GameEnded, post: Dispatch) -> Card:
    body = paragraphs(
        f"Atlantis fell in year {event.fell_in}, and {event.fall.told}." if event.fall else "Atlantis still stands.",
        f"Living at the last: {plain(listing(event.survivors))}." if event.survivors else "",
        "Each who wishes may now give the world its eulogy.",
    )
    return Card(
        body, title=f"The story ends in year {event.year}", colour=Colour.GOLD, buttons=(EULOGY(post.campaign_id),)
    )
