"""**Limits and pause**: the subjects that a table has ruled out, and asking for a pause, both without being named."""

from typing import Any

import discord

from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, Colour, paragraphs
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_cogs.wording.event_sentences import Brief, Weight, brief
from timaeus_cogs.wording.posts import LIMITS, MY_TURN, name, subject_lists, word
from timaeus_rules.core.seats import Seats
from timaeus_service.core.view import CampaignView
from timaeus_service.posts.outbox import Dispatch
from timaeus_service.table.anonymous_requests import SUBJECT_LIMIT, PauseAsked, SubjectsChanged, TakeOffSubject, mark_of

LEAVE_OUT = Button("subject-leave-out", "Leave a subject out")
OFF_STAGE = Button("subject-off-stage", "Keep one off stage")
ASK_FOR_PAUSE = Button("ask-for-pause", "Ask for a pause")
TAKE_OFF = Button("subject-take-off", "Take a subject off the list…")

_SUBJECT = Field("subject", "The subject", SUBJECT_LIMIT, "harm to children", "A few plain words. It needs no reason.")
_OUT = Form("subject-out", "Leave a subject out", (_SUBJECT,))
_OFF = Form("subject-off", "Keep a subject off stage", (_SUBJECT,))
_UNSIGNED = (
    "Everyone at the table can read the list. I keep no note of who adds to it, so write nothing that gives you away: "
    "erasing your data would not find it."
)


def limits_card(campaign: CampaignView[Any]) -> Card:
    """Return the list of subjects, with the controls for it and for a pause. It is for someone who has a seat."""
    body = paragraphs(
        "Anyone here can set a limit or stop the game, and needs no reason. **Nobody is told who asked**, not even the "
        "GM, and I keep no note of it.",
        subject_lists(campaign.ruled_out) or "No subject has been ruled out yet.",
        "A subject that is **left out** is not in the story at all. One that is **off stage** may happen, but is not "
        "described.",
        "Play is paused already, because someone asked."
        if campaign.pause_asked
        else "A **pause** stops the clock and the rolls until the GM resumes. The table is told at once, so if you "
        "have only just posted, they may guess.",
    )
    buttons: list[discord.ui.Item[Any]] = [LEAVE_OUT(campaign.id), OFF_STAGE(campaign.id)]
    if not campaign.pause_asked:
        buttons.append(ASK_FOR_PAUSE(campaign.id))
    if campaign.seat.gm and campaign.ruled_out:
        buttons.append(TAKE_OFF.menu(campaign.id, {mark_of(each): each.subject for each in campaign.ruled_out}))
    return Card(body, LIMITS.label, buttons=tuple(buttons))


@LIMITS.pressed
async def _show_limits(request: Request) -> None:
    await request.say(limits_card(await request.look()))


@LEAVE_OUT.pressed
async def _open_leaving_out(request: Request) -> None:
    await request.open(_OUT(), _UNSIGNED)


@OFF_STAGE.pressed
async def _open_off_stage(request: Request) -> None:
    await request.open(_OFF(), _UNSIGNED)


@_OUT.submitted
async def _leave_out(request: Request, subject: str, *, off_stage: bool = False) -> None:
    await request.acknowledge()
    await request.service.campaigns.unnamed.rule_out(request.caller, subject, off_stage=off_stage)
    said = (
        "✅ It is on the list, and on everyone's **My turn**. The channel is told later, so that the timing does not "
        "point to you."
    )
    await request.say(limits_card(await request.look()).after(said))


@_OFF.submitted
async def _keep_off_stage(request: Request, subject: str) -> None:
    await _leave_out(request, subject, off_stage=True)


@ASK_FOR_PAUSE.pressed
async def _ask_for_pause(request: Request) -> None:
    await request.acknowledge()
    await request.service.campaigns.unnamed.pause(request.caller)
    await request.say(
        "⏸️ Play is paused, and nobody is told that it was you. You owe no explanation. If a subject was the trouble, "
        "you can rule it out, unnamed too.",
        LIMITS(request.campaign_id or 0),
    )


@TAKE_OFF.pressed
async def _take_off(request: Request, mark: str) -> None:
    campaign = await request.manage(TakeOffSubject(mark))
    await request.say(limits_card(campaign).after("It is off the list, and the table is told."))


@word.register
def _pause_asked(event: PauseAsked, post: Dispatch) -> Card:
    body = paragraphs(
        "The clock and the rolls have stopped, and nothing is lost. Nobody is in trouble, and no reason is needed. "
        "I keep no note of who asked. Please do not ask, or guess.",
        "Take a breath, and talk if it helps. You might skip the scene, or tell it another way. Anyone can rule out a "
        "subject under **Limits and pause**, unnamed too. The GM resumes from **My turn** when the table is ready.",
    )
    buttons = LIMITS(post.campaign_id), MY_TURN(post.campaign_id)
    return Card(body, "⏸️ Someone has asked for a pause", Colour.STONE, buttons)


@word.register
def _subjects(event: SubjectsChanged, post: Dispatch) -> Card:
    news = "🛡️ The table's limits have been added to. Please keep to them, and do not ask whose they are."
    if event.taken_off_by is not None:
        news = (
            f"🛡️ {name(post, event.taken_off_by)} has taken a subject off the table's limits. If you want it back, "
            "add it again: nobody is told who did."
        )
    lists = subject_lists(post.ruled_out) or "The list is empty now."
    return Card(paragraphs(news, lists), buttons=(LIMITS(post.campaign_id),))


@brief.register
def _pause_in_brief(event: PauseAsked, seats: Seats) -> Brief:
    return Brief(Weight.STORY, "⏸️", "Someone asked for a pause")


@brief.register
def _subjects_in_brief(event: SubjectsChanged, seats: Seats) -> Brief:
    if event.taken_off_by is None:
        return Brief(Weight.STORY, "🛡️", "The table's limits were added to")
    return Brief(Weight.STORY, "🛡️", f"{seats[event.taken_off_by].name} took a subject off the table's limits")
