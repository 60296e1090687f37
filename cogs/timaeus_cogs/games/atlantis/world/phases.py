"""`/phase` and `/year`: moving play on, with a preview first wherever something could be lost."""

from discord import app_commands

from timaeus_cogs.games.atlantis import when_usable
from timaeus_cogs.games.atlantis.controls import CLOSE_YEAR, END_PHASE, PREVIEW, PREVIEW_QUIET, RUN_QUIET
from timaeus_cogs.games.atlantis.my_turn import go_on, play_and_say
from timaeus_cogs.games.atlantis.wording.year.previews import Foresight, foresee, foresee_quiet
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import plain
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card
from timaeus_rules.atlantis.commands.year.phases import CloseYear, NextPhase
from timaeus_rules.atlantis.commands.year.quiet import MOST_QUIET_YEARS, RunQuietYears
from timaeus_rules.atlantis.events import QuietYearsPassed, YearClosed
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Chore, Phase
from timaeus_rules.parsing.text import counted

_CHANGED = "**Nothing has been done, because this has changed since you looked.**"


def _is_unwarned(foresight: Foresight, mark: str) -> bool:
    """Say whether a step would lose something other than what its button's preview showed."""
    return bool(foresight.losses) and mark != foresight.mark


async def _show(
    request: Request, foresight: Foresight, title: str, button: Button, *arguments: int | str, again: bool
) -> None:
    """Show a preview, with the button that takes the step. It is shown `again` if an earlier one is out of date."""
    assert request.campaign is not None
    card = Card(foresight.body, title, buttons=(button(request.campaign.id, *arguments, foresight.mark),))
    await request.say(card.after(_CHANGED * again))


@END_PHASE.pressed
async def _end_phase(request: Request, year: str, phase: str, mark: str = "", *, show_first: bool = False) -> None:
    command = NextPhase((int(year), Phase(phase)))
    preview = await request.preview(ATLANTIS, command)
    if _is_unwarned(foresight := foresee(preview), mark) or show_first:
        title = f"Ending the {Phase(phase).label} of year {year}"
        await _show(request, foresight, title, END_PHASE, year, phase, again=bool(mark))
    else:
        await play_and_say(request, command, "The phase has ended.")


async def _foresee_close(request: Request, year: int) -> Foresight:
    return foresee(await request.preview(ATLANTIS, CloseYear(year)))


@PREVIEW.pressed
async def _preview_close(request: Request) -> None:
    year = (await request.look(ATLANTIS, chore=Chore.PHASES)).view.year
    await _show(request, await _foresee_close(request, year), f"Closing year {year}", CLOSE_YEAR, year, again=False)


@CLOSE_YEAR.pressed
async def _close_year(request: Request, year: str, mark: str = "") -> None:
    if _is_unwarned(foresight := await _foresee_close(request, int(year)), mark):
        await _show(request, foresight, f"Closing year {year}", CLOSE_YEAR, year, again=True)
        return
    campaign = await request.play(ATLANTIS, CloseYear(int(year)))
    closed = campaign.told(YearClosed)
    await go_on(request, campaign, f"Year {year} is {'closed' if closed else 'still open, since more has come up'}.")


async def _foresee_quiet(request: Request, years: int, first: int) -> Foresight:
    return foresee_quiet(await request.preview(ATLANTIS, RunQuietYears(years, first)))


@PREVIEW_QUIET.pressed
async def _preview_quiet(request: Request, years: int | str) -> None:
    first = (await request.look(ATLANTIS, chore=Chore.PHASES)).view.year
    foresight = await _foresee_quiet(request, int(years), first)
    await _show(request, foresight, counted(int(years), "quiet year"), RUN_QUIET, years, first, again=False)


@RUN_QUIET.pressed
async def _run_quiet(request: Request, years: str, first: str, mark: str = "") -> None:
    if _is_unwarned(foresight := await _foresee_quiet(request, int(years), int(first)), mark):
        await _show(request, foresight, counted(int(years), "quiet year"), RUN_QUIET, years, first, again=True)
        return
    campaign = await request.play(ATLANTIS, RunQuietYears(int(years), int(first)))
    passed = f"{counted(len(campaign.told(YearClosed)), 'year')} passed."
    why = next((event.stopped_by for event in campaign.told(QuietYearsPassed)), "This year needs you first.")
    await go_on(request, campaign, f"{passed} {plain(why)}".strip())


@listed(subject=when_usable.YEAR, chore=Chore.PHASES, when=when_usable.in_play)
class PhaseCog(Cog):
    phase = app_commands.Group(name="phase", description="The phases of the year")
    year = app_commands.Group(name="year", description="The game year")

    @phase.command(name="next")
    @answered
    async def next_phase(self, request: Request) -> None:
        """GM: end this phase now. If anything would be lost by that, you are shown it first."""
        campaign = await request.look(ATLANTIS, chore=Chore.PHASES)
        year, phase = campaign.view.year, campaign.view.phase
        if phase is Phase.AFTERMATH:
            await _preview_close(request)
            return
        # Unlike a button, the command names no phase, and may have been meant for one that has just ended.
        cuts_short = phase in (Phase.ACTIONS, Phase.TURNING_POINT) and bool(campaign.not_ready)
        await _end_phase(request, str(year), phase, show_first=cuts_short)

    @year.command()
    @answered
    async def advance(self, request: Request) -> None:
        """GM: see what closing the year will do, and then close it."""
        await _preview_close(request)

    @year.command()
    @app_commands.describe(years=f"Up to {MOST_QUIET_YEARS}, counting what is left of this one")
    @answered
    async def quiet(self, request: Request, years: int) -> None:
        """GM: let years pass on standing orders, with one summary. You are shown it first."""
        await _preview_quiet(request, years)
