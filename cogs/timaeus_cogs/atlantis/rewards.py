"""Awards: by reaction, by `/award`, and by the message menus."""

import asyncio
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from timaeus_cogs.asks import Ask, answered, person
from timaeus_cogs.atlantis import suggestions
from timaeus_cogs.atlantis.wording.dice import account_of, dice_count, pool_name
from timaeus_cogs.cards import lines
from timaeus_cogs.forms import Field, Form
from timaeus_cogs.host import Cog, Host
from timaeus_cogs.markup import bold
from timaeus_rules.atlantis.awards import given
from timaeus_rules.atlantis.events import AwardSettled, DiceAwarded
from timaeus_rules.refusal import Refusal
from timaeus_rules.text import read_number
from timaeus_service.atlantis.awards import Post, Reaction
from timaeus_service.calls import Person, Place

AWARD = Form(
    "award",
    "Award dice",
    (
        Field("dice", "How many?", 3, about="One is praise, two emphasis, three delight. 0 takes yours back."),
        Field("motivation", "To which pool?", required=False),
    ),
    comes_back=False,
)


def _post(message: discord.Message) -> Post:
    return Post(message.id, None if message.author.bot else person(message.author))


async def _give(ask: Ask, to: Person | Post, dice: int, motivation: str | None) -> None:
    sight = await ask.wait_for(lambda call: ask.service.awards.give(call, to, dice, motivation))
    settled, changes = sight.told(AwardSettled)[0], sight.told(DiceAwarded)
    receiver = bold(sight.seats[settled.receiver].name)
    if not changes:
        done = f"Your award to {receiver} is unchanged."
    elif changes[0].dice:
        done = f"{receiver} gets {dice_count(changes[0].dice)} for {pool_name(changes[0].pool)}."
    else:
        done = "Your award is withdrawn."
    stuck = given(settled.gifts) != dice or any(change.dice != dice for change in changes)
    await ask.say(lines(done, "Dice that have been placed or rolled stay where they are." if stuck else ""))


@AWARD.submitted
async def _award_post(ask: Ask, message_id: str, author_id: str, dice: str, motivation: str) -> None:
    post = Post(int(message_id), Person(int(author_id), "That post's author"))
    await _give(ask, post, read_number(dice, "The number of dice"), motivation)


class RewardCog(Cog):
    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def cog_load(self) -> None:
        self.bot.tree.add_command(app_commands.ContextMenu(name="Award dice", callback=self.award_post))
        self.bot.tree.add_command(app_commands.ContextMenu(name="Explain awards", callback=self.explain))

    @app_commands.command()
    @app_commands.describe(
        player="Who gets them",
        dice="One is praise, two emphasis, three delight",
        motivation="One of theirs; year dice if left out",
    )
    @app_commands.autocomplete(motivation=suggestions.receivers_pools)
    @answered
    async def award(self, ask: Ask, player: discord.User, dice: int, motivation: str | None = None) -> None:
        """Give another player dice."""
        await _give(ask, person(player), dice, motivation)

    @answered
    async def award_post(self, ask: Ask, message: discord.Message) -> None:
        account = await ask.service.awards.account(ask.call, _post(message))
        sight = ask.sight = account.sight
        if account.receiver == sight.seat.id:
            raise Refusal("That post is your own, and you cannot award dice to yourself.")
        player = sight.view.players[account.receiver]
        await ask.open(
            AWARD(message.id, message.author.id, dice=1, motivation=player.year.name),
            f"For {bold(sight.seats[account.receiver].name)}, in place of any award of yours on this post.",
            {"motivation": [each.name for each in (player.year, *player.motivations)]},
        )

    @answered
    async def explain(self, ask: Ask, message: discord.Message) -> None:
        await ask.acknowledge()
        await ask.say(account_of(await ask.service.awards.account(ask.call, _post(message))))

    @Cog.listener("on_raw_reaction_add")
    @Cog.listener("on_raw_reaction_remove")
    async def on_reaction(self, event: discord.RawReactionActionEvent) -> None:
        if event.guild_id is None or (self.bot.user and event.user_id == self.bot.user.id):
            return
        # An addition may wait for Discord, and its removal must not overtake it.
        async with self._queues.setdefault(event.user_id, asyncio.Lock()):
            reaction = Reaction(
                place=Place(event.guild_id, event.channel_id, await self._parent_of(event.channel_id)),
                message_id=event.message_id,
                user_id=event.user_id,
                emoji=str(event.emoji),
                burst=event.burst,
                added=event.event_type == "REACTION_ADD",
            )
            await self.bot.service.awards.react(reaction, lambda: self._author_of(event))

    async def _parent_of(self, channel_id: int) -> int | None:
        try:
            # A thread that has been archived and reopened may be missing from the cache.
            channel = self.bot.get_channel(channel_id) or await self.bot.fetch_channel(channel_id)
        except (discord.NotFound, discord.Forbidden):
            return None
        return channel.parent_id if isinstance(channel, discord.Thread) else None

    async def _author_of(self, event: discord.RawReactionActionEvent) -> int | None:
        if event.message_author_id is not None:
            return event.message_author_id
        try:
            message = await self.bot.get_partial_messageable(event.channel_id).fetch_message(event.message_id)
        except (discord.NotFound, discord.Forbidden):
            return None
        return message.author.id
