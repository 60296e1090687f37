"""`/me`, `/catchup`, `/help` and `/rules`: what this person owes, has missed, and can do."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from discord import app_commands

from timaeus_cogs.commands.help_search import RULE, Found, find
from timaeus_cogs.commands.history.catch_up import FURTHER_BACK, TELL_MORE, newcomers_card, recap_card
from timaeus_cogs.commands.history.story_so_far import read_story
from timaeus_cogs.plugins.catalogue import catalogue
from timaeus_cogs.plugins.registry import guide_to, installed, offered
from timaeus_cogs.plugins.rulebook import Rulebook
from timaeus_cogs.ui.autocomplete import suggesting
from timaeus_cogs.ui.host import Cog
from timaeus_cogs.ui.listing import HISTORY, OWN_SEAT, listed
from timaeus_cogs.ui.request import Request, answered
from timaeus_cogs.ui.widgets.cards import Card, lines, paragraphs
from timaeus_cogs.wording.my_turn import Agenda
from timaeus_cogs.wording.posts import CATCH_UP, JOIN, MORE, MY_TURN
from timaeus_rules.refusal import Refusal
from timaeus_service.core.unit_of_work import NoCampaignHere
from timaeus_service.core.view import CampaignView
from timaeus_service.upkeep.withdrawn_games import NotOffered

_NO_CAMPAIGN = (
    "I keep the books for tabletop campaigns played by post. There is no campaign in this channel: someone "
    "with the Manage Channels permission can make one with `/campaign create`, and becomes its GM. These work here:"
)
_EXAMPLES = ["holiday", "speak", "mistake", "what did I miss", "fewer pings"]
_NO_SEAT = "You have no seat here yet."
_WAYS_IN = (
    "**You need no commands.** Look in when you are pinged, and press **My turn**, or use `/me`. It has a button for "
    "whatever the table waits for from you. **Catch up** tells you what you have missed, and **More** has all else "
    "that you can do now. To find something, ask in your own words, as in `/help about:holiday`."
)


def my_turn(campaign: CampaignView[Any]) -> Card:
    if campaign.archived:
        return Card("This campaign is archived. Its GM can reopen it with `/campaign resume`.")
    if campaign.viewer is None:
        return Card(_NO_SEAT, buttons=(JOIN(campaign.id),))
    if campaign.paused:
        return Agenda(campaign).paused()
    return guide_to(campaign.game).next_steps(campaign)


async def show_my_turn(request: Request, campaign: CampaignView[Any], opening: str = "") -> None:
    await request.say(replace(my_turn(campaign).after(opening), title="My turn"))


@MY_TURN.pressed
async def _my_turn(request: Request) -> None:
    await show_my_turn(request, await request.look())


@CATCH_UP.pressed
async def catch_up(request: Request) -> None:
    await request.acknowledge()
    if await request.service.recaps.is_newcomer(request.caller):
        await request.say(newcomers_card(await read_story(request)))
    else:
        await _recap(request)


@TELL_MORE.pressed
@FURTHER_BACK.pressed
async def _recap(request: Request, visits: str = "1", page: str = "0") -> None:
    await request.acknowledge()
    recap = await request.service.recaps.recap(request.caller, int(visits))
    await request.say(recap_card(recap, int(visits), int(page)))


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


async def _search(request: Request, typed: str) -> tuple[Found, Rulebook[Any]]:
    """Search for the campaign here, which the request then holds, or else for what works without one."""
    with suppress(NoCampaignHere):
        await request.glance()
    bot, campaign = request.interaction.client, request.campaign
    rulebook = (installed()[campaign.game] if campaign else offered(bot.games)[0]).rulebook
    pages = rulebook.all_pages(campaign.view if campaign else None)
    return find(typed, bot, campaign, my_turn(campaign) if campaign else Card(""), pages), rulebook


@suggesting
async def _anything(request: Request, typed: str) -> list[str]:
    found, _ = await _search(request, typed)
    return found.suggestions() if typed.strip() else _EXAMPLES


async def _answer(request: Request, typed: str) -> None:
    await request.acknowledge()
    if typed.startswith(RULE):
        await (await _rulebook(request)).show(request, typed.removeprefix(RULE))
        return
    found, rulebook = await _search(request, typed)
    if found.pages and not (found.commands or found.buttons):
        await rulebook.show(request, found.pages[0].title)
    else:
        await request.say(found.card(typed, request.campaign, rulebook))


@listed(subject=OWN_SEAT)
class HelpCog(Cog):
    @app_commands.command()
    @answered
    async def me(self, request: Request) -> None:
        """My turn: whatever the table waits for from you, with a button for each."""
        await _my_turn(request)

    @app_commands.command()
    @listed(subject=HISTORY)
    @answered
    async def catchup(self, request: Request) -> None:
        """What has happened to you, and in the story, since your last visit."""
        await catch_up(request)

    @app_commands.command()
    @app_commands.describe(about="What you want to do or know, in your own words, like holiday or mistake")
    @app_commands.autocomplete(about=_anything)
    @listed(subject="Rules and help")
    @answered
    async def help(self, request: Request, about: str = "") -> None:
        """How to play here. It also finds a command or a rule by what you would call it."""
        if about.strip():
            await _answer(request, about)
            return
        try:
            campaign: CampaignView[object] = await request.look()
        except NoCampaignHere:
            entries = (each for each in catalogue(self.bot) if each.is_for(None))
            await request.say(paragraphs(_NO_CAMPAIGN, lines(*(f"- {each.line}" for each in entries))))
            return
        guide = guide_to(campaign.game)
        buttons = (MY_TURN, CATCH_UP, MORE) if campaign.viewer else (JOIN,)
        body = paragraphs((guide.basics or guide.welcome)(campaign), _WAYS_IN if campaign.viewer else _NO_SEAT)
        await request.say(body, *(button(campaign.id) for button in buttons))

    @app_commands.command()
    @app_commands.describe(topic="Leave out for an overview, and a menu of topics")
    @app_commands.autocomplete(topic=_topics)
    @listed(subject="Rules and help", outside=True)
    @answered
    async def rules(self, request: Request, topic: str = "") -> None:
        """How the game works, a topic at a time."""
        await (await _rulebook(request)).show(request, topic)
