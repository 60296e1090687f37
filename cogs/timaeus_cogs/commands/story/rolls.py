"""`/roll`, and telling what came of any roll."""

from discord import app_commands

from timaeus_cogs.commands.story.voices import check_can_post, voices_of
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import WRITING, listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import bold, phrase
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card, lines
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_cogs.wording.invitations import TELL
from timaeus_cogs.wording.posts import word
from timaeus_rules.parsing.dice import MOST_DICE, MOST_SIDES
from timaeus_service.chronicle.plain_rolls import DiceRolled, RollDice
from timaeus_service.chronicle.voices import TellWhatHappened
from timaeus_service.core.campaign import require_seat
from timaeus_service.core.view import CampaignView
from timaeus_service.posts.outbox import Dispatch

ROLL = Button("roll-any", "Roll any dice")
ROLLING = Form(
    "roll-any",
    "Roll any dice",
    (Field("dice", "Which dice?", 100, example="2d6+1"), Field("note", "What does it decide?", 300, required=False)),
)
TELLING = Form(
    "what-happened",
    "Tell what happened",
    (Field("text", "What happened?", about="It is posted here, and follows the roll in the chronicle", long=True),),
)


@ROLL.pressed
async def _ask_for_dice(request: Request) -> None:
    await request.open(ROLLING())


@ROLLING.submitted
async def _roll(request: Request, dice: str, note: str) -> None:
    await request.look()
    check_can_post(request)
    (rolled,) = (await request.manage(RollDice(dice, note))).told(DiceRolled)
    await request.say(
        f"You roll **{rolled.total}**. It changes nothing in the game: for a roll that counts, use `/me`."
    )


@TELL.pressed
async def _ask_what_happened(request: Request) -> None:
    campaign: CampaignView[object] = await request.glance()
    require_seat(campaign.viewer, campaign.name)
    check_can_post(request)
    assert request.interaction.message is not None
    await request.open(TELLING(request.interaction.message.id))


@TELLING.submitted
async def _tell_what_happened(request: Request, message_id: str, text: str) -> None:
    await request.manage(TellWhatHappened(int(message_id), text, tuple(voices_of(await request.look()))))
    await request.say("It is told, and follows the roll in the chronicle.")


@word.register
def _rolled(event: DiceRolled, post: Dispatch) -> Card:
    terms = [f"{'+' if each.sign > 0 else '−'} `{each.face}`" for each in event.faces]
    terms += [f"{'+' if event.bonus > 0 else '−'} {abs(event.bonus)}"] * bool(event.bonus)
    worked = f"{' '.join(terms).removeprefix('+ ')} = " * (len(terms) > 1)
    note = f": {phrase(event.note)}" if event.note else "."
    return Card(lines(f"🎲 {bold(event.name)} rolls `{event.dice}`{note}", f"{worked}**{event.total}**"))


@listed(subject=WRITING)
class RollCog(Cog):
    @app_commands.command()
    @app_commands.describe(
        dice=f"Like d20, 1d100 or 2d6+1. Up to {MOST_DICE} dice, of up to {MOST_SIDES} sides", note="What it decides"
    )
    @answered
    async def roll(self, request: Request, dice: str, note: str = "") -> None:
        """Roll any dice here. It spends nothing, and changes nothing in the game."""
        await _roll(request, dice, note)
