"""The buttons and forms for enlisting and for keeping a sheet."""

from dataclasses import replace

from timaeus_cogs.games.cities import controls
from timaeus_cogs.games.cities.forms.fields import NAME_BOX, SOLDIER, pick, titles
from timaeus_cogs.games.cities.my_turn import play_form
from timaeus_cogs.games.cities.wording.sheets import sheet
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold
from timaeus_cogs.ui.widgets.cards import lines
from timaeus_cogs.ui.widgets.forms import Field, Form, spare_name
from timaeus_cogs.wording.posts import MY_TURN
from timaeus_rules.cities.commands.sheets import FACTS, NOTES_LIMIT, EditSheet, Enlist, SetFact
from timaeus_rules.cities.game import CITIES
from timaeus_rules.cities.model.dossiers import Side
from timaeus_rules.cities.state import OPEN_PLAY
from timaeus_rules.cities.views import Own, View
from timaeus_rules.parsing.names import find
from timaeus_rules.refusal import Refusal
from timaeus_service.core.view import CampaignView

_WISH = Field("wish", "Your wish", 20, about="Nobody sees it before the EndGame, and it cannot be changed.")
_PUBLIC = "The whole table can read these notes, so keep your wish and your Loyalty out of them."
_WISHES = (
    "When the story ends, the squad splits between **Revolution** against the City and loyal **Citizenship**. "
    "Your envelope holds the one that you wish for."
)
_NAME = Field("name", "Your soldier's name", NAME_BOX)
_EXAMPLES = ("Remy", "Perrine", "Odile", "Bastien", "Mirabel", "Luc", "Iris", "Noel", "Gaspard", "Colette")
_NUMBERS = tuple(fact for fact in FACTS if fact != "name")
ENLISTING = Form("cities-enlist", "Enlist", (_NAME, _WISH))
EDITING = Form(
    "cities-edit",
    "Stats and notes",
    (
        Field(
            "stats", "Stats", 600, about="The whole table sees these. From -3 to +3. A new name adds a stat.", long=True
        ),
        Field("notes", "Notes", 2 * NOTES_LIMIT, "Contacts, debts, obligations", _PUBLIC, required=False, long=True),
    ),
)
SETTING = Form(
    "cities-set",
    "Change a sheet",
    (
        SOLDIER,
        Field("what", "What", 40),
        Field("to", "To", 1000, "+2", "For a count, 3 sets it and +2 or -1 moves it."),
    ),
)


def own_in(campaign: CampaignView[View]) -> Own:
    """Return the viewer's soldier and secrets, or refuse someone who has none."""
    if campaign.view.own is None:
        advice = "The Commander has none." if campaign.seat.gm else "Enlist one with /cities soldier."
        raise Refusal(f"You have no soldier. {advice}")
    return campaign.view.own


@controls.ENLIST.pressed
async def _open_enlisting(request: Request) -> None:
    campaign = await request.glance(CITIES)
    own = campaign.view.own
    if campaign.seat.gm or (own and own.wish):
        raise Refusal("You have no envelope to seal. /me shows what you can do.")
    name = replace(_NAME, example=spare_name(_EXAMPLES, campaign.seat.id, campaign.view.names))
    form = replace(ENLISTING, fields=(name, _WISH))
    await request.open(form(name=own and own.soldier.name), _WISHES, choices={"wish": titles(Side)})


@ENLISTING.submitted
async def enlist(request: Request, name: str, wish: str) -> None:
    campaign = await request.play(CITIES, Enlist(name, pick(wish, Side)))
    own = own_in(campaign)
    await request.say(
        lines(
            f"You are {bold(f'{own.soldier.rank} {own.soldier.name}')}, and your envelope is sealed.",
            f"🔒 Your Loyalty is **{own.loyalty}**. It runs from 1, for revolution, to 12, for the City.",
            "Nobody else sees either, not even the GM, and you may lie about both.",
            "Your stats and notes are different: the whole table can read those.",
        ),
        controls.EDIT_SHEET(campaign.id),
        MY_TURN(campaign.id),
    )


@controls.SHEET.pressed
async def show_sheet(request: Request, name: str | None = None) -> None:
    campaign = await request.look(CITIES)
    view = campaign.view
    if name is None and campaign.seat.gm:
        raise Refusal("Say whose sheet, with the option soldier. /campaign status shows the whole squad.")
    named = {each.name: each for each in view.soldiers.values()}
    soldier = find(name, named, "There is no soldier") if name else own_in(campaign).soldier
    mine = view.own and view.own.soldier is soldier and not view.endgame
    buttons = [button(campaign.id) for button in (controls.SET_FACT, controls.EDIT_SHEET) if mine]
    if mine and view.phase in OPEN_PLAY:
        buttons.append(controls.EXIT(campaign.id))
    await request.say(sheet(soldier, view), *buttons)


@controls.EDIT_SHEET.pressed
async def open_editing(request: Request) -> None:
    soldier = own_in(await request.glance(CITIES)).soldier
    stats = ", ".join(f"{stat} {value}" for stat, value in soldier.stats.items())
    await request.open(EDITING(stats=stats, notes=soldier.notes))


@EDITING.submitted
async def _edit(request: Request, stats: str, notes: str) -> None:
    await play_form(request, EditSheet(stats, notes), "Your sheet is changed.")


@controls.SET_FACT.pressed
async def _open_setting(request: Request) -> None:
    campaign = await request.glance(CITIES)
    names = campaign.view.names if campaign.seat.gm else [own_in(campaign).soldier.name]
    filled = SETTING(soldier=names[0] if len(names) == 1 else None, what=_NUMBERS[0])
    await request.open(filled, choices={"soldier": names, "what": _NUMBERS})


@SETTING.submitted
async def _set_fact(request: Request, soldier: str, what: str, to: str) -> None:
    await play_form(request, SetFact(what, to, soldier), "The sheet is changed.")
