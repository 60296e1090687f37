"""The GM's briefing in any game: three things that could happen, and what else is worth knowing."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from timaeus_cogs.commands.history.spotlight import spotlight_line
from timaeus_cogs.commands.story.open_threads import threads_part
from timaeus_cogs.plugins.briefing import TELL_PROMPT, Briefing
from timaeus_cogs.plugins.registry import guide_to, installed
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import as_typed, phrase
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, Colour, lines, paragraphs
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_cogs.ui.widgets.rows import MOST_ROWS, Control, in_rows, numbered
from timaeus_cogs.wording.my_turn import BRIEFING
from timaeus_cogs.wording.posts import MY_TURN, subject_lists
from timaeus_rules.core.seats import SeatId, available
from timaeus_rules.prompts.deck import Deck
from timaeus_rules.prompts.drawing import Dealer, Offer
from timaeus_rules.prompts.subjects import touches
from timaeus_rules.refusal import Refusal, Stale
from timaeus_service.chronicle.prompts import Narrate, OfferPrompts, PromptMemory
from timaeus_service.core.view import CampaignView
from timaeus_service.history.briefings import Background
from timaeus_service.history.spotlight import Standing

OTHER_PROMPTS = Button("other-prompts", "Three others")
TELLING = Form("tell-prompt", "Tell the table", (Field("text", "What happens?", long=True),))

_LONGEST_WHY = 120
_NOTHING_TO_TELL = "Nothing has lain too long, and nobody has been left out."


async def _background(request: Request) -> Background[Any]:
    kinds = {key: each.briefing.looks_back_on for key, each in installed().items() if each.briefing}
    background = await request.service.briefings.background(request.caller, kinds)
    request.campaign = background.campaign
    return background


def _deck(request: Request, campaign: CampaignView[Any], briefing: Briefing[Any]) -> Deck:
    """Return the game's prompts and names, with any that the host has added."""
    return request.interaction.client.decks.get(campaign.game) or briefing.deck


def _dealer(request: Request, background: Background[Any], briefing: Briefing[Any]) -> Dealer:
    campaign = background.campaign
    here = available(campaign.seats)
    return Dealer(
        deck=_deck(request, campaign, briefing),
        cues=[cue for cue in briefing.cues(background) if cue.seat in here],
        campaign=campaign.name,
        year=background.memory.year,
        is_ruled_out=touches(each.subject for each in campaign.ruled_out),
        taken_names=guide_to(campaign.game).cast(campaign).keys(),
    )


async def _hand(
    request: Request, memory: PromptMemory, dealer: Dealer, standings: Sequence[Standing], *, anew: bool
) -> list[Offer]:
    """Return this year's prompts. They stay the same until the GM asks for others, or one no longer fits."""
    kept = [] if anew else [offer for each in memory.hand if (offer := dealer.offer(*each))]
    hand = dealer.draw(kept, memory.barred, [each.seat for each in standings])
    if anew and not hand:
        raise Refusal("No other prompt fits the story now. Those that you have passed over rest before they come back.")
    if (drawn := tuple((each.prompt.id, each.cue.key) for each in hand)) != memory.hand:
        await request.manage(OfferPrompts(drawn))
    return hand


def _prompts(
    background: Background[Any], briefing: Briefing[Any], hand: Sequence[Offer]
) -> tuple[str, list[list[Control]]]:
    """Return the prompts' text, and a row of buttons for each way of using them."""
    campaign, entries, rows = background.campaign, [], dict[Button, list[Control]]()
    for number, offer in enumerate(hand, 1):
        is_used = offer.prompt.id in background.memory.used
        why = ("✅ Used · " * is_used) + phrase(offer.cue.why, _LONGEST_WHY)
        entries.append(lines(f"**{number}.** {as_typed(offer.text)}", why and f"-# {why}"))
        for button in () if campaign.paused else briefing.uses(campaign, offer, is_used):
            rows.setdefault(button, []).append(button(campaign.id, offer.prompt.id, label=f"{button.label} {number}"))
    if not hand:
        why = "Each needs a character whose player is here, and I hold back those that you have seen."
        return f"I have no prompt that fits the story now. {why} Go on in your own words from **My turn**.", []
    advice = "Play is paused, so none can be used yet." if campaign.paused else briefing.advice(campaign)
    return paragraphs(lines("### What could happen", entries[0]), *entries[1:], f"-# {advice}"), list(rows.values())


@OTHER_PROMPTS.pressed
async def _other_prompts(request: Request) -> None:
    await show_briefing(request, anew=True)


@BRIEFING.pressed
async def show_briefing(request: Request, *, anew: bool = False) -> None:
    await request.acknowledge()
    background = await _background(request)
    campaign, briefing = background.campaign, installed()[background.campaign.game].briefing
    if background.has_ended or campaign.window is None or campaign.archived:
        raise Refusal("The briefing is for a story that is being played. /me shows what you can do now.")
    standings = await request.service.spotlight.standings(request.caller)
    texts, rows, others = [], list[list[Control]](), list[Control]()
    if briefing:
        dealer = _dealer(request, background, briefing)
        hand = await _hand(request, background.memory, dealer, standings, anew=anew)
        text, rows = _prompts(background, briefing, hand)
        texts += [briefing.opening(background), text]
        if dealer.has_more(background.memory.barred | {each.prompt.id for each in hand}):
            others.append(OTHER_PROMPTS(campaign.id))
    parts = [
        Card(spotlight_line(campaign, standings)),
        threads_part(campaign, background.open_threads),
        Card(subject_lists(campaign.ruled_out)),
        *[await part(request, campaign) for part in (briefing.parts if briefing else ())],
    ]
    others += [*(control for part in parts for control in part.buttons), MY_TURN(campaign.id, highlighted=False)]
    title = f"Briefing for {guide_to(campaign.game).chapter} {background.memory.year}"
    body = paragraphs(*texts, *(part.body for part in parts)) or _NOTHING_TO_TELL
    await request.say(Card(body, title, Colour.GOLD, numbered([*rows, *in_rows(others)][:MOST_ROWS])))


async def prompt_on_offer(request: Request, prompt_id: str) -> tuple[Background[Any], Offer]:
    """Return one of the briefing's prompts. This does not acknowledge, so that a form can follow."""
    background = await _background(request)
    briefing, cue = installed()[background.campaign.game].briefing, dict(background.memory.hand).get(prompt_id)
    offer = briefing and cue and _dealer(request, background, briefing).offer(prompt_id, cue)
    if not offer:
        raise Stale("That prompt is no longer on offer. Press Briefing on My turn for those that are.")
    return background, offer


def name_from_deck(request: Request, campaign: CampaignView[Any], kind: str) -> str:
    """Return a name from one of the game's lists, for a form to suggest."""
    briefing = installed()[campaign.game].briefing
    assert briefing is not None
    taken = guide_to(campaign.game).cast(campaign).keys()
    return Dealer(_deck(request, campaign, briefing), (), campaign.name, 0, taken_names=taken).name(kind, "")


@TELL_PROMPT.pressed
async def _open_telling(request: Request, prompt_id: str) -> None:
    _, offer = await prompt_on_offer(request, prompt_id)
    await request.open(TELLING(prompt_id, offer.cue.seat, text=offer.text))


@TELLING.submitted
async def _tell(request: Request, prompt_id: str, seat: str, *, text: str) -> None:
    await request.acknowledge()
    also = None
    with suppress(Stale):  # What the GM has written is told even if the story has moved on since.
        background, offer = await prompt_on_offer(request, prompt_id)
        briefing = installed()[background.campaign.game].briefing
        also = briefing.on_telling(offer) if briefing else None
    request.uses_prompt = prompt_id
    campaign = await request.manage(Narrate(text, SeatId(int(seat)), also))
    await request.say("It is told.", MY_TURN(campaign.id), BRIEFING(campaign.id))
