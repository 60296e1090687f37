"""The `/commander` commands, and the GM's buttons and forms."""

from typing import Literal

from discord import app_commands
from discord.app_commands import Choice
from discord.ext.commands import GroupCog

from timaeus_cogs.games.cities import controls
from timaeus_cogs.games.cities.commands import suggestions, when_usable
from timaeus_cogs.games.cities.forms import fields
from timaeus_cogs.games.cities.forms.fields import MOVE_FIELDS, MOVE_KINDS, NAME_BOX, ORDINARY, SOLDIER, pick, titles
from timaeus_cogs.games.cities.my_turn import play, play_form
from timaeus_cogs.games.cities.wording.sheets import files_card
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_rules.cities.commands.fates import SetCondition, Wake
from timaeus_rules.cities.commands.finale import ENDING_LIMIT, WriteEnding
from timaeus_rules.cities.commands.gains import Grant, HandOutDespair
from timaeus_rules.cities.commands.missions import CallDowntime, EndWait
from timaeus_rules.cities.commands.moves import Attempt, CallForMove, WithdrawCall
from timaeus_rules.cities.commands.reviews import MakeOwedMove, OpenReview
from timaeus_rules.cities.commands.scenes import TELLING_LIMIT, OfferScene
from timaeus_rules.cities.commands.sheets import Honour
from timaeus_rules.cities.game import CITIES
from timaeus_rules.cities.model.endings import ENDING_NAMES, ENDINGS, TITLES
from timaeus_rules.cities.model.futures import ORDERS, Future, ending_key
from timaeus_rules.cities.model.soldiers import Condition
from timaeus_rules.cities.state import OPEN_PLAY, STORY, Mood, Outcome, Phase
from timaeus_rules.cities.views import Files, View
from timaeus_rules.core.game import require_gm
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.text import read_number
from timaeus_rules.refusal import Unchanged
from timaeus_service.core.view import CampaignView

_AWARD = "The Iron Rivet"
_HOPEFUL = "Behind the boiler, children are colouring in a map."
_DESPAIRING = "Behind the boiler, children are learning to lie still."

CALLING = Form("cities-call", "Call for a move", (SOLDIER, *MOVE_FIELDS))
SCENE = Form(
    "cities-scene",
    "One scene, told twice",
    (
        Field("hope", "With hope", TELLING_LIMIT, _HOPEFUL, long=True),
        Field("despair", "The same event, with despair", TELLING_LIMIT, _DESPAIRING, long=True),
    ),
)
GRANTING = Form(
    "cities-grant",
    "Grant Hope or Despair",
    (
        Field("mood", "Which", 10, about="At the end, the Hope in the Future Bag is weighed against its Despair."),
        Field("soldier", "To whom", NAME_BOX, about="With nobody, it goes into the bag.", required=False),
        Field("points", "How much", 4),
    ),
)
FALLING = Form(
    "cities-condition",
    "A soldier's condition",
    (
        SOLDIER,
        Field("condition", "They are now", 20, about="A dying soldier lives only if someone refuses it, for a Hope."),
    ),
)
HONOURING = Form(
    "cities-honour",
    "An honour",
    (SOLDIER, Field("award", "Award", NAME_BOX, _AWARD, "Leave it empty to promote them.", required=False)),
)
ENDING = Form(
    "cities-ending",
    "Rewrite an ending",
    (Field("text", "The ending", ENDING_LIMIT, about="Empty it for the original.", required=False, long=True),),
)


def _as_gm(campaign: CampaignView[View]) -> tuple[View, Files]:
    """Return the GM's view and files, or refuse anyone else."""
    require_gm(campaign.viewer, campaign.seats)
    assert campaign.view.files is not None
    return campaign.view, campaign.view.files


@controls.REVIEW.pressed
async def _review(request: Request, wait: str | None, outcome: str) -> None:
    await play(request, OpenReview(Outcome(outcome), int(wait) if wait else None), "The mission is over.")


@controls.DOWNTIME.pressed
async def _downtime(request: Request, wait: str) -> None:
    await play(request, CallDowntime(int(wait)), "The downtime has begun.")


@controls.END_WAIT.pressed
async def _end_wait(request: Request, wait: str | None) -> None:
    await request.answer_last()
    campaign = await request.look(CITIES)
    await play(request, EndWait(int(wait) if wait else None, campaign.not_ready))


@controls.CALL.pressed
async def _open_calling(request: Request) -> None:
    view = (await request.glance(CITIES, chore=STORY)).view
    names, stats = [each.name for each in view.soldiers.values() if each.can_be_called], suggestions.stats_in(view)
    filled = CALLING(soldier=names[0] if len(names) == 1 else None, stat=stats[0], kind=ORDINARY)
    await request.open(filled, choices={"soldier": names, "stat": stats, "kind": MOVE_KINDS})


@CALLING.submitted
async def _call(request: Request, soldier: str, **typed: str) -> None:
    await play_form(request, CallForMove(soldier, fields.read_attempt(**typed)), "They are called.")


@controls.WITHDRAW.pressed
async def _withdraw(request: Request, chosen: str) -> None:
    seat, call = map(int, chosen.split("-", 1))
    await play(request, WithdrawCall(SeatId(seat), call), "The call is taken back.")


@controls.OFFER_SCENE.pressed
async def _open_scene(request: Request, hope: str | None = None, despair: str | None = None) -> None:
    await request.rehearse(CITIES, OfferScene("…", "…"))
    await request.open(SCENE(hope=hope, despair=despair))


@SCENE.submitted
async def _offer_scene(request: Request, prompt_id: str = "", *, hope: str, despair: str) -> None:
    request.uses_prompt = prompt_id
    await play(request, OfferScene(hope, despair), "The scenes are on offer.")


@controls.GRANT.pressed
async def _open_granting(request: Request) -> None:
    view, _ = _as_gm(await request.glance(CITIES))
    await request.open(
        GRANTING(mood=Mood.HOPE.title(), points=1), choices={"mood": titles(Mood), "soldier": view.names}
    )


@GRANTING.submitted
async def _grant(request: Request, mood: str, soldier: str, points: str) -> None:
    await play(request, Grant(pick(mood, Mood), soldier, read_number(points, "A grant")), "It is granted.")


@controls.CONDITION.pressed
async def _open_falling(request: Request) -> None:
    view = (await request.glance(CITIES, chore=STORY)).view
    others = [name for name in view.names if not (view.own and view.own.soldier.name == name)]
    await request.open(FALLING(), choices={"soldier": others, "condition": titles(Condition)})


@FALLING.submitted
async def _set_condition(request: Request, soldier: str, condition: str) -> None:
    await play_form(request, SetCondition(soldier, pick(condition, Condition)), "The table is told.")


@controls.WAKE.pressed
async def _wake(request: Request, seat: str, peril: str) -> None:
    await play(request, Wake(SeatId(int(seat)), int(peril)), "They are up again.")


@controls.HONOUR.pressed
async def _open_honouring(request: Request, seat: str) -> None:
    view, _ = _as_gm(await request.glance(CITIES))
    soldier = fields.soldier_at(view, seat)
    await request.rehearse(CITIES, Honour(soldier.name, _AWARD, if_due=True))
    award = _AWARD if soldier.rank == view.settings.ranks[-1] else ""
    await request.open(HONOURING("due", soldier=soldier.name, award=award), choices={"soldier": [soldier.name]})


@HONOURING.submitted
async def _honour(request: Request, due: str = "", *, soldier: str, award: str) -> None:
    await play(request, Honour(soldier, award, if_due=bool(due)), "They are honoured.")


@controls.TOKEN.pressed
async def _token(request: Request, seat: str) -> None:
    await play(request, HandOutDespair(await fields.name_at(request, seat)), "The token is handed out.")


@controls.MOVE_MADE.pressed
async def _move_made(request: Request, owed: str | None = None) -> None:
    await play(request, MakeOwedMove(int(owed) if owed else None), "One move is struck off.")


@controls.FILES.pressed
async def _files(request: Request) -> None:
    campaign = await request.look(CITIES)
    view, files = _as_gm(campaign)
    menus = [] if view.phase is Phase.ENDED else [controls.ENDINGS.menu(campaign.id, ENDING_NAMES)]
    await request.say(files_card(view, files), *menus)


@controls.ENDINGS.pressed
async def _open_ending(request: Request, key: str) -> None:
    _, files = _as_gm(await request.glance(CITIES))
    await request.open(ENDING(key, text=files.endings.get(key, ENDINGS[key])))


@ENDING.submitted
async def _write_ending(request: Request, ending: str, text: str) -> None:
    try:
        files = (await request.play(CITIES, WriteEnding(ending, text))).view.files
    except Unchanged as unchanged:
        await request.say(str(unchanged))
        return
    is_own = files and ending in files.endings
    await request.say("It is kept, and the players see it only if it comes." if is_own else "The original is back.")


@listed(subject="The Commander")
class CommanderCog(Cog, GroupCog, group_name="commander", group_description="Fallen Cities: the GM's commands"):
    @app_commands.command()
    @app_commands.describe(outcome="How the mission went")
    @listed(when=when_usable.during(Phase.MISSION, Phase.BASE), chore=STORY)
    @answered
    async def review(self, request: Request, outcome: Literal["success", "stalemate", "failure"]) -> None:
        """GM: end the mission, and open its review."""
        await _review(request, None, outcome)

    @app_commands.command(name="next")
    @listed(when=lambda campaign: campaign.view.phase not in (Phase.SETUP, Phase.MISSION, Phase.ENDED), chore=STORY)
    @answered
    async def next_(self, request: Request) -> None:
        """GM: end this wait as its deadline would, or begin the next mission."""
        await _end_wait(request, None)

    @app_commands.command()
    @app_commands.describe(
        soldier="Who rolls",
        stat="The stat to add",
        what="What is at stake",
        modifier="Forward, ongoing and tokens are added for you",
        heroic="On 13 or more it can bring a Hope token",
    )
    @app_commands.autocomplete(soldier=suggestions.soldiers, stat=suggestions.stats)
    @listed(when=when_usable.during(*OPEN_PLAY), chore=STORY)
    @answered
    async def call(
        self, request: Request, soldier: str, stat: str, what: str = "", modifier: int = 0, heroic: bool = False
    ) -> None:
        """GM: call for a move."""
        await play(request, CallForMove(soldier, Attempt(stat, what, modifier, heroic)), "They are called.")

    @app_commands.command()
    @app_commands.describe(hope="An event, told with hope", despair="The same, told with despair")
    @listed(when=when_usable.during(*OPEN_PLAY), chore=STORY)
    @answered
    async def scene(self, request: Request, hope: str | None = None, despair: str | None = None) -> None:
        """GM: offer paired scenes. With either left out, a form."""
        if hope and despair:
            await _offer_scene(request, hope=hope, despair=despair)
        else:
            await _open_scene(request, hope, despair)

    @app_commands.command()
    @app_commands.describe(what="Which", soldier="With nobody, it goes into the bag as the table's", points="How much")
    @app_commands.autocomplete(soldier=suggestions.soldiers)
    @listed(when=when_usable.before_endgame)
    @answered
    async def grant(
        self, request: Request, what: Literal["hope", "despair"], soldier: str | None = None, points: int = 1
    ) -> None:
        """GM: grant Hope or Despair."""
        await play(request, Grant(Mood(what), soldier, points), "It is granted.")

    @app_commands.command()
    @app_commands.describe(soldier="Who gets it")
    @app_commands.autocomplete(soldier=suggestions.soldiers)
    @listed(when=when_usable.before_endgame)
    @answered
    async def token(self, request: Request, soldier: str) -> None:
        """GM: hand out the Despair token that a Hope token has earned you."""
        await play(request, HandOutDespair(soldier), "The token is handed out.")

    @app_commands.command()
    @app_commands.describe(soldier="Who", now="A dying soldier may still refuse death")
    @app_commands.autocomplete(soldier=suggestions.soldiers)
    @listed(when=when_usable.during(*OPEN_PLAY), chore=STORY)
    @answered
    async def condition(self, request: Request, soldier: str, now: Literal["standing", "unconscious", "dying"]) -> None:
        """GM: say that a soldier is down, dying, or up again."""
        await play(request, SetCondition(soldier, Condition(now)), "The table is told.")

    @app_commands.command()
    @app_commands.describe(soldier="Who", award="Leave out to promote them")
    @app_commands.autocomplete(soldier=suggestions.soldiers)
    @listed(while_paused=False)
    @answered
    async def honour(self, request: Request, soldier: str, award: str = "") -> None:
        """GM: promote a soldier, or give an award."""
        await _honour(request, soldier=soldier, award=award)

    @app_commands.command()
    @answered
    async def files(self, request: Request) -> None:
        """GM: the bag's totals, the moves that you are owed, and what profiles have found."""
        await _files(request)

    @app_commands.command()
    @app_commands.describe(future="Which of the seven", under="Who has won")
    @app_commands.choices(
        future=[Choice(name=title, value=future.value) for future, title in TITLES.items()],
        under=[Choice(name=order, value=order) for order in ORDERS],
    )
    @answered
    async def ending(self, request: Request, future: str, under: str) -> None:
        """GM: read one of the 21 endings in a form, and rewrite it if you like."""
        await _open_ending(request, ending_key(Future(future), under))
