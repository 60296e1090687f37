"""The `/drives` commands. Discord gives a group one owner, so all are here, and their forms are in other modules."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import autocomplete, describe, rename
from discord.ext.commands import GroupCog

from timaeus_cogs.games.drives.commands import suggestions, when_usable
from timaeus_cogs.games.drives.forms import checks, gm, harm, sheets
from timaeus_cogs.games.drives.wording.checks import VERDICTS, result, toss
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import plain
from timaeus_cogs.ui.widgets.cards import Card, paragraphs
from timaeus_rules.drives import events
from timaeus_rules.drives.commands.calls import AnswerCall, WithdrawCall
from timaeus_rules.drives.commands.characters import RewriteCharacter, SetNumber, SwitchCharacter
from timaeus_rules.drives.commands.checks import RollCheck, RollInSecret, StrikeClaim, Toss
from timaeus_rules.drives.commands.growth import EndTraining, GiveExperience, RaiseTrait, RewardDeed
from timaeus_rules.drives.commands.harm import DealHarm, Heal, NameEffect
from timaeus_rules.drives.game import DRIVES
from timaeus_rules.drives.play.attempts import Attempt
from timaeus_rules.drives.settings import Growth
from timaeus_rules.drives.state import STORY, DrivesCommand

_UNSEEN = "Only a GM can see this, now or in `/log`."
_WHOSE = "Whose, if not your own"
_NEW = "True if it is a new trait, however like an old one"
_DICE = {
    "uses": "The attributes and traits that help, like: Climbing, Body",
    "what": "What is tried",
    "modifier": "Like -1 for every target, or Climbing +1 for one",
    "against": "A trait that works against it",
}
_LUCK = "Luck to spend: 2, or Climbing 1, Body 1"
_TRAITS = {"uses": suggestions.USES, "against": suggestions.AGAINST}


async def _play(request: Request, command: DrivesCommand) -> None:
    await request.play(DRIVES, command)
    await request.say("Done, and the table is told.")


@listed(subject="Characters")
class DrivesCog(Cog, GroupCog, group_name="drives", group_description="The game Drives and Traits"):
    @app_commands.command()
    @rename(calling="class")
    @describe(
        name="What they are called",
        calling="A calling, and a race if any",
        drives="Belief: ...; History: ...; Goal: ...",
        attributes="10 points, like: Body 3, Mind 3, Perception 2, Heart 2",
        traits="20 points, 1 to 4 each, like: Climbing 4, Good rope 2, ...",
        level="Each above 1 adds a trait point. After the start, the GM approves it",
        description="A few lines about them",
    )
    @answered
    async def character(
        self,
        request: Request,
        name: str | None = None,
        calling: str | None = None,
        drives: str | None = None,
        attributes: str | None = None,
        traits: str | None = None,
        level: int = 1,
        description: str | None = None,
    ) -> None:
        """Make a character. Leave anything out, and you get a form."""
        await sheets.create(
            request, level, description, name=name, calling=calling, drives=drives, attributes=attributes, traits=traits
        )

    @app_commands.command()
    @describe(character=_WHOSE)
    @autocomplete(character=suggestions.ANYONE)
    @answered
    async def sheet(self, request: Request, character: str | None = None) -> None:
        """Anyone's sheet."""
        await sheets.show(request, character)

    @app_commands.command()
    @rename(calling="class")
    @describe(
        name="A new name", calling="A new class", drives="All three", description="A new description", character=_WHOSE
    )
    @autocomplete(character=suggestions.OWN)
    @answered
    async def rewrite(
        self,
        request: Request,
        name: str | None = None,
        calling: str | None = None,
        drives: str | None = None,
        description: str | None = None,
        character: str | None = None,
    ) -> None:
        """Change a name, class, drives or description. With none of them, a form."""
        command = RewriteCharacter(character, name, calling, drives, description)
        if command == RewriteCharacter(character):
            await sheets.open_story(request, character)
        else:
            await _play(request, command)

    @app_commands.command()
    @describe(character="Another of yours")
    @autocomplete(character=suggestions.OWN)
    @answered
    async def switch(self, request: Request, character: str) -> None:
        """Choose which of your characters your commands mean."""
        await _play(request, SwitchCharacter(character))

    @app_commands.command()
    @describe(character="Who")
    @autocomplete(character=suggestions.OWN)
    @answered
    async def retire(self, request: Request, character: str) -> None:
        """Take a character out of the story. You are asked first."""
        await sheets.retire(request, character)

    @app_commands.command(name="raise")
    @describe(trait="One to raise by 1, or a new one", new=_NEW, character=_WHOSE)
    @autocomplete(trait=suggestions.RAISABLE, character=suggestions.OWN)
    @listed(when=when_usable.has_a_point, while_paused=True)
    @answered
    async def raise_(
        self, request: Request, trait: str | None = None, new: bool = False, character: str | None = None
    ) -> None:
        """Spend a trait point."""
        if trait is None:
            await sheets.open_point(request, character)
        else:
            await sheets.raise_trait(request, RaiseTrait(trait, character, new))

    @app_commands.command()
    @describe(**_DICE, luck=_LUCK, character=_WHOSE)
    @autocomplete(**_TRAITS, character=suggestions.OWN)
    @listed(subject=when_usable.CHECKS, when=when_usable.in_play)
    @answered
    async def check(
        self,
        request: Request,
        uses: str | None = None,
        what: str = "",
        modifier: str = "",
        against: str = "",
        luck: str = "",
        character: str | None = None,
    ) -> None:
        """Roll a check at once. Without uses, a form and the odds first."""
        attempt = Attempt(uses or "", what, modifier, against, luck)
        if uses:
            await checks.roll(request, RollCheck(attempt, character))
        else:
            await checks.open_check(request, character, attempt)

    @app_commands.command()
    @describe(**_DICE, luck=_LUCK, character=_WHOSE)
    @autocomplete(**_TRAITS, character=suggestions.OWN)
    @listed(subject=when_usable.CHECKS)
    @answered
    async def odds(
        self,
        request: Request,
        uses: str,
        what: str = "",
        modifier: str = "",
        against: str = "",
        luck: str = "",
        character: str | None = None,
    ) -> None:
        """The exact odds of a check, with a button to roll it."""
        await checks.show_odds(request, character, Attempt(uses, what, modifier, against, luck))

    @app_commands.command()
    @describe(uses="What else helps", against=_DICE["against"], luck=_LUCK, call="Which, if not the oldest")
    @autocomplete(**_TRAITS, call=suggestions.CALL)
    @listed(subject=when_usable.CHECKS, when=when_usable.calls_are_open)
    @answered
    async def answer(
        self, request: Request, uses: str = "", against: str = "", luck: str = "", call: str | None = None
    ) -> None:
        """Roll the check that the GM has called for."""
        await checks.roll(request, AnswerCall(call, Attempt(uses, against=against, luck=luck)))

    @app_commands.command()
    @describe(**_DICE, characters="Who, with commas, if not all here")
    @autocomplete(**_TRAITS, characters=suggestions.SEVERAL)
    @listed(subject=when_usable.CHECKS, when=when_usable.in_play, chore=STORY)
    @answered
    async def call(
        self,
        request: Request,
        what: str = "",
        uses: str = "",
        characters: str = "",
        modifier: str = "",
        against: str = "",
    ) -> None:
        """GM: call for a check, which each answers with one button. Without what and uses, a form."""
        proceed = gm.call if what and uses else gm.open_call
        await proceed(request, what=what, uses=uses, characters=characters, modifier=modifier, against=against)

    @app_commands.command()
    @describe(call="Which, if not all")
    @autocomplete(call=suggestions.CALL)
    @listed(subject=when_usable.CHECKS, when=when_usable.calls_are_open, chore=STORY)
    @answered
    async def resolve(self, request: Request, call: str | None = None) -> None:
        """GM: stop waiting, and roll what is unanswered as it was called."""
        await gm.resolve(request, call)

    @app_commands.command()
    @describe(call="Which")
    @autocomplete(call=suggestions.CALL)
    @listed(subject=when_usable.CHECKS, when=when_usable.calls_are_open, chore=STORY, while_paused=True)
    @answered
    async def withdraw(self, request: Request, call: str) -> None:
        """GM: take back a call. What has been rolled stands."""
        await request.play(DRIVES, WithdrawCall(call))
        await request.say("Withdrawn, and its card says so.")

    @app_commands.command()
    @describe(**_DICE, character="For whom")
    @autocomplete(**_TRAITS, character=suggestions.ANYONE)
    @listed(subject=when_usable.CHECKS, when=when_usable.in_play)
    @answered
    async def secret(
        self, request: Request, character: str, uses: str, what: str = "", modifier: str = "", against: str = ""
    ) -> None:
        """GM: roll for a character, leaving no trace that a player can see."""
        campaign = await request.play(DRIVES, RollInSecret(Attempt(uses, what, modifier, against), character))
        check = campaign.told(events.SecretlyRolled)[0].check
        title, colour = f"🤫 {plain(check.who)}, in secret", VERDICTS[check.verdict].colour
        await request.say(Card(paragraphs(result(check), _UNSEEN), title, colour))

    @app_commands.command()
    @describe(thing="Which", what="What it decides", secret="True keeps it from the players")
    @listed(subject=when_usable.CHECKS, while_paused=False)
    @answered
    async def toss(self, request: Request, thing: Literal["coin", "d20"], what: str = "", secret: bool = False) -> None:
        """GM: flip a coin or roll a d20."""
        campaign = await request.play(DRIVES, Toss(thing, what, secret))
        await request.say(paragraphs(toss(campaign.told(events.Tossed)[0]), _UNSEEN * secret))

    @app_commands.command()
    @describe(check="Its number; in a private scene, who rolled it", trait="The one that does not fit")
    @autocomplete(check=suggestions.CHECK, trait=suggestions.CLAIM)
    @listed(subject=when_usable.CHECKS, while_paused=False)
    @answered
    async def strike(self, request: Request, check: str, trait: str) -> None:
        """GM: strike a trait out of a check, with its die and its luck."""
        await _play(request, StrikeClaim(check, trait))

    @app_commands.command()
    @describe(
        character="Who",
        amount="With hit points: how many",
        attribute="With saves: which is rolled",
        what="What happens",
        modifier="With saves: like -1",
    )
    @autocomplete(character=suggestions.ANYONE, attribute=suggestions.ATTRIBUTE)
    @listed(subject=when_usable.HARM, when=when_usable.in_play, chore=STORY)
    @answered
    async def harm(
        self,
        request: Request,
        character: str,
        amount: int | None = None,
        attribute: str | None = None,
        what: str = "",
        modifier: str = "",
    ) -> None:
        """GM: deal hit points of harm, call for a save, or tell it, as this table plays."""
        await harm.play(request, DealHarm(character, amount, attribute, what, modifier))

    @app_commands.command()
    @describe(character="Who", effect="Like: a broken arm. none lets a failed save pass")
    @autocomplete(character=suggestions.ANYONE)
    @listed(subject=when_usable.HARM, when=when_usable.in_play, chore=STORY)
    @answered
    async def effect(self, request: Request, character: str, effect: str) -> None:
        """GM: put what someone suffers on their sheet."""
        await harm.play(request, NameEffect(character, effect))

    @app_commands.command()
    @describe(character="Who", amount="Hit points", effect="One to lift")
    @autocomplete(character=suggestions.ANYONE, effect=suggestions.EFFECT)
    @listed(subject=when_usable.HARM, chore=STORY, while_paused=False)
    @answered
    async def heal(
        self, request: Request, character: str, amount: int | None = None, effect: str | None = None
    ) -> None:
        """GM: heal hit points or lift an effect. With neither, heal everything."""
        await harm.play(request, Heal(character, amount, effect))

    @app_commands.command()
    @describe(
        player="Whose character",
        amount="How much",
        why="What for",
        training="Whether a new level's point waits for training",
        character="Which, if not the one that they play now",
    )
    @autocomplete(character=suggestions.ANYONE)
    @listed(subject=when_usable.GROWTH, when=when_usable.growing_by(Growth.LEVELS), chore=STORY)
    @answered
    async def xp(
        self,
        request: Request,
        player: discord.User,
        amount: int,
        why: str = "",
        training: bool | None = None,
        character: str | None = None,
    ) -> None:
        """GM: give experience."""
        campaign = await request.play_on(
            DRIVES, player, lambda seat: GiveExperience(seat, amount, why, training, character)
        )
        await gm.tell_growth(request, campaign)

    @app_commands.command()
    @describe(character="Who")
    @autocomplete(character=suggestions.ANYONE)
    @listed(subject=when_usable.GROWTH, when=when_usable.growing_by(Growth.LEVELS), chore=STORY)
    @answered
    async def trained(self, request: Request, character: str) -> None:
        """GM: say that training is done, which frees its trait points."""
        await gm.tell_growth(request, await request.play(DRIVES, EndTraining(character)))

    @app_commands.command()
    @describe(character="Who", deed="What they did", points="How many, if not 1")
    @autocomplete(character=suggestions.ANYONE)
    @listed(subject=when_usable.GROWTH, when=when_usable.growing_by(Growth.DEEDS), chore=STORY)
    @answered
    async def deed(self, request: Request, character: str, deed: str = "", points: int = 1) -> None:
        """GM: grant trait points for a deed, at a table that grows by deeds."""
        await gm.tell_growth(request, await request.play(DRIVES, RewardDeed(character, deed, points)))

    @app_commands.command(name="set")
    @describe(character="Whose", what="A rating, a new trait, luck, trait points or maximum HP", to="0 removes a trait")
    @describe(new=_NEW)
    @autocomplete(character=suggestions.ANYONE, what=suggestions.NUMBER)
    @answered
    async def set_(self, request: Request, character: str, what: str, to: int, new: bool = False) -> None:
        """GM: set a number on a sheet, as when gear is found or lost."""
        await _play(request, SetNumber(character, what, to, new))

    @app_commands.command()
    @listed(subject=when_usable.STORY)
    @answered
    async def hooks(self, request: Request) -> None:
        """GM: everyone's drives, and when each last came into the story."""
        await gm.show_hooks(request)

    @app_commands.command()
    @describe(title="What it is called", text="How it opens")
    @listed(subject=when_usable.STORY, when=lambda campaign: campaign.view.started, chore=STORY)
    @answered
    async def chapter(self, request: Request, title: str = "", text: str = "") -> None:
        """GM: begin a new chapter, which brings the board down the channel. With no options, a form."""
        await (gm.begin_chapter(request, title=title, text=text) if title or text else gm.open_chapter(request))

    @app_commands.command()
    @describe(text="How it ends")
    @listed(subject=when_usable.STORY, when=when_usable.in_play, chore=STORY)
    @answered
    async def end(self, request: Request, text: str = "") -> None:
        """GM: end the story. With no text, a form."""
        await (gm.end_story(request, text=text) if text else gm.open_ending(request))
