"""The GM's forms and buttons: calls, effects, training, chapters and hooks."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from timaeus_cogs.games.drives import controls
from timaeus_cogs.games.drives.forms.checks import LIST_LIMIT, MODIFIER
from timaeus_cogs.games.drives.forms.sheets import menu_or_box
from timaeus_cogs.games.drives.lookups import in_charge_of
from timaeus_cogs.games.drives.wording.sheets import condition, drive_line
from timaeus_cogs.ui.request import Request
from timaeus_cogs.ui.text.markup import bold, clip, plain, when
from timaeus_cogs.ui.widgets.buttons import MOST_OPTIONS
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_cogs.ui.widgets.forms import Field, Filled, Form
from timaeus_cogs.wording.my_turn import BRIEFING
from timaeus_cogs.wording.posts import MY_TURN
from timaeus_rules.core.game import require_gm
from timaeus_rules.drives.commands.calls import CallForCheck, ResolveCall
from timaeus_rules.drives.commands.growth import EndTraining, GiveExperience, RewardDeed
from timaeus_rules.drives.commands.table import TITLE_LIMIT, BeginChapter, EndStory, UseHook
from timaeus_rules.drives.events import CallShown, CheckRolled, ExperienceGiven, PointsGiven
from timaeus_rules.drives.game import DRIVES
from timaeus_rules.drives.model.characters import Character
from timaeus_rules.drives.play.attempts import WHAT_LIMIT, Attempt
from timaeus_rules.drives.play.lookup import named_character, present_characters, require_started
from timaeus_rules.drives.state import STORY
from timaeus_rules.drives.views import View
from timaeus_rules.parsing.text import NAME_LIMIT, counted, read_number
from timaeus_rules.refusal import Stale
from timaeus_service.core.view import CampaignView

CALL = Form(
    "drives-call",
    "Call for a check",
    (
        Field("what", "What must they do?", 2 * WHAT_LIMIT, "Keep your feet as the deck tilts"),
        Field("uses", "What is rolled?", LIST_LIMIT, "Body", "Attributes or traits, with commas. Players can add more"),
        Field("characters", "Who?", LIST_LIMIT, about="Leave it empty for all here", required=False, most=MOST_OPTIONS),
        MODIFIER,
        Field("against", "A trait that works against them", LIST_LIMIT, required=False),
    ),
)
WHO = Field("character", "Who?", 2 * NAME_LIMIT)
_WHY = Field("why", "What for?", 2 * WHAT_LIMIT, "Bringing her brother home", required=False)
EXPERIENCE = Form(
    "drives-xp",
    "Give experience",
    (WHO, Field("amount", "How much?", 6, "25", "Level 2 takes 50, and each level 20 more than the last"), _WHY),
)
DEED = Form("drives-deed", "Reward a deed", (WHO, Field("amount", "Trait points", 3, "1"), _WHY))
ENDING = Form(
    "drives-end",
    "End the story",
    (Field("text", "How it ends", about="The table is told", required=False, long=True, takes_post=True),),
)
CHAPTER = Form(
    "drives-chapter",
    "A new chapter",
    (
        Field("title", "Title", 2 * TITLE_LIMIT, "The drowned bell", required=False),
        Field("text", "How it opens", required=False, long=True, takes_post=True),
    ),
)


@controls.NEW_CALL.pressed
async def open_call(request: Request, *prompt_id: str, called: str = "", **typed: str | None) -> None:
    campaign = await request.glance(DRIVES, chore=STORY)
    require_started(campaign.view)
    names = [each.name for each in present_characters(campaign.view, campaign.seats)]
    # Names that were typed stay in a box, since a menu would drop one that is misspelt, and call everyone.
    menu = [] if typed.get("characters") else menu_or_box(names)
    typed["characters"] = typed.get("characters") or called or None
    await request.open(CALL(*prompt_id, **typed), choices={"characters": menu})


@CALL.submitted
async def call(request: Request, *prompt_id: str, characters: str, **typed: str) -> None:
    request.uses_prompt = "".join(prompt_id)
    request.typed = CALL(*prompt_id, characters=", ".join(characters.splitlines()), **typed)
    campaign = await request.play(DRIVES, CallForCheck(Attempt(**typed), characters))
    await request.say(call_receipt(campaign))


def call_receipt(campaign: CampaignView[View]) -> str:
    """Tell the GM what becomes of the call that they have just made."""
    call = campaign.told(CallShown)[-1].call
    if not call.waiting:
        return "Rolled at once, since nobody whom you called is here to answer."
    if call.room.is_secret:
        return "Called, in private. It has no deadline, and **My turn** lets you roll for whoever does not answer."
    return f"Called. What is unanswered is rolled {when(campaign.due_at)}." if campaign.due_at else "Called."


@controls.RESOLVE.pressed
async def _resolve(request: Request, which: str) -> None:
    await resolve(request, int(which))


async def resolve(request: Request, which: str | int | None) -> None:
    campaign = await request.play(DRIVES, ResolveCall(which))
    await request.say(f"{counted(len(campaign.told(CheckRolled)), 'check')} rolled as called.")


async def open_about(
    request: Request,
    campaign: CampaignView[View],
    filled: Filled,
    fits: Callable[[View, Character], bool] = lambda view, character: True,
    **menus: Sequence[str],
) -> None:
    """Open a form of the GM's, with a menu of the characters for whom it will work."""
    require_started(campaign.view)
    names = [each.name for each in in_charge_of(campaign) if fits(campaign.view, each)]
    if not names:
        raise Stale("There is no character now for whom that would work. /me shows what you can do.")
    if len(names) == 1:
        filled = replace(filled, values={**filled.values, WHO.name: names[0]})
    await request.open(filled, choices={WHO.name: menu_or_box(names), **menus})


@controls.EXPERIENCE.pressed
async def _open_experience(request: Request) -> None:
    await open_about(request, await request.glance(DRIVES, chore=STORY), EXPERIENCE())


@EXPERIENCE.submitted
async def _give_experience(request: Request, *, character: str, amount: str, why: str) -> None:
    campaign = await request.look(DRIVES)
    seat = named_character(campaign.view, campaign.seats, character).seat
    command = GiveExperience(seat, read_number(amount, "Experience"), why, who=character)
    await tell_growth(request, await request.play(DRIVES, command))


@controls.DEED.pressed
async def _open_deed(request: Request) -> None:
    await open_about(request, await request.glance(DRIVES, chore=STORY), DEED(amount=1))


@DEED.submitted
async def _reward_deed(request: Request, *, character: str, amount: str, why: str) -> None:
    command = RewardDeed(character, why, read_number(amount, "Trait points"))
    await tell_growth(request, await request.play(DRIVES, command))


async def tell_growth(request: Request, campaign: CampaignView[View]) -> None:
    (character,) = (each.character for each in campaign.events if isinstance(each, ExperienceGiven | PointsGiven))
    await request.say(lines("The table is told.", bold(character.name), condition(character, campaign.view.settings)))


@controls.TRAINED.pressed
async def _trained(request: Request, who: str) -> None:
    await tell_growth(request, await request.play(DRIVES, EndTraining(int(who))))


@controls.NEW_CHAPTER.pressed
async def open_chapter(request: Request) -> None:
    campaign = await request.rehearse(DRIVES, BeginChapter())
    await request.open(CHAPTER(campaign.view.chapter))


@CHAPTER.submitted
async def begin_chapter(
    request: Request, after: str | None = None, prompt_id: str = "", *drive: str, title: str, text: str
) -> None:
    request.uses_prompt = prompt_id
    hook = UseHook(*map(int, drive)) if drive else None
    campaign = await request.play(DRIVES, BeginChapter(title, text, int(after) if after else None, hook))
    await request.say(
        f"It is chapter {campaign.view.chapter}, with a new board.", *[BRIEFING(campaign.id)] * campaign.seat.gm
    )


@controls.END_STORY.pressed
async def open_ending(request: Request) -> None:
    await request.rehearse(DRIVES, EndStory())
    await request.open(ENDING())


@ENDING.submitted
async def end_story(request: Request, *, text: str) -> None:
    campaign = await request.play(DRIVES, EndStory(text))
    await request.say("The story has ended, and the table is told.", MY_TURN(campaign.id))


def _hooks(campaign: CampaignView[View]) -> Card:
    """Return a card of everyone's drives. Whoever has waited longest for a drive to come up is first."""
    view = campaign.view

    def entry(character: Character) -> str:
        seat = campaign.seats[character.seat]
        return lines(
            f"{bold(character.name)} ({plain(seat.name)}{', away' * seat.away}) · {plain(character.calling)}",
            *(
                drive_line(drive) + (f" · *chapter {chapter}*" if chapter else "")
                for drive, chapter in zip(character.drives, view.last_hooked(character), strict=True)
            ),
        )

    cast = sorted(present_characters(view, campaign.seats), key=lambda each: max(view.last_hooked(each)))
    if not cast:
        return Card("Nobody has a character yet. Their drives will be here.", "Hooks")
    options = {
        f"{each.id}-{index}": clip(f"{each.name}: {drive.text}", 100)
        for each in cast
        for index, drive in enumerate(each.drives)
    }
    note = "Your job is to bring these into the story. Note each when you do, and whoever has waited longest is first."
    return Card(paragraphs(note, *map(entry, cast)), "Hooks", buttons=(controls.USE_HOOK.menu(campaign.id, options),))


@controls.HOOKS.pressed
async def show_hooks(request: Request) -> None:
    campaign = await request.look(DRIVES)
    require_gm(campaign.viewer, campaign.seats)
    await request.say(_hooks(campaign))


@controls.USE_HOOK.pressed
async def _use_hook(request: Request, chosen: str) -> None:
    who, drive = map(int, chosen.split("-"))
    await request.say(_hooks(await request.play(DRIVES, UseHook(who, drive))))
