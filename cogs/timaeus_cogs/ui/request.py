"""One interaction, from the question to its private answer."""

import asyncio
import functools
import logging
import math
import secrets
import textwrap
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiohttp
import discord
from discord.ext import commands

from timaeus_cogs.ui.access.channel_access import ChannelAccess, ask_discord_for, may_pass, place_of
from timaeus_cogs.ui.host import Host, Interaction
from timaeus_cogs.ui.replies import ALREADY_ACKNOWLEDGED, Replies
from timaeus_cogs.ui.text.command_mentions import tappable
from timaeus_cogs.ui.text.markup import advice, length
from timaeus_cogs.ui.typed_text import handed_back, has_writing
from timaeus_cogs.ui.widgets.buttons import Button
from timaeus_cogs.ui.widgets.cards import CONTENT_LIMIT, Card, Page, illustrate, lines, pages
from timaeus_cogs.ui.widgets.forms import TAKE_POST, Filled
from timaeus_rules.core.game import Command, Game, S
from timaeus_rules.core.seats import SeatId
from timaeus_rules.parsing.text import shorten, tidy
from timaeus_rules.refusal import Refusal, Stale
from timaeus_service.core.caller import Caller, Person
from timaeus_service.core.errors import Unavailable, commits_here
from timaeus_service.core.gate import Barred, NeedsConsent, WiderAudience
from timaeus_service.core.table_command import TableCommand
from timaeus_service.core.view import CampaignView
from timaeus_service.table.previews import Preview

log = logging.getLogger(__name__)

V = TypeVar("V")
P = ParamSpec("P")
CogT = TypeVar("CogT", bound=commands.Cog)

REFUSED = "🚫"
ASKING = "👀"
APOLOGY = "Sorry, something went wrong on my side."
DONE = "✅ That is done, but I could not show you the answer. Do not send it again."
_LONGEST_REFUSAL = 700
_METHOD = "timaeus_method"
_EXPIRED = (10015, 10062)
_UNSENT = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)

GO_AHEAD = Button("go-ahead", "Go ahead", discord.ButtonStyle.danger)
_HOLD_SECONDS = 3600
_held: dict[tuple[Host, int], "Request"] = {}
"""The commands that wait for a press of `GO_AHEAD`, by their client and their interaction's id."""

Work = Callable[["Request"], Awaitable[None]]


class _TooFast(Exception):
    """The person is over their rate limit. It is no `Refusal`, which a command may catch and take for an answer."""


class _NotOurs(Exception):
    """This process has lost its lease, and must leave the interaction unacknowledged for the process that has it."""


def _is_discords_trouble(error: BaseException) -> bool:
    if isinstance(error, discord.HTTPException):
        return may_pass(error) or error.code in (*_EXPIRED, ALREADY_ACKNOWLEDGED)
    return isinstance(error, _UNSENT)


def person(user: discord.User | discord.Member) -> Person:
    if user.bot:
        raise Refusal(f"{user.display_name} is a bot, and bots have no seats. Name a person.")
    return Person(user.id, tidy(user.display_name) or user.name)


class Request:
    def __init__(self, interaction: Interaction, campaign_id: int | None = None) -> None:
        self.interaction = interaction
        self.origin = interaction
        """The interaction that holds what was typed. It is an earlier one when this is a press of `GO_AHEAD`."""
        self.service = interaction.client.service
        self.campaign_id = campaign_id
        self.typed: Filled | None = None
        """The form in which a refusal hands back what was typed."""
        self.campaign: CampaignView[Any] | None = None
        self.uses_prompt = ""
        """The id of the prompt that is used up if this request's command succeeds."""
        self._takes_post: int | None = None
        self._answers_last = False
        self._replies = Replies(interaction)
        self._access = ChannelAccess.of(interaction)
        self._work: Work | None = None
        self._may_widen = False
        self._accepted: tuple[str, ...] = ()
        """`_may_widen` and `_accepted` hold what the person was asked, which a press of `GO_AHEAD` agrees to."""
        self._must_wait = 0.0
        self._not_ours = False
        self._commits_before = commits_here()

    def heed_limit(self) -> None:
        """Raise if the person is over their rate limit or the lease is lost. Every way to the service calls this."""
        if self._not_ours:
            raise _NotOurs
        if self._must_wait:
            raise _TooFast

    @property
    def caller(self) -> Caller:
        self.heed_limit()
        interaction = self.interaction
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Refusal("Campaigns live in servers. Use this in your campaign's channel.")
        return Caller(
            id=interaction.id,
            place=place_of(interaction.guild_id, interaction.channel_id, interaction.channel),
            person=person(interaction.user),
            manages_server=interaction.permissions.manage_guild,
            campaign_id=self.campaign_id,
            access=self._access,
            has_writing=has_writing(self.origin, self.typed),
            may_widen=self._may_widen,
            accepted=self._accepted,
            application_id=interaction.application_id,
            takes_post=self._takes_post,
            uses_prompt=self.uses_prompt,
        )

    async def carry_out(self, work: Work) -> None:
        """Do what a command, button or form asks, and see that the person gets an answer."""
        self._work = work
        async with self.answering():
            await ask_discord_for(lambda: work(self))

    async def go_ahead(self, interaction_id: int) -> None:
        """Do what an earlier interaction asked, now that the person has answered its question."""
        self.heed_limit()
        held = _held.get((self.interaction.client, interaction_id))
        if held is None or held._work is None:
            raise Refusal("I no longer hold that. If you have not gone ahead with it already, ask for it again.")
        self.origin, self.typed, self._work = held.origin, held.typed, held._work
        self._may_widen, self._accepted = held._may_widen, held._accepted
        del _held[self.interaction.client, interaction_id]
        await ask_discord_for(functools.partial(held._work, self))

    async def acknowledge(self) -> None:
        """Acknowledge the interaction. Discord allows three seconds, and a queue for the database may take longer."""
        self.heed_limit()
        await self._replies.acknowledge()

    async def answer_last(self) -> None:
        """Acknowledge without a placeholder, so that the answer lands under the posts and its buttons stay in reach."""
        if self.interaction.message and not self.interaction.response.is_done():
            await self._replies.acknowledge(placeholder=False)
            self._answers_last = True

    async def wait_for(self, request: Callable[[Caller], Awaitable[CampaignView[V]]]) -> CampaignView[V]:
        caller = self.caller
        await self.acknowledge()
        self.campaign = campaign = await request(caller)
        return campaign

    async def play(self, game: Game[S, V], command: Command[S]) -> CampaignView[V]:
        return await self.wait_for(lambda caller: self.service.campaigns.play(caller, game, command))

    async def play_on(
        self,
        game: Game[S, V],
        user: discord.User | discord.Member,
        command_for: Callable[[SeatId], Command[S]],
    ) -> CampaignView[V]:
        return await self.wait_for(
            lambda caller: self.service.campaigns.play_on(caller, game, person(user), command_for)
        )

    async def manage(self, order: TableCommand, campaign_name: str | None = None) -> CampaignView[object]:
        campaigns = self.service.campaigns
        return await self.wait_for(lambda caller: campaigns.manage(replace(caller, campaign_name=campaign_name), order))

    async def withdraw(self, order: TableCommand, barred: Barred) -> None:
        """Let someone whom the gate has barred leave, or take back their own words. Failing that, they stay barred."""
        try:
            await self.service.campaigns.withdraw(self.caller, order)
        except Refusal:
            raise barred from None

    async def look(self, game: Game[Any, V] | None = None, *, chore: str | None = None) -> CampaignView[V]:
        return await self.wait_for(lambda caller: self.service.campaigns.look(caller, game, chore=chore))

    async def glance(self, game: Game[Any, V] | None = None, *, chore: str | None = None) -> CampaignView[V]:
        """Return the campaign without acknowledging, since a form or suggestions must be the first response."""
        self.campaign = campaign = await self.service.campaigns.look(self.caller, game, chore=chore)
        return campaign

    async def rehearse(self, game: Game[S, V], command: Command[S]) -> CampaignView[V]:
        """Work as `glance` does, but refuse now a command that would be refused once its form was filled in."""
        self.campaign = campaign = await self.service.campaigns.rehearse(self.caller, game, command)
        return campaign

    async def preview(self, game: Game[S, V], command: Command[S]) -> Preview[V]:
        caller = self.caller
        await self.acknowledge()
        preview = await self.service.campaigns.preview(caller, game, command)
        self.campaign = preview.now
        return preview

    async def open(
        self,
        filled: Filled,
        intro: str = "",
        choices: Mapping[str, Sequence[str]] = {},
        outro: str = "",
        *,
        campaign_id: int | None = None,
    ) -> None:
        """Open a form. Unless it is given a campaign's id, it is for the campaign here and passes the gate first."""
        if campaign_id is None:
            campaign_id = (self.campaign or await self.glance()).id
        if not filled.fits([name for name, options in choices.items() if options]):
            raise Refusal("That is too long for the form. Shorten it, or give every option in the command.")
        takes_post = any(each.takes_post for each in filled.form.fields)
        if takes_post and (post := await self.service.chronicle.post_on_offer(self.caller)):
            filled = filled.offering(post.message_id, post.text)
        await self._replies.open(filled.modal(campaign_id, intro, choices, outro))

    async def take_post(self, filled: Filled, message_id: int | None) -> Filled:
        """Return a submitted form with the words of the post that it offered, if the person has asked for them."""
        if not filled.asking_for_post:
            return filled
        if not (message_id and (post := await self.service.chronicle.post_on_offer(self.caller, message_id))):
            raise Refusal(
                f"The sign {TAKE_POST} stands for a post that the form offers, and none is on offer now. "
                "A post must be recent, be open to the whole table, and not be in use already. Type the words instead."
            )
        self._takes_post = message_id
        return filled.with_post(post.text)

    async def say(self, answer: Card | str, *buttons: discord.ui.Item[Any]) -> None:
        card = Card(answer) if isinstance(answer, str) else answer
        if self.campaign and self._answers_last:
            await self.interaction.client.posts_sent(self.campaign.id)
        if self.campaign and self.campaign.trouble:
            warning = f"⚠️ Posts are waiting to go out, and none is lost. {self.campaign.trouble}"
            card = replace(card, body=lines(card.body, warning))
        card = card.with_mentions(self.interaction.client.command_ids)
        *others, last = pages(replace(card, buttons=card.buttons + buttons))
        for page in others:
            await self.send(page)
        await self.send(last, await illustrate(last, card.picture))

    async def send(self, page: Page, files: Sequence[discord.File] = ()) -> None:
        """Send one message. If mentions would make its text too long, its commands stay as they were written."""
        if length(content := tappable(page["content"], self.interaction.client.command_ids)) <= CONTENT_LIMIT:
            page["content"] = content
        await self._replies.send(page, files)

    @asynccontextmanager
    async def answering(self) -> AsyncIterator[None]:
        """See that the person gets an answer, whatever the block raises."""
        self._must_wait = self.interaction.client.admit(self.interaction.user.id)
        self._not_ours = self.interaction.client.has_lapsed
        began = time.monotonic()
        try:
            yield
        except Refusal as refusal:
            self.typed = None if isinstance(refusal, Stale) else self.typed
            await self._tell(f"{REFUSED} {advice(shorten(str(refusal), _LONGEST_REFUSAL))}")
        except WiderAudience as question:
            self._may_widen = True
            await self._ask_first(str(question))
        except NeedsConsent as question:
            self._accepted = question.warnings
            await self._ask_first(str(question))
        except _NotOurs:
            return
        except _TooFast:
            wait = math.ceil(self._must_wait)
            await self._tell(
                f"{REFUSED} That is too many commands in a minute. Nothing changed: try again in {wait} s."
            )
        except Exception as error:  # noqa: BLE001 - logged, under the reference that the person is given
            await self.apologise(error)
        self.interaction.client.answered(time.monotonic() - began)

    async def _ask_first(self, question: str) -> None:
        """Hold the command for a while. The question has a copy of what was typed, in case the bot restarts first."""
        key = self.interaction.client, self.interaction.id
        _held[key] = self
        asyncio.get_running_loop().call_later(_HOLD_SECONDS, _held.pop, key, None)
        button = GO_AHEAD(self.campaign_id or 0, self.interaction.id)
        *earlier, last = textwrap.wrap(question, _LONGEST_REFUSAL)
        for part in earlier:
            await self._tell(f"{ASKING} {advice(part)}", with_typed=False)
        await self._tell(f"{ASKING} {advice(last)} Nothing has been done yet.", button)

    async def apologise(self, error: BaseException) -> None:
        command, done = self.interaction.command, commits_here() > self._commits_before
        name = command.qualified_name if command else self.interaction.type.name
        if isinstance(error, Unavailable):
            log.error("Could not finish %s. %s", name, error)
            failed = f"{APOLOGY} Nothing changed, because {error.cause}. Try again soon, or tell the bot's host."
            advice = ""
        elif getattr(error, "code", None) == ALREADY_ACKNOWLEDGED:
            # It was acknowledged by a request of ours that seemed to fail, or by a process that is taking over.
            log.warning("Could not acknowledge %s, which had been acknowledged already", name)
            failed, advice = f"{APOLOGY} If that gets no other answer then nothing changed, and you can try again.", ""
        elif _is_discords_trouble(error):
            log.warning("Could not answer %s: %s: %s", name, type(error).__name__, error)
            failed, advice = f"{APOLOGY} Nothing changed, because I could not get through to Discord. Try again.", ""
        else:
            reference = secrets.token_hex(4)
            log.error("Error %s, in %s", reference, name, exc_info=error)
            failed = f"{APOLOGY} Check `/campaign status` before you try again."
            advice = f" If it keeps happening, give the bot's host this reference: `{reference}`."
        await self._tell((DONE if done else failed) + advice, with_typed=not done)

    async def _tell(self, message: str, *buttons: discord.ui.Item[Any], with_typed: bool = True) -> None:
        """Send the last answer, without raising if Discord fails. It is tried twice, since nothing else will answer."""
        campaign_id = self.campaign_id or (self.campaign.id if self.campaign else 0)
        for last_try in (False, True):
            try:
                if with_typed:
                    await self.send(*handed_back(message, self.origin, self.typed, campaign_id, buttons))
                else:
                    await self.send(Page(content=message, embeds=[]))
            except _UNSENT as error:
                if last_try:
                    level = logging.WARNING if _is_discords_trouble(error) else logging.ERROR
                    log.log(level, "Could not give an answer: %s: %s", type(error).__name__, error)
            else:
                return


def answered(
    method: Callable[Concatenate[CogT, Request, P], Awaitable[None]],
) -> Callable[Concatenate[CogT, Interaction, P], Coroutine[Any, Any, None]]:
    """Let a command take a `Request` in place of the interaction, and simply raise its refusals."""

    @functools.wraps(method)
    async def callback(cog: CogT, interaction: Interaction, /, *args: P.args, **options: P.kwargs) -> None:
        async def work(request: Request) -> None:
            request.heed_limit()
            if TAKE_POST in options.values():
                raise Refusal(
                    f"The sign {TAKE_POST} takes a post only in a form. Leave that option out to get one, or use /me."
                )
            await method(cog, request, *args, **options)

        await Request(interaction).carry_out(work)

    vars(callback)[_METHOD] = method
    return callback


def method_of(callback: object) -> Callable[..., Awaitable[None]] | None:
    """Return the method from which `answered` made a command's callback, so that a menu can run it."""
    return getattr(callback, _METHOD, None)
