"""Campfire on Discord: its one command, its button and form, and the wording of its posts."""

from discord import ButtonStyle, app_commands

from timaeus_campfire.rules import (
    CAMPFIRE,
    LOGS_BY_FACE,
    TALE_LIMIT,
    FireDied,
    NightFell,
    TaleTold,
    Telling,
    TellTale,
    View,
)
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import prose, quoted
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, Colour, paragraphs
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_cogs.wording.my_turn import Agenda, list_duty
from timaeus_cogs.wording.posts import MY_TURN, name, word
from timaeus_rules.parsing.text import counted
from timaeus_service.posts.outbox import Dispatch

TELL = Button("campfire-tell", "Tell a tale", ButtonStyle.primary)
TALE = Form("campfire-tale", "Your tale", (Field("text", "What do you tell?", TALE_LIMIT, long=True, takes_post=True),))


@TELL.pressed
async def _open_form(request: Request) -> None:
    last = (await request.glance(CAMPFIRE)).view.last_tale
    await request.open(TALE(), intro=last and f"Take something from the last tale:\n{quoted(last)}")


@TALE.submitted
async def _tell(request: Request, *, text: str) -> None:
    campaign = await request.play(CAMPFIRE, TellTale(text))
    await request.say("Your tale is told. Press **Ready** in My turn when you are done.", MY_TURN(campaign.id))


class CampfireCog(Cog):
    @app_commands.command()
    @app_commands.describe(text="A few sentences")
    @answered
    async def tale(self, request: Request, text: str) -> None:
        """Campfire: tell tonight's tale."""
        await _tell(request, text=text)


@list_duty.register
def _telling(duty: Telling, agenda: Agenda[View]) -> None:
    view = agenda.campaign.view
    line = f"🔥 Tell a tale. The fire has {counted(view.logs, 'log')}, and tonight burns {view.cold}."
    agenda.owe(line, agenda.button(TELL))


@word.register
def _night(event: NightFell, post: Dispatch) -> Card:
    body = f"The fire has {counted(event.logs, 'log')}, and this night will burn {event.cold}. Who has a tale?"
    return Card(body, f"🌙 Night {event.night}", buttons=(TELL(post.campaign_id),))


@word.register
def _tale(event: TaleTold, post: Dispatch) -> Card:
    teller = name(post, event.author) if event.author else "Someone"
    earned = f"🎲 A {event.face} earns {counted(LOGS_BY_FACE[event.face], 'log')}. The fire has {event.logs}."
    return Card(paragraphs(prose(event.text), earned), f"{teller}'s tale", Colour.GOLD)


@word.register
def _ashes(event: FireDied, post: Dispatch) -> Card:
    body = "The last log falls to ash. `/chronicle book` has all the tales, and the GM can light another fire."
    return Card(body, "The fire is out", Colour.STONE, (MY_TURN(post.campaign_id),))
