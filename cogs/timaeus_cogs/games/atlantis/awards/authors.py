"""Who is behind a post: reading it off the message, asking PluralKit, and the GM's say on a name."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import discord

from timaeus_cogs.commands.listeners.proxies import is_from_pluralkit, is_proxied
from timaeus_cogs.ui import pluralkit
from timaeus_cogs.ui.host import Host
from timaeus_cogs.ui.request import Request, person
from timaeus_cogs.ui.text.markup import bold, clip
from timaeus_cogs.ui.widgets.buttons import MOST_OPTIONS, Button
from timaeus_cogs.ui.widgets.cards import Card, lines
from timaeus_cogs.wording.posts import word
from timaeus_rules.core.seats import SeatId, Seats, present
from timaeus_rules.parsing.text import counted, tidy
from timaeus_service.games.atlantis.awards.giving import Awards
from timaeus_service.games.atlantis.awards.message_awards import Post, Proxy
from timaeus_service.games.atlantis.awards.proxies import Lookup, NameQueried
from timaeus_service.posts.outbox import Dispatch

WHOSE = Button("whose", "Whose name is it? (GM)")
_NOBODY = "nobody"
_LONGEST_LABEL = 100
_JUST_POSTED = timedelta(minutes=2)
"""PluralKit files a post only after sending it, so it may not yet know of a post younger than this."""


class Authors:
    def __init__(self, bot: Host) -> None:
        self._bot = bot
        self._proxies = bot.service.extension(Awards).proxies

    def post(self, message: discord.Message) -> Post:
        if not is_proxied(message, self._bot.application_id):  # Our own webhook's posts are known by their rows.
            return Post(message.id, None if message.author.bot else person(message.author))
        can_ask = is_from_pluralkit(self._bot, message)
        return Post(message.id, proxy=Proxy(tidy(message.author.name) or "?", can_ask))

    async def look_up(self, lookup: Lookup | None) -> None:
        if lookup:
            try:
                await self._ask(lookup)
            finally:
                await self.keep_asking()

    async def keep_asking(self) -> None:
        """Set the timer for the next lookup that is owed."""
        if owed := await self._proxies.next_lookup():
            self._bot.run_by("pluralkit", owed[1], self._retry)

    async def _retry(self) -> None:
        began = discord.utils.utcnow()
        while (owed := await self._proxies.next_lookup()) and owed[1] <= began:
            await self._ask(owed[0])
        await self.keep_asking()

    async def _ask(self, lookup: Lookup) -> None:
        url = self._bot.pluralkit_url
        sender = await self._bot.pluralkit.sender(url, lookup.message_id, pluralkit.TIMEOUT_SECONDS) if url else None
        if isinstance(sender, int):
            await self._proxies.found(lookup, sender)
            return
        age = discord.utils.utcnow() - discord.utils.snowflake_time(lookup.message_id)
        disowned = sender is pluralkit.NoSender.UNKNOWN_POST and age > _JUST_POSTED
        await self._proxies.missed(lookup, for_good=disowned or not url)


def whose_menus(campaign_id: int, message_id: int, seats: Seats) -> Sequence[discord.ui.Item[Any]]:
    """Return menus that ask who is behind a name. A full table and "Nobody" are one option too many for one menu."""
    options = [*((str(seat), clip(seats[seat].name, _LONGEST_LABEL)) for seat in present(seats)), (_NOBODY, "Nobody")]
    return [
        WHOSE.menu(campaign_id, dict(options[start : start + MOST_OPTIONS]), message_id, start)
        for start in range(0, len(options), MOST_OPTIONS)
    ]


def _ruled(name: str, owner: str | None, post: str = "that post") -> str:
    posts = f"Posts as {bold(name)}" if name else f"Posts under the name on {post}"
    return f"{posts} earn dice for {bold(owner)}." if owner else f"{posts} are nobody's, and earn no dice."


@WHOSE.pressed
async def _rule(request: Request, message_id: str, _menu: str, choice: str) -> None:
    await request.acknowledge()
    seat = None if choice == _NOBODY else SeatId(int(choice))
    ruling = await request.service.extension(Awards).proxies.rule(request.caller, int(message_id), seat)
    stuck = f"{counted(ruling.left_behind, 'award')} could not be moved, being spent, final or given by the menu."
    await request.say(lines(_ruled(ruling.name, ruling.owner), stuck if ruling.left_behind else ""))


@word.register
def _queried(event: NameQueried, post: Dispatch) -> Card:
    linked = f"[this post](<{event.link}>)"
    if event.answered:
        owner = None if event.seat is None else post.seats[event.seat].name
        body = f"🎭 {_ruled(event.name, owner, linked)} The GM can correct that here."
    elif event.name:
        body = f"🎭 Who posts as {bold(event.name)}? Awards on [such posts](<{event.link}>) are held until I know."
    else:
        body = f"🎭 Who posts under the name on {linked}? Awards on such posts are held until I know."
    return Card(body, buttons=tuple(whose_menus(post.campaign_id, event.message_id, post.seats)))
