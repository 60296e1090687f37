"""`/vignette` and `/report`, and the way in which any narration is taken from a command or a form."""

from collections.abc import Callable
from dataclasses import replace

from discord import app_commands

from timaeus_cogs.games.atlantis import when_usable
from timaeus_cogs.games.atlantis.controls import TELL_REPORT, TELL_VIGNETTE
from timaeus_cogs.games.atlantis.my_turn import go_on
from timaeus_cogs.games.atlantis.wording.world.signs import as_it_stands, vignette_seed
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import WRITING, listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_rules.atlantis.commands.year import phases as commands
from timaeus_rules.atlantis.events import Narrated
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import AtlantisCommand, Chore
from timaeus_rules.atlantis.views import View
from timaeus_service.core.view import CampaignView

OFFERS = Field(
    "offers",
    "Rolls on offer",
    1000,
    "Keep your footing on the ice: 10 (Dance, Athletics)",
    "One a line, with a secret difficulty. In brackets: fitting skills, “unaided”, “for” and a name.",
    required=False,
    long=True,
)
VIGNETTE = Form(
    "vignette", "The year's vignette", (Field("text", "A few sentences of narration", long=True, takes_post=True),)
)
REPORT = Form(
    "report", "The year's report", (Field("text", "What happens this year?", long=True, takes_post=True), OFFERS)
)

_TEXT = "Leave out to get a form, which has room for paragraphs"


async def narrate(
    request: Request,
    form: Form,
    text: str | None,
    command: Callable[[str], AtlantisCommand],
    so_far: Callable[[View], str] = lambda _: "",
    arguments: tuple[int, ...] = (),
    intro: Callable[[CampaignView[View]], str] = lambda _: "",
    **others: str,
) -> None:
    """Take prose from the command, or else ask for it in its form, with whatever has been told so far."""
    if text is None:
        campaign = await request.rehearse(ATLANTIS, command("…"))
        form = replace(form, fields=tuple(each for each in form.fields if each is not OFFERS or campaign.seat.gm))
        await request.open(form(*arguments, text=so_far(campaign.view), **others), intro(campaign))
    else:
        request.typed = form(*arguments, text=text, **others)
        await form.handler(request, *request.typed.arguments, text=text, **others)


@TELL_VIGNETTE.pressed
async def _vignette(request: Request, text: str | None = None) -> None:
    await narrate(request, VIGNETTE, text, commands.TellVignette, lambda view: view.vignette, intro=vignette_seed)


@VIGNETTE.submitted
async def _tell_vignette(request: Request, text: str) -> None:
    await request.answer_last()
    campaign = await request.play(ATLANTIS, commands.TellVignette(text))
    state = "is told" if campaign.told(Narrated) else "is kept for next year's opening"
    await go_on(request, campaign, f"Your vignette {state}. To rewrite it, use `/vignette` again.")


@TELL_REPORT.pressed
async def _report(request: Request, text: str | None = None) -> None:
    await narrate(request, REPORT, text, commands.Report, intro=as_it_stands)


@REPORT.submitted
async def _tell_report(request: Request, prompt_id: str = "", *, text: str, offers: str = "") -> None:
    request.uses_prompt = prompt_id
    await go_on(request, await request.play(ATLANTIS, commands.Report(text, offers)), "The report is told.")


@listed(subject=when_usable.YEAR, when=when_usable.in_play)
class NarrationCog(Cog):
    @app_commands.command()
    @app_commands.describe(text=_TEXT)
    @listed(subject=WRITING)
    @answered
    async def vignette(self, request: Request, text: str | None = None) -> None:
        """Open the year with a few sentences of narration."""
        await _vignette(request, text)

    @app_commands.command()
    @app_commands.describe(text=_TEXT)
    @listed(chore=Chore.REPORT, when=when_usable.report_is_due)
    @answered
    async def report(self, request: Request, text: str | None = None) -> None:
        """GM: report the year's events, which opens the reflexive rolls."""
        await _report(request, text)
