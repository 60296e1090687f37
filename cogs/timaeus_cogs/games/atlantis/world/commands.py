"""The `/world` commands, and the buttons for proposals and eulogies."""

from typing import Literal

from discord import app_commands
from discord.ext.commands import GroupCog

from timaeus_cogs.games.atlantis import controls, suggestions, when_usable
from timaeus_cogs.games.atlantis.controls import AGREE, CARRY, OBJECT, PROPOSE_ENDING
from timaeus_cogs.games.atlantis.my_turn import go_on
from timaeus_cogs.games.atlantis.world import pages
from timaeus_cogs.games.atlantis.world.narration import narrate
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.text.markup import plain
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_rules.atlantis.commands.world import Answer, Assume, Propose, TellEulogy
from timaeus_rules.atlantis.events import ProposalShown
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.atlantis.state import AtlantisCommand, Chore, Motion, Phase
from timaeus_rules.parsing.text import listing

EULOGY = Form(
    "eulogy", "A eulogy for the world", (Field("text", "What should be remembered?", long=True, takes_post=True),)
)


async def _answer(request: Request, command: AtlantisCommand, said: str) -> None:
    campaign = await request.play(ATLANTIS, command)
    last = campaign.told(ProposalShown)[-1]
    waiting = listing(plain(campaign.seats[seat].name) for seat in last.awaited)
    standing = {"open": f"The proposal now waits for {waiting}.", "carried": "The proposal is carried."}
    await go_on(request, campaign, f"{said} {standing.get(last.standing, 'That ends the proposal.')}")


@AGREE.pressed
async def _agree(request: Request, proposal: str) -> None:
    await _answer(request, Answer(int(proposal), "agree"), "You agree.")


@OBJECT.pressed
async def _object(request: Request, proposal: str) -> None:
    await _answer(request, Answer(int(proposal), "object"), "You object.")


@CARRY.pressed
async def _carry(request: Request, proposal: str) -> None:
    await _answer(request, Answer(int(proposal), "carry"), "The table is told that you did not wait.")


@PROPOSE_ENDING.pressed
async def _propose_ending(request: Request) -> None:
    await _answer(request, Propose(Motion.END), "The table is asked whether the story should end here.")


@controls.EULOGY.pressed
async def _eulogy(request: Request, text: str | None = None) -> None:
    await narrate(request, EULOGY, text, TellEulogy)


@EULOGY.submitted
async def _tell_eulogy(request: Request, text: str) -> None:
    await request.play(ATLANTIS, TellEulogy(text))
    await request.say("Your eulogy is told. Thank you for playing.")


@listed(subject=when_usable.WORLD, chore=Chore.ENGINE)
class WorldCog(Cog, GroupCog, group_name="world", group_description="The world, and the story's arc"):
    @app_commands.command()
    @app_commands.describe(name="A statist, colony or character, living or not, for their own page")
    @app_commands.autocomplete(name=pages.names)
    @answered
    async def show(self, request: Request, name: str | None = None) -> None:
        """The cities, statists, characters and projects, each with its own page, and the paradigm."""
        if name is None:
            await pages.show_world(request)
            return
        found = await pages.directory(request)
        await request.say(await pages.page(request, found, pages.named(found, name, "There is nobody and nowhere")))

    @app_commands.command()
    @app_commands.describe(motion="What everyone is asked to agree to", character="Who is to be a statist again")
    @app_commands.autocomplete(character=suggestions.characters)
    @listed(when=when_usable.in_play)
    @answered
    async def propose(
        self,
        request: Request,
        motion: Literal["another-character", "reduce-to-statist", "end-the-game"],
        character: str | None = None,
    ) -> None:
        """Ask for the table's consent."""
        await _answer(request, Propose(Motion(motion), character), "The table is asked.")

    @app_commands.command()
    @app_commands.describe(text="In a few words, like: The dead do not return")
    @answered
    async def assume(self, request: Request, text: str) -> None:
        """GM: add an assumption to the paradigm."""
        await request.play(ATLANTIS, Assume(text))
        await request.say("Added. A task against it has difficulty 150, and the action paradigm-shift can break it.")

    @app_commands.command()
    @app_commands.describe(text="Leave out to get a form")
    @listed(when=when_usable.during(Phase.ENDED))
    @answered
    async def eulogy(self, request: Request, text: str | None = None) -> None:
        """When the game has ended, give the world your eulogy."""
        await _eulogy(request, text)
