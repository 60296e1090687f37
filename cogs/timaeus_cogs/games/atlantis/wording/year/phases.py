"""The wording of the year: its narration and its phases."""

from typing import Any

import discord

from timaeus_cogs.games.atlantis.controls import MEET
from timaeus_cogs.ui.text.markup import bold_phrase, clip, plain, prose, quoted, when
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.posts import name, turn_buttons, word
from timaeus_rules.atlantis import events
from timaeus_rules.atlantis.state import Phase
from timaeus_rules.atlantis.views import ChallengeView
from timaeus_rules.parsing.text import listing
from timaeus_service.posts.outbox import Dispatch

_OPENINGS = {
    Phase.VIGNETTE: ("🌅", "Someone opens the year with a vignette, and the GM follows with the report."),
    Phase.REFLEXIVE: ("⚡", "React to the year's events and hand in your action, all from **My turn**."),
    Phase.ACTIONS: ("⚒️", "Last call to award, support, resist or change dice. Then all actions are rolled."),
    Phase.TURNING_POINT: (
        "⚖️",
        "This scene decides the year's great question. Write what your character does, and ask for any roll from "
        "**My turn**. The GM then tells how it came out. This is at stake:",
    ),
    Phase.AFTERMATH: ("🍂", "Spend the year's new points. Year dice are lost when the GM closes the year."),
}
_IN_THE_FIRST_YEAR = {
    Phase.REFLEXIVE: (
        "Write how your character meets the year's events. A **reflexive roll** is a quick response to them, and you "
        "may ask for one. Also hand in your **action**, the one big thing that your character does this year. Both "
        "are under **My turn**."
    ),
    Phase.ACTIONS: (
        "The actions are rolled together when this phase ends. Until then you can still award dice, change your own "
        "dice, or support or resist someone else's action, from **My turn**."
    ),
    Phase.AFTERMATH: (
        "The **aftermath** winds up the year. Everyone is a year older, and has new points to spend on their sheet "
        "from **My turn**. When the GM closes the year, unspent year dice are lost. A motivation's dice keep."
    ),
}
"""In the first year these replace the short advice of `_OPENINGS`, and explain the game's terms."""
_WHAT_A_STAKE_IS = (
    "-# A stake is the year's great question. A scene called the turning point decides it, once the actions are rolled."
)


def _offer(challenge: ChallengeView) -> str:
    skills = f" ({plain(listing(challenge.skills, 'or'))})" if challenge.skills else ""
    unaided = "" if challenge.supported else " · with no help from a city"
    to = f" to {plain(listing(challenge.characters))}" if challenge.characters else ""
    return f"🎯 On offer{to}: {bold_phrase(challenge.what)}{skills}{unaided}"


def _meet(challenge: ChallengeView, post: Dispatch) -> discord.ui.Item[Any]:
    return MEET(post.campaign_id, challenge.id, label=clip(f"Roll: {challenge.what}", 40))


@word.register
def _offered(event: events.ChallengeOffered, post: Dispatch) -> Card:
    return Card(_offer(event.challenge), buttons=(_meet(event.challenge, post),))


@word.register
def _phase(event: events.PhaseOpened, post: Dispatch) -> Card:
    sign, advice = _OPENINGS[event.phase]
    if event.year == 1:
        advice = _IN_THE_FIRST_YEAR.get(event.phase, advice)
    heading = f"{sign} **Year {event.year}, {event.phase.label}**"
    ages = listing(f"{plain(birthday.name)} is {birthday.age}" for birthday in event.birthdays)
    return Card(
        lines(
            f"{heading} · until {when(event.due_at)}" if event.due_at else heading,
            ages and f"🎂 {ages}.",
            advice + "".join(f" [The board](<{link}>)" for link in post.links.values() if not event.stake),
            quoted(event.stake),
            *map(_offer, event.challenges),
        ),
        buttons=turn_buttons(post.campaign_id, event.ready_for),
    )


@word.register
def _narrated(event: events.Narrated, post: Dispatch) -> Card:
    assert event.author is not None
    foot = lines(f"— {name(post, event.author)}", _WHAT_A_STAKE_IS * (event.part == "stake"))
    return Card(paragraphs(prose(event.text), foot), event.passage.heading, Colour.GOLD)


@word.register
def _narrator(event: events.NarratorNamed, post: Dispatch) -> Card:
    return Card(f"🖋️ The `/vignette` for year {event.year} is {name(post, event.seat)}'s to write.")
