"""Making, showing and changing characters, by form and by button."""

from dataclasses import replace

from timaeus_cogs.games.drives import controls
from timaeus_cogs.games.drives.wording.sheets import condition, numbers_explained, sheet
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import advice, bold
from timaeus_cogs.ui.widgets.buttons import MOST_OPTIONS
from timaeus_cogs.ui.widgets.cards import lines
from timaeus_cogs.ui.widgets.forms import Field, Form, spare_name
from timaeus_cogs.wording.posts import MY_TURN
from timaeus_rules.drives.commands.characters import JudgeLevel, MakeCharacter, RetireCharacter, RewriteCharacter
from timaeus_rules.drives.commands.growth import RaiseTrait, require_a_point
from timaeus_rules.drives.events import Retired, SheetShown, TraitRaised
from timaeus_rules.drives.game import DRIVES
from timaeus_rules.drives.model.characters import HIGHEST_RATING, Character, trait_budget
from timaeus_rules.drives.play.creation import DESCRIPTION_LIMIT, HIGHEST_START, TRAIT_LIMIT, write_rated
from timaeus_rules.drives.play.lookup import Who, named_character, own_character
from timaeus_rules.drives.views import View
from timaeus_rules.parsing.text import NAME_LIMIT, check_range, counted, tidy
from timaeus_rules.refusal import Refusal, Stale, Unchanged
from timaeus_service.core.view import CampaignView

_NAME = Field("name", "Name", 2 * NAME_LIMIT, "Wren")
_CLASS = Field("calling", "Class", 2 * NAME_LIMIT, "Halfling burglar", "A calling, and a race if any")
_DRIVES = Field(
    "drives",
    "Three drives, not all of one kind",
    2000,
    "Belief: Nobody is left behind\nHistory: Raised by the Tanners' Guild\nGoal: Find my brother",
    "One to a line. A Belief is a moral stance, a History a tie to something, a Goal a long-term aim",
    long=True,
)
_ATTRIBUTES = Field(
    "attributes",
    "Attributes: 10 points, 1 to 4 each",
    200,
    about="Body: exertion. Mind: logic. Perception: noticing things and lies. Heart: presence, persuasion",
)
_TRAITS = Field(
    "traits",
    "Traits and assets: 20 points, 1 to 4 each",
    3500,
    "Climbing 4, Locks 4, Knives 3, Good rope 3, Knows every fence 3, Afraid of water 3",
    "Skills, gear, spells, wealth, and flaws too. One more point for each level above 1",
    long=True,
)
CHARACTER = Form("drives-character", "Your character", (_NAME, _CLASS, _DRIVES, _ATTRIBUTES, _TRAITS))
STORY = Form(
    "drives-story",
    "Your character's story",
    (_NAME, _CLASS, _DRIVES, Field("description", "Description", 2 * DESCRIPTION_LIMIT, required=False, long=True)),
)
_RAISED = Field("trait", "Raise a trait by 1", 2 * TRAIT_LIMIT, required=False)
_NEW_TRAIT = Field("new", "Or instead start a new one, at 1", 2 * TRAIT_LIMIT, required=False)
POINT = Form("drives-point", "Spend a trait point", (_RAISED, _NEW_TRAIT))

_NAME_EXAMPLES = ("Tam", "Isolde", "Wren", "Osric", "Sedge", "Pike", "Marrow", "Bram", "Linnet", "Corvin")
_TRAIT_EXAMPLES = ("Swimming", "Riding", "Cooking", "Haggling", "Singing", "Tracking", "Sewing", "Sailing")
_EVEN_SPREAD = "Body 3, Mind 3, Perception 2, Heart 2"


def own(campaign: CampaignView[View], who: Who) -> Character:
    return own_character(campaign.view, campaign.seats, campaign.seat, who)


def menu_or_box(options: list[str]) -> list[str]:
    """Return a field's options, or none if a menu cannot hold them, so that the field becomes a box to type in."""
    return options if len(options) <= MOST_OPTIONS else []


def _drives(character: Character) -> str:
    return "\n".join(f"{drive.kind}: {drive.text}" for drive in character.drives)


async def create(request: Request, level: int, description: str | None, **parts: str | None) -> None:
    """Make a character, or open the form with what was given if any part is missing."""
    given = {name: text for name, text in parts.items() if text is not None}
    if len(given) == len(CHARACTER.fields):
        # The form has no room for a description, so with one a refusal hands back the command.
        request.typed = None if description else CHARACTER(level, **given)
        await _make(request, str(level), description=description or "", **given)
        return
    if description:
        raise Refusal("The form has no room for a description. Leave it out for now, or give every other option.")
    check_range(level, "A starting level", 1, HIGHEST_START)
    campaign = await request.glance(DRIVES)
    taken = (each.name for each in campaign.view.sheets)
    name = replace(_NAME, example=spare_name(_NAME_EXAMPLES, campaign.seat.id, taken))
    form = replace(CHARACTER, fields=(name, *CHARACTER.fields[1:]))
    await request.open(form(level, **({"attributes": _EVEN_SPREAD} | given)))


@controls.NEW_CHARACTER.pressed
async def _new(request: Request) -> None:
    await create(request, 1, None)


@controls.REDO.pressed
async def _redo(request: Request, who: str) -> None:
    campaign = await request.glance(DRIVES)
    character = own(campaign, int(who))
    if campaign.view.started:
        raise Stale("Play has begun, so the numbers stand. The GM can change one with /drives set.")
    attributes, traits = write_rated(character.attributes), write_rated(character.traits)
    story = {"name": character.name, "calling": character.calling, "drives": _drives(character)}
    await request.open(CHARACTER(character.level, character.id, **story, attributes=attributes, traits=traits))


@CHARACTER.submitted
async def _make(request: Request, level: str, replaces: str | None = None, **parts: str) -> None:
    command = MakeCharacter(level=int(level), replaces=int(replaces) if replaces else None, **parts)
    campaign = await request.play(DRIVES, command)
    shown = campaign.told(SheetShown)[-1]
    character, view = shown.character, campaign.view
    if shown.standing == "asks":
        budget = trait_budget(character.level)
        await request.say(f"{bold(character.name)}, with {budget} trait points, now waits for the GM's approval.")
        return
    others = len(view.characters_of(character.seat)) > 1
    await request.say(
        lines(
            f"{bold(character.name)} is in the story.",
            condition(character, view.settings),
            numbers_explained(view.settings),
            "Your commands now mean this character. `/drives switch` goes back to another." if others else "",
            "" if view.started else "Until the GM starts the campaign, you can redo the sheet.",
        ),
        controls.REWRITE(campaign.id, character.id, label="" if character.description else "Add a description"),
        *[controls.REDO(campaign.id, character.id)] * (not view.started),
        MY_TURN(campaign.id),
    )


@controls.APPROVE.pressed
async def _approve(request: Request, who: str) -> None:
    await request.play(DRIVES, JudgeLevel(int(who), approved=True))
    await request.say("Approved.")


@controls.TURN_DOWN.pressed
async def _turn_down(request: Request, who: str) -> None:
    await request.play(DRIVES, JudgeLevel(int(who), approved=False))
    await request.say("Turned down. Tell them what level you would allow.")


async def show(request: Request, who: Who) -> None:
    campaign = await request.look(DRIVES)
    character = own(campaign, None) if who is None else named_character(campaign.view, campaign.seats, who)
    mine = campaign.viewer and campaign.viewer.id == character.seat
    buttons = [controls.REWRITE, *[controls.SPEND_POINT] * bool(character.points), controls.RETIRE] if mine else []
    await request.say(
        sheet(character, campaign.view.settings, campaign.seats[character.seat].name),
        *(button(campaign.id, character.id) for button in buttons),
    )


@controls.SHEET.pressed
async def _sheet(request: Request, who: str) -> None:
    await show(request, int(who))


async def open_story(request: Request, who: Who) -> None:
    character = own(await request.glance(DRIVES), who)
    story = {"name": character.name, "calling": character.calling, "description": character.description}
    await request.open(STORY(character.id, drives=_drives(character), **story))


@controls.REWRITE.pressed
async def _rewrite(request: Request, who: str) -> None:
    await open_story(request, int(who))


@STORY.submitted
async def _rewritten(request: Request, who: str, **parts: str) -> None:
    try:
        await request.play(DRIVES, RewriteCharacter(int(who), **parts))
    except Unchanged as unchanged:
        await request.say(advice(str(unchanged)))
    else:
        await request.say("The sheet is changed.")


async def retire(request: Request, who: str | int) -> None:
    campaign = await request.play(DRIVES, RetireCharacter(who))
    (retired,) = campaign.told(Retired)
    await request.say(f"{bold(retired.character.name)} has left the story.", MY_TURN(campaign.id))


@controls.RETIRE.pressed
async def _retire(request: Request, who: str) -> None:
    await retire(request, int(who))


async def open_point(request: Request, who: Who) -> None:
    character = own(await request.glance(DRIVES), who)
    require_a_point(character)
    raisable = [each.name for each in character.traits if each.rating < HIGHEST_RATING]
    new = replace(_NEW_TRAIT, example=spare_name(_TRAIT_EXAMPLES, 0, character.ratings))
    fields = (_RAISED, new) if raisable else (replace(new, label="Start a new trait, at 1", required=True),)
    filled = replace(POINT, fields=fields)(character.id, trait=raisable[0] if raisable else None)
    await request.open(filled, choices={"trait": menu_or_box(raisable)})


@controls.SPEND_POINT.pressed
async def _spend(request: Request, who: str) -> None:
    await open_point(request, int(who))


@POINT.submitted
async def _spent(request: Request, who: str, *, trait: str, new: str) -> None:
    """Spend a trait point. A typed new trait wins over the menu's choice, and the warning says which gets the point."""
    if not tidy(trait + new):
        raise Refusal("Choose a trait to raise, or name a new one.")
    await raise_trait(request, RaiseTrait(tidy(new) or trait, int(who), new=bool(tidy(new))))


async def raise_trait(request: Request, command: RaiseTrait) -> None:
    campaign = await request.play(DRIVES, command)
    (raised,) = campaign.told(TraitRaised)
    character = own(campaign, raised.who)
    await request.say(
        f"{bold(raised.name)} is at {raised.rating}, with {counted(character.points, 'point')} left to spend.",
        *[controls.SPEND_POINT(campaign.id, character.id)] * bool(character.points),
    )
