"""`/vignette`, `/report`, `/phase` and `/year`."""

from collections.abc import Callable

from discord import app_commands

from timaeus_cogs.asks import Ask, Cog, answered
from timaeus_cogs.atlantis.controls import CLOSE_YEAR
from timaeus_cogs.atlantis.guide import GUIDE
from timaeus_cogs.atlantis.wording.year import preview
from timaeus_cogs.cards import lines
from timaeus_cogs.forms import Field, Form
from timaeus_cogs.markup import bold
from timaeus_rules.atlantis.commands import year as commands
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.lookup import require_started
from timaeus_rules.atlantis.state import AtlantisCommand, Chore
from timaeus_rules.atlantis.views import View

VIGNETTE = Form("vignette", "The year's vignette", (Field("text", "A few sentences of narration", long=True),))
REPORT = Form("report", "The year's report", (Field("text", "What happens this year?", long=True),))

_TEXT = "Leave out to get a form, which has room for paragraphs"


async def narrate(
    ask: Ask,
    form: Form,
    text: str | None,
    command: Callable[[str], AtlantisCommand],
    so_far: Callable[[View], str] = lambda _: "",
    **others: str,
) -> None:
    """Take prose from the command, or else ask for it in its form, with whatever has been told so far."""
    if text is None:
        sight = await ask.rehearse(ATLANTIS, command("…"))
        await ask.open(form(text=so_far(sight.view), **others))
    else:
        ask.typed = form(text=text, **others)
        await form.handler(ask, text=text, **others)


async def _move_on(ask: Ask, command: AtlantisCommand) -> None:
    sight = await ask.play(ATLANTIS, command)
    now = f"Year {sight.view.year}, {sight.view.phase.label}"
    await ask.say(lines(f"It is now {bold(now)}.", GUIDE.next_steps(sight).body))


@VIGNETTE.submitted
async def _tell_vignette(ask: Ask, text: str) -> None:
    await ask.play(ATLANTIS, commands.TellVignette(text))
    await ask.say("Your vignette is told. To rewrite it, use `/vignette` again this year.")


@REPORT.submitted
async def _report(ask: Ask, text: str) -> None:
    await _move_on(ask, commands.Report(text))


@CLOSE_YEAR.pressed
async def _close_year(ask: Ask, year: str) -> None:
    await _move_on(ask, commands.CloseYear(int(year)))


class PhaseCog(Cog):
    phase = app_commands.Group(name="phase", description="The phases of the year")
    year = app_commands.Group(name="year", description="The game year")

    @app_commands.command()
    @app_commands.describe(text=_TEXT)
    @answered
    async def vignette(self, ask: Ask, text: str | None = None) -> None:
        """Open the year with a few sentences of narration."""
        await narrate(ask, VIGNETTE, text, commands.TellVignette, lambda view: view.vignette)

    @app_commands.command()
    @app_commands.describe(text=_TEXT)
    @answered
    async def report(self, ask: Ask, text: str | None = None) -> None:
        """GM: report the year's events, which opens the reflexive rolls."""
        await narrate(ask, REPORT, text, commands.Report)

    @phase.command(name="next")
    @answered
    async def next_phase(self, ask: Ask) -> None:
        """GM: end this phase now."""
        await _move_on(ask, commands.NextPhase())

    @year.command()
    @answered
    async def advance(self, ask: Ask) -> None:
        """GM: see what closing the year will do, and then close it."""
        sight = await ask.look(ATLANTIS, chore=Chore.PHASES)
        require_started(sight.view.phase)
        await ask.say(preview(sight))
