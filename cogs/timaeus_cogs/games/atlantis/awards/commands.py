"""Awards: by reaction, by `/award`, and by the message menus."""

import discord
from discord import app_commands

from timaeus_cogs.commands.listeners.rescans import RescanCog
from timaeus_cogs.games.atlantis import suggestions, when_usable
from timaeus_cogs.games.atlantis.awards.authors import Authors, whose_menus
from timaeus_cogs.games.atlantis.awards.counting import OUT_OF_REACH, Clearance, Counting
from timaeus_cogs.games.atlantis.awards.rescans import ReactionReader
from timaeus_cogs.games.atlantis.lookups import pools_of
from timaeus_cogs.games.atlantis.wording.tasks.dice import account_of, dice_count, pool_name
from timaeus_cogs.ui.host import Cog, Host
from timaeus_cogs.ui.listing import listed
from timaeus_cogs.ui.request import Request, answered, person
from timaeus_cogs.ui.text.markup import advice, bold, plain
from timaeus_cogs.ui.widgets.cards import Card, lines
from timaeus_cogs.ui.widgets.forms import Field, Form
from timaeus_rules.atlantis.dice.awards import given
from timaeus_rules.atlantis.events import AwardSettled, DiceAwarded
from timaeus_rules.atlantis.game import ATLANTIS
from timaeus_rules.parsing.text import listing, read_number
from timaeus_rules.refusal import Refusal
from timaeus_service.core.caller import Person
from timaeus_service.core.campaign import require_seat
from timaeus_service.games.atlantis.awards.giving import Account, Awards, NotLookedUp, Unclaimed
from timaeus_service.games.atlantis.awards.message_awards import Post

AWARD = Form(
    "award",
    "Award dice",
    (
        Field("dice", "How many?", 3, about="One is praise, two emphasis, three delight. 0 takes yours back."),
        Field("motivation", "To which pool?", required=False),
    ),
    comes_back=False,
)
_PROXIED = 0
"""This stands in a form's id for the author of a webhook's post, who is looked up once the form has been sent."""


async def _give(request: Request, to: Person | Post, dice: int, motivation: str | None) -> None:
    campaign = await request.wait_for(lambda call: request.service.extension(Awards).give(call, to, dice, motivation))
    settled, changes = campaign.told(AwardSettled)[0], campaign.told(DiceAwarded)
    receiver = bold(campaign.seats[settled.receiver].name)
    if not changes:
        done = f"Your award to {receiver} is unchanged."
    elif changes[0].dice:
        done = f"{receiver} gets {dice_count(changes[0].dice)} for {pool_name(changes[0].pool)}."
    else:
        done = "Your award is withdrawn."
    stuck = given(settled.gifts) != dice or any(change.dice != dice for change in changes)
    await request.say(lines(done, "Dice that have been placed or rolled stay where they are." if stuck else ""))


def _too_early(account: Account) -> str:
    seats = account.campaign.seats
    reactions = listing(f"{plain(seats[giver].name)}'s {emoji}" for giver, emoji in account.too_early)
    return reactions and (
        f"Not counted: {reactions}. I count no reaction that may be older than its emoji's meaning, a player's seat, "
        "this channel's place in the campaign, or a restore. Take it off and put it back to make it count."
    )


@AWARD.submitted
async def _award_post(request: Request, message_id: str, author_id: str, dice: str, motivation: str) -> None:
    number = read_number(dice, "The number of dice")
    post = Post(int(message_id), Person(int(author_id), "That post's author"))
    if int(author_id) == _PROXIED:
        rewards = request.interaction.client.get_cog(RewardCog.__cog_name__)
        assert isinstance(rewards, RewardCog)
        post = await rewards.identify(request, int(message_id))
    await _give(request, post, number, motivation)


@listed(subject=when_usable.DICE)
class RewardCog(Cog):
    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._authors = Authors(bot)
        self._counting = Counting(bot, self._authors)
        self._awards = bot.service.extension(Awards)

    async def cog_load(self) -> None:
        self.bot.tree.add_command(app_commands.ContextMenu(name="Award dice", callback=self.award_post))
        self.bot.tree.add_command(app_commands.ContextMenu(name="Explain awards", callback=self.explain))
        self.bot.tree.add_command(app_commands.ContextMenu(name="Recount awards", callback=self.recount))
        RescanCog.of(self.bot).readers.append(ReactionReader(self._awards.rescans, self._counting, self._authors))
        # If a command has changed what counts, the baseline is read at once, before the bot can next be away.
        self.bot.after_commands(RescanCog.of(self.bot).read_now)

    @app_commands.command()
    @app_commands.describe(
        player="Who gets them",
        dice="One is praise, two emphasis, three delight",
        motivation="One of theirs; year dice if left out",
    )
    @app_commands.autocomplete(motivation=suggestions.receivers_pools)
    @answered
    async def award(self, request: Request, player: discord.User, dice: int, motivation: str | None = None) -> None:
        """Give another player dice."""
        await _give(request, person(player), dice, motivation)

    @answered
    async def award_post(self, request: Request, message: discord.Message) -> None:
        """Give a post's author dice, without a reaction."""
        # A form must be the first response, so nothing before it waits to write to the database or for PluralKit.
        post = self._authors.post(message)
        author_id = _PROXIED if post.proxy else message.author.id
        try:
            account = await self._awards.account(request.caller, post, may_look_up=True)
        except NotLookedUp as unknown:
            request.campaign = unknown.campaign
            require_seat(unknown.campaign.viewer, unknown.campaign.name)
            await request.open(
                AWARD(message.id, author_id, dice=1),
                "For whoever wrote this post, in place of any award of yours on it. "
                "Name one of their motivations, or leave the pool empty for year dice.",
            )
            return
        except Unclaimed:
            await request.acknowledge()
            await self._awards.proxies.identify(request.caller, post, ask_gm=True)
            raise
        campaign = request.campaign = account.campaign
        if account.receiver == campaign.seat.id:
            raise Refusal("That post is your own, and you cannot award dice to yourself.")
        pools = [each.name for each in pools_of(campaign.view, account.receiver)]
        await request.open(
            AWARD(message.id, author_id, dice=1, motivation=pools[0]),
            f"For {bold(campaign.seats[account.receiver].name)}, in place of any award of yours on this post.",
            {"motivation": pools},
        )

    async def identify(self, request: Request, message_id: int) -> Post:
        """Find out who wrote a webhook's post, save the answer, and return the post."""
        await request.acknowledge()
        try:
            post = self._authors.post(await self._counting.fetch(request.caller.place.channel_id, message_id))
        except OUT_OF_REACH:
            raise Refusal("That post has been deleted, or I lack Read Message History here. Use /award.") from None
        await self._authors.look_up(await self._awards.proxies.identify(request.caller, post, ask_gm=True))
        return post

    @answered
    async def explain(self, request: Request, message: discord.Message) -> None:
        """See what each reaction on a post has given, and why."""
        await request.acknowledge()
        await self._account_for(request, self._authors.post(message))

    @answered
    async def recount(self, request: Request, message: discord.Message) -> None:
        """Have the reactions on a post counted again."""
        campaign = await request.look(ATLANTIS)
        require_seat(campaign.viewer, campaign.name)
        if campaign.archived:
            raise Refusal(f"{campaign.name} is archived. Its GM can reopen it with /campaign resume.")
        try:
            missed = await self._counting.recount(request.caller.place, message.id)
        except OUT_OF_REACH:
            raise Refusal("I cannot read that post. Check that I have Read Message History here.") from None
        news = "Recounted, and brought up to date." if missed else "Recounted, and nothing had been missed."
        await self._account_for(request, self._authors.post(message), news)

    async def _account_for(self, request: Request, post: Post, news: str = "") -> None:
        """Explain a post's awards. If its author is known only by a proxy's name, let a GM say whose name it is."""
        if post.proxy:
            await self._authors.look_up(await self._awards.proxies.identify(request.caller, post, ask_gm=False))
        try:
            account = await self._awards.account(request.caller, post)
            campaign, card, by_name = account.campaign, account_of(account), bool(account.by_name)
            news = lines(news, _too_early(account))
        except Unclaimed as unclaimed:
            campaign, card, by_name = unclaimed.campaign, Card(advice(str(unclaimed))), True
        may_rule = by_name and campaign.viewer and campaign.viewer.gm
        menus = whose_menus(campaign.id, post.message_id, campaign.seats) if may_rule else ()
        await request.say(card.after(news), *menus)

    @Cog.listener("on_raw_reaction_add")
    @Cog.listener("on_raw_reaction_remove")
    async def on_reaction(self, event: discord.RawReactionActionEvent) -> None:
        if event.guild_id and not (self.bot.user and event.user_id == self.bot.user.id):
            await self._counting.react(event.guild_id, event)

    @Cog.listener("on_raw_reaction_clear")
    @Cog.listener("on_raw_reaction_clear_emoji")
    async def on_clearance(self, event: Clearance) -> None:
        if event.guild_id:
            await self._counting.clear(event.guild_id, event)
