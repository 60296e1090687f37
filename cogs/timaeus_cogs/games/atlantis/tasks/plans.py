"""The `/plan` commands, which make, use and pass on stored totals that add to a later roll."""

from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.games.atlantis import suggestions, when_usable
from timaeus_cogs.games.atlantis.my_turn import play_and_report
from timaeus_cogs.games.atlantis.tasks.commands import OPTIONS, SKILL, TASK
from timaeus_cogs.games.atlantis.wording.tasks.queue import progress
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_rules.atlantis.commands.tasks import plans
from timaeus_rules.atlantis.commands.tasks.requests import Attempt
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Chore, Phase

_DICE = "Like: 3d10 2d8 -1d10"


@listed(subject="Plans", chore=Chore.RULINGS)
class PlanCog(Cog, GroupCog, group_name="plan", group_description="Stored totals that add to a later roll"):
    @app_commands.command()
    @app_commands.describe(
        **OPTIONS | {"what": "What the plan is for", "dice": _DICE},
        skill=SKILL,
        destructive="It is taken from a roll, not added",
    )
    @app_commands.autocomplete(skill=suggestions.skills, pools=suggestions.pools, modifiers=suggestions.modifiers)
    @listed(when=when_usable.during(Phase.REFLEXIVE, Phase.TURNING_POINT))
    @answered
    async def make(
        self,
        request: Request,
        what: str,
        skill: str,
        dice: str,
        pools: str | None = None,
        modifiers: str | None = None,
        destructive: bool = False,
    ) -> None:
        """Ask to roll a plan. If the total stays within your skill, it is kept."""
        await play_and_report(request, plans.MakePlan(Attempt(what, dice, pools, modifiers), skill, destructive))

    @app_commands.command()
    @app_commands.describe(task=TASK, names="The plans, with commas, or none")
    @app_commands.autocomplete(task=suggestions.tasks, names=suggestions.plans)
    @listed(when=when_usable.tasks_are_open)
    @answered
    async def use(self, request: Request, task: str, names: str) -> None:
        """Choose the plans that an open task of yours uses up."""
        await play_and_report(request, plans.UsePlans(task, names))

    @app_commands.command()
    @app_commands.describe(
        task=TASK, skill="One of the two supports of the task's skill", dice=_DICE, pools=OPTIONS["pools"]
    )
    @app_commands.autocomplete(task=suggestions.tasks, skill=suggestions.skills, pools=suggestions.pools)
    @listed(when=when_usable.tasks_are_open)
    @answered
    async def instinct(self, request: Request, task: str, skill: str, dice: str, pools: str | None = None) -> None:
        """Once in an open task of yours, roll a plan that joins it."""
        await play_and_report(request, plans.RollInstinct(task, skill, Attempt("", dice, pools)))

    @app_commands.command(name="pass")
    @app_commands.describe(plan="Which", to="The character who gets it")
    @app_commands.autocomplete(plan=suggestions.plans, to=suggestions.characters)
    @listed(while_paused=False)
    @answered
    async def pass_(self, request: Request, plan: str, to: str) -> None:
        """Pass a plan to another character, if the GM allows. A destructive one is forced on them."""
        await play_and_report(request, plans.PassPlan(plan, to))

    @app_commands.command()
    @app_commands.describe(
        character="Who gets it",
        name="What it is, like: A forged map",
        value="Negative if it is destructive",
        roll_over="In place of a value: the number of one of this year's rolls",
        forced="False lets them choose when to use it",
        secret="Nobody sees it until it has joined their next roll",
        task="The one task that it joins",
    )
    @app_commands.autocomplete(character=suggestions.characters, task=suggestions.tasks)
    @listed(while_paused=False)
    @answered
    async def grant(
        self,
        request: Request,
        character: str,
        name: str,
        value: int | None = None,
        roll_over: str | None = None,
        forced: bool = True,
        secret: bool = False,
        task: str | None = None,
    ) -> None:
        """GM: give or force a plan, in the open or in secret, or roll a total over."""
        campaign = await request.play(
            ATLANTIS, plans.GrantPlan(character, name, value, roll_over, forced, secret, task)
        )
        said = "It is held in secret. `/gm queue` lists it." if secret else "Granted, and the table is told."
        await request.say(progress(campaign, said))

    @app_commands.command()
    @app_commands.describe(plan="Which", character="Whose; your active character's if left out")
    @app_commands.autocomplete(plan=suggestions.plans, character=suggestions.characters)
    @listed(while_paused=False)
    @answered
    async def drop(self, request: Request, plan: str, character: str | None = None) -> None:
        """Let a plan go. The GM can drop anyone's."""
        await request.say(
            progress(await request.play(ATLANTIS, plans.DropPlan(plan, character)), "The plan is dropped.")
        )
