"""The buttons for taking up an heir, and for keeping a child at school."""

from timaeus_cogs.games.atlantis.characters.fates import offered_duty
from timaeus_cogs.games.atlantis.controls import SCHOOL_CHILD, TAKE_UP
from timaeus_cogs.games.atlantis.lookups import sheet_named
from timaeus_cogs.games.atlantis.my_turn import go_on
from timaeus_cogs.games.atlantis.tasks.picker import POOLS, pools_for, ticked
from timaeus_cogs.games.atlantis.wording.tasks.orders import order_line
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold, plain
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_rules.atlantis.actions import SCHOOL
from timaeus_rules.atlantis.characters.abilities import NO_SKILL
from timaeus_rules.atlantis.characters.people import COURSES, Schooling
from timaeus_rules.atlantis.commands.characters.cast import PlayCharacter
from timaeus_rules.atlantis.commands.tasks.orders import SetOrder, Terms
from timaeus_rules.atlantis.events import ProposalShown
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.year import duties
from timaeus_rules.parsing.text import read_number

_USUAL_CAP = 3

SCHOOLING = Form(
    "schooling",
    "A standing order for schooling",
    (Field("cap", "At most how many of your dice a year?", 3), Field("years", "For how many years?", 3), POOLS),
)


async def take_up(request: Request, name: str) -> None:
    campaign = await request.play(ATLANTIS, PlayCharacter(name))
    if asked := [event for event in campaign.told(ProposalShown) if event.awaited]:
        guardian = plain(campaign.seats[asked[0].awaited[0]].name)
        said = f"{guardian} looks after {bold(asked[0].who)}, and has been asked. You will be pinged with the answer."
    else:
        said = f"You now play {bold(campaign.view.players[campaign.seat.id].active or name)}."
    await go_on(request, campaign, said)


@TAKE_UP.pressed
async def _take_up(request: Request, character: str) -> None:
    await take_up(request, (await offered_duty(request, duties.TakeUp, character)).name)


@SCHOOL_CHILD.pressed
async def _ask_for_terms(request: Request, character: str) -> None:
    campaign = await request.glance(ATLANTIS)
    name = (await offered_duty(request, duties.SchoolChild, character)).name
    done = sheet_named(campaign.view, name).school_years
    filled = SCHOOLING(
        character, cap=_USUAL_CAP, years=COURSES[Schooling.ATLANTEAN].years - done, pools=ticked(campaign, name)
    )
    intro = (
        f"Each year I roll for {bold(name)} with your dice. The total must reach the number of the school year, which "
        f"is {done + 1} next, without passing their age. A young child does best with small dice from a pyramid."
    )
    await request.open(filled, intro, {"pools": pools_for(campaign, name)})


@SCHOOLING.submitted
async def _school(request: Request, character: str, cap: str, years: str, pools: str) -> None:
    name = (await offered_duty(request, duties.SchoolChild, character)).name
    terms, span = Terms(read_number(cap, "The number of dice"), pools), read_number(years, "The number of years")
    campaign = await request.play(ATLANTIS, SetOrder(SCHOOL.key, "Go to school", NO_SKILL, terms, span, character=name))
    await go_on(request, campaign, f"{bold(name)} has a standing order: {order_line(campaign.view.orders[name])}")
