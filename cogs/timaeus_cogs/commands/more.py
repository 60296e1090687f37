"""**More** on My turn: the controls that are not shown there, and by subject every command that can be used now.

The answers are plain messages, since Discord's phone apps are reported to ignore a tap on a command in an embed.
"""

from collections.abc import Sequence
from typing import Any

from timaeus_cogs.plugins.catalogue import Entry, catalogue
from timaeus_cogs.plugins.registry import guide_to
from timaeus_cogs.ui.autocomplete import CHOICE_LIMIT
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold, clip
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, lines
from timaeus_cogs.ui.widgets.rows import Control, in_messages
from timaeus_cogs.wording.posts import MORE
from timaeus_rules.refusal import Refusal
from timaeus_service.core.view import CampaignView

SUBJECT = Button("more-subject", "Choose a subject…")
RUN = Button("more-run", "Do one now…")


def _by_subject(request: Request, campaign: CampaignView[Any]) -> dict[str, list[Entry]]:
    subjects: dict[str, list[Entry]] = {}
    for entry in catalogue(request.interaction.client):
        if entry.is_usable(campaign):
            subjects.setdefault(clip(entry.subject, CHOICE_LIMIT), []).append(entry)
    return subjects


def _subject_menus(campaign: CampaignView[Any], subjects: dict[str, list[Entry]]) -> list[Control]:
    """Return the menu of subjects, each with its commands' names as a hint. Many subjects take several menus."""
    hints = {subject: ", ".join(each.name for each in entries) for subject, entries in subjects.items()}
    return SUBJECT.menus(campaign.id, {subject: subject for subject in subjects}, hints)


def run_menus(campaign_id: int, entries: Sequence[Entry]) -> list[Control]:
    """Return a menu of those of the commands that need no options, or nothing if there are none."""
    ready = {each.name: each.about for each in entries if each.run}
    return RUN.menus(campaign_id, {name: f"/{name}" for name in ready}, ready)


async def _say(request: Request, text: str, controls: Sequence[Control]) -> None:
    for number, some in enumerate(in_messages(controls)):
        await request.say(Card("There is more:" if number else text, buttons=some))


@MORE.pressed
async def _more(request: Request) -> None:
    campaign: CampaignView[object] = await request.look()
    is_playing = campaign.viewer and not campaign.paused
    overflow = guide_to(campaign.game).next_steps(campaign).overflow if is_playing else ()
    text = lines(
        "Choose a subject to see all that you can do now, or say what you want with `/help about:`.",
        "While the campaign is paused, most of its game has to wait." if campaign.paused else "",
    )
    await _say(request, text, [*overflow, *_subject_menus(campaign, _by_subject(request, campaign))])


@SUBJECT.pressed
async def _subject(request: Request, _menu: str, subject: str) -> None:
    campaign: CampaignView[object] = await request.look()
    subjects = _by_subject(request, campaign)
    entries = subjects.get(subject, [])
    how = "-# Tap a command to fill it in." if entries else "Nothing under that subject can be done now."
    text = lines(bold(subject), *(f"- {each.line}" for each in entries), how)
    await _say(request, text, [*run_menus(campaign.id, entries), *_subject_menus(campaign, subjects)])


@RUN.pressed
async def _run(request: Request, _menu: str, name: str) -> None:
    """Run a command as if it had been typed with no options. It makes its own checks of who is asking."""
    await request.glance()
    run = next((each.run for each in catalogue(request.interaction.client) if each.name == name), None)
    if run is None:
        raise Refusal("That command has changed. Press More on My turn again.")
    await run(request)
