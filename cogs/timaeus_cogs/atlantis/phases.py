"""`/vignette`, `/report`, `/phase` and `/year`."""

from collections.abc import Callable
from dataclasses import replace

from discord import app_commands

from timaeus_cogs.asks import Ask, answered
from timaeus_cogs.atlantis.controls import CLOSE_YEAR, END_PHASE, PREVIEW, RUN_QUIET, TELL_REPORT, TELL_VIGNETTE
from timaeus_cogs.atlantis.turns import my_turn
from timaeus_cogs.atlantis.wording.previews import preview, quiet_preview
from timaeus_cogs.forms import Field, Form
from timaeus_cogs.host import Cog
from timaeus_cogs.markup import plain
from timaeus_rules.atlantis.commands import year as commands
from timaeus_rules.atlantis.commands.quiet import MOST_QUIET_YEARS, RunQuietYears
from timaeus_rules.atlantis.events import Narrated, QuietYearsPassed, YearClosed
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.lookup import require_started
from timaeus_rules.atlantis.state import AtlantisCommand, Chore, Phase
from timaeus_rules.atlantis.views import View
from timaeus_rules.text import check_range, counted
from timaeus_service.sight import Sight

_OFFERS = Field(
    "offers",
    "Rolls on offer",
    1000,
    "Keep your footing on the ice: 10 (Dance, Athletics)",
    "One to a line, with its secret difficulty: 5 moderate, 10 hard. Fitting skills are optional.",
    required=False,
    long=True,
)
VIGNETTE = Form("vignette", "The year's vignette", (Field("text", "A few sentences of narration", long=True),))
REPORT = Form("report", "The year's report", (Field("text", "What happens this year?", long=True), _OFFERS))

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


async def _go_on(ask: Ask, sight: Sight[View], said: str = "") -> None:
    await ask.say(replace(my_turn(sight).after(said), title="My turn"))


@TELL_VIGNETTE.pressed
async def _vignette(ask: Ask, text: str | None = None) -> None:
    await narrate(ask, VIGNETTE, text, commands.TellVignette, lambda view: view.vignette)


@VIGNETTE.submitted
async def _tell_vignette(ask: Ask, text: str) -> None:
    await ask.answer_last()
    sight = await ask.play(ATLANTIS, commands.TellVignette(text))
    state = "is told" if sight.told(Narrated) else "is kept for next year's opening"
    await _go_on(ask, sight, f"Your vignette {state}. To rewrite it, use `/vignette` again.")


@TELL_REPORT.pressed
async def _report(ask: Ask, text: str | None = None) -> None:
    await narrate(ask, REPORT, text, commands.Report)


@REPORT.submitted
async def _tell_report(ask: Ask, text: str, offers: str = "") -> None:
    await _go_on(ask, await ask.play(ATLANTIS, commands.Report(text, offers)), "The report is told.")


@END_PHASE.pressed
async def _end_phase(ask: Ask, year: str, phase: str) -> None:
    await _go_on(ask, await ask.play(ATLANTIS, commands.NextPhase((int(year), Phase(phase)))))


@PREVIEW.pressed
async def _preview(ask: Ask) -> None:
    sight = await ask.look(ATLANTIS, chore=Chore.PHASES)
    require_started(sight.view.phase)
    await ask.say(preview(sight))


@CLOSE_YEAR.pressed
async def _close_year(ask: Ask, year: str) -> None:
    sight = await ask.play(ATLANTIS, commands.CloseYear(int(year)))
    hold = sight.window.hold if sight.window and sight.window.hold else "The table must have its say first."
    await _go_on(ask, sight, f"Year {year} is closed." if sight.told(YearClosed) else f"Not closed yet. {plain(hold)}")


@RUN_QUIET.pressed
async def _run_quiet(ask: Ask, years: str, first: str) -> None:
    sight = await ask.play(ATLANTIS, RunQuietYears(int(years), int(first)))
    passed = f"{counted(len(sight.told(YearClosed)), 'year')} passed."
    why = next((event.stopped_by for event in sight.told(QuietYearsPassed)), "Rule on the orders, and run it again.")
    await _go_on(ask, sight, f"{passed} {plain(why)}".strip())


class PhaseCog(Cog):
    phase = app_commands.Group(name="phase", description="The phases of the year")
    year = app_commands.Group(name="year", description="The game year")

    @app_commands.command()
    @app_commands.describe(text=_TEXT)
    @answered
    async def vignette(self, ask: Ask, text: str | None = None) -> None:
        """Open the year with a few sentences of narration."""
        await _vignette(ask, text)

    @app_commands.command()
    @app_commands.describe(text=_TEXT)
    @answered
    async def report(self, ask: Ask, text: str | None = None) -> None:
        """GM: report the year's events, which opens the reflexive rolls."""
        await _report(ask, text)

    @phase.command(name="next")
    @answered
    async def next_phase(self, ask: Ask) -> None:
        """GM: end this phase now."""
        await _go_on(ask, await ask.play(ATLANTIS, commands.NextPhase()))

    @year.command()
    @answered
    async def advance(self, ask: Ask) -> None:
        """GM: see what closing the year will do, and then close it."""
        await _preview(ask)

    @year.command()
    @app_commands.describe(years=f"Up to {MOST_QUIET_YEARS}, counting what is left of this one")
    @answered
    async def quiet(self, ask: Ask, years: int) -> None:
        """GM: let years pass on standing orders, with one summary. You are shown it first."""
        sight = await ask.look(ATLANTIS, chore=Chore.PHASES)
        require_started(sight.view.phase)
        await ask.say(quiet_preview(sight, check_range(years, "The number of quiet years", 1, MOST_QUIET_YEARS)))
