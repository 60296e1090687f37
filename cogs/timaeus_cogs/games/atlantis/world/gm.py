"""The `/gm` commands, with which the GM rules on tasks, sets the stake and corrects sheets."""

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext.commands import GroupCog

from timaeus_cogs.commands.story.briefing import show_briefing
from timaeus_cogs.games.atlantis import suggestions, when_usable
from timaeus_cogs.games.atlantis.my_turn import play_and_report
from timaeus_cogs.games.atlantis.tasks.commands import OPTIONS, TASK
from timaeus_cogs.games.atlantis.tasks.rulings import allow
from timaeus_cogs.games.atlantis.wording.tasks.queue import progress, queue
from timaeus_cogs.games.atlantis.world.stakes import EFFECTS, ask_for_outcome, ask_for_stake
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import bold, plain
from timaeus_rules.atlantis.characters.people import ADULT
from timaeus_rules.atlantis.characters.skill_kinds import Mark
from timaeus_rules.atlantis.commands import world
from timaeus_rules.atlantis.commands.characters import cast, sheets
from timaeus_rules.atlantis.commands.characters.skill_kinds import MarkSubject
from timaeus_rules.atlantis.commands.tasks import requests, rulings
from timaeus_rules.atlantis.commands.tasks.challenges import OfferRoll
from timaeus_rules.atlantis.commands.year import phases
from timaeus_rules.atlantis.events import SheetChanged
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import Chore, Phase
from timaeus_rules.atlantis.tasks.task import Ending
from timaeus_rules.atlantis.world.headlines import headline
from timaeus_rules.atlantis.world.notices import Notice
from timaeus_rules.parsing.text import listing, read_number
from timaeus_service.games.atlantis.revealing_difficulties import Reveal

_ADD = "Modifiers to add, with commas: drama, marginal, major flaw, statist Priests 40, physical decline"
_STRIKE = "Modifiers to strike, with commas. Striking decline waives it for this roll"
_AHEAD = "A later year, until which it stays secret"
_DECISIONS: dict[str, rulings.Decision] = {
    "success": Ending.GRANTED,
    "failure": Ending.DENIED,
    "refuse": Ending.REFUSED,
}


@listed(subject="Rulings", gm=True, chore=Chore.RULINGS)
class GmCog(Cog, GroupCog, group_name="gm", group_description="For the GM"):
    @app_commands.command()
    @listed(subject=when_usable.YEAR, chore=None, when=when_usable.in_play, while_paused=True)
    @answered
    async def briefing(self, request: Request) -> None:
        """Open your year: what the Engine did, three things that could happen, and when the Fall will come."""
        await request.look(ATLANTIS)
        await show_briefing(request)

    @app_commands.command(name="queue")
    @answered
    async def queue_(self, request: Request) -> None:
        """The tasks that wait for your ruling, and the difficulties that you have set."""
        await request.say(queue(await request.look(ATLANTIS, chore=Chore.RULINGS)))

    @app_commands.command()
    @app_commands.describe(
        task=TASK,
        difficulty="0 (automatic) to 150. For a project 10 is moderate and 20 hard; for a feat, 5 and 10",
        add=_ADD,
        strike=_STRIKE,
        secret="False shows the difficulty to the table",
        minor="For an action of kind other: True keeps a success as a routine, which serves in later years",
    )
    @app_commands.autocomplete(task=suggestions.tasks, add=suggestions.modifiers, strike=suggestions.modifiers)
    @listed(when=when_usable.tasks_are_open)
    @answered
    async def rule(
        self,
        request: Request,
        task: str,
        difficulty: int,
        add: str | None = None,
        strike: str | None = None,
        secret: bool = True,
        minor: bool | None = None,
    ) -> None:
        """Set a task's difficulty."""
        command = rulings.Rule(task, difficulty, add, strike, secret, minor=minor)
        await play_and_report(request, command)

    @app_commands.command(name="allow")
    @app_commands.describe(task=TASK)
    @app_commands.autocomplete(task=suggestions.tasks)
    @listed(when=when_usable.tasks_are_open)
    @answered
    async def allow_(self, request: Request, task: str) -> None:
        """Let the modifiers stand in a task that has its difficulty from the rules."""
        await allow(request, task)

    @app_commands.command()
    @app_commands.describe(subject="A skill or affinity", kind="What it is at this table")
    @app_commands.choices(kind=[Choice(name=mark.value, value=mark.value) for mark in Mark])
    @app_commands.autocomplete(subject=suggestions.any_skills)
    @listed(subject=when_usable.CORRECTIONS, chore=Chore.CORRECTIONS)
    @answered
    async def mark(self, request: Request, subject: str, kind: str) -> None:
        """Say whether a subject is physical or mental, or whether it is magic that fades after the Fall."""
        campaign = await request.play(ATLANTIS, MarkSubject(subject, Mark(kind)))
        await request.say(plain(headline(campaign.told(Notice)[0].news, campaign.seats)))

    @app_commands.command()
    @app_commands.describe(
        task=TASK,
        add=_ADD,
        strike=_STRIKE,
        skill="Another of the character's skills; for a statist, routine or not routine",
    )
    @app_commands.autocomplete(
        task=suggestions.tasks, add=suggestions.modifiers, strike=suggestions.modifiers, skill=suggestions.any_skills
    )
    @listed(when=when_usable.tasks_are_open)
    @answered
    async def amend(
        self, request: Request, task: str, add: str | None = None, strike: str | None = None, skill: str | None = None
    ) -> None:
        """Change a task's modifiers or skill, without ruling on it."""
        await play_and_report(request, rulings.Amend(task, add, strike, skill))

    @app_commands.command()
    @app_commands.describe(
        task=TASK,
        outcome="A refused action can be declared afresh. unresisted lets an assassination go ahead",
        reason="Shown to all who can see the task",
    )
    @app_commands.choices(outcome=[Choice(name=name, value=name) for name in (*_DECISIONS, "unresisted")])
    @app_commands.autocomplete(task=suggestions.tasks)
    @listed(when=when_usable.tasks_are_open)
    @answered
    async def decide(self, request: Request, task: str, outcome: str, reason: str | None = None) -> None:
        """End a task with no roll and no dice spent."""
        decision = _DECISIONS.get(outcome)
        command = rulings.Decide(task, decision, reason) if decision else rulings.WaiveResistance(task)
        await play_and_report(request, command)

    @app_commands.command()
    @app_commands.describe(
        **OPTIONS,
        who="Who rolls, like: The raiders",
        skill="Their skill",
        against="The task that they oppose",
    )
    @app_commands.autocomplete(pools=suggestions.pools, against=suggestions.tasks)
    @listed(subject=when_usable.WORLD, chore=Chore.STATISTS, when=when_usable.in_play)
    @answered
    async def roll(
        self,
        request: Request,
        who: str,
        what: str,
        skill: int,
        dice: str | None = None,
        pools: str | None = None,
        modifiers: str | None = None,
        against: str | None = None,
    ) -> None:
        """Roll for someone who has no sheet. Your dice come back to you."""
        command = requests.RequestGmTask(requests.Attempt(what, dice, pools, modifiers), who, skill, against)
        await play_and_report(request, command)

    @app_commands.command()
    @app_commands.describe(text="Leave out to get a form", in_year=_AHEAD)
    @app_commands.rename(in_year="year")
    @listed(subject=when_usable.YEAR, chore=Chore.STAKES, when=when_usable.in_play)
    @answered
    async def stake(self, request: Request, text: str | None = None, in_year: int | None = None) -> None:
        """Give a year a turning point, by announcing what is at stake."""
        if in_year is None:
            await ask_for_stake(request, text)
        else:
            await request.say(queue(await request.play(ATLANTIS, phases.SetStake(text or "", in_year))))

    @app_commands.command()
    @app_commands.describe(
        what="What anyone may try, like: Keep your footing on the ice. none takes back the year's",
        difficulty="Secret. For a feat, 5 is moderate and 10 hard",
        skills="Those that fit, with commas. Any other counts half",
        support="False leaves everyone without the support of their city",
        characters="Who must roll, with commas, if not everyone",
        in_year=_AHEAD,
    )
    @app_commands.rename(in_year="year")
    @app_commands.autocomplete(skills=suggestions.several_skills, characters=suggestions.several_characters)
    @listed(subject=when_usable.YEAR, chore=None, when=when_usable.in_play)
    @answered
    async def challenge(
        self,
        request: Request,
        what: str,
        difficulty: int | None = None,
        skills: str | None = None,
        in_year: int | None = None,
        support: bool = True,
        characters: str | None = None,
    ) -> None:
        """Offer a roll that is made on the spot: a reflexive one, or one in a turning point."""
        command = OfferRoll(what, difficulty, skills, in_year, support, characters)
        await request.say(queue(await request.play(ATLANTIS, command)))

    @app_commands.command()
    @app_commands.describe(
        text="Leave out to get a form", effects=f"Like: {EFFECTS}", in_year="An earlier year that closed without one"
    )
    @app_commands.rename(in_year="year")
    @listed(subject=when_usable.YEAR, chore=Chore.STAKES, when=when_usable.outcome_is_due)
    @answered
    async def outcome(
        self, request: Request, text: str | None = None, effects: str = "", in_year: int | None = None
    ) -> None:
        """Tell how the turning point came out, and apply what it changes."""
        await ask_for_outcome(request, in_year, text, effects)

    @app_commands.command()
    @app_commands.describe(player="Who writes it")
    @listed(subject=when_usable.YEAR, chore=Chore.REPORT, while_paused=False)
    @answered
    async def narrator(self, request: Request, player: discord.User) -> None:
        """Give a player the next vignette."""
        await request.play_on(ATLANTIS, player, phases.NameNarrator)
        await request.say(f"The next vignette goes to {bold(player.display_name)}.")

    @app_commands.command()
    @app_commands.describe(
        character="Whose sheet",
        skills="New levels for some; 0 drops a skill",
        affinities="New levels for some, or all three afresh",
        heritage="Percent Atlantean, together with all the affinities",
        age="A new age",
        name="A new name",
        physical_decline="The penalty on physical tasks",
        mental_decline="The penalty on mental tasks",
    )
    @app_commands.autocomplete(character=suggestions.characters)
    @listed(subject=when_usable.CORRECTIONS, chore=Chore.CORRECTIONS)
    @answered
    async def correct(
        self,
        request: Request,
        character: str,
        skills: str | None = None,
        affinities: str | None = None,
        heritage: int | None = None,
        age: int | None = None,
        name: str | None = None,
        physical_decline: int | None = None,
        mental_decline: int | None = None,
    ) -> None:
        """Correct a character's sheet, in the open."""
        edit = sheets.Edit(name=name, age=age, affinities=affinities, skills=skills, heritage=heritage)
        campaign = await request.play(
            ATLANTIS, sheets.CorrectCharacter(character, edit, physical_decline, mental_decline)
        )
        changes = plain(listing(campaign.told(SheetChanged)[0].changes))
        await request.say(progress(campaign, f"Corrected, and the table is told: {changes}."))

    @app_commands.command()
    @app_commands.describe(task="The number of one that is over")
    @listed(chore=None)
    @answered
    async def reveal(self, request: Request, task: str) -> None:
        """Show the table the difficulty that a task had, with any change of ruling."""
        await request.manage(Reveal(read_number(task.replace("#", ""), "A task's number")))
        await request.say("Revealed.")

    @app_commands.command(name="allow-young")
    @app_commands.describe(player="Who may")
    @listed(subject=when_usable.CORRECTIONS, chore=None)
    @answered
    async def allow_young(self, request: Request, player: discord.User) -> None:
        """Let a player make a character under 20."""
        await request.play_on(ATLANTIS, player, sheets.AllowYoungCharacter)
        await request.say(f"{bold(player.display_name)} may play a character under {ADULT}.")

    @app_commands.command(name="set")
    @app_commands.describe(
        subject="A character, statist, pool, player, assumption or Engine value, or world",
        fact="Which of its facts, like: life, place, potency, fall",
        to="The new value. +2 or -2 changes a number by that much",
    )
    @app_commands.autocomplete(subject=suggestions.subjects, fact=suggestions.facts)
    @listed(subject=when_usable.CORRECTIONS, chore=Chore.CORRECTIONS)
    @answered
    async def set_(self, request: Request, subject: str, fact: str, to: str) -> None:
        """Correct any number or fact, in the open. It is also how a forfeit life ends."""
        campaign = await request.play(ATLANTIS, world.SetFact(subject, fact, to))
        await request.say(progress(campaign, plain(headline(campaign.told(Notice)[0].news, campaign.seats))))

    @app_commands.command()
    @app_commands.describe(
        task=TASK,
        difficulty="Of the whole. Each half gets nine tenths",
        second="What the second task tries",
        character="Who tries it, if someone else",
        skill="With what, if another",
    )
    @app_commands.autocomplete(task=suggestions.tasks, character=suggestions.characters, skill=suggestions.any_skills)
    @listed(when=when_usable.during(Phase.TURNING_POINT))
    @answered
    async def split(
        self,
        request: Request,
        task: str,
        difficulty: int,
        second: str,
        character: str | None = None,
        skill: str | None = None,
    ) -> None:
        """In a turning point, split a task into two."""
        await play_and_report(request, rulings.Split(task, difficulty, second, character, skill))

    @app_commands.command(name="local-shift")
    @app_commands.describe(task=TASK)
    @app_commands.autocomplete(task=suggestions.tasks)
    @listed(when=when_usable.during(Phase.TURNING_POINT))
    @answered
    async def local_shift(self, request: Request, task: str) -> None:
        """In a turning point, let a task be a local paradigm shift, at difficulty 50."""
        await play_and_report(request, rulings.AllowLocalShift(task))

    @app_commands.command(name="past-aging")
    @app_commands.describe(character="A new character over 60")
    @app_commands.autocomplete(character=suggestions.characters)
    @listed(subject=when_usable.CORRECTIONS, chore=Chore.CORRECTIONS, while_paused=False)
    @answered
    async def past_aging(self, request: Request, character: str) -> None:
        """Judge a new character's aging for each year from 50 on."""
        campaign = await request.play(ATLANTIS, cast.JudgePastAging(character))
        await request.say(progress(campaign, "Those years are judged, and the table is told what they cost."))
