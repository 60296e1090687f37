"""The forms of a turning point: its stake, the rolls that it calls for, and its outcome."""

from dataclasses import replace
from functools import partial

from timaeus_cogs.games.atlantis.controls import CALL_FOR_ROLL, SET_STAKE, TELL_OUTCOME, TELL_RESULT
from timaeus_cogs.games.atlantis.my_turn import go_on
from timaeus_cogs.games.atlantis.wording.tasks.queue import endings
from timaeus_cogs.games.atlantis.world.narration import OFFERS, REPORT, narrate
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import quoted
from timaeus_cogs.ui.widgets.buttons import MOST_OPTIONS
from timaeus_cogs.ui.widgets.cards import lines
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_rules.atlantis.commands.tasks.challenges import CHALLENGE_LIMIT, OfferRoll
from timaeus_rules.atlantis.commands.year import phases
from timaeus_rules.atlantis.events import Narrated
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.views import View
from timaeus_rules.core.game import require_gm
from timaeus_rules.parsing.text import read_number
from timaeus_service.core.view import CampaignView

EFFECTS = "Ice: +5; Atlantis: potency -3"
_NONE_PREPARED = ("", "")
_KEPT = "Secret, and not applied until you tell the outcome."
_AT_STAKE = Field("text", "What is at stake?", phases.STAKE_LIMIT, long=True, takes_post=True)
_PREPARED = (
    replace(OFFERS, label="Rolls on offer in the turning point"),
    Field("won", "Effects if it is won", phases.STAKE_LIMIT, "Assault: -5", _KEPT, required=False),
    Field("lost", "Effects if it is lost", phases.STAKE_LIMIT, EFFECTS, _KEPT, required=False),
)
STAKE = Form("stake", "The turning point", (_AT_STAKE, *_PREPARED))
REPORT_AND_STAKE = Form(
    "report-and-stake",
    "A year with a turning point",
    (replace(REPORT.fields[0], name="report"), replace(_AT_STAKE, takes_post=False), *_PREPARED),
)
OUTCOME = Form(
    "outcome",
    "The turning point",
    (
        Field("text", "How did it come out?", phases.STAKE_LIMIT, long=True, takes_post=True),
        Field(
            "effects",
            "What does it change?",
            1000,
            EFFECTS,
            "Anything that /gm set can. To end a life, write a name and then “: life dead”.",
            required=False,
            long=True,
        ),
    ),
)


CHALLENGE = Form(
    "challenge",
    "Call for a roll",
    (
        Field("what", "What must be done?", CHALLENGE_LIMIT, "Hold the gate"),
        Field("difficulty", "Difficulty", 4, "10", "Secret. For a feat, 5 is moderate and 10 hard."),
        Field(
            "skills",
            "Which skills fit?",
            400,
            about="With commas. Any other counts half. Leave it empty for all.",
            required=False,
        ),
        Field(
            "characters",
            "Who must roll?",
            1000,
            about="Leave it empty for everyone.",
            required=False,
            long=True,
            most=MOST_OPTIONS,
        ),
    ),
)


@CALL_FOR_ROLL.pressed
async def ask_for_challenge(request: Request, *prompt_id: str, **filled: str) -> None:
    campaign = await request.glance(ATLANTIS)
    require_gm(campaign.viewer, campaign.seats)
    played = [sheet.name for sheet in campaign.view.sheets if sheet.seat is not None]
    await request.open(CHALLENGE(*prompt_id, **filled), choices={"characters": played})


@CHALLENGE.submitted
async def _challenge(
    request: Request, prompt_id: str = "", *, what: str, difficulty: str, skills: str, characters: str
) -> None:
    request.uses_prompt = prompt_id
    command = OfferRoll(what, read_number(difficulty, "A difficulty"), skills, characters=characters)
    await go_on(request, await request.play(ATLANTIS, command), "The roll is called for.")


@SET_STAKE.pressed
async def ask_for_stake(request: Request, text: str | None = None) -> None:
    if text is not None:
        request.typed = STAKE(text=text)
        await _announce(request, phases.SetStake(text))
        return
    campaign = await request.rehearse(ATLANTIS, phases.SetStake("…"))
    form = STAKE if campaign.seat.gm else replace(STAKE, fields=(_AT_STAKE,))
    won, lost = campaign.view.effects.get(campaign.view.year, _NONE_PREPARED)
    await request.open(form(text=campaign.view.stake, won=won, lost=lost))


async def _announce(request: Request, command: phases.SetStake | phases.Report) -> None:
    campaign = await request.play(ATLANTIS, command)
    announced = "The stake is announced. The turning point follows the actions, and `/gm stake text:none` withdraws it."
    await go_on(request, campaign, announced if campaign.view.stake else "The stake is withdrawn.")


@STAKE.submitted
@REPORT_AND_STAKE.submitted
async def _set_stake(
    request: Request, prompt_id: str = "", *, report: str | None = None, text: str, offers: str, won: str, lost: str
) -> None:
    request.uses_prompt, stake = prompt_id, phases.SetStake(text, offers=offers, effects=(won, lost))
    await _announce(request, stake if report is None else phases.Report(report, stake=stake))


@TELL_OUTCOME.pressed
async def ask_for_outcome(
    request: Request, in_year: int | str | None = None, text: str | None = None, effects: str = ""
) -> None:
    number = None if in_year is None else int(in_year)

    def so_far(view: View) -> str:
        return view.stake_outcome if number in (None, view.year) else ""

    def at_stake(campaign: CampaignView[View]) -> str:
        view = campaign.view
        return lines("**At stake**", quoted(view.stake)) if view.stake and number in (None, view.year) else ""

    command, arguments = partial(phases.TellOutcome, year=number), () if number is None else (number,)
    await narrate(request, OUTCOME, text, command, so_far, arguments, at_stake, effects=effects)


@TELL_RESULT.pressed
async def _ask_for_result(request: Request, in_year: str, result: str) -> None:
    """Open the outcome's form with the effects that were prepared for that result."""
    view = (await request.glance(ATLANTIS)).view
    is_told = int(in_year) == view.year and view.stake_outcome
    won, lost = _NONE_PREPARED if is_told else view.effects.get(int(in_year), _NONE_PREPARED)
    await ask_for_outcome(request, in_year, effects=lost if result == "lost" else won)


@OUTCOME.submitted
async def _tell_outcome(request: Request, in_year: str = "", *, text: str, effects: str = "") -> None:
    campaign = await request.play(ATLANTIS, phases.TellOutcome(text, effects, int(in_year) if in_year else None))
    told = f"The outcome of year {campaign.told(Narrated)[0].year}'s turning point is told."
    await go_on(request, campaign, lines(told, endings(campaign)))
