"""The briefing's way on through the story's arc: a colony, the Dawn and the ending."""

from discord import ButtonStyle

from timaeus_cogs.commands.story.briefing import name_from_deck
from timaeus_cogs.games.atlantis.controls import PROPOSE_ENDING
from timaeus_cogs.games.atlantis.lookups import colonies_of, has_open_proposal
from timaeus_cogs.games.atlantis.my_turn import go_on
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import plain
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import Card
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_rules.atlantis.characters.people import CITY_NAME
from timaeus_rules.atlantis.commands.engine import BeginDawn
from timaeus_rules.atlantis.commands.tasks.statists import AddStatist
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Chore
from timaeus_rules.atlantis.views import View
from timaeus_rules.atlantis.year.pacing import Course, course_after_the_fall
from timaeus_rules.parsing.text import NAME_LIMIT, listing, read_number
from timaeus_rules.refusal import Stale
from timaeus_service.core.view import CampaignView

ADD_COLONY = Button("add-colony", "Add a colony")
BEGIN_DAWN = Button("begin-dawn", "Begin the Dawn…")
DAWN_WITH = Button("dawn-with", "Begin it", ButtonStyle.primary)
COLONY = Form(
    "colony",
    "A colony",
    (
        Field("name", "What is it called?", NAME_LIMIT),
        Field("potency", "Its potency", 3, about="Atlantis began at 100. A colony that a king founds has about 20."),
    ),
)

_TIME_FOR_A_COLONY = 40
"""The city's potency from which the briefing asks where its people will go."""
_FAILING = 6
_MODELS = {
    "egypt": ("Build Egypt", "The players raise a new nation by their actions, and its Culture and Religion follow."),
    "isolation": ("Hide away", "The players raise their Isolation, to keep what is left of Atlantis from the world."),
    "none": ("No new Engine", "The story goes on with nothing new to measure."),
}


async def what_comes_next(request: Request, campaign: CampaignView[View]) -> Card:
    view, colonies = campaign.view, colonies_of(campaign.view)
    add_colony = () if colonies else (ADD_COLONY(campaign.id),)
    course = course_after_the_fall(view.arc, view.year, campaign.schedule)
    is_due = course in (Course.DAWN_IS_DUE, Course.END_IS_DUE)
    way_on = (PROPOSE_ENDING if view.arc.dawn else BEGIN_DAWN)(campaign.id, highlighted=is_due)
    failing = listing(each.name for each in view.statists if each.name in colonies and each.potency <= _FAILING)
    warning = (
        failing and f"⚠️ Decrement has all but worn away {plain(failing)}, unless someone resists it or a stake helps."
    )
    if view.arc.dawn:
        return Card(
            "🌅 Nothing drives the Dawn but the characters. Ask each player what mark they hope to leave on the world, "
            "and propose the ending once those hopes are met or dashed.",
            buttons=() if has_open_proposal(campaign) or campaign.paused else (way_on,),
        ).after(warning)
    if view.arc.fall:
        homes = f"What is left of it is in {plain(listing(colonies))}." if colonies else "It has left no colony."
        if colonies and (lost := listing(each.name for each in view.sheets if each.place not in colonies)):
            homes += f" There is shelter there for {plain(lost)}, by a button on their **My turn**."
        return Card(
            f"🌊 Atlantis {view.arc.fall.told}. {homes} Once the survivors have stopped running and want to build, "
            "begin the Dawn, which is the story's last part.",
            buttons=add_colony if campaign.paused else (*add_colony, way_on),
        ).after(warning)
    if add_colony and any(each.name == CITY_NAME and each.potency <= _TIME_FOR_A_COLONY for each in view.statists):
        return Card(
            "⛵ There is no colony to flee to when Atlantis falls. Remind the players of the action **Found colony**, "
            "or let some other king have founded one.",
            buttons=add_colony,
        )
    return Card(warning)


@ADD_COLONY.pressed
async def _ask_for_colony(request: Request) -> None:
    campaign = await request.glance(ATLANTIS, chore=Chore.STATISTS)
    await request.open(COLONY(name=name_from_deck(request, campaign, "colony_name"), potency=15))


@COLONY.submitted
async def _add_colony(request: Request, name: str, potency: str) -> None:
    campaign = await request.play(ATLANTIS, AddStatist(name, "colony", read_number(potency, "Potency")))
    await go_on(request, campaign, "The colony is founded, and the table is told.")


@BEGIN_DAWN.pressed
async def _ask_for_model(request: Request) -> None:
    campaign = await request.look(ATLANTIS, chore=Chore.ENGINE)
    ways = "\n".join(f"**{label}.** {about}" for label, about in _MODELS.values())
    buttons = tuple(DAWN_WITH(campaign.id, key, label=label) for key, (label, _) in _MODELS.items())
    await request.say(Card(f"Choose what is nearest to the characters' aims.\n\n{ways}", "The Dawn", buttons=buttons))


@DAWN_WITH.pressed
async def _begin_dawn(request: Request, model: str) -> None:
    if (await request.look(ATLANTIS, chore=Chore.ENGINE)).view.arc.dawn:
        raise Stale("The Dawn has begun already. /engine show has its values.")
    await go_on(request, await request.play(ATLANTIS, BeginDawn(model)), "The Dawn has begun.")
