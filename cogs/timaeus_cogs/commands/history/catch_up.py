"""The wording of `/catchup`: what threatens the reader, what happened to them, and then the story."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from discord.utils import format_dt

from timaeus_cogs.commands.history.story_so_far import story_card
from timaeus_cogs.plugins.registry import guide_to
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_cogs.wording.event_sentences import Brief, Weight, brief, excerpt
from timaeus_cogs.wording.my_turn import Agenda
from timaeus_cogs.wording.posts import MY_TURN, STORY_SO_FAR, seat_names
from timaeus_rules.core.duties import Urgency
from timaeus_rules.core.seats import seats_in
from timaeus_rules.parsing.text import counted
from timaeus_service.core.view import CampaignView
from timaeus_service.history.catch_up import Item, Recap
from timaeus_service.history.story_so_far import Story

TELL_MORE = Button("catch-up-more", "Tell me more")
FURTHER_BACK = Button("catch-up-further", "From my visit before")

MOST_LINES = 8
"""The most lines that each of the two sections has on one page."""


class _Line(NamedTuple):
    weight: Weight
    place: int
    text: str
    is_personal: bool


def _briefs(recap: Recap) -> Iterator[tuple[Item, Brief]]:
    """Yield the sentences in order. A summary's part is left out if that news had a post of its own."""
    told = [(item, said) for item in recap.items if (said := brief(item.event, recap.campaign.seats))]
    posted = {said.headline for _, said in told}
    for item, said in told:
        if not (said.once and item.is_update):
            yield item, said if item.edit is None else said._replace(detail=excerpt(item.edit))
        yield from ((item, part) for part in dict.fromkeys(said.parts) if part.headline not in posted)


def _lines(recap: Recap) -> Iterator[_Line]:
    campaign, viewer = recap.campaign, recap.campaign.viewer
    events = [item.event for item in recap.items]
    own = {viewer.id, *guide_to(campaign.game).played_by(campaign, viewer.id, events)} if viewer else set()
    for place, (item, said) in enumerate(_briefs(recap)):
        is_personal = not own.isdisjoint((*said.about, *seats_in(item.event.audience)))
        # What the reader has done themselves matters less to them than what has been done to them.
        weight = max(said.weight, Weight.STORY) if is_personal and not item.is_own else said.weight
        if is_personal or weight > (Weight.MINOR if item.is_own else Weight.ASIDE):
            link = f" [Read](<{item.link}>)" if item.link else ""
            yield _Line(weight, place, said.line(in_full=is_personal) + link, is_personal)


def _page(found: list[_Line], page: int) -> tuple[list[str], int]:
    """Return one page of a section in the order of events, and how many lines are on later pages.

    The first page has the weightiest lines, and of those the latest.
    """
    ranked = sorted(found, reverse=True)[page * MOST_LINES :]
    return [line.text for line in sorted(ranked[:MOST_LINES], key=lambda line: line.place)], len(ranked[MOST_LINES:])


def _awards(recap: Recap) -> str:
    givers = seat_names(recap.campaign.seats, recap.awarded)
    return givers and f"💛 You were awarded {counted(sum(recap.awarded.values()), 'die', 'dice')} by {givers}."


def _posts(recap: Recap) -> str:
    writers = seat_names(recap.campaign.seats, recap.posts)
    link = f" [Read from the first](<{recap.first_post}>)" if recap.first_post else ""
    number = "at least " * recap.has_more_posts + counted(sum(recap.posts.values()), "post")
    return writers and f"✍️ {writers} wrote {number}.{link}"


def _section(heading: str, *said: str) -> str:
    return lines(f"**{heading}**", *said) if any(said) else ""


def _threats(campaign: CampaignView[Any]) -> Agenda[Any]:
    agenda = Agenda(campaign)
    if not campaign.paused:
        agenda.list_duties(duty for duty in campaign.duties if duty.urgency is Urgency.THREAT)
    if campaign.viewer:
        agenda.last.append(agenda.button(MY_TURN))
    return agenda


def newcomers_card(story: Story) -> Card:
    """Return the story so far, below whatever threatens the reader."""
    agenda = _threats(story.campaign)
    agenda.last.append(agenda.button(TELL_MORE, 1, 0, label="Event by event"))
    return story_card(story, agenda).after(_section("What threatens you now", *agenda.owed))


def recap_card(recap: Recap, visits: int, page: int) -> Card:
    campaign = recap.campaign
    found = list(_lines(recap))
    personal, own_left = _page([line for line in found if line.is_personal], page)
    story, story_left = _page([line for line in found if not line.is_personal], page)
    agenda = _threats(campaign)
    if left := own_left + story_left:
        agenda.last.append(agenda.button(TELL_MORE, visits, page + 1))
    if recap.since and not recap.is_cut:
        agenda.last.append(agenda.button(FURTHER_BACK, visits + 1))
    agenda.last.append(agenda.button(STORY_SO_FAR))
    sections = paragraphs(
        _section("What happened to you", *personal, "" if page else _awards(recap)),
        _section("The story", *story, "" if page else _posts(recap)),
    )
    since = recap.since and format_dt(recap.since, "R")
    yours = f", of which {own_left} happened to you" if own_left else ""
    body = paragraphs(
        _section("What threatens you now", *agenda.owed),
        f"This is what has happened since your visit {since}." if since else "This is what has happened so far.",
        sections or "Nothing has happened.",
        lines(
            f"This leaves out {counted(left, 'earlier or lesser thing')}{yours}. Press **{TELL_MORE.label}**."
            if left
            else "",
            "So much has happened that the oldest of it is left out. `/chronicle year` has the whole story."
            if recap.is_cut
            else "",
            recap.board and f"[The board]({recap.board}) shows where things stand.",
        ),
    )
    return Card(body, title="Catching up", buttons=agenda.controls())
