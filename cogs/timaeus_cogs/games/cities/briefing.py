"""The Commander's briefing, which offers missions and paired scenes. Like the Commander, it knows no secret."""

from collections.abc import Iterator
from dataclasses import replace

from discord import ButtonStyle

from timaeus_cogs.commands.story.briefing import prompt_on_offer
from timaeus_cogs.games.cities.commands.commander import SCENE
from timaeus_cogs.games.cities.set_up import MISSIONS
from timaeus_cogs.plugins.briefing import TELL_PROMPT, Briefing
from timaeus_cogs.plugins.cues import cast_slots, thread_cues
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_rules.cities.commands.scenes import MOST_SCENES, OfferScene
from timaeus_rules.cities.game import CITIES
from timaeus_rules.cities.state import OPEN_PLAY, Phase
from timaeus_rules.cities.views import View
from timaeus_rules.prompts.deck import TEXT_LIMIT, Vocabulary
from timaeus_rules.prompts.drawing import Cue, Offer
from timaeus_service.core.view import CampaignView
from timaeus_service.history.briefings import Background

AS_SCENES = Button("cities-draft-scenes", "Offer scenes", ButtonStyle.primary)


def _cues(background: Background[View]) -> Iterator[Cue]:
    view = background.campaign.view
    squad = [view.soldiers[seat] for seat in view.squad] if not view.endgame else []
    for who in squad:
        slots = cast_slots(who.name, [each.name for each in squad if each.seat != who.seat], view.mission.number)
        if view.gone:
            slots["lost"] = view.gone[-1].name
        facts = {"mission": view.mission.number, "wounds": who.wounds, "awards": len(who.awards)}
        own = Cue(topic="mission", seat=who.seat, slots=slots, facts=facts, why="A mission", weight=30)
        yield own
        yield replace(own, topic="scene", why="A scene, told once with hope and once with despair", weight=3)
        yield from thread_cues(own, background.threads, weight=1)


def _uses(campaign: CampaignView[View], offer: Offer, is_used: bool) -> list[Button]:
    view = campaign.view
    if is_used:
        return []
    if "hope" in offer.parts:
        return [AS_SCENES] if view.phase in OPEN_PLAY and len(view.mission.scenes) < MOST_SCENES else []
    return [TELL_PROMPT] if view.phase is Phase.MISSION else []


@AS_SCENES.pressed
async def _draft_scenes(request: Request, prompt_id: str) -> None:
    _, offer = await prompt_on_offer(request, prompt_id)
    await request.rehearse(CITIES, OfferScene("…", "…"))
    tellings = {mood: f"{offer.text} {offer.parts.get(mood, '')}".strip() for mood in ("hope", "despair")}
    await request.open(SCENE(prompt_id, **tellings))


BRIEFING = Briefing(
    package=__package__,
    vocabulary=Vocabulary(
        topics=("mission", "scene", "thread"),
        facts=("mission", "wounds", "awards"),
        slots=("who", "other", "lost", "thread"),
        parts={"hope": TEXT_LIMIT, "despair": TEXT_LIMIT},
        recurring=("place",),
    ),
    cues=_cues,
    uses=_uses,
    parts=(MISSIONS.briefing,),
    advice=lambda campaign: (
        "**Tell** gives the squad those orders, and **Offer scenes** drafts both tellings of a scene. You can change "
        "every word before it is posted."
        if campaign.view.phase is Phase.MISSION
        else "The next mission brings new prompts, with its orders."
    ),
)
