"""`/help`: what to do next, for this person in this phase."""

from dataclasses import replace

from discord import app_commands

from timaeus_cogs.asks import Ask, Cog, answered
from timaeus_cogs.cards import Card, paragraphs
from timaeus_cogs.games import GUIDES
from timaeus_cogs.wording import JOIN
from timaeus_rules.refusal import Refusal
from timaeus_service.sight import Sight

_NO_CAMPAIGN = (
    "I keep the books for tabletop campaigns played by post. There is no campaign in this channel: someone "
    "with the Manage Channels permission can make one with `/campaign create`, and becomes its GM."
)


class HelpCog(Cog):
    @app_commands.command()
    @answered
    async def help(self, ask: Ask) -> None:
        """What you can do now, and the commands."""
        try:
            sight: Sight[object] = await ask.look()
        except Refusal:
            await ask.say(Card(_NO_CAMPAIGN, title="Timaeus"))
            return
        guide = GUIDES[sight.game]
        if sight.archived:
            steps = Card("This campaign is archived. Its GM can reopen it with `/campaign resume`.")
        elif sight.viewer is None:
            steps = Card("You have no seat here yet.", buttons=(JOIN(sight.campaign_id),))
        elif sight.paused:
            steps = Card("The campaign is paused until the GM uses `/campaign resume`. Awards still count.")
        else:
            steps = guide.next_steps(sight)
        await ask.say(replace(steps, title="What now?", body=paragraphs(steps.body, guide.commands(sight))))
