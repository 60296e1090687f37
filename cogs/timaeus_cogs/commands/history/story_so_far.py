"""The wording of "The story so far", which is how a newcomer catches up."""

from dataclasses import replace
from typing import Any

from timaeus_cogs.plugins.registry import guide_to
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import as_typed, excerpt, phrase, plain
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.wording.my_turn import Agenda
from timaeus_cogs.wording.open_threads import OPEN_THREADS, thread_line
from timaeus_cogs.wording.posts import OUR_WORLD, STORY_SO_FAR
from timaeus_rules.core.passages import Role
from timaeus_rules.parsing.text import counted
from timaeus_service.chronicle.entries import Entry
from timaeus_service.core.view import CampaignView
from timaeus_service.history.story_so_far import Story, spread

_EVENT_SHOWN = 130
_NEWS_SHOWN = 350
_MOST_THREADS = _MOST_MILESTONES = 3


def _link(entry: Entry, story: Story) -> str:
    link = story.links.get(entry.passage.key)
    return f" [Read](<{link}>)" if link else ""


def _event(entry: Entry, story: Story, chapter: str) -> str:
    """Tell an entry in a line that begins with its year, unless its own heading does."""
    passage, when = entry.passage, f"{chapter.capitalize()} {entry.year}"
    words, heading = phrase(passage.text, _EVENT_SHOWN), as_typed(passage.heading.rstrip("."))
    words += _link(entry, story) * words.endswith("…")
    if passage.heading.startswith(when):
        return f"*{heading}.* {words}".strip() if words or passage.heading != when else ""
    if passage.role in (Role.NARRATION, Role.SCENE):
        return f"*{when}.* {words}"
    return " ".join(filter(None, (f"*{when}.* {heading}.", as_typed(passage.outcome), words and f"“{words}”")))


def _news(entry: Entry, story: Story) -> str:
    return lines(
        f"**{as_typed(entry.passage.heading)}**{_link(entry, story)}", excerpt(entry.passage.text, _NEWS_SHOWN)
    )


def story_card(story: Story, agenda: Agenda[Any] | None = None) -> Card:
    """Return the story. Its own buttons are added to any that the agenda has."""
    campaign = story.campaign
    guide, agenda = guide_to(campaign.game), agenda or Agenda(campaign)
    telling = guide.story
    earlier = f"-# Before them, {counted(story.more_departures, 'other')} had left the story."
    threads = [thread_line(each, guide.chapter) for each in story.threads[:_MOST_THREADS]]
    told = [(year, f"*{guide.chapter.capitalize()} {year}.* {plain(words)}") for year, words in story.milestones]
    told += [(each.year, _event(each, story, guide.chapter)) for each in story.told]
    body = paragraphs(
        lines(telling.premise, *(f"*{plain(each.name)}:* {phrase(each.text, _EVENT_SHOWN)}" for each in story.lore)),
        lines(*(line for _, line in sorted(told, key=lambda each: each[0])), earlier if story.more_departures else ""),
        telling.standing(campaign),
        lines("**Still open**", *threads) if threads else "",
        _news(story.latest, story) if story.latest else "",
    )
    agenda.offer(*map(agenda.button, (OPEN_THREADS, *telling.buttons, *[OUR_WORLD] * bool(story.lore))))
    title = f"{STORY_SO_FAR.label}: {plain(campaign.name)}"
    return Card(body or "Nothing has been told yet.", title, Colour.GOLD, agenda.controls())


async def read_story(request: Request) -> Story:
    campaign: CampaignView[Any] = request.campaign or await request.look()
    guide = guide_to(campaign.game)
    lore = [question.note for question in guide.set_up.questions]
    story = await request.service.recaps.story(request.caller, guide.story.landmarks, lore)
    milestones = await guide.story.milestones(request) if guide.story.milestones else ()
    return replace(story, milestones=spread(milestones, _MOST_MILESTONES))


@STORY_SO_FAR.pressed
async def tell_story(request: Request) -> None:
    await request.say(story_card(await read_story(request)))
