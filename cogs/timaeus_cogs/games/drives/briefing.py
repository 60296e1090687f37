"""The GM's briefing in Drives and Traits, whose prompts bring the characters' drives into the story."""

from collections.abc import Iterator
from dataclasses import replace

from timaeus_cogs.commands.story.briefing import prompt_on_offer
from timaeus_cogs.games.drives import controls
from timaeus_cogs.games.drives.forms.gm import CHAPTER, open_call
from timaeus_cogs.games.drives.lookups import can_call
from timaeus_cogs.games.drives.set_up import CHAPTERS
from timaeus_cogs.plugins.briefing import TELL_PROMPT, Briefing
from timaeus_cogs.plugins.cues import cast_slots, thread_cues
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card
from timaeus_rules.drives.commands.table import TITLE_LIMIT, BeginChapter, UseHook
from timaeus_rules.drives.game import DRIVES
from timaeus_rules.drives.play.attempts import WHAT_LIMIT
from timaeus_rules.drives.play.lookup import present_characters
from timaeus_rules.drives.views import View
from timaeus_rules.prompts.deck import Vocabulary
from timaeus_rules.prompts.drawing import Cue, Offer
from timaeus_service.core.view import CampaignView
from timaeus_service.history.briefings import Background

AS_CHAPTER = Button("drives-draft-chapter", "Chapter")
AS_CHECK = Button("drives-draft-check", "Check")


def _cues(background: Background[View]) -> Iterator[Cue]:
    """Yield a cue for each drive, which weighs more the longer it has been out of the story."""
    view = background.campaign.view
    cast = present_characters(view, background.campaign.seats)
    for who in cast:
        slots = cast_slots(who.name, [each.name for each in cast if each.seat != who.seat], view.chapter)
        if who.traits:
            slots["trait"] = max(who.traits, key=lambda trait: trait.rating).name
        facts = {"chapter": view.chapter, "level": who.level}
        own = Cue(topic="thread", seat=who.seat, slots=slots, facts=facts, detail=(who.id,))
        for place, (drive, hooked) in enumerate(zip(who.drives, view.last_hooked(who), strict=True)):
            when = f"last came up in chapter {hooked}" if hooked else "has not come up yet"
            yield replace(
                own,
                topic=drive.kind.lower(),
                slots={**slots, "drive": drive.text.rstrip(".")},
                why=f"This {drive.kind.lower()} of {who.name}'s {when}",
                quotes=drive.text,
                weight=1 + 3 * (view.chapter - hooked),
                detail=(who.id, place),
            )
        yield from thread_cues(own, background.threads, weight=3)


def _uses(campaign: CampaignView[View], offer: Offer, is_used: bool) -> list[Button]:
    if not is_used:
        return [TELL_PROMPT, AS_CHAPTER]
    return [AS_CHECK] if "check" in offer.parts and can_call(campaign) else []


def _hook(offer: Offer) -> UseHook | None:
    return None if offer.cue.topic == "thread" else UseHook(*offer.cue.detail)


async def _all_drives(request: Request, campaign: CampaignView[View]) -> Card:
    return Card("", buttons=(controls.HOOKS(campaign.id),))


@AS_CHAPTER.pressed
async def _draft_chapter(request: Request, prompt_id: str) -> None:
    _, offer = await prompt_on_offer(request, prompt_id)
    chapter, hook = (await request.rehearse(DRIVES, BeginChapter())).view.chapter, _hook(offer)
    drive = (hook.character, hook.drive) if hook else ()
    await request.open(CHAPTER(chapter, prompt_id, *drive, title=offer.parts.get("title"), text=offer.text))


@AS_CHECK.pressed
async def _draft_check(request: Request, prompt_id: str) -> None:
    _, offer = await prompt_on_offer(request, prompt_id)
    await open_call(
        request, prompt_id, what=offer.parts.get("check"), uses=offer.parts.get("uses"), called=offer.cue.slots["who"]
    )


BRIEFING = Briefing(
    package=__package__,
    vocabulary=Vocabulary(
        topics=("belief", "history", "goal", "thread"),
        facts=("chapter", "level"),
        slots=("who", "other", "trait", "drive", "thread"),
        parts={"title": TITLE_LIMIT, "check": WHAT_LIMIT, "uses": 60},
    ),
    cues=_cues,
    uses=_uses,
    on_telling=_hook,
    advice=lambda campaign: (
        "**Tell** brings it into this chapter, and **Chapter** opens the next one with it. Once it is told, **Check** "
        "calls for its roll. Change whatever does not suit your world before it is posted."
    ),
    parts=(_all_drives, CHAPTERS.briefing),
)
