"""The commands `/task`, `/action`, `/dice` and `/withdraw`, and the form for a task's scene."""

from collections.abc import Callable

import discord
from discord import app_commands
from discord.app_commands import Choice

from timaeus_cogs.games.atlantis import suggestions, when_usable
from timaeus_cogs.games.atlantis.controls import WRITE_SCENE
from timaeus_cogs.games.atlantis.lookups import still_open
from timaeus_cogs.games.atlantis.my_turn import play_and_report
from timaeus_cogs.games.atlantis.wording.tasks.queue import progress
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_rules.atlantis.actions import KINDS
from timaeus_rules.atlantis.actions.kind import ActionKind
from timaeus_rules.atlantis.commands.tasks import requests as commands
from timaeus_rules.atlantis.commands.tasks.actions import DeclareAction
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.refusal import Refusal

OPTIONS = {
    "what": "What is tried, in a sentence",
    "dice": "Like: 3d10 2d8 -1d10. Leave out to choose later",
    "pools": "Where the dice come from, with commas: year, or relevant motivations. Default: year",
    "modifiers": "With commas: other skills, helpers, Atlantis, 3 preparation, minor edge, major flaw",
}
_LATER = {
    "more": "Add up to so many of the dice that you are awarded later, if they help",
    "guess": "With more: what you think the difficulty is",
}
TASK = "Its number"
SKILL = "One of your skills or affinities"
PLANS = "Plans to use up, with commas"
_SEALED = "True keeps it a secret between you and the GM, until one of you reveals it"
WHOSE = "If not your active character"
TARGET = "What it is aimed at: a value to resist such as Ice, a colony, a name, or the numbers of actions"

SCENE = Form(
    "scene",
    "The scene",
    (
        Field(
            "scene", "What happens?", about="Empty it to delete the scene", required=False, long=True, takes_post=True
        ),
    ),
)


def kinds(wanted: Callable[[ActionKind], bool] = lambda _: True) -> list[Choice[str]]:
    return [Choice(name=f"{key}: {kind.about}", value=key) for key, kind in KINDS.items() if wanted(kind)]


@WRITE_SCENE.pressed
async def _ask_for_scene(request: Request, number: str) -> None:
    campaign = await request.glance(ATLANTIS)
    card = still_open(campaign, number)
    if card.seat != campaign.seat.id:
        raise Refusal(f"#{number} is {campaign.seats[card.seat].name}'s, and so is its scene.")
    await request.open(SCENE(number, scene=card.scene))


@SCENE.submitted
async def _write_scene(request: Request, number: str, scene: str) -> None:
    await request.play(ATLANTIS, commands.WriteScene(number, scene))
    await request.say(f"The scene is on the card of #{number}." if scene.strip() else f"#{number} has no scene now.")


@listed(subject=when_usable.TASKS, when=when_usable.tasks_are_open)
class TaskCog(Cog):
    action = app_commands.Group(name="action", description="Your character's action for the year")
    dice = app_commands.Group(name="dice", description="The dice in an open task")

    @app_commands.command()
    @app_commands.describe(
        **OPTIONS,
        skill=SKILL,
        against="The number of the task that you oppose, or of the action that you resist",
        plans=PLANS,
        character=WHOSE,
        sealed=_SEALED,
    )
    @app_commands.autocomplete(
        skill=suggestions.skills,
        plans=suggestions.plans,
        character=suggestions.characters,
        pools=suggestions.pools,
        modifiers=suggestions.modifiers,
        against=suggestions.tasks,
    )
    @listed(when=when_usable.can_act)
    @answered
    async def task(
        self,
        request: Request,
        what: str,
        skill: str,
        dice: str | None = None,
        pools: str | None = None,
        modifiers: str | None = None,
        against: str | None = None,
        plans: str | None = None,
        character: str | None = None,
        sealed: bool = False,
    ) -> None:
        """Ask for a roll. It is made once it has your dice and the GM's ruling."""
        command = commands.RequestTask(
            commands.Attempt(what, dice, pools, modifiers, plans=plans), skill, against, character, sealed
        )
        await play_and_report(request, command)

    @action.command()
    @app_commands.describe(
        **OPTIONS | _LATER,
        skill=SKILL,
        kind="other is anything that the world allows",
        target=TARGET,
        plans=PLANS,
        routine="For a minor action: keep the total for later years",
        character=WHOSE,
        scene="A short scene. The card's Scene button gives you more room",
        sealed=_SEALED,
    )
    @app_commands.choices(kind=kinds())
    @app_commands.autocomplete(
        skill=suggestions.skills,
        plans=suggestions.plans,
        character=suggestions.characters,
        pools=suggestions.pools,
        target=suggestions.targets,
        modifiers=suggestions.modifiers,
    )
    @listed(when=when_usable.can_act)
    @answered
    async def declare(
        self,
        request: Request,
        kind: str,
        what: str,
        skill: str,
        dice: str | None = None,
        pools: str | None = None,
        target: str | None = None,
        modifiers: str | None = None,
        scene: str | None = None,
        plans: str | None = None,
        routine: bool = False,
        character: str | None = None,
        more: int = 0,
        guess: int | None = None,
        sealed: bool | None = None,
    ) -> None:
        """Declare this year's action, or change it. It is rolled when the actions phase ends."""
        attempt = commands.Attempt(
            what, dice, pools, modifiers, scene, plans, commands.Later(more, guess) if more else None
        )
        await play_and_report(request, DeclareAction(kind, attempt, skill, target, routine, character, sealed))

    @dice.command(name="set")
    @app_commands.describe(task=TASK, dice="Like: 3d10 2d8 -1d10, or none", pools=OPTIONS["pools"], **_LATER)
    @app_commands.autocomplete(task=suggestions.tasks, pools=suggestions.pools)
    @answered
    async def set_dice(
        self, request: Request, task: str, dice: str, pools: str | None = None, more: int = 0, guess: int | None = None
    ) -> None:
        """Choose or change your dice, in your own task or one that your character joins."""
        await play_and_report(request, commands.SetDice(task, dice, pools, commands.Later(more, guess)))

    @dice.command(name="remove")
    @app_commands.describe(task=TASK, player="Whose dice; your own if left out")
    @app_commands.autocomplete(task=suggestions.tasks)
    @listed(while_paused=True)
    @answered
    async def remove_dice(self, request: Request, task: str, player: discord.User | None = None) -> None:
        """Take dice out of a task. Its player and the GM can take out anyone's."""
        whose = player or request.interaction.user
        await request.say(
            progress(await request.play_on(ATLANTIS, whose, lambda seat: commands.RemoveDice(task, seat)))
        )

    @app_commands.command()
    @app_commands.describe(task=TASK)
    @app_commands.autocomplete(task=suggestions.tasks)
    @listed(while_paused=True)
    @answered
    async def withdraw(self, request: Request, task: str) -> None:
        """Take back a task or action of yours that has not been rolled."""
        await play_and_report(request, commands.Withdraw(task))
