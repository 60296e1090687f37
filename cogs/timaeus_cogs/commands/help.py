"""`/me`, `/catchup`, `/help` and `/rules`: what this person owes, has missed, and can do."""

from dataclasses import replace
from typing import Any

from discord import app_commands

from timaeus_cogs.commands.history.catch_up import FURTHER_BACK, MORE, recap_card
from timaeus_cogs.plugins.registry import guide_to, installed, offered
from timaeus_cogs.plugins.rulebook import Rulebook
from timaeus_cogs.ui.cards import Card, paragraphs
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.suggestions import suggesting
from timaeus_cogs.wording.my_turn import Agenda
from timaeus_cogs.wording.posts import CATCH_UP, JOIN, MY_TURN
from timaeus_rules.refusal import Refusal
from timaeus_service.core.unit_of_work import NoCampaignHere
from timaeus_service.core.view import CampaignView
from timaeus_service.upkeep.withdrawn_games import NotOffered

_NO_CAMPAIGN = (
    "I keep the books for tabletop campaigns played by post. There is no campaign in this channel: someone "
    "with the Manage Channels permission can make one with `/campaign create`, and becomes its GM."
)


def my_turn(campaign: CampaignView[Any]) -> Card:
    if campaign.archived:
        return Card("This campaign is archived. Its GM can reopen it with `/campaign resume`.")
    if campaign.viewer is None:
        return Card("You have no seat here yet.", buttons=(JOIN(campaign.id),))
    if campaign.paused:
        return Agenda(campaign).paused()
    return guide_to(campaign.game).next_steps(campaign)


@MY_TURN.pressed
async def _my_turn(request: Request) -> None:
    await request.say(replace(my_turn(await request.look()), title="My turn"))


@CATCH_UP.pressed
@MORE.pressed
@FURTHER_BACK.pressed
async def catch_up(request: Request, visits: str = "1", page: str = "0") -> None:
    await request.acknowledge()
    await request.say(
        recap_card(await request.service.recaps.recap(request.caller, int(visits)), int(visits), int(page))
    )


async def _rulebook(request: Request) -> Rulebook[Any]:
    """Return the rules of this channel's game, or where there is none, those of the first game that is offered."""
    try:
        campaign: CampaignView[object] = await request.glance()
    except NotOffered:
        raise
    except Refusal:
        return offered(request.interaction.client.games)[0].rulebook
    return installed()[campaign.game].rulebook


@suggesting
async def _topics(request: Request, typed: str) -> list[str]:
    return await (await _rulebook(request)).suggestions(request, typed)


class HelpCog(Cog):
    @app_commands.command()
    @answered
    async def me(self, request: Request) -> None:
        """My turn: whatever the table waits for from you, with a button for each."""
        await _my_turn(request)

    @app_commands.command()
    @answered
    async def catchup(self, request: Request) -> None:
        """What has happened to you, and in the story, since your last visit."""
        await catch_up(request)

    @app_commands.command()
    @answered
    async def help(self, request: Request) -> None:
        """What you can do now, and the commands."""
        try:
            campaign: CampaignView[object] = await request.look()
        except NoCampaignHere:
            await request.say(Card(_NO_CAMPAIGN, title="Timaeus"))
            return
        steps = my_turn(campaign)
        await request.say(
            replace(steps, title="What now?", body=paragraphs(steps.body, guide_to(campaign.game).commands(campaign)))
        )

    @app_commands.command()
    @app_commands.describe(topic="Leave out for an overview, and a menu of topics")
    @app_commands.autocomplete(topic=_topics)
    @answered
    async def rules(self, request: Request, topic: str = "") -> None:
        """How the game works, a topic at a time."""
        await (await _rulebook(request)).show(request, topic)
