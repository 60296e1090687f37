"""The `/motivation` commands, and the form that announces a motivation."""

from dataclasses import replace

from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.games.atlantis import suggestions, when_usable
from timaeus_cogs.games.atlantis.controls import ADD_MOTIVATION
from timaeus_cogs.games.atlantis.lookups import active_sheet
from timaeus_cogs.games.atlantis.my_turn import my_turn
from timaeus_cogs.games.atlantis.wording.tasks.dice import pool_detail, starting_dice
from timaeus_cogs.games.atlantis.wording.tasks.queue import endings, progress
from timaeus_cogs.ui.emojis import typed_emoji
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import bold
from timaeus_cogs.ui.widgets.cards import lines, paragraphs
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_cogs.wording.posts import MY_TURN
from timaeus_rules.atlantis.characters.kings import KINGS
from timaeus_rules.atlantis.commands.characters.motivations import (
    MOTIVATION_NAME_LIMIT,
    AddMotivation,
    EditMotivation,
    RetireMotivation,
)
from timaeus_rules.atlantis.events import PoolChanged
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.views import PoolView, View
from timaeus_rules.parsing.emojis import identity
from timaeus_rules.parsing.text import fold, read_number
from timaeus_rules.refusal import Refusal
from timaeus_service.core.view import CampaignView

_SPARE_NAMES = ("Stop the ice", "Protect my family", "Be remembered", "Find a new home", "Learn the truth")
_SPARE_EMOJIS = "⭐🔥🌊💛🌿🌙🔱🦉"

MOTIVATION = Form(
    "motivation",
    "A motivation",
    (
        Field("name", "What drives them?", MOTIVATION_NAME_LIMIT, about="A goal, a love, a fear or a vow."),
        Field("emoji", "Its emoji", 64, about="Others react to your posts with it, to give it dice."),
        Field("dice", "Starting dice", 6, "0", "They serve the rolls where it matters. The rest keep.", required=False),
    ),
)
"""The form's argument is the key of the ready-made king whose suggestions it offers, if any."""


def _changed_pool(campaign: CampaignView[View]) -> PoolView:
    return campaign.told(PoolChanged)[-1].pool


def _described(pool: PoolView) -> str:
    return lines(pool_detail(pool), f"Others give it dice by reacting to your posts with {pool.emoji}.")


def _dice_left(campaign: CampaignView[View]) -> int:
    """Return how many starting dice the viewer's character has yet to give to a motivation."""
    sheet = active_sheet(campaign)
    return sheet.starting_dice if sheet else 0


def _standing(campaign: CampaignView[View]) -> str:
    pool, left = _changed_pool(campaign), _dice_left(campaign)
    return lines(
        _described(pool),
        "`/pyramid build` stacks counters into a pyramid, which has smaller dice." if pool.pool.counters else "",
        f"{starting_dice(left)} left, for another motivation or `/motivation edit`." if left else "",
        endings(campaign),
    )


@ADD_MOTIVATION.pressed
async def _open_form(request: Request, key: str = "") -> None:
    """Open the form with a king's suggestions. If the button names no king, find one by the sheet's unedited notes."""
    campaign = await request.glance(ATLANTIS)
    sheet, player = campaign.view.sheet_of(campaign.seat.id), campaign.view.players[campaign.seat.id]
    if sheet is None and not campaign.seat.gm:
        raise Refusal("You have no character. Make one with /character create, or take one up with /character play.")
    king = KINGS.get(key) or next((each for each in KINGS.values() if sheet and each.line in sheet.notes), None)
    names = {fold(each.name) for each in (*player.motivations, *player.retired)}
    used = set(map(identity, (*campaign.view.settings.award_emojis, *(each.emoji for each in player.motivations))))
    # Someone who rewrote the first suggestion has turned it down, so each is offered only in its own turn.
    drives = king.drives[len(sheet.motivations) :] if king and sheet else ()
    drives = tuple(each for each in drives if fold(each.name) not in names)
    emojis = (each for each in (*(drive.emoji for drive in drives[:1]), *_SPARE_EMOJIS) if identity(each) not in used)
    left = _dice_left(campaign)
    filled = MOTIVATION(
        king.key if king else "",
        name=drives[0].name if drives else None,
        emoji=next(emojis, None),
        dice=left - left // 2 if len(drives) > 1 else left,
    )
    intro = f"{bold(sheet.name)} has **{starting_dice(left)}** left." if sheet else ""
    hint = next((each for each in _SPARE_NAMES if fold(each) not in names), None)
    fields = tuple(replace(each, example=hint) if each.name == "name" else each for each in MOTIVATION.fields)
    await request.open(replace(filled, form=replace(MOTIVATION, fields=fields)), intro)


@MOTIVATION.submitted
async def _announce(request: Request, key: str = "", *, name: str, emoji: str, dice: str) -> None:
    number = read_number(dice, "The starting dice") if dice.strip() else 0
    campaign = await request.play(ATLANTIS, AddMotivation(name, await typed_emoji(request, emoji), number))
    pool = _changed_pool(campaign)
    is_first = len(campaign.view.players[campaign.seat.id].motivations) == 1
    news = lines(
        _described(pool),
        "You can roll counters as they are, or stack them in a **pyramid**, which turns some into smaller dice that "
        "are easier to aim." * bool(is_first and pool.pool.counters),
    )
    if left := _dice_left(campaign):
        another = ADD_MOTIVATION(campaign.id, key, label="Add another motivation")
        rest = f"{starting_dice(left)} left, for another motivation now or later."
        await request.say(paragraphs(news, rest), another, MY_TURN(campaign.id, highlighted=False))
    else:
        steps = my_turn(campaign)
        await request.say(paragraphs(news, steps.body), *steps.buttons)


@listed(subject=when_usable.CHARACTERS)
class MotivationCog(Cog, GroupCog, group_name="motivation", group_description="What drives your character"):
    @app_commands.command()
    @app_commands.describe(
        name="Your character's or your own, like: Stop the ice",
        emoji="The reaction that gives it a die",
        dice="How many of your starting dice it gets",
    )
    @answered
    async def add(self, request: Request, name: str, emoji: str, dice: int = 0) -> None:
        """Announce a motivation, or as GM an issue."""
        emoji = await typed_emoji(request, emoji)
        await request.say(_standing(await request.play(ATLANTIS, AddMotivation(name, emoji, dice))))

    @app_commands.command()
    @app_commands.describe(
        motivation="Which one", name="A new name", emoji="A new emoji", dice="Starting dice to add to it"
    )
    @app_commands.autocomplete(motivation=suggestions.motivations)
    @answered
    async def edit(
        self, request: Request, motivation: str, name: str | None = None, emoji: str | None = None, dice: int = 0
    ) -> None:
        """Rename a motivation, change its emoji, or give it starting dice."""
        emoji = emoji and await typed_emoji(request, emoji)
        await request.say(_standing(await request.play(ATLANTIS, EditMotivation(motivation, name, emoji, dice))))

    @app_commands.command()
    @app_commands.describe(motivation="Which one")
    @app_commands.autocomplete(motivation=suggestions.motivations)
    @answered
    async def retire(self, request: Request, motivation: str) -> None:
        """Put a motivation aside, with its dice."""
        campaign = await request.play(ATLANTIS, RetireMotivation(motivation))
        await request.say(
            progress(campaign, "Retired. Announce it again under the same name, and its dice come back too.")
        )
